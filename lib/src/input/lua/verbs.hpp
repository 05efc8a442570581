#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "input/lua/fields.hpp"
#include "input/lua/sandbox.hpp"
#include "rules/chances.hpp"

namespace grundy::detail {

/// One use of a verb. Rules may come back to an earlier move or gamble, so a position's verbs are collected
/// first and put in order afterwards.
struct VerbCall {
  enum class Verb : std::uint8_t { move, roll, gamble, odds, ending, see };
  static constexpr std::size_t none = SIZE_MAX;

  Verb verb = Verb::move;
  Ending ending = Ending::none;
  bool again = false;
  std::uint32_t extras = 0;      ///< its place in `CallLog::extras`, counted from 1; 0 if it has none
  std::int64_t weight = 1;       ///< a negative one is among `CallLog::formulas`
  std::int64_t denominator = 1;  ///< of the weight, until all of the position's are made whole
  std::int64_t points = 0;
  Key target = 0;
  std::size_t gamble = none;  ///< of odds: where their gamble is
  std::vector<Key> more_parts;
  std::string name;
  friend bool operator==(const VerbCall&, const VerbCall&) = default;
};

/// What only the verbs of a strategic game carry.
struct VerbExtras {
  std::optional<std::pair<std::string, std::string>> when;
  std::vector<Fields> payoffs;  ///< they add up
  friend bool operator==(const VerbExtras&, const VerbExtras&) = default;
};

/// What the verbs of a rules file write to.
struct CallLog {
  explicit CallLog(Packer& packer) : codec(packer) {}

  /// The fields at stack places `first` to `last` as a position; `what` names the verb in messages.
  [[nodiscard]] Key read_position(lua_State* lua, int first, int last, std::string_view what);

  RecordCodec codec;
  std::vector<VerbCall> calls;
  std::vector<VerbExtras> extras;
  Chances formulas;
  std::size_t payoff_count = 0;  ///< in a list of payoffs; 0 if the game is not known to be strategic
  std::size_t field_count = 0;   ///< of every position; 0 if the function takes any number
  bool listing_moves = false;    ///< false outside `moves`, `left` and `right`
  bool keeps_names = false;
  bool names_rolls_in_text = false;  ///< so far
  bool has_fractions = false;        ///< among the weights of `calls`
  Record scratch;
};

/// The sandbox's `host` must be a `CallLog`.
void install_verbs(lua_State* lua);

}  // namespace grundy::detail
