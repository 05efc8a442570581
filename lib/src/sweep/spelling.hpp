#pragma once

#include <array>
#include <string_view>

#include "sweep/expression.hpp"

// The signs and words of expressions.
namespace grundy::detail::spelling {

using Operation = Expression::Operation;

struct Sign {
  std::string_view text;
  Operation operation;
};

// Longer signs come before their beginnings.
inline constexpr auto comparisons = std::to_array<Sign>({{"==", Operation::equal},
                                                         {"!=", Operation::unequal},
                                                         {"~=", Operation::unequal},
                                                         {"<=", Operation::at_most},
                                                         {">=", Operation::at_least},
                                                         {"<", Operation::less},
                                                         {">", Operation::greater},
                                                         {"=", Operation::equal}});
inline constexpr auto sums = std::to_array<Sign>({{"+", Operation::add}, {"-", Operation::subtract}});
inline constexpr auto products = std::to_array<Sign>({{"*", Operation::multiply},
                                                      {"//", Operation::floor_divide},
                                                      {"/", Operation::divide},
                                                      {"%", Operation::modulo}});
inline constexpr auto functions = std::to_array<Sign>({{"abs", Operation::absolute},
                                                       {"floor", Operation::floor},
                                                       {"ceil", Operation::ceiling},
                                                       {"isqrt", Operation::root},
                                                       {"min", Operation::least},
                                                       {"max", Operation::greatest},
                                                       {"gcd", Operation::divisor},
                                                       {"binomial", Operation::binomial},
                                                       {"numerator", Operation::numerator},
                                                       {"denominator", Operation::denominator}});
inline constexpr std::size_t reserved_functions = 8;  // A variable hides any later one.
inline constexpr auto folds = std::to_array<Sign>({{"count", Operation::count_all},
                                                   {"sum", Operation::sum_all},
                                                   {"min", Operation::least_of_all},
                                                   {"max", Operation::greatest_of_all},
                                                   {"any", Operation::any},
                                                   {"all", Operation::all}});
inline constexpr auto details = std::to_array<Sign>({{"total", Operation::field_total},
                                                     {"chance", Operation::roll_chance},
                                                     {"gain", Operation::gain},
                                                     {"is_best", Operation::is_best},
                                                     {"field", Operation::field},
                                                     {"die", Operation::die},
                                                     {"before", Operation::before}});
inline constexpr auto symbols = std::to_array<std::string_view>({"N", "P", "D", "L", "R", "inf"});

[[nodiscard]] constexpr bool takes_argument(Operation detail) {
  return detail == Operation::field || detail == Operation::die || detail == Operation::before;
}

}  // namespace grundy::detail::spelling
