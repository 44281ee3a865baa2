// This file is compiled without ThreadSanitizer's instrumentation: the scheduler's own state is
// shared by all lanes, and must not look like either a race or an ordering between them.
#include "tests/emulated/block.hpp"

#include <ucontext.h>

#include "kernels/core/team.hpp"
#include "nullnet/error.hpp"

#ifdef NN_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif
#ifdef NN_ADDRESS_SANITIZER
#include <sanitizer/common_interface_defs.h>
#endif

namespace nullnet::emulated {
namespace {

constexpr std::size_t stack_bytes = 128 << 10;

thread_local u64 recent_steps = 0;

struct Fiber {
  ucontext_t context{};
  std::unique_ptr<char[]> stack;
  const void* bottom = nullptr;
  std::size_t size = 0;
  void* shadow = nullptr;  ///< ThreadSanitizer's.
  u64 steps = 0;           ///< Since the last barrier.
  u64 value = 0;
  Answer answer{};
  Site site{};
};

// clang-format off
#ifdef NN_THREAD_SANITIZER
void release(void* token) { __tsan_release(token); }
void acquire(void* token) { __tsan_acquire(token); }
#else
void release(void*) {}
void acquire(void*) {}
#endif
// clang-format on

}  // namespace

struct Block::State {
  Fiber host;
  Fiber fibers[max_lanes];
  u32 ready[max_lanes]{};
  u32 ready_count = 0;
  /// Lanes that wait, for the block, and for each aligned group of 2 to 32 lanes.
  u32 waiting[max_lanes]{};
  Fiber* running = &host;
  Fiber* left = nullptr;
  u32 lanes = 0;
  u32 finished = 0;
  bool diverged = false;
  u64 barriers = 0;
  Work work;
  u64 noise = 1;
  /// Barriers alternate between the first two, so that a lane that runs ahead to the next one
  /// orders nothing for a lane that has yet to leave this one. The third starts and ends a run.
  u64 tokens[3]{};
  const std::function<void(u32)>* body = nullptr;

  static inline thread_local State* starting = nullptr;

  u32 random(u32 bound) {
    noise = noise * 6364136223846793005ULL + 1442695040888963407ULL;
    return (noise >> 32) * bound >> 32;
  }

  void arrive([[maybe_unused]] void* fake_stack) {
#ifdef NN_ADDRESS_SANITIZER
    __sanitizer_finish_switch_fiber(fake_stack, &left->bottom, &left->size);
#endif
  }

  void note_steps() {
    running->steps += recent_steps;
    recent_steps = 0;
  }

  void end_phase() {
    note_steps();
    u64 slowest = 0;
    for (u32 lane = 0; lane < lanes; ++lane) {
      slowest = greater(slowest, fibers[lane].steps);
      work.steps += fibers[lane].steps;
      fibers[lane].steps = 0;
    }
    work.slowest += slowest;
  }

  /// Runs a random ready lane, or the host if there is none.
  void pass_on() {
    note_steps();
    Fiber* next = &host;
    if (ready_count > 0 && !diverged) {
      u32& chosen = ready[random(ready_count)];
      next = &fibers[chosen];
      chosen = ready[--ready_count];
    }
    if (next == running) return;
    left = running;
    running = next;
    void* fake_stack = nullptr;
#ifdef NN_ADDRESS_SANITIZER
    __sanitizer_start_switch_fiber(&fake_stack, next->bottom, next->size);
#endif
#ifdef NN_THREAD_SANITIZER
    __tsan_switch_to_fiber(next->shadow, __tsan_switch_to_fiber_no_sync);
#endif
    swapcontext(&left->context, &next->context);
    arrive(fake_stack);
  }

  static void lane_main() {
    State& self = *starting;
    self.arrive(nullptr);
    while (true) {
      acquire(&self.tokens[2]);
      (*self.body)(self.running - self.fibers);
      release(&self.finished);
      ++self.finished;
      self.pass_on();
    }
  }

  void prepare(Fiber& fiber) {
    if (fiber.stack) return;
    fiber.stack.reset(new char[stack_bytes]);
    fiber.bottom = fiber.stack.get();
    fiber.size = stack_bytes;
    getcontext(&fiber.context);
    fiber.context.uc_stack = {fiber.stack.get(), 0, stack_bytes};
    makecontext(&fiber.context, lane_main, 0);
    // AddressSanitizer would wipe the stack's shadow at every switch.
    fiber.context.uc_stack = {};
#ifdef NN_THREAD_SANITIZER
    fiber.shadow = __tsan_create_fiber(0);
#endif
  }

  /// Answers and wakes the lanes from `first` on, all of which have arrived.
  void conclude(Meeting what, u32 first, u32 width, u32 gap) {
    u64 result = what == Meeting::min ? ~u64{0} : 0;
    for (u32 lane = first; lane < first + width; ++lane) {
      Fiber& fiber = fibers[lane];
      diverged |= fiber.site.line != fibers[first].site.line;
      fiber.answer.before = result;
      if (what == Meeting::sum) result += fiber.value;
      if (what == Meeting::min) result = lesser(result, fiber.value);
      if (what == Meeting::max) result = greater(result, fiber.value);
      if (what == Meeting::ballot) result |= fiber.value << (lane - first);
    }
    for (u32 lane = first; lane < first + width; ++lane) {
      fibers[lane].answer.value = what == Meeting::shuffle ? fibers[lane ^ gap].value : result;
      ready[ready_count++] = lane;
    }
  }
};

Block::Block() : state_(std::make_unique<State>()) {}

Block::~Block() {
#ifdef NN_THREAD_SANITIZER
  for (Fiber& fiber : state_->fibers) {
    if (fiber.shadow != nullptr) __tsan_destroy_fiber(fiber.shadow);
  }
#endif
}

void Block::run(u32 lanes, const std::function<void(u32)>& body) {
  State& s = *state_;
  s.lanes = s.ready_count = lanes;
  s.finished = 0;
  s.body = &body;
  for (u32 lane = 0; lane < lanes; ++lane) {
    s.prepare(s.fibers[lane]);
    s.ready[lane] = lane;
  }
  State::starting = &s;
#ifdef NN_THREAD_SANITIZER
  s.host.shadow = __tsan_get_current_fiber();
#endif
  release(&s.tokens[2]);
  s.pass_on();
  acquire(&s.finished);
  s.end_phase();
  s.diverged |= s.finished != lanes;
  if (s.diverged) throw Error("the lanes of a team wait for each other in different places");
}

Answer Block::meet(Meeting what, u32 width, u64 value, u32 gap, Site site) {
  State& s = *state_;
  Fiber& fiber = *s.running;
  const u32 lane = &fiber - s.fibers;
  const bool barrier = what != Meeting::ballot && what != Meeting::shuffle;
  const u32 group = barrier ? 0 : (max_lanes + lane) / width;
  void* token = &s.tokens[s.barriers % 2];
  fiber.value = value;
  fiber.site = site;
  if (barrier) release(token);
  if (++s.waiting[group] == width) {
    s.waiting[group] = 0;
    s.barriers += barrier;
    s.work.barriers += barrier;
    if (barrier) s.end_phase();
    s.conclude(what, lane - lane % width, width, gap);
  }
  s.pass_on();
  if (barrier) acquire(token);
  return fiber.answer;
}

void Block::jostle() {
  State& s = *state_;
  if (s.random(16) != 0) return;
  s.ready[s.ready_count++] = s.running - s.fibers;
  s.pass_on();
}

Work Block::take_work() {
  const Work work = state_->work;
  state_->work = {};
  return work;
}

}  // namespace nullnet::emulated

// -fsanitize-coverage calls this in each basic block.
extern "C" void __sanitizer_cov_trace_pc() { ++nullnet::emulated::recent_steps; }
