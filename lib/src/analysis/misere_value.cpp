// Misère canonical forms of positions, and their genus.
#include <array>
#include <unordered_map>

#include "analysis/quantities.hpp"
#include "core/columns.hpp"
#include "core/text.hpp"
#include "kernels/heaps/misere_sums.hpp"
#include "rules/choices.hpp"
#include "solve/part_walk.hpp"
#include "values/misere/genus.hpp"

namespace grundy::detail {
namespace {

using misere::Form;
using misere::FormList;

/// Serves all games.
struct MisereTheory {
  explicit MisereTheory(Budget& budget) : forms(budget), genera(forms) {}

  [[nodiscard]] Form sum_of(const FormList& games) {
    Form sum = 0;
    for (const Form game : games) sum = forms.add(sum, game);
    return sum;
  }

  misere::Forms forms;
  misere::Genera genera;
};

/// Of the parts of one game.
struct KnownMisereForms : std::unordered_map<Key, Form> {};

void append_misere_forms(Solver& solver, const Position& position, FormList& list) {
  solver.reject_if_too_large(position);
  misere::Forms& forms = solver.parts().get<MisereTheory>(solver.budget()).forms;
  auto& known = solver.workspace(position).parts().get<KnownMisereForms>();
  const auto finish = [&](Key part, const Parts& options) {
    FormList choices;
    for (std::size_t option = 0; option < options.option_count(); ++option) {
      Form& sum = choices.emplace_back(0);
      for (const Key key : options.keys_of(option)) sum = forms.add(sum, known.at(key));
    }
    known.emplace(part, forms.make(std::move(choices)));
    solver.budget().hold(known.size());
    return true;
  };
  const PartWalk walk(rules_of(position), solver.budget(), !solver.settings().plain);
  for (const Key part : walk.parts_of(Access::key(position))) {
    walk.visit(part, [&](Key key) { return known.contains(key); }, finish);
    list.push_back(known.at(part));
  }
}

/// Forms whose sum is that of the position.
FormList misere_forms_of(Solver& solver, const Position& position) {
  const bool plain = solver.settings().plain;
  FormList list;
  for (const Position& summand : plain ? std::vector{position} : summands_of(position)) {
    if (const std::optional<Fields> heaps = plain ? std::nullopt : nim_heaps_of(summand)) {
      list.insert(list.end(), heaps->begin(), heaps->end());
    } else {
      append_misere_forms(solver, summand, list);
    }
  }
  return list;
}

/// The options of a position, each with what `compute` says of it.
std::string misere_option_table(Solver& solver, const Position& position, Computation* compute) {
  constexpr std::size_t most_options = 200;
  constexpr std::size_t longest = 60;
  const Choices choices = list_choices(solver.budget(), position, Player::left, most_options);
  if (!choices.complete) return fmt::format("{} has too many options to list.\n", position.text());
  if (choices.moves.empty()) return fmt::format("{} has no option, so the mover wins.\n", position.text());
  std::vector<Row> rows;
  for (const Move& move : choices.moves) {
    const Position& option = move.results.front().to;
    rows.push_back({option.text(), compute(solver, option, std::nullopt).text(longest)});
  }
  return fmt::format("The options of {}:\n{}", position.text(), in_columns(rows, "  "));
}

}  // namespace

Datum find_misere_value(Solver& solver, const Position& position, Digits /*digits*/) {
  auto& theory = solver.parts().get<MisereTheory>(solver.budget());
  return theory.forms.value(theory.sum_of(misere_forms_of(solver, position)));
}

Datum find_genus(Solver& solver, const Position& position, Digits /*digits*/) {
  return solver.parts()
      .get<MisereTheory>(solver.budget())
      .genera.genus_of_sum(misere_forms_of(solver, position));
}

std::string explain_misere_value(Solver& solver, const Position& position) {
  constexpr std::size_t longest = 60;
  return misere_option_table(solver, position, find_misere_value) +
         fmt::format(
             "Equal options count once, and those that have a move back to the simplest form are left out: "
             "{}.\n",
             find_misere_value(solver, position, std::nullopt).text(longest));
}

std::string explain_genus(Solver& solver, const Position& position) {
  constexpr auto kinds = std::to_array<std::string_view>({"a nim-heap", "tame", "restive", "wild"});
  const Genus genus = *find_genus(solver, position, std::nullopt).as<Genus>();
  std::vector<std::string> digits;
  digits.reserve(genus.digits.size() + 2);
  for (std::size_t heaps = 0; heaps < genus.digits.size() + 2; ++heaps)
    digits.push_back(std::to_string(genus.digit(heaps)));
  return misere_option_table(solver, position, find_genus) +
         fmt::format(
             "The mex of their Grundy values is {}. Each digit is the mex of theirs in that place, together "
             "with the\n"
             "digit before it and that xor 1: {}, ... The game is {}, so this is written {}.\n",
             genus.grundy, joined(digits, ", "), kinds.at(static_cast<std::size_t>(genus.kind)),
             genus.text());
}

}  // namespace grundy::detail
