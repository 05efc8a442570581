// The grammar of operators, calls and statements.
#include "lang/parser.hpp"

#include <algorithm>
#include <array>
#include <utility>

// NOLINTBEGIN(misc-no-recursion): `enter` bounds the depth.
namespace grundy::detail {
namespace {

using Kind = Syntax::Kind;
using Level = Parser::Level;

// Longer signs come before their beginnings.
constexpr auto operator_table = std::to_array<Parser::Operator>({
    {"or", Kind::disjunction, Level::either},
    {"and", Kind::conjunction, Level::both},
    {"==", Kind::equal, Level::comparison},
    {"=", Kind::equal, Level::comparison},
    {"!=", Kind::unequal, Level::comparison},
    {"~=", Kind::unequal, Level::comparison},
    {"<=", Kind::at_most, Level::comparison},
    {">=", Kind::at_least, Level::comparison},
    {"<>", Kind::confused, Level::comparison},
    {"<", Kind::less, Level::comparison},
    {">", Kind::greater, Level::comparison},
    {"&", Kind::sides, Level::sides},
    {"xor", Kind::exclusive_or, Level::nim_sum},
    {"+", Kind::add, Level::sum},
    {"-", Kind::add, Level::sum},
    {"*", Kind::multiply, Level::product},
    {"//", Kind::floor_divide, Level::product},
    {"/", Kind::divide, Level::product},
    {"%", Kind::modulo, Level::product},
});

Level tighter(Level level) { return static_cast<Level>(static_cast<int>(level) + 1); }

std::size_t deepest_in(const Grammar& grammar) { return grammar.conway ? 1000 : 200; }

}  // namespace

Syntax Parser::make(Kind kind, std::size_t first, std::vector<Syntax> parts) const {
  Syntax node{.kind = kind, .span = {first, at_}, .mark = first};
  for (Syntax& part : parts) append(node, std::move(part));
  return node;
}

Syntax Parser::around(Kind kind, std::size_t first, Syntax part) const {
  Syntax node = make(kind, first);
  append(node, std::move(part));
  return node;
}

void Parser::append(Syntax& node, Syntax part) const {
  node.height = std::max(node.height, part.height + 1);
  if (node.height > 2 * deepest_in(grammar_)) fail("the expression is too long; give a part of it a name");
  node.parts.push_back(std::move(part));
  node.span.end = at_;
}

void Parser::enter() {
  if (++depth_ > deepest_in(grammar_) + (grammar_.conway ? 2 : 0))
    fail(fmt::format("this is nested more than {} deep", deepest_in(grammar_)));
}

void Parser::fail_on_rest() {
  const std::string_view word = word_ahead();
  if (word == "mod") fail("a remainder is written with %");
  if (word == "in") fail("there is no 'in'; join tests by 'or', as in n == 1 or n == 4");
  if (peek() == ',') fail("one expression is needed here, not a list");
  if (grammar_.conway && peek() == '|')
    fail("a bar stands outside braces; put braces around the whole game, as in {2||1|0}");
  if (grammar_.conway && peek() == '^')
    fail("^ is the game up; write a power as pow(2,3), and a sum as 2+^3");
  if (grammar_.conway) fail(fmt::format("'{}' was not expected", shortened(rest(), 20)));
  if (!word.empty() || peek() == '(') fail("an operator is missing here; a product is written with *");
  fail("this was not expected; tests are joined by the words and, or, not");
}

Syntax Parser::whole() {
  if (!grammar_.statements) {
    Syntax node = expression();
    if (!at_end()) fail_on_rest();
    return node;
  }
  Syntax all = make(Kind::statements, at_);
  for (bool is_separated = true; !at_end() || (all.parts.empty() && !grammar_.conway);) {
    if (take(";") || take("\n")) {
      is_separated = true;
    } else {
      if (!std::exchange(is_separated, false)) fail_on_rest();
      if (!grammar_.conway && !all.parts.empty() && all.parts.back().kind != Kind::assignment)
        fail_at(all.parts.back().span.first, "only a name can be set before a ';', as in g = value; g + g");
      all.parts.push_back(statement());
    }
  }
  return all.parts.size() == 1 && !grammar_.conway ? std::move(all.parts.front()) : std::move(all);
}

/// Outside the calculator, the last statement gives the result, so an = in it compares.
Syntax Parser::statement() {
  const std::size_t first = at_;
  const std::string_view name = word_ahead();
  at_ += name.size();
  if (!name.empty() && accept("=") && peek() != '=') {
    Syntax node = around(Kind::assignment, first, expression());
    node.text = name;
    if (grammar_.conway || rest().find_first_not_of("; \t\r\n") != std::string_view::npos) {
      if (is_keyword(name) || (grammar_.conway && is_notation_word(name)))
        fail_at(first, fmt::format("'{}' is part of the notation, so it cannot be a variable", name));
      return node;
    }
  }
  at_ = first;
  last_chain_.reset();
  return expression();
}

Syntax Parser::nested(Level level) {
  enter();
  Syntax node = expression(level);
  --depth_;
  return node;
}

Syntax Parser::expression(Level level) {
  const std::size_t first = next_place();
  Syntax left = level <= Level::negation && accept("not")
                    ? around(Kind::logical_not, first, nested(Level::negation))
                : grammar_.conway ? conway_operand()
                                  : operand();
  for (const Operator* sign = nullptr; (sign = operator_ahead()) != nullptr && sign->level >= level;)
    sign->level == Level::comparison ? compare(left, *sign) : operate(left, *sign);
  return left;
}

const Parser::Operator* Parser::operator_ahead() {
  next_place();
  for (const Operator& sign : operator_table) {
    if (peek() != sign.text.front() || (sign.kind == Kind::sides && !grammar_.conway)) continue;
    if (is_letter(peek()) ? word_ahead() == sign.text : looking_at(sign.text)) return &sign;
  }
  return nullptr;
}

void Parser::operate(Syntax& left, const Operator& sign) {
  const std::size_t mark = at_;
  if (grammar_.conway && sign.kind == Kind::multiply && !at_product())
    fail("this * could be a product or the game star; write 2 * 3 for the one, and 2 + *3 for the other");
  // The sign of a switch is a plus as well: 3+-1.
  if (!grammar_.conway || !looking_at("+-")) at_ += sign.text.size();
  const std::size_t after = next_place();
  const bool begins_with_number = is_digit(peek()) || peek() == '-';
  Syntax right = expression(tighter(sign.level));
  if (sign.level == Level::product && sign.kind != Kind::multiply && begins_with_number &&
      right.kind == Kind::number && since(after).find('/') != std::string_view::npos)
    fail_at(after, "put this fraction in brackets, or else the division before it");
  if (sign.text == "-") right = around(Kind::negate, mark, std::move(right));
  if (left.kind != sign.kind || sign.kind > Kind::disjunction) {
    const std::size_t first = left.span.first;
    left = around(sign.kind, first, std::move(left));
    left.mark = mark;
  }
  append(left, std::move(right));
}

/// a < b < c means a < b and b < c.
void Parser::compare(Syntax& left, const Operator& sign) {
  Syntax chain = make(Kind::conjunction, left.span.first);
  for (const Operator* next = &sign; next != nullptr;) {
    if (grammar_.conway && next->text == "=") fail("write == to compare");
    const std::size_t first = left.span.first;
    Syntax link = around(next->kind, first, std::move(left));
    link.mark = std::exchange(at_, at_ + next->text.size());
    append(link, grammar_.conway && link.parts.front().text == "genus" && at_genus()
                     ? genus()
                     : expression(Level::sides));
    next = operator_ahead();
    if (next != nullptr && next->level != Level::comparison) next = nullptr;
    // The middle term is copied, so a chain within a chain would double the tree at each level.
    if (next != nullptr && std::exchange(last_chain_, link.mark) > link.mark)
      fail("write this chain of comparisons with 'and'");
    if (const Syntax& middle = link.parts.back(); next != nullptr && middle.kind == Kind::exclusive_or &&
                                                  middle.span.first == middle.parts.front().span.first)
      fail_at(middle.mark, "xor binds tighter than a comparison; put brackets round it, or round each test");
    left = next != nullptr ? link.parts.back() : Syntax();
    append(chain, std::move(link));
  }
  left = chain.parts.size() == 1 ? std::move(chain.parts.front()) : std::move(chain);
}

Syntax Parser::operand() {
  const std::size_t first = next_place();
  if (take("-")) return around(Kind::negate, first, nested(Level::sign));
  Syntax base = atom();
  const std::size_t mark = next_place();
  if (!take("^") && !take("**")) return base;
  Syntax node = around(Kind::power, first, std::move(base));
  node.mark = mark;
  append(node, nested(Level::sign));
  return node;
}

Syntax Parser::atom() {
  const std::size_t first = at_;
  if (take("(")) {
    Syntax inside = nested();
    expect(")");
    inside.span = {first, at_};
    return inside;
  }
  if (take("'") || take("\"")) {
    const std::string_view inside = rest().substr(0, rest().find(peek(-1)));
    if (inside.size() == rest().size()) fail_at(first, "this quote is never closed");
    at_ += inside.size() + 1;
    Syntax node = make(Kind::text, first);
    node.text = inside;
    return node;
  }
  if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) return number();
  if (is_letter(peek())) return named();
  if (grammar_.conway) {
    fail(at_end() || peek() == ';'
             ? "a game is missing"
             : fmt::format("a game is needed where '{}' stands", shortened(rest(), 20)));
  }
  fail(!starts_with_any(rest(), "*^{+")
           ? "a number or a name is needed here"
           : "a number or a name is needed here; a Conway value goes in quotes, as in value == '*2'");
}

Syntax Parser::number() {
  const std::size_t first = at_;
  const bool follows_digits = peek(-1) == ',' && is_digit(peek(-2));
  if (digits().size() == 3 && follows_digits && peek(-3) == '0')
    fail_at(first - 1, "a comma separates numbers; write thousands without one");
  while (is_digit(peek()) || peek() == '.' || (grammar_.conway && peek() == '/' && is_digit(peek(1)))) ++at_;
  Syntax node = make(Kind::number, first);
  if (peek(-1) == '.') fail_at(first, "a digit must follow the point");
  try {
    node.number = Rational::parse(since(first));
  } catch (const InputError& error) {
    fail_at(first, error.what());
  }
  return node;
}

Syntax Parser::named() {
  const std::size_t first = at_;
  std::string_view name = grammar_.games.empty() ? "" : rest().substr(0, rest().find_first_of("( ;\n"));
  if (peek(std::ssize(name)) != '(' ||
      std::ranges::count(grammar_.games, name.substr(0, name.find(':'))) == 0)
    name = word_ahead();
  at_ += name.size();
  if (grammar_.conway && take("{")) return braces(name, first);
  if (grammar_.conway ? take("(") : accept("(")) return call(name, first);
  at_ = first + name.size();
  Syntax node = make(std::ranges::count(open_names_, name) > 0 ? Kind::loop : Kind::name, first);
  node.text = name;
  return node;
}

Syntax Parser::call(std::string_view name, std::size_t first) {
  Syntax node = make(name == "if" ? Kind::choice : name == "before" ? Kind::before : Kind::call, first);
  node.text = name;
  next_place();
  if (name == "count" && (word_ahead() == "moves" || word_ahead() == "rolls"))
    return loop_over(name, first, {.span = {at_, at_}, .mark = at_, .number = 1});
  while (!accept(")")) {
    if (!node.parts.empty()) expect(at_end() ? ")" : ",");
    append(node, nested());
    if (node.parts.size() > 1 || !is_one_of(name, "count sum min max any all")) continue;
    if (accept("for")) return loop_over(name, first, std::move(node.parts.front()));
    if (is_one_of(name, "sum any all")) fail("say what this ranges over, as in sum(gain for moves)");
  }
  node.span.end = at_;
  if (node.kind == Kind::choice && node.parts.size() != 3) fail_at(first, "write if(TEST, A, B)");
  if (node.kind == Kind::before && node.parts.size() != 1) fail_at(first, "'before' takes 1 argument");
  return node;
}

/// From the word `moves` or `rolls` to the closing bracket.
Syntax Parser::loop_over(std::string_view name, std::size_t first, Syntax term) {
  const bool over_rolls = accept("rolls");
  if (!over_rolls && !accept("moves")) fail("write 'moves' or 'rolls' here");
  Syntax node = around(over_rolls ? Kind::over_rolls : Kind::over_moves, first, std::move(term));
  node.text = name;
  if (accept("if")) append(node, nested());
  if (!accept(")")) fail(at_end() ? "a ')' is missing" : "write 'if' and a test here, or ')'");
  node.span.end = at_;
  return node;
}

bool Syntax::has(const std::function<bool(const Syntax&)>& test) const {
  return test(*this) || std::ranges::any_of(parts, [&](const Syntax& part) { return part.has(test); });
}

Syntax parse_syntax(std::string_view text, Span span, const Grammar& grammar) {
  return Parser(text, span, grammar).whole();
}

std::vector<Span> split_list(std::string_view text, Span span) {
  std::vector<Span> pieces{span};
  int depth = 0;
  for (std::size_t at = span.first; at < span.end; ++at) {
    const char c = text[at];
    if (c == '\'' || c == '"') at = std::min(text.find(c, at + 1), span.end);
    // The options of a game may hold commas: subtraction:1,2(n).
    if (const std::size_t next = c == ':' ? text.find_first_of("( ", at) : span.end;
        next < span.end && text[next] == '(')
      at = next - 1;
    depth += bracket_step(c);
    if (c != ',' || depth != 0) continue;
    pieces.back().end = at;
    pieces.push_back({at + 1, span.end});
  }
  return pieces;
}

bool is_name(std::string_view text) {
  return !text.empty() && is_letter(text.front()) &&
         std::ranges::all_of(text, [](char c) { return is_letter(c) || is_digit(c); });
}

bool is_keyword(std::string_view word) { return is_one_of(word, "and or not xor if for _"); }

}  // namespace grundy::detail
// NOLINTEND(misc-no-recursion)
