// The library's Cluster over MPI. A failed MPI call ends the whole job, which is MPI's default,
// so none is checked here.
#include <mpi.h>

#include <limits>
#include <list>

#include "host/cli/launcher.hpp"
#include "nullnet/error.hpp"

namespace nullnet::cli {
namespace {

class World : public Cluster {
 public:
  World() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
  }

  int rank() const override { return rank_; }
  int size() const override { return size_; }

  void send(int to, Message message) override {
    if (message.size() > std::numeric_limits<int>::max()) {
      throw Error("a batch of over 2 GB cannot pass between ranks; use --shard instead of MPI");
    }
    Sending& sending = sendings_.emplace_back(Sending{std::move(message), MPI_REQUEST_NULL});
    MPI_Isend(sending.message.data(), static_cast<int>(sending.message.size()), MPI_BYTE, to, 0,
              MPI_COMM_WORLD, &sending.request);
    unsent_ += sending.message.size();
  }

  std::optional<Message> receive(int from) override {
    int arrived = 0;
    MPI_Status status;
    MPI_Iprobe(from, 0, MPI_COMM_WORLD, &arrived, &status);
    if (arrived == 0) return std::nullopt;
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    Message message(static_cast<std::size_t>(size));
    MPI_Recv(message.data(), size, MPI_BYTE, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return message;
  }

  std::size_t unsent_bytes() override {
    while (!sendings_.empty()) {
      int sent = 0;
      MPI_Test(&sendings_.front().request, &sent, MPI_STATUS_IGNORE);
      if (sent == 0) break;
      unsent_ -= sendings_.front().message.size();
      sendings_.pop_front();
    }
    return unsent_;
  }

 private:
  struct Sending {
    Message message;
    MPI_Request request;
  };

  int rank_ = 0;
  int size_ = 1;
  std::list<Sending> sendings_;
  std::size_t unsent_ = 0;
};

int rank_on_machine = 0;

}  // namespace

const bool built_with_mpi = true;

std::unique_ptr<Cluster> join_ranks() {
  if (!launched_for_mpi()) return nullptr;
  auto world = std::make_unique<World>();
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_rank(machine, &rank_on_machine);
  MPI_Comm_free(&machine);
  return world;
}

void leave_ranks(int status) {
  if (status == 0) {
    MPI_Finalize();
  } else {
    MPI_Abort(MPI_COMM_WORLD, status);
  }
}

int local_rank() { return rank_on_machine; }

}  // namespace nullnet::cli
