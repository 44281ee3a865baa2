// A cohort's directory: cohort.json lists the members, and each has a run directory beside it,
// named by its number from 1.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "nullnet/cohort.hpp"

namespace nullnet::cohort {

/// Such as "all.mat:3 at density 0.1".
std::string text_of(const MemberName& name);

std::filesystem::path member_directory(const std::filesystem::path& directory, std::size_t index);

/// Throws InputError, naming the first difference, unless `directory` has just these members.
void require_members(const std::filesystem::path& directory, const std::vector<MemberName>& names);

/// Starts a cohort's directory or, to resume, checks that it is this cohort's. If no member's run
/// has begun by the end, what it made is removed again. An empty path is left alone.
class Index {
 public:
  Index(std::filesystem::path directory, const std::vector<MemberName>& names, bool resume);
  Index(const Index&) = delete;
  Index& operator=(const Index&) = delete;
  ~Index();

 private:
  std::filesystem::path directory_;
  bool made_directory_ = false;
  bool made_list_ = false;
};

}  // namespace nullnet::cohort
