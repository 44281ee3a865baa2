// The instructions in which each lane computes with its own registers.
#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "tests/ptx/instructions.hpp"
#include "tests/ptx/warp.hpp"

namespace nullnet::ptx {
namespace {

template <class T>
constexpr u32 width = 8 * sizeof(T);

template <class F, class Result, class... Source, std::size_t... I>
void apply(Warp& warp, const Instruction& in, Mask mask, Result (F::*)(Source...) const,
           std::index_sequence<I...>) {
  Row& result = warp[in.operands[0]];
  const std::array<const Row*, sizeof...(I)> sources{&warp[in.operands[I + 1]]...};
  const auto compute = [&](u32 lane) {
    result[lane] = to_bits(F{}(from_bits<Source>((*sources[I])[lane])...));
  };
  if (mask != all_lanes) return for_lanes(mask, compute);
#ifndef __clang__
#pragma GCC ivdep
#endif
  for (u32 lane = 0; lane < warp_lanes; ++lane) compute(lane);
}

template <class F, class Result, class... Source>
constexpr auto indices_for(Result (F::*)(Source...) const) {
  return std::index_sequence_for<Source...>{};
}

/// The handler that sets the first operand to a lambda of the others.
template <class F>
Handler lanewise(F) {
  return [](Warp& warp, const Instruction& in, Mask mask) {
    apply(warp, in, mask, &F::operator(), indices_for(&F::operator()));
  };
}

template <class T>
std::string name_of() {
  return (std::is_signed_v<T> ? "s" : "u") + std::to_string(width<T>);
}

/// The lowest `count` bits of a word.
u64 low_bits(u32 count) { return count >= 64 ? ~u64{0} : (u64{1} << count) - 1; }

template <class T>
T divisor(T x) {
  if (x == 0) throw Fault("division by zero");
  return x;
}

template <class T>
T truncated(double x) {
  using Limits = std::numeric_limits<T>;
  if (std::isnan(x)) return static_cast<T>(u64{1} << (width<T> - 1));
  if (x >= static_cast<double>(Limits::max())) return Limits::max();
  return x <= static_cast<double>(Limits::min()) ? Limits::min() : static_cast<T>(x);
}

/// Each of four digits picks one of the eight bytes, or with its top bit that byte's sign.
u32 permuted(u64 bytes, u32 digits) {
  u32 result = 0;
  for (u32 i = 0; i < 4; ++i, digits >>= 4) {
    const u32 byte = bytes >> 8 * (digits & 7) & 0xFF;
    result |= ((digits & 8) != 0 ? (byte >> 7) * 0xFF : byte) << 8 * i;
  }
  return result;
}

template <class T, int Sign, bool CarryIn, bool CarryOut>
void with_carry(Warp& warp, const Instruction& in, Mask mask) {
  for_lanes(mask, [&](u32 lane) {
    u64& carried = warp[{carry}][lane];
    const i128 term = i128{T(warp[in.operands[2]][lane])} + (CarryIn ? carried : 0);
    const i128 sum = T(warp[in.operands[1]][lane]) + Sign * term;
    warp[in.operands[0]][lane] = static_cast<u64>(sum);
    if (CarryOut) carried = sum >> width<T> & 1;
  });
}

template <class T>
void pack(Warp& warp, const Instruction& in, Mask mask) {
  const u32 bits = width<T> / (in.count - 1);
  for_lanes(mask, [&](u32 lane) {
    u64 whole = 0;
    for (u32 i = in.count - 1; i > 0; --i)
      whole = whole << bits | (warp[in.operands[i]][lane] & low_bits(bits));
    warp[in.operands[0]][lane] = whole;
  });
}

template <class T>
void unpack(Warp& warp, const Instruction& in, Mask mask) {
  const u32 parts = in.count - 1;
  for_lanes(mask, [&](u32 lane) {
    const u64 whole = warp[in.operands[parts]][lane];
    for (u32 i = 0; i < parts; ++i) warp[in.operands[i]][lane] = whole >> i * width<T> / parts;
  });
}

/// Those whose low bits depend only on low bits, so that one handler serves every type.
void add_untyped(Handlers& h) {
  const std::initializer_list<std::string> integers{"s16", "s32", "s64", "u16", "u32", "u64"};
  const std::initializer_list<std::string> bits{"pred", "b16", "b32", "b64"};
  h.add("add", integers, lanewise([](u64 a, u64 b) { return a + b; }));
  h.add("sub", integers, lanewise([](u64 a, u64 b) { return a - b; }));
  h.add("neg", integers, lanewise([](u64 a) { return -a; }));
  h.add("mul.lo", integers, lanewise([](u64 a, u64 b) { return a * b; }));
  h.add("mad.lo", integers, lanewise([](u64 a, u64 b, u64 c) { return a * b + c; }));
  h.add("and", bits, lanewise([](u64 a, u64 b) { return a & b; }));
  h.add("or", bits, lanewise([](u64 a, u64 b) { return a | b; }));
  h.add("xor", bits, lanewise([](u64 a, u64 b) { return a ^ b; }));
  h.add("not", bits, lanewise([](u64 a) { return ~a; }));
  h.add("shl", bits, lanewise([](u64 a, u32 by) { return by < 64 ? a << by : 0; }));
  h.add("bfi", bits, lanewise([](u64 field, u64 into, u8 at, u8 length) {
          return at < 64 ? into ^ ((into ^ field << at) & low_bits(length) << at) : into;
        }));
  for (const auto& types : {integers, bits, {"f64"}}) {
    h.add("mov", types, lanewise([](u64 a) { return a; }));
    h.add("selp", types, lanewise([](u64 a, u64 b, u64 p) { return (p & 1) != 0 ? a : b; }));
  }
}

template <class T>
void add_comparisons(Handlers& h, std::initializer_list<std::string> types) {
  h.add("setp.eq", types, lanewise([](T a, T b) -> u64 { return a == b; }));
  h.add("setp.ne", types, lanewise([](T a, T b) -> u64 { return a < b || a > b; }));
  h.add("setp.lt", types, lanewise([](T a, T b) -> u64 { return a < b; }));
  h.add("setp.le", types, lanewise([](T a, T b) -> u64 { return a <= b; }));
  h.add("setp.gt", types, lanewise([](T a, T b) -> u64 { return a > b; }));
  h.add("setp.ge", types, lanewise([](T a, T b) -> u64 { return a >= b; }));
}

/// `Twice` is twice as wide as T.
template <class T, class Twice>
void add_integer(Handlers& h) {
  const std::string type = name_of<T>();
  const std::string untyped = std::is_signed_v<T> ? type : "b" + type.substr(1);
  add_comparisons<T>(h, {type, untyped});
  h.add("min", {type}, lanewise([](T a, T b) { return std::min(a, b); }));
  h.add("max", {type}, lanewise([](T a, T b) { return std::max(a, b); }));
  h.add("div", {type}, lanewise([](T a, T b) { return T(Twice{a} / divisor(b)); }));
  h.add("rem", {type}, lanewise([](T a, T b) { return T(Twice{a} % divisor(b)); }));
  h.add("mul.hi", {type}, lanewise([](T a, T b) { return T(Twice{a} * b >> width<T>); }));
  h.add("mul.wide", {type}, lanewise([](T a, T b) { return u64(a) * u64(b); }));
  h.add("mad.wide", {type}, lanewise([](T a, T b, u64 c) { return u64(a) * u64(b) + c; }));
  h.add("cvt.rn.f64", {type}, lanewise([](T a) { return static_cast<double>(a); }));
  h.add("cvt.rzi." + type, {"f64"}, lanewise([](double a) { return truncated<T>(a); }));
  if constexpr (std::is_signed_v<T>) {
    h.add("abs", {type}, lanewise([](T a) { return a < 0 ? -u64(a) : u64(a); }));
    h.add("shr", {type}, lanewise([](T a, u32 by) { return i64{a} >> std::min(by, 63U); }));
  } else {
    h.add("shr", {type, untyped}, lanewise([](T a, u32 by) { return by < 64 ? u64{a} >> by : 0; }));
  }
}

template <class T>
void add_bit_fields(Handlers& h) {
  const std::string bits = std::to_string(width<T>);
  h.add("popc", {"b" + bits}, lanewise([](T a) { return std::popcount(a); }));
  h.add("clz", {"b" + bits}, lanewise([](T a) { return std::countl_zero(a); }));
  h.add("bfind", {"u" + bits}, lanewise([](T a) { return std::bit_width(a) - 1; }));
  h.add("bfind.shiftamt", {"u" + bits},
        lanewise([](T a) { return a == 0 ? -1 : std::countl_zero(a); }));
  h.add("bfe", {"u" + bits}, lanewise([](T a, u8 at, u8 length) {
          return at < 64 ? u64{a} >> at & low_bits(length) : 0;
        }));
  h.add("brev", {"b" + bits}, lanewise([](T a) {
          T reversed = 0;
          for (u32 i = 0; i < width<T>; ++i) reversed = reversed << 1 | (a >> i & 1);
          return reversed;
        }));
  h.add("pack.mov", {"b" + bits}, pack<T>);
  h.add("unpack.mov", {"b" + bits}, unpack<T>);
  const std::initializer_list<std::string> types{"s" + bits, "u" + bits};
  h.add("add.cc", types, with_carry<T, 1, false, true>);
  h.add("addc.cc", types, with_carry<T, 1, true, true>);
  h.add("addc", types, with_carry<T, 1, true, false>);
  h.add("sub.cc", types, with_carry<T, -1, false, true>);
  h.add("subc.cc", types, with_carry<T, -1, true, true>);
  h.add("subc", types, with_carry<T, -1, true, false>);
}

void add_word_pairs(Handlers& h) {
  h.add("shf.l.wrap", {"b32"},
        lanewise([](u32 low, u64 high, u32 by) { return (high << 32 | low) << by % 32 >> 32; }));
  h.add("shf.r.wrap", {"b32"},
        lanewise([](u32 low, u64 high, u32 by) { return (high << 32 | low) >> by % 32; }));
  h.add("prmt", {"b32"},
        lanewise([](u32 low, u64 high, u32 digits) { return permuted(high << 32 | low, digits); }));
}

template <class To, class... From>
void add_conversions_to(Handlers& h) {
  (h.add("cvt." + name_of<To>(), {name_of<From>()}, lanewise([](From a) { return To(a); })), ...);
}

template <class... T>
void add_conversions(Handlers& h) {
  (add_conversions_to<T, T...>(h), ...);
}

/// Only with their rounding stated. The assembler may fuse any other, which would change its bits.
void add_reals(Handlers& h) {
  add_comparisons<double>(h, {"f64"});
  h.add("setp.neu", {"f64"}, lanewise([](double a, double b) { return a != b; }));
  h.add("setp.ltu", {"f64"}, lanewise([](double a, double b) { return !(a >= b); }));
  h.add("setp.leu", {"f64"}, lanewise([](double a, double b) { return !(a > b); }));
  h.add("setp.gtu", {"f64"}, lanewise([](double a, double b) { return !(a <= b); }));
  h.add("setp.geu", {"f64"}, lanewise([](double a, double b) { return !(a < b); }));
  h.add("add.rn", {"f64"}, lanewise([](double a, double b) { return a + b; }));
  h.add("sub.rn", {"f64"}, lanewise([](double a, double b) { return a - b; }));
  h.add("mul.rn", {"f64"}, lanewise([](double a, double b) { return a * b; }));
  h.add("div.rn", {"f64"}, lanewise([](double a, double b) { return a / b; }));
  h.add("rcp.rn", {"f64"}, lanewise([](double a) { return 1 / a; }));
  h.add("sqrt.rn", {"f64"}, lanewise([](double a) { return std::sqrt(a); }));
  h.add("neg", {"f64"}, lanewise([](double a) { return -a; }));
  h.add("abs", {"f64"}, lanewise([](double a) { return std::abs(a); }));
  h.add("min", {"f64"}, lanewise([](double a, double b) { return std::fmin(a, b); }));
  h.add("max", {"f64"}, lanewise([](double a, double b) { return std::fmax(a, b); }));
}

template <Space To>
void add_window(Handlers& h, const std::string& space) {
  h.add("cvta." + space, {"u64"}, lanewise([](u32 a) { return window_of(To) + a; }));
  h.add("isspacep", {space}, lanewise([](u64 a) { return space_of(a) == To; }));
  // Compilers convert ahead of the test, so a pointer to another space is a fault only when used.
  h.add("cvta.to." + space, {"u64"},
        lanewise([](u64 a) { return space_of(a) == To ? u32(a) : nowhere; }));
}

}  // namespace

void add_arithmetic(Handlers& h) {
  add_untyped(h);
  add_integer<u16, u32>(h);
  add_integer<u32, u64>(h);
  add_integer<u64, u128>(h);
  add_integer<std::int16_t, int>(h);
  add_integer<int, i64>(h);
  add_integer<i64, i128>(h);
  add_bit_fields<u32>(h);
  add_bit_fields<u64>(h);
  add_word_pairs(h);
  add_conversions<u8, u16, u32, u64, std::int8_t, std::int16_t, int, i64>(h);
  add_reals(h);
  add_window<Space::shared>(h, "shared");
  add_window<Space::local>(h, "local");
  h.add("cvta", {"global.u64", "to.global.u64"}, h.find("mov.u64"));
}

}  // namespace nullnet::ptx
