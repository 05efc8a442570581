// What the names in a syntax tree mean.
#include "lang/expression.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "lang/evaluator.hpp"
#include "lang/functions.hpp"
#include "lang/pattern.hpp"

namespace grundy::detail {
namespace {

constexpr auto loopy_words = std::to_array<std::string_view>({"on", "off", "over", "under", "upon", "dud"});

template <class Range, class... Projection>
std::optional<std::size_t> index_in(const Range& range, std::string_view name, Projection... projection) {
  const auto found = std::ranges::find(range, name, projection...);
  return found == range.end() ? std::nullopt : std::optional<std::size_t>(found - range.begin());
}

/// The user's own names come first, and then the built-in ones.
class Resolver {
 public:
  using Kind = Syntax::Kind;

  Resolver(std::string_view source, const Names& names) : source_(source), names_(names) {}

  void resolve(Syntax& node) {  // NOLINT(misc-no-recursion): the parser bounds the height
    if (node.kind == Kind::name && !as_own_name(node) && !as_loopy_word(node)) as_built_in(node);
    if (node.kind == Kind::call) as_built_in(node);
    if (node.kind == Kind::text) fill_in_variables(node);
    if (node.kind >= Kind::over_moves && node.kind <= Kind::over_rolls && !has_position())
      refuse_at(source_, node.mark, "there is no position here whose moves this could range over");
    for (Syntax& part : node.parts) resolve(part);
    if (node.kind == Kind::assignment) assigned_.push_back(node.text);
  }

 private:
  [[nodiscard]] bool has_position() const { return names_.vocabulary != nullptr && !names_.conway; }

  static bool become(Syntax& node, Kind kind, std::optional<std::size_t> index) {
    if (index) std::tie(node.kind, node.index) = std::pair(kind, *index);
    return index.has_value();
  }

  bool as_own_name(Syntax& node) const {
    if (names_.locals != nullptr) {
      const auto found = names_.locals->lower_bound({node.text, 0});
      if (found != names_.locals->end() && found->first.first == node.text)
        return become(node, Kind::local, 0);
    }
    return become(node, Kind::local, index_in(assigned_, node.text)) ||
           become(node, Kind::variable, index_in(names_.variables, node.text, &Variable::name)) ||
           become(node, Kind::letter, index_in(names_.letters, node.text));
  }

  bool as_loopy_word(Syntax& node) const {
    if (!names_.conway) return false;
    return node.text == "pass" ? become(node, Kind::loop, 0)
                               : become(node, Kind::loopy, index_in(loopy_words, node.text));
  }

  [[nodiscard]] bool is_offered(const Function& function) const {
    return function.needs == Function::Needs::nothing ||
           (function.needs == Function::Needs::games ? names_.vocabulary != nullptr : has_position());
  }

  void as_built_in(Syntax& node) const {
    const bool is_call = node.kind == Kind::call;
    if (names_.vocabulary != nullptr && (is_call ? !node.parts.empty() : has_position()) &&
        become(node, Kind::quantity, index_in(names_.vocabulary->quantities, node.text))) {
      if (names_.conway && node.parts.size() > 1)
        refuse_at(source_, node.mark,
                  fmt::format("'{}' takes 1 argument, not {}", node.text, node.parts.size()));
      return;
    }
    if (is_call && as_position(node)) return;
    const std::optional<std::size_t> row = index_in(all_functions(), node.text, &Function::name);
    if (!row || !is_offered(all_functions()[*row])) refuse_name(node);
    const Function& function = all_functions()[*row];
    if (!is_call && names_.conway && !function.parameters.empty()) refuse_name(node);
    if (!function.takes(node.parts.size()) || (is_call && function.parameters.empty()))
      refuse_at(source_, node.mark, fmt::format("'{}' is written {}", node.text, function.usage()));
    become(node, Kind::function, row);
  }

  bool as_position(Syntax& node) const {
    const std::size_t colon = std::min(node.text.find(':'), node.text.size());
    const std::string game = replaced(node.text.substr(0, colon), "_", "-");
    if (names_.vocabulary == nullptr ||
        !become(node, Kind::position, index_in(names_.vocabulary->games, game)))
      return false;
    node.text.replace(0, colon, game);
    Pattern options = Pattern::of_options(node.text, names_.variables);
    for (const Variable& variable : names_.variables) options.refuse_as_letters(variable.name);
    if (options.uses_variables()) node.pattern = std::make_shared<Pattern>(std::move(options));
    return true;
  }

  void fill_in_variables(Syntax& node) const {
    const auto is_variable = [&](std::string_view word) {
      return index_in(names_.variables, word, &Variable::name).has_value();
    };
    const std::vector<std::string_view> words = split(node.text, "{}|,/()+-*^ ");
    if (std::ranges::none_of(words, is_variable)) return;
    for (const std::string_view word : words) {
      if (is_variable(word) && std::ranges::count(assigned_, word) > 0)
        refuse_at(
            source_, node.span.first,
            fmt::format("in quotes, {} is still the range's; give your own name another spelling", word));
    }
    // A list that is no Conway value may be a board, with a / between its rows.
    const bool is_list = has_text(node.text, ",") && !has_text(node.text, "{");
    const Pattern::Layout layout{
        .separators = ",/|", .own_signs = "*^+{", .substitutes = true, .divides = !is_list};
    node.pattern = std::make_shared<Pattern>(node.text, 0, layout, names_.variables);
  }

  [[nodiscard]] std::vector<std::string> known_names(bool is_call) const {
    std::vector<std::string> known = is_call ? std::vector<std::string>() : assigned_;
    for (const Variable& variable : is_call ? std::span<const Variable>() : names_.variables)
      known.push_back(variable.name);
    if (names_.locals != nullptr && !is_call) {
      for (const auto& entry : *names_.locals) known.push_back(entry.first.first);
    }
    if (names_.vocabulary != nullptr && (is_call || has_position()))
      std::ranges::copy(names_.vocabulary->quantities, std::back_inserter(known));
    if (!is_call) return known;
    if (names_.vocabulary != nullptr) std::ranges::copy(names_.vocabulary->games, std::back_inserter(known));
    for (const Function& function : all_functions()) {
      if (is_offered(function)) known.emplace_back(function.name);
    }
    return known;
  }

  [[noreturn]] void refuse_name(const Syntax& node) const {
    const bool is_call = node.kind == Kind::call;
    const std::string name = shortened(node.text);
    const std::vector<std::string> known = known_names(is_call);
    const std::optional<std::string> match = closest(node.text, known);
    const auto advice = [&](const std::string& otherwise) {
      return match ? fmt::format("did you mean '{}'?", *match) : otherwise;
    };
    refuse_at(source_, node.mark,
              names_.conway && names_.vocabulary == nullptr ? fmt::format("'{}' is not Conway notation", name)
              : is_call ? fmt::format("there is no function '{}'; {}", name,
                                      advice("'grundy calc help' lists them"))
              : names_.conway
                  ? fmt::format("'{}' has no value; {}", name, advice("give it one with " + name + " = ..."))
                  : fmt::format("the name '{}' is unknown; {}", name,
                                known.empty() ? "give it a range, like n=1..10, before it is used"
                                              : suggestion(node.text, known)));
  }

  std::string_view source_;
  const Names& names_;
  std::vector<std::string> assigned_;
};

bool uses_variable_at(const Syntax& root, std::size_t index) {
  return root.has([&](const Syntax& node) {
    return node.pattern ? node.pattern->uses_variable(index)
                        : node.kind == Syntax::Kind::variable && node.index == index;
  });
}

}  // namespace

Expression::Expression(std::string source, Span span, const Names& names) {
  Grammar grammar{.conway = names.conway, .statements = names.vocabulary != nullptr};
  if (names.vocabulary != nullptr) grammar.games = names.vocabulary->games;
  Syntax root = parse_syntax(source, span, grammar);
  Resolver(source, names).resolve(root);
  bool uses_words = false;
  for (std::size_t index = 0; index < names.variables.size(); ++index)
    uses_words |= !names.variables[index].words.empty() && uses_variable_at(root, index);
  parsed_ = std::make_shared<Parsed>(Parsed{std::move(source),
                                            span,
                                            {names.variables.begin(), names.variables.end()},
                                            names.conway,
                                            std::move(root),
                                            uses_words});
}

Datum Expression::evaluate(const Syntax& part, const Context& context) const {
  Evaluator evaluator(*this, context);
  return evaluator.placing_errors([&] { return evaluator.valued(evaluator.evaluate(part)); });
}

bool Expression::holds(const Context& context) const {
  Evaluator evaluator(*this, context);
  return evaluator.placing_errors([&] { return evaluator.holds(root()); });
}

Rational Expression::number(const Context& context) const {
  const Datum result = evaluate(context);
  std::optional<Rational> number = result.number();
  if (!number)
    refuse_at(source(), root().span.first,
              fmt::format("a rational number is needed here, but this is {}", result.text(80)));
  return *std::move(number);
}

std::int64_t Expression::integer(std::span<const std::int64_t> values) const {
  if (root().kind == Syntax::Kind::variable && !uses_words()) return values[root().index];
  const Rational result = root().kind == Syntax::Kind::number ? root().number : number({values});
  if (const auto whole = result.to_int64()) return *whole;
  refuse_at(source(), root().span.first,
            fmt::format("this comes to {}, which is {}", shortened(result.text()),
                        result.is_integer() ? "too large" : "not a whole number"));
}

bool Expression::uses_variables() const { return detail::uses_variables(root()); }

bool Expression::uses_variable(std::size_t index) const { return uses_variable_at(root(), index); }

bool uses_variables(const Syntax& node) {
  return node.has([](const Syntax& part) { return part.kind == Syntax::Kind::variable || part.pattern; });
}

bool looks_at_moves(const Syntax& node) {
  return node.has([](const Syntax& part) {
    return part.kind == Syntax::Kind::over_moves || part.kind == Syntax::Kind::over_rolls;
  });
}

}  // namespace grundy::detail
