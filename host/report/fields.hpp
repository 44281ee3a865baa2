// The numbers of a Summary and a PairSummary under the names that JSON and CSV give them.
#pragma once

#include <array>

#include "nullnet/pairs.hpp"

namespace nullnet::report {

struct Field {
  const char* name;
  double Summary::*member;
  bool in_column_units;  ///< A whole value of it is printed as an integer in an integer column.
};

inline constexpr std::array descriptive_fields{
    Field{"mean", &Summary::mean, false},    Field{"sd", &Summary::sd, false},
    Field{"min", &Summary::min, true},       Field{"q025", &Summary::q025, true},
    Field{"median", &Summary::median, true}, Field{"q975", &Summary::q975, true},
    Field{"max", &Summary::max, true}};

inline constexpr std::array comparative_fields{
    Field{"z", &Summary::z, false},
    Field{"p_upper", &Summary::p_upper, false},
    Field{"p_lower", &Summary::p_lower, false},
    Field{"p", &Summary::p, false},
    Field{"p_adjusted", &Summary::p_adjusted, false},
    Field{"ratio", &Summary::ratio, false},
    Field{"significance", &Summary::significance, false}};

struct PairField {
  const char* name;
  double PairSummary::*member;
};

inline constexpr std::array pair_fields{
    PairField{"observed", &PairSummary::observed},
    PairField{"mean", &PairSummary::mean},
    PairField{"sd", &PairSummary::sd},
    PairField{"z", &PairSummary::z},
    PairField{"p_upper", &PairSummary::p_upper},
    PairField{"p_lower", &PairSummary::p_lower},
    PairField{"p_upper_adjusted", &PairSummary::p_upper_adjusted},
    PairField{"p_lower_adjusted", &PairSummary::p_lower_adjusted}};

}  // namespace nullnet::report
