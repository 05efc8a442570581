#pragma once

#include <memory>
#include <string>

#include <grundy/detail/rules.hpp>

namespace grundy::detail {

/// The rules by which a stopper, or dud, is played in canonical form. Unless that form was asked for, they
/// refuse the ways of playing under which it is not equivalent to the form that was typed.
[[nodiscard]] std::shared_ptr<Rules> make_loopy_value_rules(std::string name, bool canonical_was_asked_for);

}  // namespace grundy::detail
