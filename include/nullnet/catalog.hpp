#pragma once

#include <string>
#include <vector>

#include "nullnet/options.hpp"

namespace nullnet {

struct CatalogEntry {
  std::string name;
  std::string parameters;  ///< A model's parameters, or a group's columns; may be empty.
  std::string summary;
};

std::vector<CatalogEntry> list_generators();
std::vector<CatalogEntry> list_steps();
std::vector<CatalogEntry> list_statistics();

/// The files that a model's parameters name, which are inputs of a run as the network is.
std::vector<std::string> files_of_model(const std::string& model);

const char* version();

/// The number of CUDA devices that this build can use here.
int cuda_device_count();

struct Check {
  std::string backend;  ///< Such as "cpu (avx2)" or "cuda (NVIDIA H100)".
  std::string subject;
  std::string failure;  ///< Empty if the back end agrees with the reference path.
};

/// Checks each back end of this machine against the reference path, or only `options.backend`.
std::vector<Check> verify(const Options& options = {});

}  // namespace nullnet
