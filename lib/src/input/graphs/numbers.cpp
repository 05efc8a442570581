// How a `GraphFile` takes chances, points and owners from attributes and labels.
#include "input/graphs/numbers.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "input/graphs/graph_file.hpp"
#include "input/graphs/words.hpp"
#include "strategic/payoff_text.hpp"

namespace grundy::detail {
namespace {

bool may_group_thousands(std::string_view text, char mark = ',') {
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  const std::size_t at = text.find(mark);
  return at >= 1 && at <= 3 && text.size() == at + 4 && !text.starts_with('0') &&
         std::ranges::count_if(text, is_digit) + 1 == std::ssize(text);
}

/// Words such as `p` and `reward` have other uses, so they count only with a number.
bool is_other_use(std::string_view name, std::string_view value) {
  return is_one_of(name, "p chance reward rewards utility weight") && !is_numeral(value) &&
         !exact_numeral(value);
}

/// The chance in a label such as `0.5`, `p=1/2` or `heads (50%)`.
std::optional<Rational> chance_in_label(std::string_view label) {
  if (std::optional<Rational> whole = exact_numeral(label)) return whole;
  std::vector<std::string_view> words = split(label, " =:()");
  std::erase_if(words, [&](std::string_view word) {
    return !is_proper_chance(word) && !label.ends_with("=" + std::string(word));
  });
  return words.size() == 1 ? exact_numeral(words.front()) : std::nullopt;
}

}  // namespace

std::optional<Rational> exact_numeral(std::string_view text) {
  text = trimmed(text);
  if (may_group_thousands(text)) return std::nullopt;
  const bool is_percentage = text.ends_with('%');
  std::string plain = replaced(text.substr(0, text.size() - (is_percentage ? 1 : 0)), ",", ".");
  for (const std::string_view space : {"\u00A0", "\u202F"}) plain = replaced(plain, space, " ");
  plain = replaced(trimmed(plain), " / ", "/");
  // An accountant's (3) is negative, and a mathematician's is not.
  if (has_any_of(plain, "([{")) return std::nullopt;
  const std::optional<Rational> number = read_payoff(plain);
  return number && is_percentage ? *number / 100 : number;
}

Rational require_numeral(std::string_view text, std::string_view what, const std::string& place) {
  if (std::optional<Rational> number = exact_numeral(text)) return *std::move(number);
  if (may_group_thousands(text)) {
    refuse("{}: the {} '{}' may be {} or {}; write it in one of those ways", place, what, text,
           replaced(text, ",", ""), replaced(text, ",", "."));
  }
  refuse("{}: a {} is a number such as 3, 0.25, 1/4 or 25%, not '{}'", place, what, shortened(text));
}

bool is_proper_chance(std::string_view text) {
  return is_numeral(text) && (has_any_of(text, "/%") || text.starts_with("0.") || text.starts_with("0,") ||
                              text.starts_with('.'));
}

Owner owner_named(std::string_view word) {
  const std::string lower = lower_case(trimmed(word));
  if (is_one_of(lower, "max maximiser maximizer")) return Owner::max;
  if (is_one_of(lower, "min minimiser minimizer")) return Owner::min;
  return is_one_of(lower, "chance nature random") ? Owner::chance : Owner::none;
}

Rational GraphFile::number_in(std::string_view text, std::string_view what, bool is_chance,
                              const std::function<std::string()>& where) {
  const std::optional<Rational> number = exact_numeral(is_chance && text == "1,000" ? "1" : text);
  if (!number) return require_numeral(text, what, where());
  has_decimal_commas_ |= has_text(text, ",");
  if (!is_chance && may_group_thousands(text, '.')) doubtful_point_ = text;
  if (has_decimal_commas_ && !doubtful_point_.empty()) {
    refuse(
        "{}: beside numbers with decimal commas, '{}' may mean {}; write it so, or use one kind of decimal "
        "mark",
        where(), doubtful_point_, replaced(doubtful_point_, ".", ""));
  }
  return *number;
}

void GraphFile::set_owner(Id node, Owner owner) {
  Owner& known = numbers_.node(node).owner;
  if (known != Owner::none && known != owner)
    refuse("{}: '{}' is given two different owners", path_, shortened(names_[node]));
  known = owner;
  (owner == Owner::chance ? numbers_.has_chances : numbers_.has_owners) = true;
}

void GraphFile::set_payoff(Id node, std::optional<Player> player, const Rational& payoff) {
  for (const Player side : {Player::left, Player::right}) {
    std::optional<Rational>& known = numbers_.node(node).payoffs[static_cast<std::size_t>(side)];
    if (player.value_or(side) != side) continue;
    if (known.value_or(payoff) != payoff) {
      refuse("{}: '{}' is given the payoffs {} and {}; a payoff belongs to a position, and a gain to a move",
             path_, shortened(names_[node]), known->text(), payoff.text());
    }
    known = payoff;
  }
  numbers_.has_points = true;
}

void GraphFile::set_chance(const Rational& chance, const std::function<std::string()>& where) {
  if (chance < 0) refuse("{}: a probability cannot be negative, but this one is {}", where(), chance.text());
  std::optional<Rational>& known = numbers_.edge(edges_.size()).chance;
  if (known.value_or(chance) != chance) refuse("{}: the move is given two different probabilities", where());
  known = chance;
  numbers_.has_chances = true;
}

bool GraphFile::take_edge_number(const Edge& edge, const std::string& name, std::string_view value,
                                 const std::function<std::string()>& where) {
  if (!reading_.numbers) return false;
  const auto number = [&](std::string_view what) {
    return number_in(value, what, what == "probability" && !reading_.normalise, where);
  };
  const bool weights_are_chances = reading_.normalise || reading_.labels == Labels::chance;
  if (name == "label" && reading_.labels == Labels::chance) {
    const std::optional<Rational> chance = chance_in_label(value);
    if (chance) set_chance(*chance, where);
    return chance && (exact_numeral(value) || value.starts_with("p="));
  }
  if (is_other_use(name, value)) return false;
  if (name == "percentage") {
    set_chance(number("probability") / (value.ends_with('%') ? 1 : 100), where);
  } else if (is_one_of(name, probability_words) || (name == "weight" && weights_are_chances)) {
    set_chance(number("probability"), where);
  } else if (is_one_of(name, gain_words)) {
    numbers_.edge(edges_.size()).gain += number("gain");
    numbers_.has_points = true;
  } else if (is_one_of(name, payoff_words)) {
    set_payoff(edge.to, std::nullopt, number("payoff"));
  } else if (is_one_of(name, "owner player") && owner_named(value) != Owner::none) {
    set_owner(edge.from, owner_named(value));
  } else {
    return false;
  }
  return true;
}

bool GraphFile::take_node_number(Id node, const std::string& name, std::string_view value) {
  const auto payoff = [&] {
    return number_in(value, "payoff", false,
                     [&] { return fmt::format("{}, '{}'", path_, shortened(names_[node])); });
  };
  if (is_other_use(name, value)) return false;
  if (is_one_of(name, payoff_words)) {
    set_payoff(node, std::nullopt, payoff());
  } else if (is_one_of(name, owner_words) && owner_named(value) != Owner::none) {
    set_owner(node, owner_named(value));
  } else if (name == "shape" && reading_.labels_are_payoffs && is_one_of(value, "triangle invtriangle")) {
    set_owner(node, value == "triangle" ? Owner::max : Owner::min);
  } else if (is_numeric_diagram() && is_one_of(name, "payoff_left payoff_right")) {
    set_payoff(node, name == "payoff_left" ? Player::left : Player::right, payoff());
  } else if (is_numeric_diagram() && name == "junction") {
    numbers_.node(node).junction = value == "choice"   ? Junction::choice
                                   : value == "gamble" ? Junction::gamble
                                                       : Junction::end;
  } else if (is_numeric_diagram() && name == "cut") {
    numbers_.node(node).is_cut = true;
  } else {
    return false;
  }
  return true;
}

void GraphFile::take_payoffs_from_labels() {
  std::vector<bool> has_moves(names_.size());
  for (const Edge& edge : edges_) has_moves[edge.from] = true;
  captions_.resize(names_.size());
  for (Id node = 0; node < names_.size(); ++node) {
    const std::string label = captions_[node].value_or(names_[node]);
    const std::optional<Rational> number = exact_numeral(label);
    if (has_moves[node] && owner_named(label) != Owner::none) {
      set_owner(node, owner_named(label));
    } else if (has_moves[node] && number && captions_[node]) {
      remark_once("inner number", 0, [&] {
        return fmt::format("the number on '{}' is ignored, since only a leaf has a payoff",
                           shortened(names_[node]));
      });
    } else if (has_moves[node] || (!number && numbers_.node(node).payoffs.front())) {
      continue;
    } else {
      set_payoff(
          node, std::nullopt,
          require_numeral(label, "payoff", fmt::format("{}, leaf '{}'", path_, shortened(names_[node]))));
    }
    captions_[node] = "";
  }
  numbers_.has_owners = true;
}

}  // namespace grundy::detail
