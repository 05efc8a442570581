#include "sweep/range.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace grundy::detail {
namespace {

constexpr std::string_view two_dots = "a range is written with two dots, as in n=1..10";

/// Nothing for an item that is meant as it stands: a word, 011, the edge 0-1, or the game 1*2.
std::optional<Expression> whole_item(const std::string& word, Span span, std::span<const Variable> earlier) {
  try {
    Expression item(word, span, {earlier});
    if (item.uses_variables()) return item;
    const std::string_view text = trimmed(item.text());
    if (text.find_first_of("-*", 1) != std::string_view::npos || (text.size() > 1 && text.front() == '0'))
      return std::nullopt;
    const std::optional<Rational> number = item.evaluate({}).number();
    return number && number->is_integer() ? std::optional(item) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// A fraction can be computed with.
Datum word_in(std::string_view text) {
  try {
    if (text.find_first_of("/.") != std::string_view::npos && Rational::parse(text).text() == text)
      return Rational::parse(text);
    if (to_integer(text) && std::to_string(*to_integer(text)) == text) return Rational::parse(text);
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): then it is a word
  }
  return Datum::Text{std::string(text)};
}

}  // namespace

bool Range::is_range(std::string_view word) {
  return word.find('=') != std::string_view::npos && is_name(trimmed(word.substr(0, word.find('='))));
}

Range::Range(std::string text, std::span<const Variable> earlier) : word(std::move(text)) {
  const Span values{word.find('=') + 1, word.size()};
  variable.name = trimmed(std::string_view(word).substr(0, values.first - 1));
  if (is_keyword(variable.name))
    refuse_at(word, 0, fmt::format("'{}' cannot name a variable", variable.name));
  if (std::ranges::count(earlier, variable.name, &Variable::name) > 0)
    refuse_at(word, 0, fmt::format("'{}' has two ranges", variable.name));
  std::vector<Span> items = split_list(word, values);
  const bool is_list = items.size() > 1;
  if (is_list && word.ends_with(',')) items.pop_back();
  is_list ? read_list(items, earlier) : read_bounds(values, earlier);
}

void Range::read_bounds(Span span, std::span<const Variable> earlier) {
  const std::size_t dots = std::min(word.find(".."), word.size());
  if (const std::size_t mark = word.find_first_of("-:");
      dots == word.size() && mark != std::string::npos && (word[mark] == ':' || is_digit(word[mark - 1])))
    refuse_at(word, mark, two_dots);
  if (word.find("...") != std::string::npos) refuse_at(word, word.find("..."), two_dots);
  if (word.find(':') != std::string::npos)
    refuse_at(word, word.find(':'), "a step is written as in n=0..20..5");
  const std::size_t more_dots = std::min(word.find("..", dots + 2), word.size());
  if (dots < word.size() && word[span.first] == '0' && is_digit(word[span.first + 1]))
    refuse_at(word, span.first, "a range would lose this 0; leave it out, or list the values, as in d=04,05");
  first.emplace(word, Span{span.first, dots}, Names{earlier});
  if (dots == word.size()) last = first;
  if (dots < word.size() && std::string_view(word).substr(dots + 2) == "inf")
    refuse_at(word, dots + 2, "a range without an end, which only 'prove' takes, is written as in n=0..");
  if (dots + 2 < word.size()) last.emplace(word, Span{dots + 2, more_dots}, Names{earlier});
  if (more_dots < word.size()) step.emplace(word, Span{more_dots + 2, word.size()}, Names{earlier});
  if (fixed_size() == 0) refuse_at(word, dots, "this range is empty, since it ends before its start");
  if (step && fixed_size() == 1)
    refuse_at(word, more_dots + 2, "this step passes the end; it comes last, as in n=0..20..5");
}

void Range::read_list(const std::vector<Span>& items, std::span<const Variable> earlier) {
  for (const Span item : items) {
    const std::string_view text = trimmed(item.in(word));
    if (text.empty()) refuse_at(word, item.first, "an item of the list is missing");
    if (const std::size_t dots = text.find("..");
        dots != std::string_view::npos && (text.find_first_not_of('.') == std::string_view::npos ||
                                           is_digit(text.front()) || is_digit(text.back())))
      refuse_at(word, item.first, "write either a list, as in n=1,2,4, or a range, as in n=0..20..5");
    if (text.size() == 3 && text.front() == '0' && to_integer(text) && items.front().in(word).size() < 3)
      refuse_at(word, item.first - 1, "a comma separates numbers; write thousands without one");
    if (std::optional<Expression> number = whole_item(word, item, earlier))
      list.push_back(*std::move(number));
  }
  if (list.size() == items.size()) return;
  if (std::ranges::any_of(list, &Expression::uses_variables))
    refuse_at(word, items.front().first, "a list that uses variables must hold whole numbers alone");
  list.clear();
  for (const Span item : items) {
    list.emplace_back(std::to_string(variable.words.size()), Names());
    variable.words.push_back(word_in(trimmed(item.in(word))));
  }
}

bool Range::uses_variable(std::size_t index) const {
  const auto uses = [&](const Expression& expression) { return expression.uses_variable(index); };
  return (first && uses(*first)) || (last && uses(*last)) || (step && uses(*step)) ||
         std::ranges::any_of(list, uses);
}

std::uint64_t Range::size(std::span<const std::int64_t> earlier) const {
  if (!first) return list.size();
  const std::int64_t stride = step ? step->integer(earlier) : 1;
  if (stride == 0) refuse_at(word, step.value().root().span.first, "a step cannot be 0");
  std::int64_t low = first->integer(earlier);
  std::int64_t high = last.value().integer(earlier);
  if (stride < 0) std::swap(low, high);
  // The difference of two words always fits an unsigned one.
  const std::uint64_t width = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
  return low > high ? 0 : width / static_cast<std::uint64_t>(std::abs(stride)) + 1;
}

std::optional<Rational> Range::fixed_size() const {
  if (!first) return list.size();
  if (!last || first->uses_variables() || last->uses_variables() || (step && step->uses_variables()))
    return std::nullopt;
  return size({});
}

Odometer::Odometer(std::span<const Range> ranges) : ranges_(ranges) {
  for (const Range& range : ranges) {
    if (range.is_open())
      refuse_at(range.word, range.word.size(),
                "this range has no end, which only 'grundy prove' allows; give its last value");
  }
}

bool Odometer::fill() {
  while (values_.size() < ranges_.size()) {
    const Range& range = ranges_[values_.size()];
    const std::uint64_t size = range.size(values_);
    if (size == 0) return false;
    wheels_.push_back({size - 1, range.step ? range.step->integer(values_) : 1});
    values_.push_back((range.first ? *range.first : range.list.front()).integer(values_));
  }
  return true;
}

bool Odometer::advance() {
  while (!wheels_.empty() && wheels_.back().left == 0) {
    values_.pop_back();
    wheels_.pop_back();
  }
  if (wheels_.empty()) return false;
  const std::vector<Expression>& list = ranges_[values_.size() - 1].list;
  const std::uint64_t left = wheels_.back().left--;
  values_.back() =
      list.empty() ? values_.back() + wheels_.back().step : list[list.size() - left].integer(values_);
  return true;
}

}  // namespace grundy::detail
