// A running kernel: a launch has blocks, a block has warps, and a warp has groups of lanes that are
// at the same place in the code.
#pragma once

#include <random>

#include "tests/ptx/interpreter.hpp"
#include "tests/ptx/memory.hpp"
#include "tests/ptx/module.hpp"

namespace nullnet::ptx {

template <class T>
T from_bits(u64 bits) {
  if constexpr (std::is_same_v<T, double>) {
    return std::bit_cast<double>(bits);
  } else {
    return static_cast<T>(bits);
  }
}

template <class T>
u64 to_bits(T value) {
  if constexpr (std::is_same_v<T, double>) {
    return std::bit_cast<u64>(value);
  } else {
    return static_cast<u64>(value);
  }
}

/// The choices of a schedule. With the seed 0, each is the first.
class Dice {
 public:
  explicit Dice(u64 seed) : random_(seed != 0), engine_(seed) {}

  u32 below(u32 bound) { return random_ ? engine_() % bound : 0; }

 private:
  bool random_;
  std::minstd_rand engine_;
};

/// What the blocks of a launch have in common.
struct Launch {
  const Settings& settings;
  Heap& heap;
  Dice& dice;
  u32& clock;
  Counts& counts;
  Module& module;
  Function& kernel;
  int device;
  u32 blocks, threads, dynamic_bytes;
  std::vector<std::string> arguments{};
  /// An allocation of which each block owns one stretch, and may touch no other.
  u64 scratch = 0;
  u64 scratch_per_block = 0;
  u32 epoch = 0;  ///< When it started.
};

class Block;

class Warp {
 public:
  Warp(Block& block, u32 first_thread);

  Row& operator[](Operand operand) const { return banks_[operand.constant][operand.row]; }
  /// Those of the lanes for which a predicate holds.
  Mask where(Operand predicate, Mask mask) const;
  Block& block() const { return *block_; }
  u32 first_thread() const { return first_thread_; }

  /// Runs until every lane has exited or is at a barrier, or until the schedule interrupts it.
  void run();
  bool can_run() const { return !ready_.empty(); }
  /// Whether any lane has reached a barrier with a true vote.
  bool voted() const { return voted_; }
  void leave_barrier(BasicBlock& barrier, bool any_voted);

 private:
  struct Group {
    BasicBlock* at;
    u32 rank;
    Mask lanes;
  };

  void execute(BasicBlock& code, Mask mask);
  void end(BasicBlock& code, Mask mask);
  void meet(BasicBlock& code, Mask mask);
  void follow(const BasicBlock& from, BasicBlock* to, Mask mask);
  void enqueue(Group group);

  Block* block_;
  u32 first_thread_;
  std::unique_ptr<Row[]> registers_;
  std::array<Row*, 2> banks_{};
  const Instruction* current_ = nullptr;
  std::vector<Group> ready_;    ///< By falling rank.
  std::vector<Group> meeting_;  ///< At collectives.
  bool voted_ = false;
};

class Block {
 public:
  Block(Launch& launch, u32 index);

  /// Runs up to the next barrier. False if all threads have exited.
  bool advance();

  /// Notes that some threads have reached a barrier.
  void arrive(BasicBlock& barrier, u32 threads);

  // Each of these throws Fault if the address is not the block's to use.
  Region& global_region(u64 address, u32 bytes) const;
  Region& shared_region(u32 address) const;
  std::byte* local(u32 thread, u32 address, u32 bytes);

  Launch& launch;
  const u32 index;
  u32 epoch = 0;

 private:
  std::vector<std::unique_ptr<Region>> shared_;  ///< By the high bits of their addresses.
  std::vector<std::byte> local_;
  std::vector<Warp> warps_;
  BasicBlock* barrier_ = nullptr;
  u32 arrived_ = 0;
};

/// A launch in progress. A few of its blocks run at a time, and take turns at barriers.
class Grid {
 public:
  explicit Grid(Launch launch) : launch_(std::move(launch)) {}

  /// Runs for some milliseconds. True once all blocks have ended.
  bool advance();

 private:
  Launch launch_;
  u32 started_ = 0;
  u32 turn_ = 0;
  std::vector<std::unique_ptr<Block>> running_;
};

}  // namespace nullnet::ptx
