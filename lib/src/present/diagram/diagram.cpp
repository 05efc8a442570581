#include "present/diagram/diagram.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "analysis/best_moves.hpp"
#include "analysis/quantities.hpp"
#include "core/players.hpp"
#include "core/text.hpp"
#include "core/transformed.hpp"
#include "present/diagram/labels.hpp"
#include "present/diagram/minimax.hpp"
#include "present/diagram/symmetry.hpp"
#include "present/report/wording.hpp"
#include "rules/chances.hpp"

namespace grundy::detail {
namespace {

constexpr std::size_t edges_per_node = 3;

std::string names_of_rolls(const std::vector<std::string>& rolls) {
  constexpr std::size_t most_named = 36;
  if (rolls.size() > most_named) return counted(rolls.size(), "roll");
  const std::size_t in_a_line = rolls.size() > 8 ? 4 : 2;
  std::string text =
      rolls.front().find('-') == std::string::npos && is_digit(rolls.front()[0]) ? "roll " : "";
  for (std::size_t i = 0; i < rolls.size(); ++i)
    text.append(i == 0 ? "" : i % in_a_line == 0 ? ",\n" : ", ").append(rolls[i]);
  return text;
}

/// Says who is to move at each node, if no node can be reached by both players.
void mark_movers(Diagram& diagram, Player starter) {
  std::vector<std::optional<Player>> movers(diagram.nodes.size());
  for (std::size_t i = 0; const Diagram::Node& node : diagram.nodes)
    movers[i++] =
        node.position ? rules_of(*node.position).side_to_move(Access::key(*node.position)) : std::nullopt;
  movers.front() = movers.front().value_or(starter);
  for (const Diagram::Edge& edge : diagram.edges) {
    const bool passes = diagram.nodes[edge.to].position && !edge.again;
    const Player next = passes ? opponent(*movers[edge.from]) : *movers[edge.from];
    if (movers[edge.to].value_or(next) != next) return;
    movers[edge.to] = next;
  }
  for (std::size_t i = 0; i < movers.size(); ++i) diagram.nodes[i].mover = movers[i];
}

/// Lays out the nodes and edges first, so that an oversized diagram is refused before anything is solved.
class DiagramMaker {
 public:
  DiagramMaker(Solver& solver, const DrawOptions& options)
      : solver_(solver),
        options_(options),
        as_minimax_(options.minimax || options.alpha_beta),
        alternates_(as_minimax_ || options.strategy),
        most_nodes_(options.max_nodes.value_or(usual_most_nodes)) {}

  Diagram make(const std::vector<Position>& starts) {
    const Position& first = starts.front();
    require(options_.quantity.empty() ? quantity::best : find_quantity(options_.quantity), solver_, first);
    diagram_.title = figure_title(solver_.settings(), first);
    diagram_.partizan = features_of(first).partizan;
    diagram_.misere = solver_.is_misere(first);
    diagram_.side_names = rules_of(first).side_names();
    if (as_minimax_) check_minimax(starts);
    has_outcomes_ = applies(quantity::outcome, solver_, first);
    diagram_.is_numeric = !has_outcomes_;
    const Player starter = solver_.movers(first).front();
    for (const Position& start : starts) {
      const bool leads = as_minimax_ && options_.strategy &&
                         (!has_outcomes_ || solver_.result(start, starter) != Result::loss);
      reach(start, as_minimax_ || options_.line ? Role({starter, leads || options_.line}) : Role(), 0,
            no_parent);
    }
    for (std::size_t next = 0; next < visits_.size() && !options_.row; ++next)
      expand(next);  // NOLINT(modernize-loop-convert): it grows
    if (options_.blank && !as_minimax_ && !rules_of(first).traits().minimax) {
      size_blanks(first);
    } else {
      if (!options_.strategy) {
        for (const Visit& visit : visits_) mark_edges(visit);
      }
      label_nodes(first);
    }
    const Features& features = features_of(first);
    const bool has_sides = rules_of(first).side_to_move(Access::key(first)).has_value();
    if (as_minimax_ || has_sides ||
        (starts.size() == 1 && !options_.row && !features.partizan && !features.solitaire &&
         (options_.tree || options_.strategy || !has_plain_moves(features))))
      mark_movers(diagram_, starter);
    if (as_minimax_ && !has_sides)
      diagram_.side_names = features.partizan ? std::array<std::string_view, 2>{"Left", "Right"}
                                              : std::array<std::string_view, 2>{"MAX", "MIN"};
    if (as_minimax_ || (rules_of(first).traits().minimax && diagram_.quantity == quantity::score.name))
      back_up_values(diagram_, solver_, as_minimax_);
    if (options_.alpha_beta) mark_alpha_beta(diagram_, solver_.budget());
    if (diagram_.omission.empty()) diagram_.omission = omission();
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

  [[nodiscard]] std::string_view omission() const {
    if (std::ranges::any_of(diagram_.nodes, &Diagram::Node::cut)) return "it is cut short";
    if (options_.row) return "it shows no moves";
    if (options_.strategy || !solver_.settings().follow.empty()) return "it shows one strategy";
    if (!solver_.settings().roll.empty()) return "it shows one roll";
    if (solver_.settings().random_turn) return "it leaves out the first toss";
    if (as_minimax_ && diagram_.partizan) return "it shows only the moves of the player whose turn it is";
    return "";
  }

  void check_minimax(const std::vector<Position>& starts) const {
    const Position& first = starts.front();
    if (starts.size() > 1) refuse("a minimax tree starts from one position");
    if (features_of(first).solitaire)
      refuse("`minimax` and `alpha_beta` are for two players, but this is a solitaire");
    if (!options_.quantity.empty() && options_.quantity != natural_quantity(solver_, first).name)
      refuse("a minimax tree is labelled with values to the first player, so it takes no `quantity`");
    if (!options_.alpha_beta) return;
    if (solver_.features_in_use(first).chance)
      refuse("`alpha_beta` is for games without chance; try `minimax`");
    if (options_.strategy) refuse("`alpha_beta` needs every move, so it cannot be used with `strategy`");
  }

  std::size_t add_node(Diagram::Node node) {
    if (diagram_.nodes.size() >= most_nodes_) refuse_too_many();
    diagram_.nodes.push_back(std::move(node));
    return diagram_.nodes.size() - 1;
  }

  std::size_t add_edge(Diagram::Edge edge) {
    if (diagram_.edges.size() / edges_per_node >= most_nodes_) refuse_too_many();
    diagram_.edges.push_back(std::move(edge));
    return diagram_.edges.size() - 1;
  }

  [[noreturn]] void refuse_too_many() const {
    if (options_.row)
      refuse_size("the row has over {} positions; shorten the range, or raise `max_nodes`", most_nodes_);
    std::vector<std::string> remedies;
    if (depth_ > 0) remedies.push_back(fmt::format("cut it with `depth` {}", depth_));
    if (!options_.strategy) remedies.emplace_back("keep only best play with `strategy` or `line`");
    if (!options_.symmetry && rules_of(visits_.front().position).traits().symmetric)
      remedies.emplace_back("merge symmetric positions with `symmetry`");
    if (options_.tree && !as_minimax_) remedies.emplace_back("merge equal positions by leaving out `tree`");
    remedies.emplace_back("explore it in a browser with `output` game.html");
    if (depth_ == 0) remedies.emplace_back("start from a smaller position (even `depth` 1 is too large)");
    refuse_size(
        "the diagram is too large to read: over {} nodes or {} edges. You can {}, or raise `max_nodes`",
        most_nodes_, most_nodes_ * edges_per_node, joined(remedies, ", "));
  }

  std::size_t reach(const Position& position, Role role, unsigned depth, std::size_t parent) {
    if (role && !diagram_.partizan) role->first = Player::left;
    const auto identity =
        std::tuple(&rules_of(position), diagram_key(position, options_.symmetry, solver_.budget()), role);
    if (const auto known = nodes_.find(identity); known != nodes_.end() && !options_.tree)
      return known->second;
    const std::size_t node = nodes_[identity] = add_node({.position = position, .depth = depth});
    visits_.push_back({.position = position, .role = role, .node = node, .parent = parent});
    return node;
  }

  /// Visits go level by level, so no ancestor above a position's first level can be the same.
  [[nodiscard]] bool repeats_an_ancestor(const Visit& visit) {
    if (!options_.tree) return false;
    const unsigned first_depth =
        first_depths_.try_emplace({&rules_of(visit.position), Access::key(visit.position)}, depth_)
            .first->second;
    for (std::size_t at = visit.parent;
         at != no_parent && diagram_.nodes[visits_[at].node].depth >= first_depth; at = visits_[at].parent) {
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
      const std::size_t most = stops               ? 1
                               : options_.strategy ? SIZE_MAX
                                                   : std::min(most_nodes_, SIZE_MAX / 4) * edges_per_node + 1;
      Choices choices = list_choices_in_letters(solver_.budget(), position, player, most);
      if (choices.moves.empty() && choices.ends.size() == 1)
        diagram_.nodes[node].finishes[side_of(player)] = choices.ends.front();
      if (stops) {
        diagram_.nodes[node].cut |= !choices.moves.empty() || choices.ends.size() > 1;
        continue;
      }
      if (!choices.complete) refuse_too_many();
      if (depth_ == 0) keep_roll(choices, solver_.settings().roll);
      if (options_.symmetry) merge_symmetric(choices.moves, solver_.budget());
      const bool leads =
          role ? role->second
               : options_.strategy && (!has_outcomes_ || solver_.result(position, player) != Result::loss);
      if (options_.strategy) keep_strategy(position, choices.moves, leads);
      std::vector<std::size_t> edges = add_moves(index, choices, {{player, leads}});
      visits_[index].edges[side_of(player)] = std::move(edges);
      visits_[index].moves[side_of(player)] = std::move(choices.moves);
    }
  }

  void mark(const Position& position, std::vector<Move>& moves) {
    mark_best(solver_, position, moves);
    if (!has_outcomes_ ||
        solver_.result(position, moves.front().player.value_or(Player::left)) != Result::win)
      diagram_.best_meaning = "a best move";
    if (has_letters(position)) diagram_.best_meaning = "a move that is always best";
  }

  void keep_line(const Position& position, std::vector<Move>& moves) {
    std::vector<Move> kept;
    for (const std::span<Move> run : by_roll(moves)) {
      std::vector<Move> open(run.begin(), run.end());
      const std::size_t chosen = perfect_choice(solver_, position, open, spare_work(solver_.budget()));
      kept.emplace_back(std::move(open[chosen])).best = false;
    }
    moves = std::move(kept);
  }

  void keep_strategy(const Position& position, std::vector<Move>& moves, bool leads) {
    if (!leads) return;
    if (has_letters(position) && by_roll(moves).size() < moves.size())
      ask_for_values(position.game(), rules_of(position).traits().letters);
    if (options_.line) return keep_line(position, moves);
    if (!moves.empty()) mark(position, moves);
    std::erase_if(moves, [](const Move& move) { return !move.best; });
    std::vector<Move> kept;
    for (const std::span<Move> best : by_roll(moves))
      kept.push_back(best[has_outcomes_ ? quickest_among(solver_, best, safest_of_best(solver_, best)) : 0]);
    moves = std::move(kept);
  }

  /// Rolls that offer the same moves share one edge, which leads to a point of choice if there is one.
  /// Returns the edge of each move.
  std::vector<std::size_t> add_moves(std::size_t index, Choices& choices, Role role) {
    struct Branch {
      std::size_t edge;
      std::vector<std::size_t> move_edges;
      std::vector<std::string> rolls;
      RationalFunction chance;
    };
    std::map<std::string, Branch> branches;
    std::vector<std::size_t> edges;
    const std::size_t node = visits_[index].node;
    const std::optional<Player> roller = diagram_.partizan ? std::optional(role.value().first) : std::nullopt;
    for (const std::span<Move> moves : by_roll(choices.moves)) {
      const Move& first = moves.front();
      // Where there is nothing to choose, chance leaves from the position itself.
      if (first.roll_chance == 1 && moves.size() == 1 && first.results.size() > 1 && first.name.empty() &&
          !roller) {
        edges.push_back(add_results(index, node, first, role));
        continue;
      }
      if (first.roll_chance == 1) {
        for (const Move& move : moves) edges.push_back(add_move(index, node, move, role));
        continue;
      }
      std::string contents;
      for (const Move& move : moves)
        contents.append(move.name).append(identity_of(move, options_.symmetry, solver_.budget()));
      const auto [entry, is_new] = branches.try_emplace(contents);
      Branch& branch = entry->second;
      if (is_new && moves.size() == 1 && first.name.empty() && !first.player) {
        branch.move_edges = {branch.edge = add_move(index, node, first, role)};
      } else if (is_new) {
        const std::size_t point = add_node({.kind = Diagram::Kind::choice, .depth = depth_});
        branch.edge = add_edge({node, point});
        for (const Move& move : moves) branch.move_edges.push_back(add_move(index, point, move, role));
      }
      branch.rolls.push_back(first.roll);
      Diagram::Edge& edge = diagram_.edges[branch.edge];
      edge.name = names_of_rolls(branch.rolls);
      edge.chance = branch.chance += roll_chance_of(first);
      edge.best = false;
      edge.roller = roller;
      edges.insert(edges.end(), branch.move_edges.begin(), branch.move_edges.end());
    }
    for (const Choices::End& end : choices.ends) {
      if (end.chance == 1) continue;
      const std::size_t point = add_node({.kind = Diagram::Kind::end, .depth = depth_});
      diagram_.nodes[point].finishes = {end, end};
      add_edge({.from = node,
                .to = point,
                .name = names_of_rolls({end.roll}),
                .chance = chance_of(end),
                .gain = points_in(visits_[index].position, end.points),
                .roller = roller});
    }
    return edges;
  }

  Diagram::Edge edge_to(std::size_t index, std::size_t from, const Move::Result& result, Role role) {
    const bool alone = features_of(result.to).solitaire;
    Role next = alternates_ ? role : std::nullopt;
    if (next && !result.again && !alone) next = {opponent(next->first), options_.line || !next->second};
    return {.from = from,
            .to = reach(result.to, next, depth_ + 1, index),
            .gain = result.gain,
            .again = result.again && !alone};
  }

  /// Returns the edge of the last.
  std::size_t add_results(std::size_t index, std::size_t from, const Move& gamble, Role role) {
    for (const Move::Result& result : gamble.results) {
      Diagram::Edge luck = edge_to(index, from, result, role);
      luck.chance = chance_of(result);
      add_edge(std::move(luck));
    }
    return diagram_.edges.size() - 1;
  }

  std::size_t add_move(std::size_t index, std::size_t from, const Move& move, Role role) {
    const bool gambles = move.results.size() > 1;
    Diagram::Edge edge = gambles
                             ? Diagram::Edge{from, add_node({.kind = Diagram::Kind::gamble, .depth = depth_})}
                             : edge_to(index, from, move.results.front(), role);
    edge.name = move.name;
    edge.player = move.player;
    edge.best = move.best;
    const std::size_t number = add_edge(edge);
    if (gambles) add_results(index, edge.to, move, role);
    return number;
  }

  /// In a lost position no move deserves bold type.
  void mark_edges(const Visit& visit) {
    for (const Player player : both_players) {
      std::vector<Move> moves = visit.moves[side_of(player)];
      if (moves.empty() || (has_outcomes_ && solver_.result(visit.position, player) == Result::loss))
        continue;
      mark(visit.position, moves);
      for (std::size_t i = 0; i < moves.size(); ++i) {
        Diagram::Edge& edge = diagram_.edges[visit.edges[side_of(player)][i]];
        edge.best = moves[i].best && !edge.chance;
      }
    }
  }

  /// An exercise shows no answer, but where they cost next to nothing it has their room, and so the layout of
  /// its solution.
  void size_blanks(const Position& first) {
    constexpr std::uint64_t little_work = 300'000;
    if (solver_.budget().completes(little_work, [&] { label_nodes(first); })) return;
    name_labels(named_or_natural(options_.quantity, solver_, first), first);
    diagram_.omission = "it is an exercise that was not solved";
    for (Diagram::Node& node : diagram_.nodes) {
      node.label = Datum::Text{"000000"};
      node.outcome.reset();
    }
  }

  void name_labels(const Quantity& quantity, const Position& first) {
    diagram_.quantity = quantity.name;
    diagram_.labels_are_values = &quantity == &quantity::value;
    diagram_.meaning = label_meaning(solver_, quantity, first);
  }

  void label_nodes(const Position& first) {
    const Quantity& quantity = as_minimax_ && has_outcomes_
                                   ? quantity::outcome
                                   : label_quantity(solver_, options_, diagram_.positions());
    name_labels(quantity, first);
    for (const Visit& visit : visits_) {
      Diagram::Node& node = diagram_.nodes[visit.node];
      const bool is_start = visit.node == 0 || options_.row;
      node.label = label_at(solver_, quantity, visit.position, is_start);
      if (!has_outcomes_) continue;
      node.outcome = outcome_at(solver_, visit.position, is_start);
      if (options_.row) continue;
      for (const Player player : both_players) {
        const auto side = side_of(player);
        if (!visit.moves[side].empty() || (player == Player::right && !diagram_.partizan)) continue;
        if (const Result result = solver_.result(visit.position, player); result != Result::loss)
          node.endings[side] = result;
      }
    }
  }

  Solver& solver_;
  const DrawOptions& options_;
  bool as_minimax_;
  bool alternates_;  // only the moves of the player whose turn it is are drawn
  std::size_t most_nodes_;
  Diagram diagram_;
  bool has_outcomes_ = false;
  unsigned depth_ = 0;  // of the position being expanded
  std::vector<Visit> visits_;
  std::map<std::pair<const Rules*, Key>, unsigned> first_depths_;
  std::map<std::tuple<const Rules*, Key, Role>, std::size_t> nodes_;
};

}  // namespace

std::vector<Position> Diagram::positions() const {
  std::vector<Position> all;
  for (const Node& node : nodes) {
    if (node.position) all.push_back(*node.position);
  }
  return all;
}

Diagram make_diagram(Solver& solver, const std::vector<Position>& starts, const DrawOptions& options) {
  const auto adapted = transformed(starts, [&](const Position& start) { return solver.adapt(start); });
  return DiagramMaker(solver, options).make(adapted);
}

}  // namespace grundy::detail
