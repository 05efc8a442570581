#include "values/short/notation.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "core/text.hpp"
#include "values/short/typography.hpp"

// NOLINTBEGIN(misc-no-recursion): `enter` bounds the depth.
namespace grundy::detail {
namespace {

constexpr auto arrows = std::to_array<std::pair<const char*, int>>(
    {{"^", 1}, {"↑", 1}, {"⇑", 2}, {"v", -1}, {"↓", -1}, {"⇓", -2}});

/// An error that already names its place.
class Placed : public InputError {
 public:
  using InputError::InputError;
};

class NotationReader {
 public:
  NotationReader(Theory& theory, std::string_view text, std::size_t first, std::size_t end,
                 Vocabulary& vocabulary)
      : store_(theory.store), whole_(text), text_(text.substr(0, end)), at_(first), vocabulary_(vocabulary) {}

  Term read() {
    Term result = comparison();
    if (next_place() == text_.size()) return result;
    if (looking_at("|"))
      fail("a bar stands outside braces; put braces around the whole game, as in {2||1|0}");
    fail(fmt::format("'{}' was not expected", shortened(text_.substr(at_), 20)));
  }

 private:
  /// The options between two runs of bars, and the run that ends them.
  struct Stretch {
    ValueList options;
    std::size_t bars = 0;
    std::size_t bars_at = 0;
  };

  [[noreturn]] void fail_at(std::size_t place, std::string_view message) const {
    try {
      refuse_at(whole_, place, message);
    } catch (const InputError& error) {
      throw Placed(error.what());
    }
  }
  [[noreturn]] void fail(std::string_view message) const { fail_at(at_, message); }

  template <class Work>
  auto at_place(std::size_t place, const Work& work) const {
    try {
      return work();
    } catch (const Placed&) {
      throw;
    } catch (const InputError& error) {
      fail_at(place, error.what());
    }
  }

  void enter() {
    if (++depth_ > Store::deepest_form + 2) fail("this is nested more than 1000 deep");
  }

  void skip_spaces() {
    while (at_ < text_.size() && is_space(text_[at_])) ++at_;
  }
  std::size_t next_place() {
    skip_spaces();
    return at_;
  }
  // What is not inlined here stays out of the frames that nest, so that the deepest value fits a small stack.
  [[nodiscard, gnu::noinline]] bool looking_at(const char* token) const {
    return text_.substr(at_).starts_with(token);
  }
  [[nodiscard]] bool at_digit() const { return at_ < text_.size() && is_digit(text_[at_]); }
  bool take(const char* token) {
    if (!looking_at(token)) return false;
    at_ += std::strlen(token);
    return true;
  }
  bool accept(const char* token) {
    skip_spaces();
    return take(token);
  }
  void expect(const char* token) {
    if (!accept(token))
      fail(at_ == text_.size()
               ? fmt::format("a '{}' is missing", token)
               : fmt::format("'{}' stands where '{}' was expected", shortened(text_.substr(at_), 20), token));
  }
  [[nodiscard]] std::string_view word_ahead() const {
    std::size_t end = at_;
    while (end < text_.size() && (is_letter(text_[end]) || (end > at_ && is_digit(text_[end])))) ++end;
    return text_.substr(at_, end - at_);
  }
  [[nodiscard]] ValueId game_in(const Term& term, std::size_t place) {
    return at_place(place, [&] { return vocabulary_.operand(term); });
  }
  [[nodiscard]] ValueId game() {
    const std::size_t place = next_place();
    return game_in(with_offside(sum(), place), place);
  }

  Term comparison() {
    const std::size_t place = at_;
    return compared(with_offside(sum(), place), place);
  }

  /// `first` itself, unless an & follows.
  [[gnu::noinline]] Term with_offside(Term first, std::size_t place) {
    if (!accept("&")) return first;
    const ValueId upper = game_in(first, place);
    const std::size_t next = next_place();
    const ValueId lower = game_in(sum(), next);
    return {at_place(place, [&] { return vocabulary_.with_sides(upper, lower); })};
  }

  /// Whether `g sign h` is true, given whether g <= h and whether g >= h.
  static bool holds(std::string_view sign, bool below, bool above) {
    if (sign == "==") return below && above;
    if (sign == "!=" || sign == "≠") return !below || !above;
    if (sign == "<=" || sign == "≤") return below;
    if (sign == ">=" || sign == "≥") return above;
    if (sign == "<") return below && !above;
    if (sign == ">") return above && !below;
    return !below && !above;
  }

  /// `first` itself, unless a sign of comparison follows.
  [[gnu::noinline]] Term compared(Term first, std::size_t place) {
    for (const std::string_view sign : {"==", "!=", "<=", ">=", "<>", "<", ">", "≤", "≥", "≠"}) {
      if (!accept(std::string(sign).c_str())) continue;
      const ValueId g = vocabulary_.canonical(game_in(first, place));
      const ValueId h = vocabulary_.canonical(game());
      vocabulary_.on_comparison(g, h);
      const std::partial_ordering order = at_place(place, [&] { return vocabulary_.order(store_, g, h); });
      const bool below = std::is_lteq(order);
      const bool above = std::is_gteq(order);
      return {.text = holds(sign, below, above) ? "true" : "false"};
    }
    if (looking_at("=")) fail("write == to compare");
    return first;
  }

  Term sum() {
    const std::size_t place = next_place();
    Term total = signed_term();
    for (;;) {
      const std::size_t next = next_place();
      const bool is_switch = looking_at("+-") || looking_at("±") || looking_at("+−");
      const bool subtracts = take("-") || take("−");
      if (!is_switch && !subtracts && !take("+")) return total;
      const ValueId g = game_in(total, place);
      const ValueId term = game_in(signed_term(), next);
      total = {combined(g, term, subtracts, next)};
    }
  }

  [[gnu::noinline]] ValueId combined(ValueId g, ValueId h, bool subtracts, std::size_t place) {
    return at_place(
        place, [&] { return vocabulary_.sum(store_, g, subtracts ? vocabulary_.negative(store_, h) : h); });
  }

  Term signed_term() {
    bool negative = false;
    const std::size_t first = next_place();
    while (accept("-") || accept("−")) negative = !negative;
    const std::size_t place = at_;
    if (at_digit() || (looking_at(".") && at_ + 1 < text_.size() && is_digit(text_[at_ + 1])))
      return {with_suffixes(number(negative))};
    Term term = primary();
    if (place == first) return term;
    return {negative ? vocabulary_.negative(store_, game_in(term, place)) : game_in(term, place)};
  }

  ValueId number(bool negative) {
    const std::size_t start = at_;
    while (at_digit() || looking_at(".") || looking_at("/")) ++at_;
    return at_place(start, [&] {
      return store_.number(Rational::parse(text_.substr(start, at_ - start)) * (negative ? -1 : 1));
    });
  }

  std::optional<std::int64_t> count() {
    const std::size_t start = at_;
    while (at_digit()) ++at_;
    if (start == at_) return std::nullopt;
    return at_place(start, [&] { return parse_integer(text_.substr(start, at_ - start), "a count"); });
  }

  /// Infinitesimals written right after a term are added to it, as in 2^3*.
  ValueId with_suffixes(ValueId value) {
    while (const std::optional<ValueId> part = suffix()) value = vocabulary_.juxtaposed(store_, value, *part);
    return value;
  }

  /// After a bracket or a name they make a sum, and not the name of one value.
  [[gnu::noinline]] ValueId with_suffix_added(ValueId game) {
    const std::optional<ValueId> first = suffix();
    return first ? vocabulary_.sum(store_, game, with_suffixes(*first)) : game;
  }

  /// Alone, the loopy ones are names that a variable may hide.
  std::optional<ValueId> suffix() {
    const std::string_view word = word_ahead();
    if (word != "over" && word != "under" && word != "upon") return infinitesimal();
    at_ += word.size();
    return loopy_constant(word, at_ - word.size());
  }

  [[gnu::noinline]] ValueId loopy_constant(std::string_view name, std::size_t place) {
    return at_place(place, [&] { return vocabulary_.loopy_constant(name); });
  }

  std::optional<ValueId> infinitesimal() {
    if (take("*") || take("∗")) {
      const ValueId star = store_.nimber(static_cast<std::uint64_t>(count().value_or(1)));
      if (looking_at("*") || looking_at("(") || looking_at("{"))
        fail("there is no product; * is the game star");
      return star;
    }
    const std::string_view word = word_ahead();
    if (!word.empty() && !is_notation_word(word)) return std::nullopt;
    if (word.size() == 4 && word.front() != 'v') {
      at_ += word.size();
      return tiny(lower_case(word) == "tiny");
    }
    for (const auto& [arrow, ups] : arrows) {
      if (!take(arrow)) continue;
      if (std::abs(ups) == 1) {
        if (const std::optional<ValueId> power = power_of_up())
          return ups > 0 ? *power : vocabulary_.negative(store_, *power);
      }
      const std::int64_t times = std::abs(ups) == 1 ? count().value_or(1) : 1;
      return store_.simple({0, ups * times, 0});
    }
    return std::nullopt;
  }

  ValueId tiny(bool positive) {
    expect("(");
    enter();
    const ValueId inner = vocabulary_.canonical(game());
    --depth_;
    expect(")");
    return vocabulary_.tiny(store_, inner, positive ? Player::left : Player::right);
  }

  /// After an arrow: [n] for the sum of the first n powers of up, <n> for the n-th alone.
  std::optional<ValueId> power_of_up() {
    const std::size_t start = at_;
    if (take("[on]")) return loopy_constant("^[on]", start);
    if (take("<on>")) return loopy_constant("^<on>", start);
    const bool sums = take("[");
    if (!sums && !take("<")) return std::nullopt;
    const std::int64_t order = count().value_or(-1);
    if (order < 0 || !take(sums ? "]" : ">")) {
      at_ = start;
      return std::nullopt;
    }
    if (order == 0 || order > Store::deepest_form - 2)
      fail_at(start, "the order of a power of up must be from 1 to 998");
    ValueId partial = Store::zero;
    ValueId mirrored = store_.nimber(1);  // star minus the partial sum
    for (std::int64_t n = 1; n < order; ++n) {
      partial = store_.make({{{partial}, {store_.nimber(1)}}});
      mirrored = store_.make({{{Store::zero}, {Store::zero, mirrored}}});
    }
    return sums ? store_.make({{{partial}, {store_.nimber(1)}}}) : store_.make({{{Store::zero}, {mirrored}}});
  }

  Term primary() {
    const std::size_t start = at_;
    if (const std::optional<ValueId> first = infinitesimal()) return {with_suffixes(*first)};
    enter();
    Term term;
    if (take("+-") || take("±") || take("+−")) {
      term.game = plus_minus();
    } else if (take("{")) {
      term.game = game_of(stretches(), start);
    } else if (take("(")) {
      term = comparison();
      expect(")");
    } else if (take("+")) {
      term = signed_term();
    } else {
      term = named_or_quoted();
    }
    --depth_;
    if (term.game && !is_space(text_[at_ - 1])) term.game = with_suffix_added(*term.game);
    return term;
  }

  [[gnu::noinline]] ValueId plus_minus() {
    const std::size_t start = next_place();
    OptionLists options;
    if (take("{")) {
      std::vector<Stretch> inside = stretches();
      options[0] = inside.size() == 1 ? inside.front().options : ValueList{game_of(inside, start)};
    } else if (take("(")) {
      do options[0].push_back(game());
      while (accept(","));
      expect(")");
    } else {
      options[0] = {at_digit() ? number(false) : game_in(signed_term(), start)};
    }
    for (const ValueId option : options[0]) options[1].push_back(vocabulary_.negative(store_, option));
    return vocabulary_.braces(store_, options);
  }

  std::vector<Stretch> stretches() {
    std::vector<Stretch> all(1);
    while (!accept("}")) {
      if (at_ == text_.size()) fail("a '}' is missing");
      if (looking_at("|") || looking_at("‖")) {
        all.back().bars_at = at_;
        while (take("|") || take("‖")) all.back().bars += text_[at_ - 1] == '|' ? 1 : 2;
        all.emplace_back();
      } else {
        if (!all.back().options.empty()) expect(",");
        all.back().options.push_back(game());
      }
    }
    return all;
  }

  /// The longest run of bars splits first.
  ValueId game_of(std::span<const Stretch> parts, std::size_t opening) {
    if (parts.size() == 1) fail_at(opening, "these braces need a bar between Left's options and Right's");
    const auto longest = std::ranges::max_element(parts.first(parts.size() - 1), {}, &Stretch::bars);
    const auto cut = static_cast<std::size_t>(longest - parts.begin()) + 1;
    const auto later = parts.subspan(cut, parts.size() - cut - 1);
    if (const auto rival = std::ranges::find(later, longest->bars, &Stretch::bars); rival != later.end()) {
      fail_at(
          rival->bars_at,
          "this is ambiguous: two runs of bars are equally long; make the main one longer, as in {3||2|1}");
    }
    OptionLists options;
    for (std::size_t side = 0; const std::span<const Stretch> half : {parts.first(cut), parts.subspan(cut)}) {
      if (half.size() > 1) enter();
      options[side++] = half.size() == 1 ? half.front().options : ValueList{game_of(half, opening)};
      if (half.size() > 1) --depth_;
    }
    return vocabulary_.braces(store_, options);
  }

  [[gnu::noinline]] ValueId named_node(std::string_view name, std::size_t start) {
    at_place(start, [&] { vocabulary_.open_node(name); });
    return vocabulary_.close_node(game_of(stretches(), start));
  }

  [[gnu::noinline]] Term named_or_quoted() {
    const std::size_t start = at_;
    if (take("\"") || take("'")) {
      const std::size_t closing = text_.find(text_[start], at_);
      if (closing == std::string_view::npos) fail_at(start, "this quote is never closed");
      at_ = closing + 1;
      return {.text = std::string(text_.substr(start + 1, closing - start - 1))};
    }
    const std::string_view name =
        text_.substr(at_, std::max(word_ahead().size(), vocabulary_.long_name_in(text_.substr(at_))));
    if (name.empty())
      fail(at_ == text_.size()
               ? "a game is missing"
               : fmt::format("a game is needed where '{}' stands", shortened(text_.substr(at_), 20)));
    at_ += name.size();
    if (take("{")) return {named_node(name, start)};
    if (!take("(")) return at_place(start, [&] { return vocabulary_.variable(name); });
    std::vector<Term> arguments;
    while (!accept(")")) {
      if (!arguments.empty()) expect(at_ == text_.size() ? ")" : ",");
      const std::size_t place = next_place();
      arguments.push_back(with_offside(sum(), place));
    }
    return at_place(start, [&] { return vocabulary_.call(name, arguments); });
  }

  Store& store_;
  std::string_view whole_;
  std::string_view text_;
  std::size_t at_;
  Vocabulary& vocabulary_;
  unsigned depth_ = 0;
};

}  // namespace

bool is_notation_word(std::string_view word) {
  const std::size_t downs = std::min(word.find_first_not_of('v'), word.size());
  return (downs > 0 && std::ranges::all_of(word.substr(downs), is_digit)) || lower_case(word) == "tiny" ||
         lower_case(word) == "miny";
}

Term evaluate_notation(Theory& theory, std::string_view text, std::size_t first, std::size_t end,
                       Vocabulary& vocabulary) {
  return NotationReader(theory, text, first, end, vocabulary).read();
}

ValueId parse_value(Theory& theory, std::string_view text, Vocabulary& vocabulary) {
  const std::string plain = plain_notation(text);
  return vocabulary.value_of(evaluate_notation(theory, plain, 0, plain.size(), vocabulary));
}

ValueId parse_value(Theory& theory, std::string_view text) {
  Vocabulary bare;
  return parse_value(theory, text, bare);
}

}  // namespace grundy::detail
// NOLINTEND(misc-no-recursion)
