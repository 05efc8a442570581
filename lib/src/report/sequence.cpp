#include <grundy/guess.hpp>
#include <grundy/tabulate.hpp>

#include "analysis/quantities.hpp"
#include "core/escape.hpp"
#include "core/text.hpp"

namespace grundy {

using namespace detail;

namespace {

std::string json_of(const std::optional<Conjecture>& found) {
  if (!found) return "null";
  std::string members;
  for (const auto& [name, text] : {std::pair("kind", found->kind),
                                   {"recurrence", found->recurrence},
                                   {"holds_from", std::to_string(found->holds_from)},
                                   {"generating_function", found->generating_function},
                                   {"closed_form", found->closed_form}}) {
    if (!text.empty()) members += fmt::format(R"("{}": {}, )", name, json_string(text));
  }
  return "{" + members + R"("proved": false})";
}

}  // namespace

void write_sequence(Analysis& analysis, const Sweep& sweep, const SequenceOptions& options,
                    const std::function<void(std::string_view)>& write) {
  Solver& solver = Solver::of(analysis);
  if (options.guess && solver.settings().digits)
    refuse("--guess needs exact terms, so it cannot be used with --digits");
  const bool json = options.format == SequenceFormat::json;
  std::string quantity = options.quantity;
  std::vector<Answer> terms;
  std::int64_t first_index = 1;
  std::int64_t count = 0;
  sweep.each([&](const Sweep::Point& point) {
    if (quantity.empty()) quantity = natural_quantity(solver, point.position).name;
    Answer answer = analysis.ask(point.position, quantity);
    const bool indexed = point.values.size() == 1 && !sweep.has_blanks();
    if (count == 0 && indexed) first_index = point.values.front();
    const std::string term = replaced(answer.text, "\n", "; ");
    if (count == 0 && json) {
      write(fmt::format("{{\n  \"game\": {},\n  \"quantity\": {},\n  \"offset\": \"{}\",\n  \"terms\": [",
                        json_string(point.position.game()), json_string(quantity), first_index));
    }
    if (options.format == SequenceFormat::b_file) {
      write(fmt::format("{} {}\n", first_index + count, term));
    } else {
      write((count == 0 ? "" : ", ") + (json ? json_string(term) : term));
    }
    ++count;
    if (options.guess) terms.push_back(std::move(answer));
    return true;
  });
  if (count == 0) refuse("the ranges are empty");
  if (options.format != SequenceFormat::b_file) write(json ? "]" : "\n");
  if (options.guess) {
    const std::optional<Conjecture> found = guess(terms, first_index, solver.settings().limits);
    const std::string text =
        found ? found->text()
              : fmt::format("No period or recurrence was found in these {}; more terms may show one.\n",
                            counted(terms.size(), "term"));
    if (json) write(",\n  \"conjecture\": " + json_of(found));
    if (options.format == SequenceFormat::line) write("\n" + text);
    if (options.format == SequenceFormat::b_file) write("# " + replaced(trimmed(text), "\n", "\n# ") + "\n");
  }
  if (json) write("\n}\n");
}

}  // namespace grundy
