#include <grundy/guess.hpp>
#include <grundy/tabulate.hpp>

#include "core/text.hpp"
#include "report/json.hpp"

namespace grundy {

using namespace detail;

namespace {

bool is_whole(const Datum& term) {
  const auto* decimal = term.as<Datum::Decimal>();
  if (decimal != nullptr) return decimal->places == 0;
  return term.number() ? term.number()->is_integer() : to_integer(term.text(40)).has_value();
}

Json json_of(const std::optional<Conjecture>& found) {
  if (!found) return nullptr;
  Json object;
  for (const auto& [name, text] : {std::pair("kind", found->kind),
                                   {"recurrence", found->recurrence},
                                   {"holds_from", std::to_string(found->holds_from)},
                                   {"generating_function", found->generating_function},
                                   {"closed_form", found->closed_form}}) {
    if (!text.empty()) object[name] = text;
  }
  object["proved"] = false;
  return object;
}

}  // namespace

void write_sequence(Analysis& analysis, const Sweep& sweep, const SequenceOptions& options,
                    const std::function<void(std::string_view)>& write) {
  const Settings& settings = analysis.settings();
  if (options.guess && settings.digits)
    refuse("`guess` needs exact terms, so it cannot be used with `digits`");
  const ValueLimits printing(settings.limits);
  Json object;
  bool all_whole = true;
  std::vector<Answer> terms;
  std::optional<std::int64_t> first_index;
  each_term(analysis, sweep, options.quantity, [&](const SequenceTerm& term) {
    const std::string text = replaced(term.value.text(), "\n", "; ");
    switch (options.format) {
      case SequenceFormat::line: write(first_index ? ", " + text : text); break;
      case SequenceFormat::b_file:
        write(fmt::format("{} {}\n", term.index, text));
        if (!is_whole(term.value) && std::exchange(all_whole, false) && settings.limits.on_remark)
          settings.limits.on_remark(fmt::format("the OEIS takes only integers in a b-file, but term {} is {}",
                                                term.index, shortened(text)));
        break;
      case SequenceFormat::json:
        if (!first_index)
          object = {{"game", term.point.position.game()},
                    {"quantity", term.quantity},
                    {"offset", std::to_string(term.index)}};
        object["terms"].push_back(text);
    }
    if (!first_index) first_index = term.index;
    if (options.guess) terms.push_back({text, term.value.number()});
  });
  if (options.format == SequenceFormat::line) write("\n");
  if (options.guess) {
    const std::optional<Conjecture> found = guess(terms, *first_index, settings.limits);
    const std::string text =
        found ? found->text()
              : fmt::format("No period or recurrence was found in these {}; more terms may show one.\n",
                            counted(terms.size(), "term"));
    object["conjecture"] = json_of(found);
    if (options.format == SequenceFormat::line) write("\n" + text);
    if (options.format == SequenceFormat::b_file) write("# " + replaced(trimmed(text), "\n", "\n# ") + "\n");
  }
  if (options.format == SequenceFormat::json) write(json_text(object, 1));
}

}  // namespace grundy
