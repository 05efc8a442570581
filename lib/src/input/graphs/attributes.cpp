#include "input/graphs/attributes.hpp"

#include <array>
#include <vector>

#include "core/text.hpp"
#include "input/graphs/numbers.hpp"
#include "input/graphs/words.hpp"

namespace grundy::detail {
namespace {

using Subject = UnusedAttributes::Subject;

constexpr std::string_view score_words = "score cost points value";
constexpr std::string_view columns_that_count =
    "from, to, player, again, name, probability, gain, payoff, owner and ending";
constexpr std::string_view rule_words =
    "player players owner side who mover turn again ending misere misère terminal winner result directed";
constexpr std::string_view note_words =
    "# id no no. nr index row key note notes comment comments remark remarks description";

/// Why an attribute that is not used looks as if it defined the game, and what to do; or nothing.
std::optional<std::string> advice_on(Subject subject, const std::string& name) {
  if (name == "weight") return "to take weights as chances, add :normalise=yes to the file's name";
  if (is_one_of(name, probability_words) || is_one_of(name, gain_words) || is_one_of(name, payoff_words) ||
      is_one_of(name, score_words) || name.starts_with("prob"))
    return "an edge may have a 'probability' and a 'gain', and a leaf a 'payoff', except under :format=edges";
  if (name.starts_with("mis") && is_one_of(name, rule_words)) return "ask for misère play with `misere`";
  if (is_one_of(name, rule_words) ||
      (name != "layer" && closest(name, std::array<std::string, 1>{"player"})) ||
      name.starts_with("ending") || name.starts_with("again")) {
    return subject == Subject::column
               ? fmt::format("the columns that count are {}", columns_that_count)
               : "an edge may have 'player' and 'again', and a node 'ending' and 'owner'";
  }
  return std::nullopt;
}

}  // namespace

std::optional<Player> player_named(std::string_view word) {
  const std::string lower = lower_case(trimmed(word));
  if (lower == "left" || lower == "l") return Player::left;
  if (lower == "right" || lower == "r") return Player::right;
  return std::nullopt;
}

bool names_both_players(std::string_view word) { return is_one_of(lower_case(trimmed(word)), "both either"); }

std::optional<bool> truth_named(std::string_view word) {
  const std::string lower = lower_case(trimmed(word));
  if (is_one_of(lower, "true yes")) return true;
  if (is_one_of(lower, "false no")) return false;
  if (const auto number = whole_number(lower)) return has_any_of(*number, "123456789");
  return std::nullopt;
}

void UnusedAttributes::add(Subject subject, const GraphAttribute& attribute) {
  if (attribute.value.empty()) return;
  Values& values = seen_[{subject, std::string(attribute.name)}];
  const std::string value = lower_case(attribute.value);
  values.all_players &= player_named(value) || names_both_players(value);
  values.has_blue |= is_one_of(value, "blue #0000ff");
  values.says_undirected |= value == "undirected";
  values.has_red |= is_one_of(value, "red #ff0000");
}

void UnusedAttributes::remark(const std::string& path, bool has_players, const Budget& budget) const {
  constexpr std::size_t most_remarks = 5;
  constexpr std::array<std::string_view, 4> nouns{"graph attribute", "node attribute", "edge attribute",
                                                  "column"};
  std::size_t remarks = 0;
  std::vector<std::string> other_columns;
  for (const auto& [key, values] : seen_) {
    const auto& [subject, name] = key;
    const std::string lower = lower_case(name);
    const bool is_of_moves = subject == Subject::edge || subject == Subject::column;
    std::optional<std::string> advice = advice_on(subject, lower);
    if (is_of_moves && !has_players && (values.all_players || (values.has_blue && values.has_red)))
      advice = "to say whose move it is, use 'player', with the values left and right";
    if (values.says_undirected) advice = "each move goes in one direction only";
    if (advice && ++remarks <= most_remarks) {
      budget.remark(fmt::format("{}: the {} '{}' is ignored; {}", path,
                                nouns[static_cast<std::size_t>(subject)], shortened(name), *advice));
    } else if (subject == Subject::column && !lower.empty() && !is_one_of(lower, note_words)) {
      other_columns.push_back("'" + name + "'");
    }
  }
  if (other_columns.empty()) return;
  const bool is_one = other_columns.size() == 1;
  budget.remark(fmt::format("{}: the column{} {} {} ignored; those that count are {}", path,
                            is_one ? "" : "s", shortened(joined(other_columns, ", ")), is_one ? "is" : "are",
                            columns_that_count));
}

}  // namespace grundy::detail
