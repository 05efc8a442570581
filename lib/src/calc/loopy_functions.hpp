#pragma once

#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "values/loopy/forms.hpp"

namespace grundy::detail {

/// A function of the calculator, as it works on loopy games.
struct LoopyFunction {
  /// One side of a game, which need not be a stopper.
  struct Side {
    loopy::Node node;
  };
  using Result = std::variant<loopy::Sided, Side, loopy::NodeList, std::string>;

  std::string_view name;
  std::size_t arguments;
  Result (*compute)(loopy::Forms& forms, loopy::Sided first, loopy::Sided last);
  /// Another function of this name, or a quantity, serves short games.
  bool is_extension = false;
};

[[nodiscard]] std::span<const LoopyFunction> loopy_functions();
/// Null if there is no such function.
[[nodiscard]] const LoopyFunction* lookup_loopy_function(std::string_view name);

}  // namespace grundy::detail
