// A scratch folder for each test, a small study, and a way to compare run directories.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>

#include "nullnet/nullnet.hpp"

namespace nullnet::testing {

namespace fs = std::filesystem;

inline std::string text_of(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

inline ::testing::AssertionResult contains(const std::string& text, const std::string& part) {
  if (text.find(part) != std::string::npos) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "no '" << part << "' in: " << text;
}

/// The message of the InputError that `action` throws.
template <class Action>
std::string refusal(const Action& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(nothing was refused)";
}

/// Every file but those that name the hardware must be the same, byte for byte.
inline ::testing::AssertionResult same_run(const fs::path& a, const fs::path& b) {
  const auto files_of = [](const fs::path& directory) {
    std::map<fs::path, std::string> files;
    for (const auto& entry : fs::recursive_directory_iterator(directory)) {
      if (entry.is_directory()) continue;
      std::string text = text_of(entry.path());
      if (entry.path().extension() == ".json") text = text.substr(0, text.find("\"backend_note\""));
      // run.json has the checksums of those files, and so of the hardware's name.
      for (const char* key : {"\n  \"crc32\"", "\"outline.json\"", "\"summary.json\""}) {
        const std::size_t at = entry.path().filename() == "run.json" ? text.find(key) : text.npos;
        if (at != text.npos) text.erase(at, text.find('\n', at + 1) - at);
      }
      files[entry.path().lexically_relative(directory)] = text;
    }
    return files;
  };
  auto ours = files_of(a);
  auto theirs = files_of(b);
  if (ours.size() != theirs.size()) return ::testing::AssertionFailure() << "the files differ";
  for (const auto& file : ours) {
    if (theirs[file.first] != file.second) return ::testing::AssertionFailure() << file.first;
  }
  return ::testing::AssertionSuccess();
}

class Scratch : public ::testing::Test {
 protected:
  Scratch() {
    std::string name = fs::temp_directory_path() / "nullnet-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw Error("cannot make a scratch folder");
    folder = name;
    Graph ring{Kind::undirected, 24, 0, {}};
    std::vector<std::string> labels{"=1+1", "007", "a \"quoted\",\nlabel", "'x", "é"};
    for (std::uint32_t node = 0; node < ring.nodes; ++node) {
      ring.edges.push_back({node, (node + 1) % 24});
      if (node % 3 != 0) ring.edges.push_back({node, (node + 2) % 24});
      if (node >= labels.size()) labels.push_back("n" + std::to_string(node));
    }
    question = {make_network(ring, labels), {"degree", "degree+degree"}, true};
    options.samples = 60;
    options.seed = 7;
    options.stats = {"triangles", "clustering", "assortativity"};
    options.backend = Backend::cpu;
  }
  ~Scratch() override { fs::remove_all(folder); }

  RunOptions into(const std::string& name, bool resume = false) const {
    RunOptions run_options;
    run_options.directory = folder / name;
    run_options.graphs = true;
    run_options.resume = resume;
    return run_options;
  }

  Result go(const RunOptions& run_options) const { return run(question, options, run_options); }

  fs::path folder;
  Question question;
  Options options;
};

}  // namespace nullnet::testing
