// Prints the share of the library's PTX instructions that runs on the interpreter have executed.
// It fails below 80%, if a kernel never ran, or if any instruction is unknown, executed or not.
//
//     ptx_coverage FOLDER      where NULLNET_PTX_COVERAGE pointed during those runs
#include <fmt/core.h>

#include <filesystem>
#include <fstream>

#include "tests/ptx/machine.hpp"

using namespace nullnet;
using namespace nullnet::ptx;

namespace {

constexpr double least_percent = 80;

struct Share {
  u64 executed = 0;
  u64 all = 0;

  double percent() const { return 100.0 * executed / all; }
};

Share share_of(const Function& function, const std::filesystem::path& folder) {
  std::vector<bool> executed(function.blocks.size());
  std::ifstream notes(folder / coverage_key(function));
  for (std::string line; std::getline(notes, line);) {
    for (std::size_t b = 0; b < executed.size(); ++b)
      executed[b] = executed[b] || line.at(b) == '1';
  }
  Share share;
  for (std::size_t b = 0; b < executed.size(); ++b) {
    share.all += function.blocks[b].code.size();
    share.executed += executed[b] ? function.blocks[b].code.size() : 0;
  }
  return share;
}

}  // namespace

int main(int count, char** arguments) try {
  if (count != 2) throw Fault("usage: ptx_coverage FOLDER");
  Share total;
  u32 kernels = 0;
  u32 idle = 0;
  for (Binary& binary : machine().binaries) {
    for (const auto& [mangled, function] : binary.module().functions()) {
      const std::string name = short_name(mangled);
      if (name == "EmptyKernel") continue;  // CUB only asks for its attributes.
      const Share share = share_of(binary.module().decoded(mangled), arguments[1]);
      total = {total.executed + share.executed, total.all + share.all};
      kernels += function.is_kernel;
      idle += function.is_kernel && share.executed == 0;
      fmt::print("{:>5.1f}% of {:>6}  {}{}\n", share.percent(), share.all, name,
                 function.is_kernel ? "" : "()");
    }
  }
  fmt::print("{:.1f}% of {} PTX instructions and {} of {} kernels ran on the interpreter.\n",
             total.percent(), total.all, kernels - idle, kernels);
  return idle == 0 && total.percent() >= least_percent ? 0 : 1;
} catch (const Fault& fault) {
  fmt::print(stderr, "{}\n", fault.what());
  return 1;
}
