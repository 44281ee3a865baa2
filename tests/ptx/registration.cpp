// The calls that nvcc itself writes into the host code: to register kernels, and for <<<...>>>.
#include <tuple>

#include "tests/ptx/machine.hpp"

using namespace nullnet::ptx;

namespace {

thread_local std::tuple<dim3, dim3, std::size_t, cudaStream_t> configuration;

}  // namespace

extern "C" {

Binary* __cudaRegisterFatBinary(const void* wrapper) {
  return &machine().binaries.emplace_back(wrapper);
}

void __cudaRegisterFunction(Binary* binary, const void* function, const char* name) {
  machine().kernels[function] = {binary, name, {}};
}

void __cudaRegisterVar() {}
void __cudaRegisterFatBinaryEnd() {}
void __cudaUnregisterFatBinary() {}
char __cudaInitModule() { return 1; }

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, std::size_t shared,
                                     cudaStream_t stream) {
  configuration = {grid, block, shared, stream};
  return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, std::size_t* shared,
                                       cudaStream_t* stream) {
  std::tie(*grid, *block, *shared, *stream) = configuration;
  return cudaSuccess;
}

cudaError_t __cudaGetKernel(const void** kernel, const void* function) {
  *kernel = function;
  return cudaSuccess;
}

cudaError_t __cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                               std::size_t shared, cudaStream_t stream) {
  return cudaLaunchKernel(kernel, grid, block, arguments, shared, stream);
}

}  // extern "C"
