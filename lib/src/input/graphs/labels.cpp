#include "input/graphs/labels.hpp"

#include "input/tables/numerals.hpp"

namespace grundy::detail::readers {

std::optional<std::string> label_text(std::string_view label, std::string_view name) {
  if (has_text(label, "</") || has_text(label, "/>")) return std::nullopt;
  std::string text = replaced(label, "\\N", name);
  for (const std::string_view line_end : {"\\n", "\\l", "\\r"}) text = replaced(text, line_end, "\n");
  return std::string(trimmed(text));
}

Owner owner_in_label(std::string_view label) {
  const std::vector<std::string_view> words = split_words(label, " \n:,()[]_0123456789");
  if (words.empty()) return Owner::none;
  // Not so in "last chance" or "wait 5 min".
  const std::string_view last = words.back();
  const bool is_set_apart = has_any_of(label, "\n:([") || is_one_of(last, "MAX MIN");
  const Owner first = owner_named(words.front());
  return first == Owner::none && words.size() == 2 && !has_any_of(label, "0123456789") && is_set_apart
             ? owner_named(last)
             : first;
}

std::vector<std::string_view> numbers_in_label(std::string_view label) {
  if (is_numeral(label) || exact_numeral(label)) return {label};
  std::vector<std::string_view> numbers;
  for (std::string_view word : split(label, " :()")) {
    if (word.ends_with(',')) word.remove_suffix(1);
    const std::string_view number = word.substr(word.find('=') + 1);
    if (is_numeral(number) && (!numbers.empty() || !std::ranges::all_of(word, is_digit)))
      numbers.push_back(number);
  }
  return numbers;
}

void Markings::add(std::string_view value) {
  const std::string text = lower_case(value);
  const std::string word = text.substr(0, text.find(':'));
  all_players_ &= names_players(word) || is_one_of(word, "max min blue red black white");
  if (all_players_) players_.insert(word);
  has_player_ |= player_named(word).has_value();
  has_chance_ |= has_any_of(text, ".,/%") && std::ranges::any_of(numbers_in_label(text), is_proper_chance);
  const bool is_code = text.size() >= 7 && text[0] == '#' && text[3] < '8';  // #rrggbb
  has_blue_ |= text.ends_with("blue") || (is_code && text[1] < '8' && text[5] >= '8');
  has_red_ |= text.ends_with("red") || (is_code && text[1] >= '8' && text[5] < '8');
}

void Markings::add_signs(std::string_view label, std::string_view from, std::string_view to) {
  if (!has_any_of(label, "+-")) return;
  const std::optional<Rational> before = exact_numeral(from);
  const std::optional<Rational> after = exact_numeral(to);
  for (const std::string_view number : numbers_in_label(label)) {
    if (before && after && exact_numeral(number) == *after - *before) continue;
    has_plus_ |= number.starts_with('+');
    has_minus_ |= number.starts_with('-');
  }
}

void Markings::check(const std::string& attribute, const StatedGame& game, const Reading& reading) const {
  const GraphNumbers& numbers = game.numbers;
  // Where the last move wins, labels such as -1 and -2 say what is taken.
  if (!numbers.has_gains && (has_plus_ || (has_minus_ && numbers.any())))
    reading.doubt(0, "literal=yes",
                  "labels with a sign may be points; give those as an attribute gain, or for names,");
  const bool may_name_players = ((has_player_ || players_.size() > 1) && all_players_) ||
                                (has_blue_ && has_red_ && attribute != "label");
  if (numbers.has_chances ||
      !(has_chance_ || (may_name_players && !game.features.partizan && !numbers.has_owners)))
    return;
  const char* meaning = has_chance_ ? "chance" : "player";
  if (attribute == "label")
    reading.doubt(0, fmt::format("labels={} literal=yes", meaning),
                  "the labels may give each move's {}, or its name;", meaning);
  reading.doubt(0, "ignore=" + attribute, "'{0}' may give each move's {1}; give that as an attribute {1}, or",
                attribute, meaning);
}

}  // namespace grundy::detail::readers
