#include "render/diagram.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "core/text.hpp"
#include "query/sheet.hpp"
#include "render/wording.hpp"

namespace grundy::detail {
namespace {

constexpr std::size_t edges_per_node = 3;

/// Lays out the nodes and edges first, so that an oversized diagram is refused before anything is solved.
class DiagramMaker {
 public:
  DiagramMaker(Solver& solver, const DrawOptions& options) : solver_(solver), options_(options) {}

  Diagram make(const std::vector<Position>& starts) {
    const Position& first = starts.front();
    require(options_.quantity.empty() ? find_quantity("best") : find_quantity(options_.quantity), solver_,
            first);
    diagram_.title = rules_in_force(solver_, first);
    diagram_.partizan = features_of(first).partizan;
    diagram_.tree = options_.tree;
    has_outcomes_ = applies(find_quantity("outcome"), solver_, first);
    for (const Position& start : starts) reach(start, {}, 0, no_parent);
    for (std::size_t next = 0; next < visits_.size(); ++next)
      expand(next);  // NOLINT(modernize-loop-convert): it grows
    if (!options_.strategy) {
      for (const Visit& visit : visits_) mark_edges(visit);
    }
    label_nodes(first);
    return std::move(diagram_);
  }

 private:
  static constexpr std::size_t no_parent = SIZE_MAX;

  /// In a strategy: who moves, and whether that is the player whose strategy it is. Empty at the start.
  using Role = std::optional<std::pair<Player, bool>>;
  struct Visit {
    Position position;
    Role role;
    std::size_t node;
    std::size_t parent;
    std::array<std::vector<Move>, 2> moves;
    std::array<std::vector<std::size_t>, 2> edges;  // of each move
  };

  std::size_t add_node(Diagram::Node node) {
    if (diagram_.nodes.size() >= options_.max_nodes) refuse_size();
    diagram_.nodes.push_back(std::move(node));
    return diagram_.nodes.size() - 1;
  }

  std::size_t add_edge(Diagram::Edge edge) {
    if (diagram_.edges.size() / edges_per_node >= options_.max_nodes) refuse_size();
    diagram_.edges.push_back(std::move(edge));
    return diagram_.edges.size() - 1;
  }

  [[noreturn]] void refuse_size() const {
    std::vector<std::string> remedies;
    if (depth_ > 0) remedies.push_back(fmt::format("cut it with --depth {}", depth_));
    if (!options_.strategy) remedies.emplace_back("keep only a best line of play with --strategy");
    if (options_.tree) remedies.emplace_back("merge equal positions by leaving out --tree");
    if (depth_ == 0) remedies.emplace_back("start from a smaller position (even --depth 1 is too large)");
    throw LimitError(
        LimitError::Cause::size,
        fmt::format(
            "the diagram is too large to read: over {} nodes or {} edges. You can {}, or raise --max-nodes",
            options_.max_nodes, options_.max_nodes * edges_per_node, joined(remedies, ", ")));
  }

  std::size_t reach(const Position& position, Role role, unsigned depth, std::size_t parent) {
    if (role && !diagram_.partizan) role->first = Player::left;
    const auto identity = std::tuple(&rules_of(position), Access::key(position), role);
    if (const auto known = nodes_.find(identity); known != nodes_.end() && !options_.tree)
      return known->second;
    const std::size_t node = nodes_[identity] = add_node({.position = position, .depth = depth});
    visits_.push_back({.position = position, .role = role, .node = node, .parent = parent});
    return node;
  }

  [[nodiscard]] bool repeats_an_ancestor(const Visit& visit) const {
    for (std::size_t at = visit.parent; options_.tree && at != no_parent; at = visits_[at].parent) {
      if (visits_[at].position == visit.position) return true;
    }
    return false;
  }

  void expand(std::size_t index) {
    const Position position = visits_[index].position;
    const Role role = visits_[index].role;
    const std::size_t node = visits_[index].node;
    depth_ = diagram_.nodes[node].depth;
    const bool stops = depth_ == options_.depth || repeats_an_ancestor(visits_[index]);
    std::vector<Player> movers = options_.strategy || !diagram_.partizan
                                     ? solver_.movers(position)
                                     : std::vector{Player::left, Player::right};
    if (role) movers = {role->first};
    for (const Player player : movers) {
      const std::size_t most = stops ? 1
                               : options_.strategy
                                   ? SIZE_MAX
                                   : std::min(options_.max_nodes, SIZE_MAX / 4) * edges_per_node + 1;
      Choices choices = list_choices(solver_.budget(), position, player, most);
      if (stops) {
        diagram_.nodes[node].cut |= !choices.moves.empty();
        continue;
      }
      if (!choices.complete) refuse_size();
      if (depth_ == 0) keep_roll(choices, solver_.settings().roll);
      const bool hero =
          role ? role->second
               : options_.strategy && (!has_outcomes_ || solver_.result(position, player) != Result::loss);
      if (options_.strategy) keep_strategy(position, choices.moves, hero);
      std::vector<std::size_t> edges = add_moves(index, choices, {{player, hero}});
      visits_[index].edges[static_cast<std::size_t>(player)] = std::move(edges);
      visits_[index].moves[static_cast<std::size_t>(player)] = std::move(choices.moves);
    }
  }

  void keep_strategy(const Position& position, std::vector<Move>& moves, bool hero) {
    if (!hero) return;
    mark_best(solver_, position, moves);
    std::erase_if(moves, [](const Move& move) { return !move.best; });
    std::vector<Move> kept;
    for (const std::span<Move> best : by_roll(moves))
      kept.push_back(has_outcomes_ ? quickest_of(solver_, best) : best.front());
    moves = std::move(kept);
  }

  /// Rolls that offer the same moves share one branching point. Returns the edge of each move.
  std::vector<std::size_t> add_moves(std::size_t index, Choices& choices, Role role) {
    struct Branch {
      std::size_t edge;
      std::vector<std::size_t> move_edges;
      std::vector<std::string> rolls;
      Rational chance;
    };
    std::map<std::string, Branch> branches;
    std::vector<std::size_t> edges;
    const std::size_t node = visits_[index].node;
    for (const std::span<Move> moves : by_roll(choices.moves)) {
      if (moves.front().roll_chance == 1) {
        for (const Move& move : moves) edges.push_back(add_move(index, node, move, role));
        continue;
      }
      std::string contents;
      for (const Move& move : moves) contents += identity_of(move);
      const auto [entry, is_new] = branches.try_emplace(contents);
      Branch& branch = entry->second;
      if (is_new) {
        const std::size_t point = add_node({.depth = depth_});
        branch.edge = add_edge({.from = node, .to = point, .chance = true});
        for (const Move& move : moves) branch.move_edges.push_back(add_move(index, point, move, role));
      }
      branch.rolls.push_back(moves.front().roll);
      branch.chance += moves.front().roll_chance;
      diagram_.edges[branch.edge].label = roll_label(branch.rolls, branch.chance);
      edges.insert(edges.end(), branch.move_edges.begin(), branch.move_edges.end());
    }
    for (const Choices::End& end : choices.ends) {
      if (end.chance == 1) continue;
      const std::size_t point = add_node({.label = "end", .depth = depth_});
      add_edge({.from = node, .to = point, .label = roll_label({end.roll}, end.chance), .chance = true});
    }
    return edges;
  }

  static std::string identity_of(const Move& move) {
    std::string text = move.name;
    for (const Move::Result& result : move.results)
      text += fmt::format("|{} {} {}", Access::key(result.to), result.chance.text(), extras_of(result));
    return text + "\n";
  }

  static std::string roll_label(const std::vector<std::string>& rolls, const Rational& chance) {
    constexpr std::size_t most_named = 3;
    const std::string names =
        rolls.size() > most_named ? counted(rolls.size(), "roll") : "roll " + joined(rolls, ", ");
    return names + "\n" + chance.text();
  }

  std::size_t add_move(std::size_t index, std::size_t from, const Move& move, Role role) {
    const auto target = [&](const Move::Result& result) {
      Role next = options_.strategy ? role : std::nullopt;
      if (next && !result.again && !features_of(result.to).solitaire)
        next = {opponent(next->first), !next->second};
      return reach(result.to, next, depth_ + 1, index);
    };
    const auto with_extras = [](const std::string& label, const Move::Result& result) {
      return std::string(trimmed(label + "\n" + extras_of(result)));
    };
    if (move.results.size() == 1) {
      const Move::Result& only = move.results.front();
      return add_edge(
          {from, target(only), with_extras(move.name, only), move.player, move.best, false, only.again});
    }
    const std::size_t point = add_node({.gamble = true, .depth = depth_});
    const std::size_t edge = add_edge({from, point, move.name, move.player, move.best});
    for (const Move::Result& result : move.results) {
      add_edge({.from = point,
                .to = target(result),
                .label = with_extras(result.chance.text(), result),
                .chance = true});
    }
    return edge;
  }

  /// In a lost position no move deserves bold type.
  void mark_edges(const Visit& visit) {
    for (const Player player : {Player::left, Player::right}) {
      std::vector<Move> moves = visit.moves[static_cast<std::size_t>(player)];
      if (moves.empty() || (has_outcomes_ && solver_.result(visit.position, player) == Result::loss))
        continue;
      mark_best(solver_, visit.position, moves);
      for (std::size_t i = 0; i < moves.size(); ++i)
        diagram_.edges[visit.edges[static_cast<std::size_t>(player)][i]].best = moves[i].best;
    }
  }

  [[nodiscard]] const Quantity& label_quantity(const Position& first) {
    if (!options_.quantity.empty()) return find_quantity(options_.quantity);
    const Quantity& natural = natural_quantity(solver_, first);
    const Quantity& main = main_quantity(solver_, first);
    if (&natural == &main) return natural;
    try {
      const auto for_all = [&] {
        for (const Visit& visit : visits_)
          static_cast<void>(ask(natural, solver_, visit.position, std::nullopt));
        return true;
      };
      return solver_.budget().attempt(spare_work(solver_.budget()), for_all) ? natural : main;
    } catch (const Inapplicable&) {
      return main;
    }
  }

  void label_nodes(const Position& first) {
    const Quantity& quantity = label_quantity(first);
    diagram_.quantity = quantity.name;
    for (const Visit& visit : visits_) {
      Diagram::Node& node = diagram_.nodes[visit.node];
      node.label = ask(quantity, solver_, visit.position, solver_.settings().digits).text;
      if (!has_outcomes_) continue;
      node.outcome = solver_.outcome(visit.position);
      for (const Player player : {Player::left, Player::right}) {
        const auto side = static_cast<std::size_t>(player);
        if (!visit.moves[side].empty() || (player == Player::right && !diagram_.partizan)) continue;
        if (const Result result = solver_.result(visit.position, player); result != Result::loss)
          node.endings[side] = result;
      }
    }
  }

  Solver& solver_;
  const DrawOptions& options_;
  Diagram diagram_;
  bool has_outcomes_ = false;
  unsigned depth_ = 0;  // of the position being expanded
  std::vector<Visit> visits_;
  std::map<std::tuple<const Rules*, Key, Role>, std::size_t> nodes_;
};

}  // namespace

Diagram make_diagram(Solver& solver, const std::vector<Position>& starts, const DrawOptions& options) {
  if (starts.empty()) refuse("there is no position to draw");
  std::vector<Position> adapted;
  adapted.reserve(starts.size());
  for (const Position& start : starts) adapted.push_back(solver.adapt(start));
  return DiagramMaker(solver, options).make(adapted);
}

}  // namespace grundy::detail
