// The data of the explorer, in the form that explorer/game.js describes.
#include "diagram/explorer.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>

#include <explorer_page.hpp>

#include "analysis/perfect.hpp"
#include "analysis/quantities.hpp"
#include "core/escape.hpp"
#include "core/players.hpp"
#include "core/text.hpp"
#include "diagram/boards.hpp"
#include "diagram/labels.hpp"
#include "diagram/legend.hpp"
#include "diagram/typeset.hpp"
#include "report/wording.hpp"

namespace grundy::detail {
namespace {

constexpr std::size_t usual_most_positions = 100'000;
constexpr std::size_t moves_per_position = 30;

void add_item(std::string& list, std::string_view item) { list.append(list.empty() ? "" : ",").append(item); }

/// A JSON list that holds each thing once.
class Pool {
 public:
  template <class Make>
  std::size_t index_of(std::string key, const Make& make) {
    const auto [entry, is_new] = indices_.try_emplace(std::move(key), indices_.size());
    if (is_new) add_item(items_, make());
    return entry->second;
  }
  [[nodiscard]] const std::string& items() const { return items_; }

 private:
  std::unordered_map<std::string, std::size_t> indices_;
  std::string items_;
};

/// The same for elements that look the same, and much cheaper to make than their SVG.
std::string identity_of(const Element& element) {
  std::string key(element.style->name);
  key += static_cast<char>(element.kind);
  const auto add = [&](double length) { key.append(std::to_string(std::lround(100 * length))).append(" "); };
  add(element.radius);
  for (const Point point : element.points) {
    add(point.x);
    add(point.y);
  }
  return key + "|" + element.words.plain;
}

class ExplorerWriter {
 public:
  ExplorerWriter(Solver& solver, const DrawOptions& options)
      : solver_(solver), options_(options), most_(options.max_nodes.value_or(usual_most_positions)) {}

  std::string json(const std::vector<Position>& starts) {
    const Position first = solver_.adapt(starts.front());
    require(options_.quantity.empty() ? quantity::best : find_quantity(options_.quantity), solver_, first);
    features_ = features_of(first);
    has_outcomes_ = applies(quantity::outcome, solver_, first);
    explore(starts);
    const Quantity& label = label_quantity(solver_, options_, positions_);
    add_column(label);
    for (const Quantity& quantity : all_quantities()) {
      if (&quantity != &label && is_usually_shown(quantity, solver_, first)) add_column_if_cheap(quantity);
    }
    std::string positions;
    for (std::size_t index = 0; index < positions_.size(); ++index) add_item(positions, position_json(index));
    return fmt::format(
        R"({{"title":{},"meaning":{},"partizan":{},"solitaire":{},"scores":{},"timed":{},"blank":{},"monochrome":{},)"
        R"("starter":{},{},"quantities":[{}],"answers":[{}],"shapes":[{}],"positions":[{}]}})",
        json_string(rules_in_force(solver_.settings(), first)),
        json_string(label_meaning(solver_, label, first)), features_.partizan, features_.solitaire,
        features_.scores, objective_of(first) == Objective::time, options_.blank, options_.monochrome,
        side_of(solver_.movers(first).front()), colours(), quantities_, answers_.items(), shapes_.items(),
        positions);
  }

 private:
  [[nodiscard]] std::span<const Player> sides() const {
    return std::span(both_players).first(features_.partizan ? 2 : 1);
  }

  std::size_t index_of(const Position& position, unsigned depth = 0) {
    const Key key = diagram_key(position, options_.symmetry, solver_.budget());
    const auto [entry, is_new] = indices_[&rules_of(position)].try_emplace(key, positions_.size());
    if (is_new) {
      positions_.push_back(position);
      depths_.push_back(depth);
    }
    return entry->second;
  }

  Choices choices_of(const Position& position, Player player, std::size_t most = SIZE_MAX) {
    Choices choices = list_choices(solver_.budget(), position, player, most);
    if (options_.symmetry) merge_symmetric(choices.moves, solver_.budget());
    return choices;
  }

  /// Finds the positions first, so that too large a game is refused before anything is solved.
  void explore(const std::vector<Position>& starts) {
    for (const Position& start : starts) index_of(solver_.adapt(start));
    const std::size_t most_moves = std::min(most_, SIZE_MAX / 64) * moves_per_position;
    std::size_t moves = 0;
    for (std::size_t index = 0; index < positions_.size() && depths_[index] != options_.depth; ++index) {
      for (const Player player : sides()) {
        const Choices choices = choices_of(positions_[index], player, most_moves / 10);
        for (const Move& move : choices.moves) {
          for (const Move::Result& result : move.results) index_of(result.to, depths_[index] + 1);
          moves += move.results.size();
        }
        if (choices.complete && positions_.size() <= most_ && moves <= most_moves) continue;
        throw LimitError(
            LimitError::Cause::size,
            fmt::format(
                "the explorer would hold over {} positions or {} moves. You can {}, or raise `max_nodes`",
                with_commas(most_), with_commas(most_moves),
                depths_[index] == 0 ? "start from a smaller position"
                                    : fmt::format("cut it with `depth` {}", depths_[index])));
      }
    }
  }

  void add_column(const Quantity& quantity) {
    std::vector<std::size_t> column;
    for (const Position& position : positions_) {
      solver_.budget().tick();
      const Datum answer = label_at(solver_, quantity, position, column.empty());
      const std::string text = answer.text();
      column.push_back(answers_.index_of(fmt::format("{} {}", quantity.name, text), [&] {
        const std::vector<Words> lines = answer_words(answer);
        const std::string brief = shortened(lines.front().plain + (lines.size() > 1 ? " ..." : ""), 40);
        return fmt::format("[{},{}]", json_string(brief), json_string(replaced(text, "\n", "; ")));
      }));
    }
    columns_.push_back(std::move(column));
    add_item(quantities_, json_string(quantity.name));
  }

  void add_column_if_cheap(const Quantity& quantity) {
    try {
      solver_.budget().completes(spare_work(solver_.budget()), [&] { add_column(quantity); });
    } catch (const Inapplicable&) {  // NOLINT(bugprone-empty-catch): the column is left out
    }
  }

  [[nodiscard]] std::string colours() const {
    const auto paint = [&](const Style& style) { return paint_of(style, options_.monochrome); };
    std::string fills = fmt::format(R"("":"#{}")", paint(styles::card).fill);
    for (const char letter : std::string_view("NPDLR"))
      add_item(fills,
               fmt::format(R"("{}":"#{}")", letter, paint(card_style(static_cast<Outcome>(letter))).fill));
    return fmt::format(R"("fills":{{{}}},"strokes":["#{}","#{}","#{}"])", fills,
                       paint(styles::left_move).stroke, paint(styles::right_move).stroke,
                       paint(styles::move).stroke);
  }

  std::string board_json(const Position& position) {
    const std::vector<Panel> panels = panels_of(position);
    const Art art = board_art(panels, cell_size_for(panels));
    std::string list = length_text(art.size.x) + "," + length_text(art.size.y);
    for (const Element& element : art.elements) {
      const auto svg = [&] { return json_string(to_svg(element, options_.monochrome)); };
      add_item(list, std::to_string(shapes_.index_of(identity_of(element), svg)));
    }
    return list;
  }

  std::string move_json(const Move& move, bool best) {
    const Move::Result& first = move.results.front();
    if (move.results.size() == 1 && move.name.empty() && first.gain == 0 && !first.again)
      return std::to_string(2 * index_of(first.to) + (best ? 1 : 0));
    std::string results;
    for (const Move::Result& result : move.results) {
      add_item(results,
               fmt::format(R"([{},"{}",{},"{}",{:d}])", index_of(result.to), result.chance.text(),
                           result.chance.to_double(), result.gain, result.again && !features_.solitaire));
    }
    return fmt::format("[{:d},{},[{}]]", best, json_string(move.name), results);
  }

  std::string rolls_json(const Position& position, Player player) {
    Choices choices = choices_of(position, player);
    const auto roll_fields = [](const std::string& name, const Rational& chance) {
      return fmt::format(R"(,{},"{}",{})", json_string(name), chance.text(), chance.to_double());
    };
    // In a lost position no move deserves bold type.
    const bool lost = has_outcomes_ && solver_.result(position, player) == Result::loss;
    std::string rolls;
    for (const std::span<Move> run : by_roll(choices.moves)) {
      constexpr std::uint64_t little_work = 20'000;
      std::vector<Move> moves(std::move_iterator(run.begin()), std::move_iterator(run.end()));
      const std::size_t perfect = perfect_choice(solver_, position, moves, little_work);
      std::string list;
      for (const Move& move : moves) add_item(list, move_json(move, move.best && !lost));
      const Move& first = moves.front();
      add_item(rolls, fmt::format("[{},[{}]{}]", perfect, list,
                                  first.roll_chance == 1 ? "" : roll_fields(first.roll, first.roll_chance)));
    }
    for (const Choices::End& end : choices.ends) {
      const bool wins = mover_wins_by(end.ending, solver_.is_misere(position));
      add_item(rolls, fmt::format(R"([0,[]{},"{}","{}"])", roll_fields(end.roll, end.chance),
                                  end.ending == Ending::draw ? "draw"
                                  : wins                     ? "win"
                                                             : "lose",
                                  end.points));
    }
    return "[" + rolls + "]";
  }

  std::string position_json(std::size_t index) {
    const Position position = positions_[index];
    const auto has_moves = [&](Player player) { return !choices_of(position, player, 1).moves.empty(); };
    const bool cut = depths_[index] == options_.depth && std::ranges::any_of(sides(), has_moves);
    std::string answers;
    for (const std::vector<std::size_t>& column : columns_) add_item(answers, std::to_string(column[index]));
    std::string rolls;
    for (const Player player : sides().first(cut ? 0 : sides().size()))
      add_item(rolls, rolls_json(position, player));
    const std::string outcome =
        has_outcomes_ ? std::string(1, static_cast<char>(outcome_at(solver_, position, index == 0))) : "";
    solver_.budget().tick(64);
    return fmt::format(R"([{},"{}",[{}],[{}],{}])", json_string(position.text()), outcome, answers,
                       board_json(position), cut ? "null" : "[" + rolls + "]");
  }

  Solver& solver_;
  const DrawOptions& options_;
  std::size_t most_;
  Features features_;
  bool has_outcomes_ = false;
  std::vector<Position> positions_;
  std::vector<unsigned> depths_;
  std::map<const Rules*, std::unordered_map<Key, std::size_t>> indices_;
  std::string quantities_;
  std::vector<std::vector<std::size_t>> columns_;  // for each quantity, each position's index in `answers_`
  Pool answers_;
  Pool shapes_;
};

}  // namespace

std::string explorer_html(Solver& solver, const std::vector<Position>& starts, const DrawOptions& options) {
  if (starts.empty()) refuse("there is no position to draw");
  if (options.strategy)
    refuse("the explorer holds every move, so it takes no `strategy`; it has a button for best play");
  if (!solver.settings().roll.empty()) refuse("the explorer holds every roll, so it takes no `roll`");
  // With no < in the data, no name can end the script element that holds it.
  return replaced(explorer_page, "@data@",
                  replaced(ExplorerWriter(solver, options).json(starts), "<", "\\u003c"));
}

}  // namespace grundy::detail
