#include <algorithm>
#include <map>

#include <grundy/calculator.hpp>

#include "analysis/loopy.hpp"
#include "analysis/quantities.hpp"
#include "calc/functions.hpp"
#include "calc/loopy_functions.hpp"
#include "calc/misere_calculator.hpp"
#include "core/text.hpp"
#include "games/catalogue.hpp"
#include "games/conway_value.hpp"
#include "numbers/integers.hpp"
#include "values/loopy/access.hpp"
#include "values/loopy/printer.hpp"
#include "values/loopy/vocabulary.hpp"
#include "values/short/notation.hpp"
#include "values/short/printer.hpp"
#include "values/short/steps.hpp"
#include "values/short/typography.hpp"
#include "values/short/universe.hpp"

namespace grundy {

using namespace detail;

class Calculator::Session final : public loopy::LoopyVocabulary {
 public:
  explicit Session(CalculatorOptions options)
      : options_(std::move(options)),
        solver_({.limits = options_.limits}),
        theory_(solver_.theory()),
        store_(theory_.store) {}

  /// Calls `show` with the result of each statement that is no assignment.
  void run(std::string_view typed, const std::function<void(const Term&)>& show) {
    const std::string plain = plain_notation(typed);
    const std::string_view line = plain;
    if (!misere_.claims(line)) {
      for (const std::string& doubt : doubts_about_notation(line)) solver_.budget().remark(doubt);
    }
    std::size_t first = 0;
    char quote = 0;
    for (std::size_t at = 0; at <= line.size(); ++at) {
      if (quote == 0) at += misere_form_length(line.substr(at));
      const char next = at < line.size() ? line[at] : ';';
      if (next == quote || (quote == 0 && (next == '"' || next == '\''))) quote = quote == 0 ? next : '\0';
      if ((quote != 0 && at < line.size()) || (next != ';' && next != '#' && next != '\n')) continue;
      if (!trimmed(line.substr(first, at - first)).empty()) run_statement(line, first, at, show);
      if (next == '#') at = std::min(line.find('\n', at), line.size());
      first = at + 1;
    }
  }

  std::string text_of(const Term& term) {
    std::string text = term.game || term.position ? shown(operand(term))
                       : term.list                ? list_text(*term.list)
                                                  : term.text;
    if (text.size() >= options_.longest && text.ends_with("..."))
      text += "\n(abbreviated; --all prints the whole value)";
    return std::exchange(working_, {}) + text + "\n";
  }

  Value public_value(const Term& term) { return ValueAccess::copy_of(store_, value_of(term)); }

  std::vector<Value> public_values(const Term& term) {
    std::vector<Value> values;
    ValueList games = term.list ? *term.list : ValueList{operand(term)};
    for (ValueId& game : games) game = value_of({game});
    for (const ValueId game : theory_.in_print_order(games))
      values.push_back(ValueAccess::copy_of(store_, game));
    return values;
  }

  Datum last_datum(std::string_view line) {
    const Term term = last_result(line);
    if (term.game || term.position) return datum_of(solver_, sided(operand(term)));
    if (!term.list)
      return typed_answer_ && typed_answer_->first == term.text ? typed_answer_->second
                                                                : Datum::Text{term.text};
    const bool are_short = std::ranges::all_of(*term.list, loopy::is_short);
    Datum::List list{.separator = ", "};
    for (const ValueId game : are_short ? theory_.in_print_order(*term.list) : *term.list)
      list.items.push_back(datum_of(solver_, sided(game)));
    return list;
  }

  Term last_result(std::string_view line) {
    std::optional<Term> last;
    run(line, [&](const Term& term) { last = term; });
    if (!last) refuse("there is no expression to evaluate");
    return *last;
  }

  std::size_t long_name_in(std::string_view text) override {
    const std::string_view name = text.substr(0, text.find_first_of("( "));
    return name.size() < text.size() && std::ranges::count(game_names_, name.substr(0, name.find(':'))) > 0
               ? name.size()
               : 0;
  }

  Term variable(std::string_view name) override {
    if (names_open_node(name)) return LoopyVocabulary::variable(name);
    if (const auto found = variables_.find(name); found != variables_.end()) return found->second;
    if (is_loopy_word(name)) return LoopyVocabulary::variable(name);
    std::vector<std::string> known;
    known.reserve(variables_.size());
    for (const auto& entry : variables_) known.push_back(entry.first);
    const auto match = closest(name, known);
    refuse("'{0}' has no value; {1}", shortened(name),
           match ? fmt::format("did you mean '{}'?", *match)
                 : fmt::format("give it one with {} = ...", shortened(name)));
  }

  loopy::Forms& forms() override { return loopy_forms(solver_); }

  ValueId operand(const Term& term) override {
    if (!term.position) return LoopyVocabulary::operand(term);
    require(quantity::value, solver_, *term.position);
    return id_of(solver_.sided_value(*term.position));
  }

  Term call(std::string_view name, std::vector<Term>& arguments) override {
    const std::string game = replaced(name, "_", "-");
    if (name == "game" || std::ranges::count(game_names_, game.substr(0, game.find(':'))) > 0)
      return position_of(game, arguments);
    if (std::optional<Term> result = call_on_loopy_games(name, arguments)) return *std::move(result);
    const Function* function = lookup_function(name);
    const Quantity* quantity = lookup_quantity(name);
    if (function == nullptr && quantity == nullptr) refuse_function(name);
    const std::size_t wanted = quantity != nullptr ? 1 : function->arguments;
    if (arguments.size() != wanted)
      refuse("'{}' takes {}, not {}", name, counted(wanted, "argument"), arguments.size());
    if (quantity != nullptr) return ask_about(*quantity, arguments.front());
    return function->compute(call_with(arguments));
  }

  ValueId braces(Store& store, const OptionLists& options) override {
    const ValueId result = LoopyVocabulary::braces(store, options);
    if (shows_working(loopy::has_short_options(options)))
      add_working(explain_simplification(theory_, options, result).text);
    return result;
  }
  ValueId sum(Store& store, ValueId g, ValueId h) override {
    if (shows_working(loopy::is_short(g | h))) add_working(explain_sum(theory_, g, h));
    return LoopyVocabulary::sum(store, g, h);
  }
  void on_comparison(ValueId g, ValueId h) override {
    if (shows_working(loopy::is_short(g | h))) add_working(explain_comparison(theory_, g, h));
  }

 private:
  Call call_with(std::span<const Term> arguments) {
    return {theory_, arguments, *this, [this](ValueId game) { return shown(game); }};
  }

  void run_statement(std::string_view line, std::size_t first, std::size_t end,
                     const std::function<void(const Term&)>& show) {
    working_.clear();
    begin_expression();
    const std::size_t equals = line.find('=', first);
    const std::string_view name = trimmed(line.substr(first, equals - first));
    const bool assigns = equals < end && line.substr(equals, 2) != "==" && !name.empty() &&
                         is_letter(name.front()) &&
                         std::ranges::all_of(name, [](char c) { return is_letter(c) || is_digit(c); });
    if (!assigns && misere_.claims(line.substr(first, end - first))) {
      const Datum answer = evaluate_misere(line, first, end);
      return show(term_for(answer, misere_text(answer)));
    }
    if (!assigns) return show(evaluate_notation(theory_, line, first, end, *this));
    if (is_notation_word(name))
      refuse_at(line, first, fmt::format("'{}' is part of the notation, so it cannot be a variable", name));
    if (misere_.claims(line.substr(equals + 1, end - equals - 1))) {
      misere_.assign(name, evaluate_misere(line, equals + 1, end));
      variables_.erase(std::string(name));
      return;
    }
    const Term& value = variables_[std::string(name)] =
        evaluate_notation(theory_, line, equals + 1, end, *this);
    misere_.forget(name);
    if (!working_.empty()) show({.text = fmt::format("{} = {}", name, shown(operand(value)))});
  }

  Datum evaluate_misere(std::string_view line, std::size_t first, std::size_t end) {
    if (options_.explain) solver_.remark_once("`explain` shows no working for misère forms");
    return misere_.evaluate(line, first, end, [&](std::size_t from, std::size_t to) {
      return evaluate_notation(theory_, line, from, to, *this).position;
    });
  }

  std::string misere_text(const Datum& datum) {
    const BudgetScope scope(solver_.budget());
    return options_.latex && datum.as<Datum::Text>() == nullptr ? datum.latex()
                                                                : datum.text(options_.longest);
  }

  bool shows_working(bool is_short) {
    if (options_.explain && !is_short)
      solver_.remark_once("`explain` shows no working for steps with loopy values");
    return options_.explain && is_short;
  }

  void add_working(const std::string& steps) {
    if (working_.find(steps) == std::string::npos) working_ += steps;
  }

  [[noreturn]] void refuse_function(std::string_view name) const {
    std::vector<std::string> known = game_names_;
    for (const Function& function : all_functions()) known.emplace_back(function.name);
    for (const LoopyFunction& function : loopy_functions()) known.emplace_back(function.name);
    for (const Quantity& quantity : all_quantities()) known.emplace_back(quantity.name);
    const auto match = closest(name, known);
    refuse("there is no function '{}'; {}", shortened(name),
           match ? fmt::format("did you mean '{}'?", *match) : "'grundy calc help' lists them");
  }

  /// Nothing if the call is for a function or a quantity of short games.
  std::optional<Term> call_on_loopy_games(std::string_view name, std::span<const Term> arguments) {
    const LoopyFunction* function = lookup_loopy_function(name);
    const auto is_loopy = [&](const Term& term) {
      return (term.game || (term.position && lookup_quantity(name) == nullptr)) &&
             !loopy::is_short(operand(term));
    };
    if (function == nullptr || (function->is_extension && std::ranges::none_of(arguments, is_loopy)))
      return std::nullopt;
    if (arguments.size() != function->arguments)
      refuse("'{}' takes {}, not {}", name, counted(function->arguments, "argument"), arguments.size());
    const auto result =
        function->compute(forms(), sided(operand(arguments.front())), sided(operand(arguments.back())));
    if (const auto* game = std::get_if<loopy::Sided>(&result)) return Term{id_of(*game)};
    if (const auto* text = std::get_if<std::string>(&result)) return Term{.text = *text};
    if (const auto* side = std::get_if<LoopyFunction::Side>(&result)) {
      if (forms().is_stopper(side->node)) return Term{id_of(loopy::Sided(side->node))};
      solver_.budget().remark("no stopper equals this side, so it is merely simplified, and not canonical");
      return Term{.text = shown(loopy::Sided(side->node))};
    }
    ValueList games;
    for (const loopy::Node node : std::get<loopy::NodeList>(result))
      games.push_back(id_of(loopy::Sided(node)));
    return Term{.list = std::move(games)};
  }

  /// A list with loopy games is in order already.
  std::string list_text(const ValueList& games) {
    if (std::ranges::all_of(games, loopy::is_short)) return call_with({}).list_text(games);
    std::vector<std::string> texts;
    for (const ValueId game : games) texts.push_back(shown(game));
    return joined(texts, ", ");
  }

  std::string shown(loopy::Sided game) {
    return loopy::print_value(forms(), game, options_.latex ? Notation::latex : Notation::plain,
                              options_.longest);
  }

  std::string shown(ValueId game) {
    if (!loopy::is_short(game)) {
      if (const std::string caveat = loopy::caveat(forms(), sided(game)); !caveat.empty())
        solver_.budget().remark(caveat);
      return shown(sided(game));
    }
    if (options_.digits && store_.is_number(game))
      return store_.stop(game, Player::left).decimal(*options_.digits);
    return print_value(theory_, game, options_.latex ? Notation::latex : Notation::plain, options_.longest);
  }

  /// nim("3,4"), nim(3, 4), octal:0.77("5") or game("rules.lua", "5").
  Term position_of(std::string name, std::span<const Term> arguments) {
    if (name == "game") {
      if (arguments.empty() || arguments.front().text.empty()) refuse(R"(write game("FILE", "POSITION"))");
      name = arguments.front().text;
      arguments = arguments.subspan(1);
    }
    std::vector<std::string> fields;
    for (const Term& argument : arguments)
      fields.push_back(argument.game || argument.position || argument.list
                           ? loopy::print_value(forms(), sided(operand(argument)))
                           : argument.text);
    const Game& game = games_.try_emplace(name, name, options_.limits).first->second;
    return {.position = fields.empty() ? game.start() : game.position(joined(fields, ","))};
  }

  Term ask_about(const Quantity& quantity, const Term& subject) {
    if (&quantity == &quantity::value) return {operand(subject)};
    if (&quantity == &quantity::grundy && subject.game)
      return {store_.number(size_of_nimber(value_of(subject)))};
    const Position position = subject.position
                                  ? *subject.position
                                  : position_of_value(games_.try_emplace("value", "value").first->second,
                                                      store_, value_of(subject));
    const Datum answer = ask(quantity, solver_, position, options_.digits);
    if (options_.explain && quantity.explain_own != nullptr)
      add_working(quantity.explain_own(solver_, position));
    if (const auto* value = answer.as<Value>()) return {ValueAccess::import(store_, *value)};
    if (const auto* value = answer.as<LoopyValue>()) return {id_of(loopy::Access::import(forms(), *value))};
    if (const auto number = answer.number(); number && is_dyadic(*number)) return {store_.number(*number)};
    return term_for(answer, answer.text());
  }

  /// The notation has no place for other types than games, so they travel as text, and the last is kept.
  Term term_for(const Datum& answer, const std::string& text) {
    typed_answer_.emplace(text, answer);
    return {.text = text};
  }

  std::uint64_t size_of_nimber(ValueId game) {
    const Simple* simple = store_.as_simple(game);
    if (simple == nullptr || simple->number != 0 || simple->ups != 0)
      refuse("{} is not a nimber, so it has no Grundy value", brief(theory_, game));
    return simple->nimber;
  }

  CalculatorOptions options_;
  Solver solver_;
  Theory& theory_;
  Store& store_;
  std::vector<std::string> game_names_ = builtin_names();
  std::map<std::string, Game> games_;
  std::map<std::string, Term, std::less<>> variables_;
  MisereCalculator misere_{solver_};
  std::string working_;
  std::optional<std::pair<std::string, Datum>> typed_answer_;
};

Calculator::Calculator(CalculatorOptions options) : session_(std::make_unique<Session>(std::move(options))) {}
Calculator::Calculator(Calculator&&) noexcept = default;
Calculator& Calculator::operator=(Calculator&&) noexcept = default;
Calculator::~Calculator() = default;

std::string Calculator::run(std::string_view line) {
  std::string results;
  session_->run(line, [&](const Term& term) { results += session_->text_of(term); });
  return results;
}

Datum Calculator::evaluate(std::string_view line) { return session_->last_datum(line); }

Value Calculator::value(std::string_view line) { return session_->public_value(session_->last_result(line)); }

std::vector<Value> Calculator::values(std::string_view line) {
  return session_->public_values(session_->last_result(line));
}

std::string Calculator::help() {
  return R"help(Games        {1|0}  {2||1|0}  {0,*|}  3/4  0.75  *  *3  ^  vv  ^3*  1*2  +-1  3+-1  +-{1,1*}
             Tiny(2)  Miny(1)  ^<2> (up squared)  ^[2] (up plus up squared)
             LaTeX and the signs of print are read too: \{\frac{1}{2} \mid \ast\}  {½∣∅}
Loopy games  on  off  over  under  upon  dud  5over  ^[on]  ^<on>  Tiny(on)  {0|pass}
             a{1||a|0} (a names the game)  1 & 0 (onside and offside)
             onside(G)  offside  upsum(G,H)  downsum  degree(G)  variety  is_stopper  outcome_class
Operators    +  -  ==  !=  <  <=  >  >=  <> (confused with); there is no product or power
Variables    G = {1|0}; G + G
Quantities   outcome  temperature  mean  left_stop  right_stop  atomic_weight  birthday  grundy
Heat         cool(G,t)  freeze(G)  heat(G,T)  overheat(G,S,T)  thermograph(G)  subzero_thermograph(G)
Functions    rcf(G)  companion(G)  ordinal_sum(G,H)  times(n,G)  norton(G,U)  nimmul(a,b)  nimdiv(a,b)
             uptimal(G)  uptimal("0.12")  stop_count(G)  compare(G,H)
Tests        is_number(G)  is_all_small(G)  is_infinitesimal(G)
Lists        left_options(G)  right_options  left_incentives  right_incentives  incentives
             followers(G)  born_by(n)  count(LIST)
Misère       *[2]  *[2#0]  *[[2],0]  *[2[2]321]  *[&12;], with +  ==  !=  outcome  birthday  grundy
             misere_value(kayles(5))  genus  misere_grundy  is_tame  is_restive  is_wild  options
Positions    domineering("..#/...")  nim("3,4")  octal:0.77("9")  game("rules.lua", "5")
)help";
}

}  // namespace grundy
