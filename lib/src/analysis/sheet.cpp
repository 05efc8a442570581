#include "analysis/sheet.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace grundy::detail {
namespace {

class SheetFiller {
 public:
  SheetFiller(Solver& solver, const Position& position, bool for_json)
      : solver_(solver),
        position_(position),
        for_json_(for_json),
        digits_(solver.settings().digits),
        objective_(objective_of(position)),
        main_(main_quantity(solver, position)) {}

  Sheet fill(std::size_t most_moves) {
    const Answer verdict = ask(main_, solver_, position_, digits_);
    // With that many moves, what has no short cut is out of reach, and trying it would only be slow.
    constexpr std::uint64_t little_work = 50'000;
    const bool has_few_moves = list_choices(solver_.budget(), position_, Player::left, most_moves).complete;
    spare_ = has_few_moves ? spare_work(solver_.budget()) : little_work;
    for (const Quantity& quantity : all_quantities()) {
      if (&quantity == &main_) {
        sheet_.entries.push_back({&main_, verdict});
      } else if (is_shown(quantity)) {
        add_if_cheap(quantity);
      }
    }
    for (const Player player : solver_.movers(position_)) add_moves(player, most_moves);
    return std::move(sheet_);
  }

 private:
  template <class Work>
  auto within_reason(const Work& work) {
    return solver_.budget().attempt(spare_, work);
  }

  [[nodiscard]] bool is_shown(const Quantity& quantity) const {
    if (quantity.name == "win" && !objective_) return false;  // It would only repeat the outcome.
    using enum Quantity::Shown;
    return applies(quantity, solver_, position_) &&
           (quantity.shown == if_cheap || (for_json_ && quantity.shown != on_request) ||
            (quantity.shown == if_partizan && features_of(position_).partizan));
  }

  void add_if_cheap(const Quantity& quantity) {
    try {
      if (auto answer = within_reason([&] { return ask(quantity, solver_, position_, digits_); })) {
        sheet_.entries.push_back({&quantity, *std::move(answer)});
      } else {
        sheet_.skipped.emplace_back(quantity.name);
      }
    } catch (const Inapplicable& error) {
      if (&quantity == &natural_quantity(solver_, position_)) sheet_.notes.emplace_back(error.what());
    }
  }

  void add_moves(Player player, std::size_t most_moves) {
    Choices choices = list_choices(solver_.budget(), position_, player, most_moves);
    keep_roll(choices, solver_.settings().roll);
    sheet_.ends.insert(sheet_.ends.end(), choices.ends.begin(), choices.ends.end());
    sheet_.all_moves_listed &= choices.complete;
    if (!choices.complete) put_shortlist_first(choices.moves);
    const auto mark = [&] { return mark_best(solver_, position_, choices.moves), true; };
    if (objective_) {
      mark();
    } else if (!within_reason(mark)) {
      sheet_.best_known = false;
    }
    for (const std::span<Move> moves : by_roll(choices.moves)) {
      std::vector<Sheet::Line> lines;
      for (Move& move : moves) lines.push_back({.move = std::move(move)});
      rate(lines);
      if (!choices.complete && !has_shortlist_) keep_only_proved_marks(lines);
      std::ranges::stable_sort(lines, [&](const auto& a, const auto& b) { return comes_before(a, b); });
      std::ranges::move(lines, std::back_inserter(sheet_.lines));
    }
  }

  void put_shortlist_first(std::vector<Move>& moves) {
    auto few = within_reason([&] { return shortlist(solver_, position_); }).value_or(std::nullopt);
    has_shortlist_ = few.has_value();
    if (!few) few = within_reason([&] { return some_winning_moves(solver_, position_); });
    if (!few) return;
    std::erase_if(moves, [&](const Move& move) {
      return std::ranges::any_of(
          *few, [&](const Move& other) { return other.results.front().to == move.results.front().to; });
    });
    moves.insert(moves.begin(), few->begin(), few->end());
  }

  /// Among only some of the moves, a win is still a best move, but nothing else need be.
  void keep_only_proved_marks(std::vector<Sheet::Line>& lines) {
    sheet_.best_known = false;
    for (Sheet::Line& line : lines) line.move.best = line.result == Result::win;
  }

  void rate(std::vector<Sheet::Line>& lines) {
    // Each column shares one allowance, and stops at the first move that it does not cover.
    const auto column = [&](const auto& fill) {
      static_cast<void>(within_reason([&] { return std::ranges::for_each(lines, fill), true; }));
    };
    if (objective_) {
      for (Sheet::Line& line : lines) {
        line.worth =
            settle([&](unsigned precision) { return worth_of(solver_, line.move, *objective_, precision); },
                   digits_);
      }
    } else {
      column([&](Sheet::Line& line) { line.result = result_of(solver_, line.move); });
      for (Sheet::Line& line : lines) line.move.best |= line.result == Result::win;
    }
    for (const Sheet::Entry& entry : sheet_.entries) {
      const Quantity& quantity = *entry.quantity;
      if (!for_json_ && (objective_ || !quantity.rates_moves)) continue;
      if (quantity.depends_on_mover && features_of(position_).partizan &&
          solver_.movers(position_).size() == 1)
        continue;
      column([&](Sheet::Line& line) {
        if (line.move.results.size() > 1) return;
        try {
          line.entries.push_back({&quantity, ask(quantity, solver_, line.move.results.front().to, digits_)});
        } catch (const Inapplicable&) {  // NOLINT(bugprone-empty-catch): the entry is left out
        }
      });
    }
  }

  [[nodiscard]] bool comes_before(const Sheet::Line& a, const Sheet::Line& b) const {
    if (a.move.best != b.move.best) return a.move.best;
    if (a.worth && b.worth) {
      if (!a.worth->number || !b.worth->number) return a.worth->number.has_value() && !b.worth->number;
      return objective_ == Objective::time ? a.worth->number < b.worth->number
                                           : a.worth->number > b.worth->number;
    }
    const auto rank = [](const Sheet::Line& line) {
      Rational moves;
      for (const Sheet::Entry& entry : line.entries) {
        if (entry.quantity->name == "remoteness") moves = entry.answer.number.value_or(0);
      }
      const int order = line.result == Result::win    ? 0
                        : line.result == Result::draw ? 1
                        : line.result                 ? 3
                                                      : 2;
      return std::pair(order, line.result == Result::loss ? -moves : moves);
    };
    return rank(a) < rank(b);
  }

  Solver& solver_;
  const Position& position_;
  bool for_json_;
  std::optional<unsigned> digits_;
  std::optional<Objective> objective_;
  const Quantity& main_;
  std::uint64_t spare_ = 0;
  bool has_shortlist_ = false;
  Sheet sheet_;
};

}  // namespace

const Answer* Sheet::find(std::string_view quantity) const {
  const auto found =
      std::ranges::find(entries, quantity, [](const Entry& entry) { return entry.quantity->name; });
  return found == entries.end() ? nullptr : &found->answer;
}

const Quantity& main_quantity(Solver& solver, const Position& position) {
  const bool may_be_endless = !objective_of(position) && !rules_of(position).traits().short_game;
  return may_be_endless ? find_quantity("outcome") : natural_quantity(solver, position);
}

Sheet fill_sheet(Solver& solver, const Position& position, std::size_t most_moves, bool for_json) {
  return SheetFiller(solver, position, for_json).fill(most_moves);
}

}  // namespace grundy::detail
