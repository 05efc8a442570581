#include "analysis/solver.hpp"
#include "core/text.hpp"
#include "prove/chance/claim_value.hpp"
#include "prove/chance/wording.hpp"

namespace grundy::detail::prove {
namespace chance {
namespace {

class Prover {
 public:
  Prover(const Question& question, Analysis& analysis)
      : question_(&question),
        analysis_(&analysis),
        deciders_(Solver::of(analysis).budget()),
        features_(Access::rules(question.first_position())->traits().features) {}

  Proof find_formula() {
    const std::string usual = features_.scores                            ? "score"
                              : features_.solitaire && !features_.endings ? "time"
                                                                          : "win";
    const std::string quantity = question_->request.quantity.empty() ? usual : question_->request.quantity;
    const Theorem& theorem = solved(quantity).theorem;
    if (deciders_.is_satisfiable(question_->range && !is_known(theorem))) throw beyond(theorem, quantity);
    const std::string formula = formula_text(*question_, theorem, deciders_);
    require_unrefuted(refutation_by_solver(quantity, formula));
    return explained(question_->theorem(quantity, formula));
  }

  Proof decide(const Expression& claim) {
    const auto holds = [&](Probe& probe) {
      return ClaimValue(claim, probe,
                        [&](Probe& at, const std::string& quantity) { return value(at, quantity); })
          .holds();
    };
    const std::optional<Point> failure =
        least_failure(question_->range, question_->variables.size(), holds, deciders_);
    if (!failure) return explained(question_->theorem(first_quantity_));
    return question_->refutation(*failure, first_quantity_,
                                 first_quantity_.empty() ? "" : value_text(*failure));
  }

 private:
  struct Solved {
    Equations equations;
    Theorem theorem;
  };

  [[nodiscard]] Goal goal_for(const std::string& quantity) const {
    if (quantity != "time" && quantity != "win" && quantity != "score")
      throw OutOfReach(fmt::format(
          "with chance, points or one player, a proof can be about time, win or score, but not {}",
          quantity));
    if (quantity == "time" && !features_.solitaire)
      throw OutOfReach("a proof can be about time only in a solitaire");
    if (quantity != "time" && features_.scores != (quantity == "score"))
      throw OutOfReach("a proof can be about score in a game for points, and about win in any other");
    return {quantity == "time"  ? Objective::time
            : quantity == "win" ? Objective::win
                                : Objective::score,
            !features_.solitaire, Solver::of(*analysis_).is_misere(question_->first_position())};
  }

  const Solved& solved(const std::string& quantity) {
    if (const auto known = solved_.find(quantity); known != solved_.end()) return known->second;
    if (solved_.empty()) first_quantity_ = quantity;
    Equations equations(question_->rules, goal_for(quantity), deciders_);
    Theorem theorem = find_theorem(*question_, quantity, equations, *analysis_, deciders_);
    return solved_.emplace(quantity, Solved{std::move(equations), std::move(theorem)}).first->second;
  }

  /// Of a formula as it is printed.
  [[nodiscard]] std::optional<Proof> refutation_by_solver(const std::string& quantity,
                                                          const std::string& formula) const {
    if (std::ranges::count(question_->variables, quantity) > 0)
      return std::nullopt;  // The variable hides the quantity.
    const Expression claim = question_->parse(quantity + " == " + formula);
    try {
      return early_counterexample(*question_, claim, *analysis_);
    } catch (const InputError&) {  // Far out, a power is too long to work out.
      return std::nullopt;
    }
  }

  [[nodiscard]] Formula is_known(const Theorem& theorem) const {
    return substitute(theorem.known(), logic::in_order(question_->fields));
  }

  [[nodiscard]] static OutOfReach beyond(const Theorem& theorem, const std::string& quantity) {
    return OutOfReach(
        fmt::format("the formula for {} breaks at position {}, and none was found for what lies beyond",
                    quantity, print_fields(theorem.limit.value())));
  }

  ClosedForm value(Probe& probe, const std::string& quantity) {
    const Theorem& theorem = solved(quantity).theorem;
    if (!probe.test(is_known(theorem))) throw beyond(theorem, quantity);
    return Equations::values_of(theorem.solution)(probe, question_->fields).value().value;
  }

  /// A power that is too long to write out is left as it is.
  std::string value_text(const Point& point) {
    constexpr Integer longest = 200;
    Probe probe(point, deciders_.budget());
    const ClosedForm form = value(probe, first_quantity_);
    const auto number = [&](const Term& atom) { return Term(value_of(atom, point)); };
    const auto exponent = [&](const Term& atom) {
      return std::abs(value_of(atom, point)) > longest ? atom : number(atom);
    };
    std::vector<std::string> names;
    for (const Integer coordinate : point) names.push_back(std::to_string(coordinate));
    return form_text(
        {form.numerator.rewritten(number, exponent), form.denominator.rewritten(number, exponent)}, names);
  }

  Proof explained(Proof proof) {
    if (!question_->request.explain) return proof;
    for (const auto& [quantity, result] : solved_) {
      for (Proof::Step& step : steps_of(result.theorem, quantity, result.equations, deciders_))
        proof.steps.push_back(std::move(step));
      proof.steps.push_back(
          {"The positions asked about",
           sentence("For them, this is $.",
                    {quantity + " == " + formula_text(*question_, result.theorem, deciders_)}),
           {}});
    }
    if (question_->claim)
      proof.steps.push_back(
          {"The claim",
           sentence("What is left of it compares polynomials and powers, and holds on the ranges."),
           {}});
    return proof;
  }

  const Question* question_;
  Analysis* analysis_;
  logic::Deciders deciders_;
  Features features_;
  std::map<std::string, Solved> solved_;
  std::string first_quantity_;
};

}  // namespace
}  // namespace chance

Proof prove_with_chance(const Question& question, Analysis& analysis) {
  chance::Prover prover(question, analysis);
  return question.claim ? prover.decide(*question.claim) : prover.find_formula();
}

}  // namespace grundy::detail::prove
