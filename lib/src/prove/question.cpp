#include "prove/question.hpp"

#include <algorithm>
#include <numeric>

#include <grundy/detail/rules.hpp>

#include "core/files.hpp"
#include "core/text.hpp"
#include "logic/decide.hpp"
#include "logic/writing.hpp"
#include "prove/translation.hpp"
#include "sweep/plan.hpp"

namespace grundy::detail::prove {
namespace {

using logic::Formula;
using logic::Integer;
using logic::Term;

bool has_quantity(const Expression& expression) {
  return expression.root().has([](const Syntax& node) { return node.kind == Syntax::Kind::quantity; });
}

/// Builds a question's range and fields, and makes sure of what each translation takes for granted.
class QuestionReader {
 public:
  QuestionReader(Question& question, Budget& budget) : question_(&question), deciders_(budget) {}

  void add_range(const Range& range) {
    if (!range.variable.words.empty())
      throw OutOfReach(fmt::format("a proof needs ranges of whole numbers, and {} is none", range.word));
    const Term value = logic::variable(question_->variables.size());
    question_->variables.push_back(range.variable.name);
    Formula within(false);
    for (const Expression& item : range.list)
      within = within || equal(value, natural(item, range.variable.name));
    if (range.first) within = at_most(natural(*range.first, range.variable.name), value);
    if (range.last) within = within && at_most(value, integer(*range.last));
    Formula in_step;
    if (range.step) {
      const Term step = integer(*range.step);
      if (!step.is_constant() || step.constant() < 1)
        throw OutOfReach(fmt::format("a proof needs a constant step upwards, and {} has none", range.word));
      in_step = equal(remainder(value - integer(*range.first), step.constant()), 0);
    }
    question_->range = question_->range && within && in_step;
    const std::string& name = range.variable.name;
    if (!range.first) {
      conditions_.push_back(text_of(within, question_->variables));
      return;
    }
    conditions_.push_back(range.last
                              ? fmt::format("{} <= {} <= {}", range.first->text(), name, range.last->text())
                              : fmt::format("{} >= {}", name, range.first->text()));
    if (range.step) conditions_.back() += " and " + text_of(in_step, question_->variables);
  }

  void restrict_to(const Expression& where) {
    Translator translator(where, deciders_.budget());
    const Formula test = translator.test();
    rule_out(translator);
    question_->range = question_->range && test;
    conditions_.emplace_back(where.text());
  }

  [[nodiscard]] Term natural(const Expression& expression, std::string_view name = {}) {
    Term term = integer(expression);
    if (deciders_.is_satisfiable(question_->range && less(term, 0)))
      throw OutOfReach(fmt::format("a proof is about numbers that are not negative, but {} can be",
                                   name.empty() ? expression.text() : name));
    return term;
  }

  [[nodiscard]] std::vector<Integer> least_point() {
    auto least = deciders_.least_solution(question_->range, question_->variables.size());
    if (!least) refuse("the ranges hold no position, so there is nothing to prove");
    return *std::move(least);
  }

  /// " for all a >= 0 and b >= a,"
  [[nodiscard]] Sentence for_all() const {
    Sentence words;
    for (std::size_t i = 0; i < conditions_.size(); ++i) {
      const bool is_where = i == question_->variables.size();
      words += sentence(i == 0                                 ? " for all $"
                        : is_where                             ? " with $"
                        : i + 1 == question_->variables.size() ? " and $"
                                                               : ", $",
                        {conditions_[i]});
    }
    return words + sentence(conditions_.empty() ? "" : ",");
  }

 private:
  [[nodiscard]] Term integer(const Expression& expression) {
    Translator translator(expression, deciders_.budget());
    Term term = translator.integer();
    rule_out(translator);
    return term;
  }

  void rule_out(const Translator& translator) {
    for (const LinearRules::Fault& fault : translator.faults()) {
      if (deciders_.is_satisfiable(question_->range && fault.test)) throw OutOfReach(fault.message);
    }
  }

  Question* question_;
  logic::Deciders deciders_;
  std::vector<std::string> conditions_;
};

std::vector<Expression> fields_of(const SweptGame& game) {
  if (!game.has_pattern())
    refuse("say which positions of {0} to prove things of, as in: {0} n n=0..", game.game_name());
  try {
    return game.fields();
  } catch (const InputError& error) {
    throw OutOfReach(fmt::format(
        "a proof needs positions that are a few whole numbers, and no board or word; read as numbers, {}",
        error.what()));
  }
}

bool varies(const SweptGame::Option& option) {
  return std::ranges::any_of(option.values, &Expression::uses_variables);
}

/// Such as 1..k, which is no arithmetic.
bool is_word_with_variable(const SweptGame::Option& option, const std::vector<std::string>& variables) {
  return option.values.empty() && std::ranges::any_of(split(option.text, ".,()"), [&](std::string_view word) {
           return std::ranges::count(variables, word) > 0;
         });
}

/// The game's name, with these values for the options that vary, or with their own texts if there are none.
std::string name_with(const SweptGame& game, std::span<const Integer> values) {
  std::string name = game.game_name();
  for (const SweptGame::Option& option : game.options()) {
    const bool is_given = varies(option) && !values.empty();
    name += fmt::format(":{}{}{}", option.name, option.name.empty() ? "" : "=",
                        is_given ? std::to_string(values[0]) : option.text);
    if (is_given) values = values.subspan(1);
  }
  return name;
}

/// Steps to the next tuple with the same sum, in order; false after the last.
bool next_sharing(std::vector<Integer>& shares) {
  std::size_t last = shares.size();
  while (last > 0 && shares[last - 1] == 0) --last;
  if (last <= 1) return false;
  const Integer rest = std::exchange(shares[last - 1], 0) - 1;
  ++shares[last - 2];
  shares.back() = rest;
  return true;
}

}  // namespace

Question question_of(const Sweep& sweep, const ProofRequest& request, Budget& budget) {
  Question question{.sweep = sweep, .request = request, .limits = budget.limits()};
  if (SweepPlan::of(sweep).summands.size() != 1)
    throw OutOfReach("a proof is about the positions of one game, and not about a sum of games");
  const SweptGame& game = SweepPlan::of(sweep).summands.front();
  const std::vector<Expression> fields = fields_of(game);

  QuestionReader reader(question, budget);
  for (const Range& range : SweepPlan::of(sweep).ranges) reader.add_range(range);
  if (request.claim) question.claim = question.parse(*request.claim);
  if (const auto where = request.where ? std::optional(question.parse(*request.where)) : std::nullopt) {
    if (request.claim && has_quantity(*where)) {
      question.claim = question.parse(fmt::format("not ({}) or ({})", *request.where, *request.claim));
    } else {
      reader.restrict_to(*where);
    }
  }
  question.least = reader.least_point();

  std::vector<std::string> texts;
  for (const Expression& field : fields) {
    question.fields.push_back(reader.natural(field));
    texts.emplace_back(trimmed(field.text()));
  }
  for (const SweptGame::Option& option : game.options()) {
    if (!varies(option) && !is_word_with_variable(option, question.variables)) continue;
    if (option.name.empty() || option.values.size() != 1)
      throw OutOfReach(fmt::format("a proof cannot let the option {} vary", option.text));
    question.fields.push_back(reader.natural(option.values[0]));
    question.option_names.push_back(option.name);
  }
  question.subject = verbatim("In " + name_with(game, {}) + ",") + reader.for_all() +
                     sentence(" the position $", {joined(texts, ", ")});
  return question;
}

void read_rules(Question& question, Budget& budget) {
  question.subject.front().text = without_folders(question.subject.front().text);
  question.rules = Access::rules(question.first_position())
                       ->linear_rules(question.numbers(), question.option_names, budget);
}

Expression Question::parse(std::string_view text) const { return SweepPlan::of(sweep).expression(text); }

Position Question::position(std::span<const Integer> values) const {
  // Where heaps split, the search asks about one heap, however many the pattern has.
  const std::size_t own = values.size() - option_names.size();
  const std::string name = name_with(SweepPlan::of(sweep).summands.front(), values.subspan(own));
  return games.try_emplace(name, name, limits).first->second.position(print_fields(values.first(own)));
}

std::vector<std::vector<Integer>> Question::first_points() const {
  constexpr std::size_t most_points = 200;
  constexpr int most_tries = 20'000;
  std::vector<Integer> values = least;
  std::vector<std::vector<Integer>> points;
  for (int tries = 0; tries < most_tries && points.size() < most_points; ++tries) {
    if (holds(range, values)) points.push_back(values);
    if (next_sharing(values)) continue;
    if (values.empty() || values[0] == INT64_MAX) break;
    const Integer sum = std::exchange(values[0], 0);
    values.back() = sum + 1;
  }
  return points;
}

Sweep::Point Question::point(std::span<const Integer> values) const {
  return {position(value_of(fields, values)), {values.begin(), values.begin() + std::ssize(variables)}};
}

Proof Question::refutation(std::span<const Integer> values, const std::string& quantity,
                           const std::string& value) const {
  const Sweep::Point at = point(values);
  Proof proof{.variables = variables, .quantity = quantity, .formula = request.claim.value_or("")};
  proof.counterexample = {at.values, at.position.text(), value};
  proof.statement = sentence("The claim fails at");
  for (std::size_t i = 0; i < variables.size(); ++i)
    proof.statement += sentence(" $,", {fmt::format("{} == {}", variables[i], values[i])});
  proof.statement += verbatim(fmt::format(" position {}", at.position.text())) +
                     (quantity.empty() ? sentence(".") : sentence(", where $.", {quantity + " == " + value}));
  return proof;
}

Proof Question::theorem(const std::string& quantity, const std::string& formula) const {
  Proof proof{.proved = true,
              .variables = variables,
              .quantity = quantity,
              .formula = request.claim.value_or(formula)};
  if (claim) {
    proof.statement = subject + sentence(" satisfies $.", {std::string(claim->text())});
  } else if (quantity != "outcome") {
    proof.statement =
        subject +
        sentence(" has $.", {quantity + " == " +
                             (formula.find(" xor ") == std::string::npos ? formula : "(" + formula + ")")});
  } else if (formula == "true" || formula == "false") {
    proof.statement = subject + sentence(formula == "true" ? " is P." : " is never P.");
  } else {
    proof.statement = subject + sentence(" is P exactly when $.", {formula});
  }
  return proof;
}

}  // namespace grundy::detail::prove
