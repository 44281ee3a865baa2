#include "host/cohort/index.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "host/run/file.hpp"
#include "host/run/manifest.hpp"
#include "host/support/option.hpp"
#include "nullnet/error.hpp"

namespace nullnet {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr const char* list_name = "cohort.json";
constexpr int list_format = 1;

std::string dumped(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json json_of(const MemberName& name, std::size_t index) {
  return {{"network", name.network},
          {"density", name.density ? Json(*name.density) : Json()},
          {"directory", cohort::member_directory("", index).string()}};
}

}  // namespace

bool holds_cohort(const fs::path& directory) {
  std::error_code error;
  return fs::exists(directory / list_name, error);
}

std::vector<StoredMember> stored_members(const fs::path& directory) {
  if (!holds_cohort(directory)) throw InputError(directory.string() + " holds no cohort");
  const fs::path path = directory / list_name;
  std::vector<StoredMember> members;
  try {
    const Json list = Json::parse(store::read_file(path));
    if (list.at("format") != list_format)
      throw InputError(path.string() + " was written by a later release of nullnet");
    for (const Json& entry : list.at("members")) {
      MemberName name{entry.at("network").get<std::string>(), {}};
      if (!entry.at("density").is_null()) name.density = entry.at("density").get<double>();
      const fs::path own = cohort::member_directory(directory, members.size());
      members.push_back({name, own, fs::exists(own / store::manifest_name)});
    }
  } catch (const Json::exception&) {
    members.clear();
  }
  if (members.empty()) store::damaged(path, "it does not list the members");
  return members;
}

namespace cohort {

std::string text_of(const MemberName& name) {
  return name.density ? fmt::format("{} at density {}", name.network, *name.density) : name.network;
}

fs::path member_directory(const fs::path& directory, std::size_t index) {
  return directory / fmt::format("{:04}", index + 1);
}

void require_members(const fs::path& directory, const std::vector<MemberName>& names) {
  const std::vector<StoredMember> stored = stored_members(directory);
  const auto refuse = [&](const std::string& how) {
    throw InputError(fmt::format("{} holds another cohort: {}", directory.string(), how));
  };
  if (stored.size() != names.size())
    refuse(fmt::format("the number of its members is {}, not {}", stored.size(), names.size()));
  for (std::size_t i = 0; i < names.size(); ++i) {
    // As they are stored, since a file's name need not be UTF-8.
    if (dumped(json_of(stored[i].name, i)) == dumped(json_of(names[i], i))) continue;
    refuse(
        fmt::format("member {} is {}, not {}", i + 1, text_of(stored[i].name), text_of(names[i])));
  }
}

Index::Index(fs::path directory, const std::vector<MemberName>& names, bool resume)
    : directory_(std::move(directory)) {
  if (directory_.empty()) return;
  const std::string name = directory_.string();
  if (holds_cohort(directory_)) {
    if (!resume) {
      throw InputError(fmt::format(
          "{} already exists and holds a cohort; add {} to finish or extend it, or choose another "
          "directory",
          name, option("resume")));
    }
    require_members(directory_, names);
    return;
  }
  std::error_code error;
  made_directory_ = fs::create_directories(directory_, error);
  if (error)
    throw InputError(fmt::format("cannot make the directory {}: {}", name, error.message()));
  for (const fs::directory_entry& entry : fs::directory_iterator(directory_)) {
    if (entry.path().filename() == (fs::path(list_name) += store::temporary_suffix)) continue;
    throw InputError(fmt::format(
        "{} already exists, is not empty and holds no cohort; choose another directory", name));
  }
  Json members = Json::array();
  for (std::size_t i = 0; i < names.size(); ++i) members.push_back(json_of(names[i], i));
  store::replace_file(directory_ / list_name,
                      dumped({{"format", list_format}, {"members", members}}));
  made_list_ = true;
}

Index::~Index() {
  std::error_code error;
  if (!made_list_ || fs::exists(member_directory(directory_, 0), error) || error) return;
  fs::remove(directory_ / list_name, error);
  if (made_directory_) fs::remove(directory_, error);
}

}  // namespace cohort
}  // namespace nullnet
