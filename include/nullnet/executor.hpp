#pragma once

#include <memory>

namespace nullnet {

/// Keeps workers from one study to the next, so that many networks pay once for starting CUDA and
/// opening each GPU. Name it in Options::executor; it changes no result.
///
/// It starts nothing until a study needs it, and holds no graph memory between studies. Studies
/// with different options, or on different threads, may share one. It may be destroyed before them.
class Executor {
 public:
  Executor();

  struct State;
  explicit Executor(std::shared_ptr<State> state) : state_(std::move(state)) {}
  const std::shared_ptr<State>& state() const { return state_; }

 private:
  std::shared_ptr<State> state_;
};

}  // namespace nullnet
