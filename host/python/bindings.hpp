// What the files of nullnet._core share. The casters for standard types are included here, because
// every file of a module must convert a type in the same way.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace nullnet::python {

namespace nb = nanobind;
using Unlocked = nb::call_guard<nb::gil_scoped_release>;
using Labels = std::vector<std::string>;

/// The vector's memory, without a copy. Python views it under the right type.
template <class T>
nb::object bytes_of(std::vector<T> items) {
  using Owner = std::vector<T>;
  auto owner = std::make_unique<Owner>(std::move(items));
  const nb::capsule capsule(owner.get(), [](void* p) noexcept { delete static_cast<Owner*>(p); });
  Owner& kept = *owner.release();
  return nb::ndarray<nb::numpy, std::uint8_t>(kept.data(), {kept.size() * sizeof(T)}, capsule)
      .cast();
}

void bind_cohorts(nb::module_& m);
void bind_networks(nb::module_& m);
void bind_results(nb::module_& m);

}  // namespace nullnet::python
