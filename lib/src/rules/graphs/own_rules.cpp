// Games on graphs that users write.
#include <algorithm>
#include <numeric>

#include "core/players.hpp"
#include "core/text.hpp"
#include "rules/graphs/graph_rules.hpp"

namespace grundy {
namespace detail {
namespace {

void sort_without_repeats(std::vector<Fields>& options) {
  std::ranges::sort(options);
  options.erase(std::unique(options.begin(), options.end()), options.end());
}

[[noreturn]] void refuse_unlike(const std::string& game, const std::string& one, const std::string& other) {
  refuse(
      "{}: the boards {} and {} are isomorphic, but their moves are not. The rules may not depend on the "
      "names or "
      "the order of vertices; mark a special vertex, as in 0:G",
      game, shortened(one), shortened(other));
}

class RulesetOnGraphs final : public OwnGraphRules {
 public:
  RulesetOnGraphs(std::string name, GraphRuleset ruleset)
      : OwnGraphRules(std::move(name),
                      {.features = ruleset.features, .features_certain = true, .splits = ruleset.splits}),
        ruleset_(std::move(ruleset)) {}

 private:
  void moves(const GraphBoard& board, Player player, BoardMoves& move) const override {
    ruleset_.moves(board, player, move);
  }

  GraphRuleset ruleset_;
};

}  // namespace

OwnGraphRules::OwnGraphRules(std::string name, const Traits& traits)
    : GraphRules(std::move(name), traits, any_board) {
  if (traits.strategic.any())
    refuse("{}: a game on a graph is for players who take turns and see all", this->name());
  if (traits.splits && traits.features != Features{.partizan = traits.features.partizan}) {
    refuse(
        "{}: only a game of plain moves splits into components, not one with chance, points, wins or extra "
        "turns",
        this->name());
  }
}

bool OwnGraphRules::is_due_for_check() {
  constexpr std::uint64_t first_chances = 500;
  constexpr std::uint64_t spacing = 251;
  return ++chances_to_check_ <= first_chances || chances_to_check_ % spacing == 0;
}

/// All that can happen, for either player, with boards replaced by the classes of their components. Those
/// `beside` are added to each.
std::vector<Fields> OwnGraphRules::options_of(Key key, std::span<const Class> beside, Budget& budget) {
  std::vector<Fields> options;
  Turn turn(budget);
  turn.take_letters();
  for (const Player player : std::span(both_players).first(traits().features.partizan ? 2 : 1)) {
    const auto side = static_cast<std::int64_t>(player);
    expand(key, player, turn);
    for (const Turn::Roll& roll : turn.rolls()) {
      if (roll.ending != Ending::none && roll.ending != Ending::lose)
        options.push_back({side, -1, static_cast<std::int64_t>(roll.ending), roll.points});
    }
    for (std::size_t move = 0; move < turn.targets().size(); ++move) {
      const std::vector<Class>& own = classes_in(board_at(turn.targets()[move]), budget);
      Fields& option = options.emplace_back(own.begin(), own.end());
      option.insert(option.end(), beside.begin(), beside.end());
      std::ranges::sort(option);
      const Turn::Step step = turn.step(move);
      // The number of a formula depends on when it was first met.
      const std::int64_t weight =
          step.weight < 0 ? static_cast<std::int64_t>(turn.chance(step.weight).hash()) : step.weight;
      option.insert(option.begin(), {side, weight, step.gain, step.again ? 1 : 0});
    }
  }
  sort_without_repeats(options);
  return options;
}

/// The marks on the board after each move that keeps its graph.
std::vector<Fields> OwnGraphRules::changes_in(Key key, std::span<const Vertex> places, Budget& budget) {
  const GraphBoard board = board_at(key);
  std::vector<Fields> changes;
  Turn turn(budget);
  turn.take_letters();
  for (const Player player : std::span(both_players).first(traits().features.partizan ? 2 : 1)) {
    expand(key, player, turn);
    for (const Key target : turn.targets()) {
      const GraphBoard after = board_at(target);
      if (shape_of(after).identity() != shape_of(board).identity()) continue;
      Fields& marks = changes.emplace_back(1, static_cast<std::int64_t>(player));
      for (const Vertex place : places) marks.push_back(static_cast<unsigned char>(after.mark(place)));
      for (const GraphEdge& edge : after.edges())
        marks.insert(marks.end(), {edge.number, static_cast<unsigned char>(after.mark(edge))});
    }
  }
  sort_without_repeats(changes);
  return changes;
}

void OwnGraphRules::check_shuffled(Key key, Budget& budget) {
  const GraphBoard board = board_at(key);
  const GraphShape& shape = shape_of(board);
  std::vector<Vertex> in_order(shape.order);
  std::iota(in_order.begin(), in_order.end(), 0);
  std::vector<Vertex> places = in_order;
  std::ranges::sort(places, {}, [&](Vertex vertex) { return hash_on(scramble(chances_to_check_), vertex); });
  GraphShape other;
  other.order = shape.order;
  other.vertex_names = shape.vertex_names;
  for (const auto [from, to, is_arc] : shape.links) other.links.push_back({places[from], places[to], is_arc});
  GraphBoard shuffled = BoardAccess::whole(GraphShape::finished(std::move(other)));
  for (std::uint32_t number = 0; number < shape.links.size(); ++number)
    shuffled.set_mark(shape_of(shuffled).edge(number), board.mark(shape.edge(number)));
  for (const Vertex vertex : in_order) shuffled.set_mark(places[vertex], board.mark(vertex));
  // A mistake in the rules shall come up on the user's own board first.
  const std::vector<Fields> own = changes_in(key, in_order, budget);
  if (own != changes_in(key_of(shuffled), places, budget)) refuse_unlike(name(), print(key), shuffled.text());
}

void OwnGraphRules::check_likeness(Key key, Key representative, Budget& budget) {
  if (key == representative) return;
  const std::vector<Fields> own = options_of(key, {}, budget);
  if (own != options_of(representative, {}, budget)) refuse_unlike(name(), print(key), print(representative));
}

void OwnGraphRules::check_sum(Key key, std::span<const Key> parts, Budget& budget) {
  std::vector<Fields> in_parts;
  for (std::size_t moved = 0; moved < parts.size(); ++moved) {
    std::vector<Class> others;
    for (std::size_t other = 0; other < parts.size(); ++other) {
      if (other != moved) others.push_back(class_of(parts[other], budget));
    }
    std::ranges::move(options_of(parts[moved], others, budget), std::back_inserter(in_parts));
  }
  sort_without_repeats(in_parts);
  if (options_of(key, {}, budget) == in_parts) return;
  refuse(
      "{} is said to split, but the moves of {} are not those of its components. A move must change one "
      "component, whatever the others hold and whatever its vertices are called",
      name(), shortened(print(key)));
}

Key OwnGraphRules::canonical(Key key, Budget& budget) {
  const Key representative = GraphRules::canonical(key, budget);
  if (!is_due_for_check()) return representative;
  check_shuffled(key, budget);
  check_likeness(key, representative, budget);
  return representative;
}

void OwnGraphRules::split(Key key, Parts& parts, Budget& budget) {
  const std::size_t first = parts.keys.size();
  GraphRules::split(key, parts, budget);
  const auto own = std::span(parts.keys).subspan(first);
  if (!traits().splits || !is_due_for_check()) return;
  check_shuffled(key, budget);
  if (own.size() == 1) return check_likeness(key, own.front(), budget);
  check_sum(key, own, budget);
}

}  // namespace detail

Game graph_game(std::string name, GraphRuleset ruleset) {
  if (!ruleset.moves) detail::refuse("{} needs a function that lists its moves", name);
  return detail::Access::game(
      detail::graph_family(std::make_shared<detail::RulesetOnGraphs>(std::move(name), std::move(ruleset))));
}

}  // namespace grundy
