#pragma once

#include <stdexcept>
#include <string>

namespace nullnet {

/// A failure that is not the caller's doing: a full disk, a device fault, a count past 64 bits.
struct Error : std::runtime_error {
  /// Control characters in `message`, as from a label or a file name, are escaped for display.
  explicit Error(const std::string& message);
};

/// Bad input or an impossible request. The message names the cause and, where it can, the fix.
struct InputError : Error {
  using Error::Error;
};

}  // namespace nullnet
