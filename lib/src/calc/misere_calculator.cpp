#include "calc/misere_calculator.hpp"

#include <algorithm>
#include <array>

#include "analysis/quantities.hpp"
#include "core/text.hpp"
#include "values/misere/notation.hpp"
#include "values/short/universe.hpp"

namespace grundy::detail {
namespace {

Datum truth_in_words(bool holds) { return Datum::Text{holds ? "true" : "false"}; }

Datum misere_options_of(const MisereValue& game) {
  std::vector<std::string> texts;
  for (const MisereValue& option : game.options()) texts.push_back(option.text());
  return Datum::Text{texts.empty() ? "none" : joined(texts, ", ")};
}

/// Has one of the two ways to compute. The genus of a position may be in reach when its form is not.
struct MisereFunction {
  std::string_view name;
  Datum (*of_genus)(const Genus&) = nullptr;
  Datum (*of_form)(const MisereValue&) = nullptr;
  bool only_misere = true;  ///< its name alone makes a statement misère
};

// clang-format off
constexpr auto misere_functions = std::to_array<MisereFunction>({
    {.name = "misere_value", .of_form = [](const MisereValue& game) { return Datum(game); }},
    {"genus", [](const Genus& genus) { return Datum(genus); }},
    {"misere_grundy", [](const Genus& genus) { return Datum(Rational(genus.digit(0))); }},
    {"is_tame", [](const Genus& genus) {
       return truth_in_words(genus.kind == Genus::Kind::nim_heap || genus.kind == Genus::Kind::tame); }},
    {"is_restive", [](const Genus& genus) { return truth_in_words(genus.kind == Genus::Kind::restive); }},
    {"is_wild", [](const Genus& genus) { return truth_in_words(genus.kind == Genus::Kind::wild); }},
    {"grundy", [](const Genus& genus) { return Datum(Rational(genus.grundy)); }, nullptr, false},
    {"outcome", nullptr, [](const MisereValue& game) { return Datum(game.outcome()); }, false},
    {"birthday", nullptr, [](const MisereValue& game) { return Datum(Rational(game.birthday())); }, false},
    {"options", nullptr, misere_options_of, false},
});
// clang-format on

const MisereFunction* misere_function(std::string_view name) {
  const auto* const found = std::ranges::find(misere_functions, name, &MisereFunction::name);
  return found == misere_functions.end() ? nullptr : found;
}

/// The name, or the text in quotes, that `text` begins with; otherwise its first byte.
std::string_view leading_token(std::string_view text) {
  if (text.starts_with('"') || text.starts_with('\''))
    return text.substr(0, std::min(text.find(text[0], 1), text.size()) + 1);
  std::size_t end = 1;
  while (end < text.size() && is_letter(text[0]) && (is_letter(text[end]) || is_digit(text[end]))) ++end;
  return text.substr(0, end);
}

}  // namespace

// NOLINTBEGIN(misc-no-recursion): `depth_` bounds it.
class MisereCalculator::Reader {
 public:
  Reader(MisereCalculator& calculator, std::string_view line, std::size_t first, std::size_t end,
         const PositionReader& read_position)
      : calculator_(calculator), line_(line.substr(0, end)), at_(first), read_position_(read_position) {}

  Datum read() {
    Datum result = valued(sum());
    if (const bool wants_equal = accept("=="); wants_equal || accept("!=") || accept("≠"))
      result = truth_in_words(are_same(result, valued(sum())) == wants_equal);
    if (accept("<") || accept(">")) fail(at_ - 1, "misère forms have no order; compare them with == or !=");
    if (accept("=")) fail(at_ - 1, "write == to compare");
    if (accept("-")) fail(at_ - 1, "a misère form has no negative");
    if (at_ < line_.size()) fail(at_, fmt::format("'{}' was not expected", shortened(line_.substr(at_), 20)));
    return result;
  }

 private:
  /// A position is not valued until that is needed.
  struct Operand {
    Datum datum;
    std::optional<Position> position;
    std::size_t place = 0;
  };

  [[noreturn]] void fail(std::size_t place, std::string_view message) const {
    refuse_at(line_, place, message);
  }

  bool accept(std::string_view token) {
    while (at_ < line_.size() && is_space(line_[at_])) ++at_;
    if (!line_.substr(at_).starts_with(token)) return false;
    at_ += token.size();
    return true;
  }

  [[nodiscard]] Datum asked(std::string_view quantity, const Position& position) const {
    return ask(find_quantity(quantity), calculator_.solver_, position, std::nullopt);
  }
  [[nodiscard]] Datum valued(const Operand& operand) const {
    return operand.position ? asked("misere_value", *operand.position) : operand.datum;
  }
  [[nodiscard]] MisereValue form_of(const Operand& operand) const {
    const Datum datum = valued(operand);
    if (datum.as<MisereValue>() == nullptr)
      fail(operand.place, fmt::format("a misère form is needed here, not {}", datum.text(40)));
    return *datum.as<MisereValue>();
  }

  [[nodiscard]] bool are_same(const Datum& a, const Datum& b) const {
    if (a.as<MisereValue>() != nullptr && b.as<MisereValue>() != nullptr)
      return *a.as<MisereValue>() == *b.as<MisereValue>();
    if (a.as<MisereValue>() != nullptr || b.as<MisereValue>() != nullptr)
      fail(at_, fmt::format("{} and {} cannot be compared", a.text(40), b.text(40)));
    return a.text() == b.text();
  }

  Operand sum() {
    constexpr unsigned most_depth = 200;
    if (++depth_ > most_depth) fail(at_, "the brackets are nested too deep");
    Operand total = term();
    while (accept("+")) {
      const Operand next = term();
      if (total.position && next.position) {
        total.position = *total.position + *next.position;
      } else {
        const MisereValue first = form_of(total);
        total = {first + form_of(next), std::nullopt, total.place};
      }
    }
    --depth_;
    return total;
  }

  Operand bracketed() {
    Operand inside = sum();
    if (!accept(")"))
      fail(at_, at_ < line_.size() && line_[at_] == ',' ? "only one argument is taken" : "a ')' is missing");
    return inside;
  }

  Operand term() {
    if (accept("(")) return bracketed();
    const std::size_t place = at_;
    if (place == line_.size()) fail(place, "a game is missing");
    if (line_.substr(at_).starts_with("*[")) {
      misere::Forms forms(calculator_.solver_.budget());
      return {forms.value(misere::read_form(forms, line_, at_)), std::nullopt, place};
    }
    const std::string_view name = leading_token(line_.substr(at_));
    const bool is_call = line_.substr(std::min(at_ + name.size(), line_.size())).starts_with('(');
    if (const MisereFunction* function = is_call ? misere_function(name) : nullptr) {
      at_ += name.size() + 1;
      return {applied(*function, bracketed()), std::nullopt, place};
    }
    if (const auto variable = calculator_.variables_.find(name);
        !is_call && variable != calculator_.variables_.end()) {
      at_ += name.size();
      return {variable->second, std::nullopt, place};
    }
    return foreign_term();
  }

  [[nodiscard]] Datum applied(const MisereFunction& function, const Operand& argument) const {
    if (function.of_form != nullptr) return function.of_form(form_of(argument));
    if (argument.position) return function.of_genus(*asked("genus", *argument.position).as<Genus>());
    const auto* genus = argument.datum.as<Genus>();
    return function.of_genus(genus != nullptr ? *genus : form_of(argument).genus());
  }

  /// A position such as `kayles(5)`; or, to compare with, a genus or a number.
  Operand foreign_term() {
    const std::size_t place = at_;
    for (int depth = 0; at_ < line_.size(); at_ += leading_token(line_.substr(at_)).size()) {
      if (depth == 0 && std::string_view("+=!<>),").find(line_[at_]) != std::string_view::npos) {
        if (line_[at_] != ',' || line_.substr(place, at_ - place).find(':') == std::string_view::npos) break;
      }
      depth += static_cast<int>(line_[at_] == '(' || line_[at_] == '{') -
               static_cast<int>(line_[at_] == ')' || line_[at_] == '}');
    }
    const std::string_view text = trimmed(line_.substr(place, at_ - place));
    if (text.empty()) fail(place, "a game is missing");
    const bool is_literal =
        is_digit(text.front()) && text.find_first_not_of("0123456789^(),") == std::string_view::npos;
    if (is_literal) return {Datum::Text{std::string(text)}, std::nullopt, place};
    if (calculator_.claims(text)) {
      fail(place,
           "misère forms have only + and the functions genus, misere_grundy, is_tame, is_restive, is_wild, "
           "grundy, outcome, birthday and options");
    }
    std::optional<Position> position = read_position_(place, at_);
    if (!position)
      fail(place, "a value of normal play says too little about misère play; write a nim-heap as *[2]");
    return {{}, std::move(position), place};
  }

  MisereCalculator& calculator_;
  std::string_view line_;
  std::size_t at_;
  const PositionReader& read_position_;
  unsigned depth_ = 0;
};
// NOLINTEND(misc-no-recursion)

bool MisereCalculator::claims(std::string_view expression) const {
  while (!expression.empty()) {
    if (expression.starts_with("*[")) return true;
    const std::string_view token = leading_token(expression);
    expression.remove_prefix(token.size());
    const MisereFunction* function = misere_function(token);
    if (expression.starts_with('(') ? function != nullptr && function->only_misere
                                    : variables_.contains(token))
      return true;
  }
  return false;
}

Datum MisereCalculator::evaluate(std::string_view line, std::size_t first, std::size_t end,
                                 const PositionReader& read_position) {
  const BudgetScope scope(solver_.budget());
  return Reader(*this, line, first, end, read_position).read();
}

std::size_t misere_form_length(std::string_view text) {
  if (!text.starts_with("*[")) return 0;
  std::size_t end = 2;
  for (int depth = 1; depth > 0 && end < text.size() && text[end] != '\n'; ++end)
    depth += static_cast<int>(text[end] == '[') - static_cast<int>(text[end] == ']');
  return end;
}

}  // namespace grundy::detail
