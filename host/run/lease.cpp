#include "host/run/lease.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <condition_variable>
#include <fstream>
#include <mutex>
#include <random>
#include <sstream>

#include "nullnet/error.hpp"

namespace nullnet::store {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

constexpr int renewals_per_silence = 20;
constexpr int attempts = 3;
constexpr std::chrono::milliseconds nap{50};

/// Empty if there is no such file.
std::string line_in(const Path& path) {
  std::string line;
  std::getline(std::ifstream(path), line);
  return line;
}

/// The start of the names of the writers whose processes this one can see in /proc.
std::string local_prefix() {
  std::error_code absent;
  const std::string view =
      fmt::format("{} {} {} {}", line_in("/proc/sys/kernel/hostname"),
                  line_in("/proc/sys/kernel/random/boot_id"),
                  fs::read_symlink("/proc/self/ns/pid", absent).string(), getuid());
  return fmt::format("{}{:08x}.", Lease::prefix, checksum(view));
}

/// "PID.START.", since ids are used again. Empty if the process has ended.
std::string process_tag(const std::string& pid) {
  const std::string status = line_in("/proc/" + pid + "/stat");
  std::istringstream fields(status.substr(status.rfind(')') + 1));
  std::string field;
  if (!(fields >> field) || field == "Z") return "";
  for (int position = 3; position < 22; ++position) fields >> field;  // See proc(5).
  return fmt::format("{}.{}.", pid, field);
}

bool is_live(const Path& file, Lease::Seconds silence, const std::function<void()>& waiting) {
  const std::string name = file.filename();
  if (const std::string local = local_prefix(); name.starts_with(local)) {
    const std::string owner = name.substr(local.size());
    const std::string tag = process_tag(owner.substr(0, owner.find('.')));
    return !tag.empty() && owner.starts_with(tag);
  }
  // The machines' clocks may differ, so the file is watched rather than its age read.
  const std::string before = line_in(file);
  for (const auto start = Clock::now(); Clock::now() - start < silence && fs::exists(file);) {
    if (line_in(file) != before) return fs::exists(file);
    if (waiting) waiting();
    std::this_thread::sleep_for(nap);
  }
  return false;
}

}  // namespace

Lease::Lease(const Path& directory, const std::function<void()>& waiting, Seconds silence)
    : silence_(silence) {
  std::random_device random;
  for (int attempt = 1;; ++attempt) {
    path_ = directory / fmt::format("{}{}{:08x}", local_prefix(),
                                    process_tag(std::to_string(getpid())), random());
    std::optional<Path> rival;
    try {
      announce();
      rival = live_rival(waiting);
    } catch (...) {
      withdraw();
      throw;
    }
    if (!rival) return;
    withdraw();
    if (attempt == attempts) in_use(directory, *rival);
    // The rival may have started at the same moment, and withdrawn too.
    std::this_thread::sleep_for(nap * (random() % 100) / 50);
  }
}

Lease::~Lease() { withdraw(); }

void Lease::announce() {
  const auto renew = [this](const std::stop_token& stop, File file) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any timer;
    const auto stopped = [&] { return stop.stop_requested(); };
    for (std::uint64_t count = 0;
         !timer.wait_for(lock, stop, silence_ / renewals_per_silence, stopped);) {
      try {
        file.write(0, std::to_string(++count));
        file.sync();
      } catch (const Error&) {
        // The run's own writes report a failing disk, and require_held a lost lease.
      }
    }
  };
  renewer_ = std::jthread(renew, File(path_, File::Mode::write));
}

void Lease::withdraw() noexcept {
  renewer_ = {};
  std::error_code ignored;
  fs::remove(path_, ignored);
}

std::optional<Path> Lease::live_rival(const std::function<void()>& waiting) const {
  for (const Path& file : fs::directory_iterator(path_.parent_path())) {
    const std::string name = file.filename();
    if (name == path_.filename() || !name.starts_with(prefix)) continue;
    if (is_live(file, silence_, waiting)) return file;
    fs::remove(file);
  }
  return std::nullopt;
}

void Lease::require_held() const {
  if (fs::exists(path_)) return;
  throw Error(fmt::format("{} was removed, or another process took it over while this one stalled",
                          path_.parent_path().string()));
}

void in_use(const Path& directory, const Path& evidence) {
  throw InputError(fmt::format("{} is in use: another process is writing it and holds its lock, {}",
                               directory.string(), evidence.filename().string()));
}

}  // namespace nullnet::store
