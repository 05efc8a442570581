#include "sweep/summand.hpp"

#include <algorithm>
#include <utility>

#include <grundy/detail/rules.hpp>

#include "core/text.hpp"
#include "input/open.hpp"
#include "rules/empty_position.hpp"

namespace grundy::detail {
namespace {

/// A letter repeated no times leaves nothing, and the empty position is then meant.
Position position_of(const Game& game, const std::string& text) {
  try {
    return game.position(text);
  } catch (const EmptyPosition& empty) {
    return game.position(empty.spelling());
  }
}

/// Only the values of options may vary.
std::size_t start_of_options(const std::string& game, std::span<const std::string> variables) {
  return variables.empty() ? game.size() : std::min(game.find(':'), game.size());
}

std::string_view own_signs_of(const Game& game) {
  Family& family = *Access::family(game);
  // The names in a graph file may hold anything.
  return family.usual()->listed().empty() ? family.own_signs : "*^+%(";
}

/// Whether the rows of a table end with semicolons or are lists in brackets, which leaves the / for
/// fractions.
bool ends_rows_otherwise(std::string_view text) {
  return text.find(';') != std::string_view::npos ||
         std::ranges::count_if(text, [](char c) { return c == '[' || c == '{'; }) > 1;
}

}  // namespace

SweptGame::SweptGame(const std::string& game, std::span<const std::string> words,
                     std::span<const std::string> variables, Limits limits)
    : limits_(std::move(limits)),
      game_(game, start_of_options(game, variables),
            {.separators = ":,=/", .has_ranges = true, .divides = true}, variables) {
  const std::string text = joined(words, " ");
  varying_text_ = game.substr(start_of_options(game, variables)) + " " + text;
  if (words.size() > 1 && words.back().find("..") != std::string::npos && is_digit(words.back().back()))
    refuse_at(words.back(), 0, "a range needs the name of its variable, as in n=1..10");
  if (game_.blanks() > 0) refuse("an option cannot be a blank");
  if (words.empty()) return;
  const std::vector<std::int64_t> any(variables.size());
  Pattern::Syntax syntax{",/@[]|", game_.uses_variables() ? "" : own_signs_of(game_at(any))};
  syntax.divides = syntax.own_signs.find('/') != std::string_view::npos;
  if (!game_.uses_variables() && Access::family(game_at(any))->usual()->traits().strategic.any()) {
    syntax = {.separators = ",/:;[]",
              .fractions = true,
              .divides = syntax.divides || ends_rows_otherwise(text),
              .has_spaced_lists = true};
  }
  position_.emplace(text, 0, syntax, variables);
  syntax.substitutes = true;
  if (Pattern other(text, 0, syntax, variables); other.substitutes()) substituted_ = std::move(other);

  const bool is_sum_anyway = syntax.own_signs.find('+') != std::string_view::npos;
  if (limits_.on_remark && !is_sum_anyway && text.find(" + ") != std::string::npos) {
    limits_.on_remark(fmt::format(
        "the + in '{}' is arithmetic; for a sum of games, let it stand outside the quotes", shortened(text)));
  }
}

bool SweptGame::uses_variable(std::size_t index) const {
  return game_.uses_variable(index) || (position_ && position_->uses_variable(index));
}

void SweptGame::raise_doubt() const {
  if (position_ && !position_->doubt().empty()) throw InputError(position_->doubt());
}

void SweptGame::substitute(std::size_t index) {
  if (substituted_ && substituted_->uses_variable(index))
    position_ = std::exchange(substituted_, std::nullopt);
}

const Game& SweptGame::game_at(std::span<const std::int64_t> values) {
  if (open_game_ && !game_.uses_variables()) return *open_game_;
  Pattern::Choices none;
  const std::string name = game_.fill(values, none);
  if (!open_game_ || name != open_name_) open_game_.emplace(open_name_ = name, limits_);
  return *open_game_;
}

/// A letter such as the x of a board stays a letter if that gives a position.
void SweptGame::choose_reading(const Game& game, std::span<const std::int64_t> values,
                               const Pattern::Choices& choices) {
  const auto reading = [&](const Pattern& pattern) -> std::optional<std::string> {
    try {
      Pattern::Choices unread = choices;
      return position_of(game, pattern.fill(values, unread)).text();
    } catch (const InputError&) {
      return std::nullopt;
    }
  };
  const std::optional<std::string> as_letters = reading(*position_);
  if (as_letters && reading(*substituted_) && limits_.on_remark) {
    limits_.on_remark(
        fmt::format("in '{}', a variable's name is read as text; for its value, put it in brackets",
                    shortened(*as_letters)));
  }
  if (!as_letters) position_ = std::move(substituted_);
  substituted_.reset();
}

Position SweptGame::position_at(std::span<const std::int64_t> values, Pattern::Choices& choices) {
  const Game& game = game_at(values);
  if (!position_) return game.start();
  if (substituted_) choose_reading(game, values, choices);
  const std::string text = position_->fill(values, choices);
  try {
    Position position = position_of(game, text);
    if (std::exchange(is_first_point_, false)) remark_on_position(game, text, position, limits_);
    return position;
  } catch (const InputError&) {
    if (!position_->substitutes()) raise_doubt();
    throw;
  }
}

}  // namespace grundy::detail
