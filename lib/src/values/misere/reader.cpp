// Reads misère forms, both as they are printed and as nested lists with commas.
#include "core/text.hpp"
#include "values/misere/notation.hpp"

namespace grundy::detail::misere {
namespace {

class FormReader {
 public:
  FormReader(Forms& forms, std::string_view text, std::size_t& at) : forms_(forms), text_(text), at_(at) {}

  /// A list of one, here and in round brackets, is that game itself.
  Form whole() {
    if (!text_.substr(at_).starts_with("*[")) fail("a misère form begins with *[, as in *[2#0]");
    at_ += 2;
    return grouped(']');
  }

 private:
  [[nodiscard]] char next() const { return at_ < text_.size() ? text_[at_] : '\0'; }
  [[noreturn]] void fail(std::string_view message) const { refuse_at(text_, at_, message); }

  bool take(char wanted) {
    if (next() != wanted) return false;
    ++at_;
    return true;
  }
  bool take_after_spaces(char wanted) {
    while (is_space(next())) ++at_;
    return take(wanted);
  }

  Form grouped(char closing) {
    FormList games = list(closing);
    return games.size() == 1 ? games.front() : forms_.make(std::move(games));
  }

  FormList list(char closing) {
    constexpr unsigned most_depth = 1100;
    if (++depth_ > most_depth) fail("the brackets are nested too deep");
    FormList games;
    bool has_commas = false;
    std::optional<std::size_t> run_of_digits;
    while (!take_after_spaces(closing)) {
      if (next() == '\0') fail(fmt::format("a '{}' is missing", closing));
      if (!games.empty() && take(',')) has_commas = true;
      if (is_digit(next()) && is_digit(text_[at_ - 1]) && !run_of_digits) run_of_digits = at_ - 1;
      Form sum = term();
      while (take_after_spaces('+')) sum = forms_.add(sum, term());
      games.push_back(sum);
    }
    if (has_commas && run_of_digits)
      refuse_at(text_, *run_of_digits, "each digit is an option of its own; write a heap of twelve as &12;");
    --depth_;
    return games;
  }

  /// A square bracket straight after a game opens its subscript; anywhere else, a list of options.
  Form term() {
    Form game = take_after_spaces('(') ? grouped(')')
                : take('[')            ? forms_.make(list(']'))
                : next() == '*'        ? whole()
                                       : heap("a digit or a bracket is expected");
    while (next() == '#' || next() == '[') game = take('[') ? with_subscript(game) : with_mark(game);
    return game;
  }

  Form with_subscript(Form game) {
    game = with_mark(game);
    while (!take(']')) game = with_mark(game);
    return game;
  }

  Form with_mark(Form game) {
    constexpr std::string_view hint =
        "a subscript holds digits, # and -, and ends in ]; put a comma before a list of options";
    if (take('#')) return forms_.make({game});
    const std::size_t start = at_;
    if (!take('-')) return forms_.add(game, heap(hint));
    const std::optional<Form> rest = forms_.subtract(game, heap(hint));
    if (!rest) refuse_at(text_, start, "no game gives that one when this heap is added");
    return *rest;
  }

  Form heap(std::string_view complaint) {
    if (is_digit(next())) return static_cast<Form>(text_[at_++] - '0');
    if (!take('&')) fail(complaint);
    const std::size_t start = at_;
    while (is_digit(next())) ++at_;
    const std::optional<std::int64_t> size = to_integer(text_.substr(start, at_ - start));
    if (!size && at_ > start) refuse_at(text_, start, fmt::format("a heap can be at most {}", INT64_MAX));
    if (!size || !take(';')) fail("a heap of ten or more is written as in &12;");
    return static_cast<Form>(*size);
  }

  Forms& forms_;
  std::string_view text_;
  std::size_t& at_;
  unsigned depth_ = 0;
};

}  // namespace

Form read_form(Forms& forms, std::string_view text, std::size_t& at) {
  return FormReader(forms, text, at).whole();
}

}  // namespace grundy::detail::misere
