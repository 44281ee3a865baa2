#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <vector>

namespace nullnet {

inline constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

/// The type of a statistic's values: doubles, or exact unsigned 64-bit integers.
enum class Element : std::uint8_t { real, count };

/// One value of a statistic: a count, a real, or undefined. It converts to a double, which is NaN
/// if it is undefined and rounds a count beyond 2^53; count() has every digit.
class Value {
 public:
  constexpr Value(double real = undefined) : real_(real) {}
  constexpr Value(std::integral auto count) : count_(count), is_count_(true) {}

  constexpr bool is_count() const { return is_count_; }
  /// Only if is_count().
  constexpr std::uint64_t count() const { return count_; }
  constexpr operator double() const { return is_count_ ? static_cast<double>(count_) : real_; }

 private:
  union {
    double real_;
    std::uint64_t count_;
  };
  bool is_count_ = false;
};

/// a - b. Two counts are subtracted exactly, and only their difference is rounded.
constexpr double difference(Value a, Value b) {
  if (!a.is_count() || !b.is_count()) return static_cast<double>(a) - static_cast<double>(b);
  return a.count() >= b.count() ? static_cast<double>(a.count() - b.count())
                                : -static_cast<double>(b.count() - a.count());
}

/// One statistic's values over some samples: all those of the first sample, then of the next.
struct Array {
  Element element = Element::real;
  std::size_t width = 0;  ///< Values for each sample.

  std::vector<double> reals{};          ///< If the element is real; NaN is undefined.
  std::vector<std::uint64_t> counts{};  ///< If it is a count,
  std::vector<std::uint8_t> defined{};  ///< with whether each of these has a value.

  /// The values of added samples are undefined.
  void resize(std::size_t samples) {
    if (element == Element::real) return reals.resize(samples * width, undefined);
    counts.resize(samples * width);
    defined.resize(samples * width);
  }

  std::size_t size() const { return element == Element::real ? reals.size() : counts.size(); }

  Value at(std::size_t sample, std::size_t index = 0) const {
    const std::size_t i = sample * width + index;
    if (element == Element::real) return reals[i];
    return defined[i] != 0 ? Value(counts[i]) : Value();
  }

  /// In an array of counts, anything but a count is undefined.
  void set(std::size_t sample, std::size_t index, Value value) {
    const std::size_t i = sample * width + index;
    if (element == Element::real) {
      reals[i] = value;
    } else {
      counts[i] = value.is_count() ? value.count() : 0;
      defined[i] = value.is_count() ? 1 : 0;
    }
  }

  /// Undefined values are equal to each other.
  friend bool operator==(const Array& a, const Array& b);
};

/// What is kept of a statistic of pairs, which has too many values to keep for each sample: totals
/// over the samples, with an entry for each pair. A value of 0 adds to none of them. Being
/// integers, they do not depend on the order in which the samples are added.
struct Sums {
  std::uint64_t samples = 0;
  /// The samples whose value is at least the network's, and at least 1.
  std::vector<std::uint32_t> reaching{};

  // Empty for an indicator, whose values are 0 or 1: `reaching` then tells them all.
  std::vector<std::uint32_t> exceeding{};  ///< The samples whose value is above the network's.
  std::vector<std::uint64_t> sum{};
  std::vector<std::uint64_t> squares{};

  /// Adds the totals of other samples.
  void operator+=(const Sums& other);

  friend bool operator==(const Sums&, const Sums&) = default;
};

/// The most samples that Sums can count.
inline constexpr std::uint64_t most_summed_samples = std::numeric_limits<std::uint32_t>::max();

}  // namespace nullnet
