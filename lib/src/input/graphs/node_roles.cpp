#include "input/graphs/stated_game.hpp"

namespace grundy::detail::readers {
namespace {

class RoleFinder {
 public:
  RoleFinder(const StatedGame& graph, const Reading& reading)
      : graph_(graph), reading_(reading), numbers_(graph.numbers) {}

  NodeRoles find() {
    for (Id node = 0; node < graph_.names.size(); ++node) found_.roles.push_back(role_of(node));
    if (numbers_.has_owners && graph_.features.partizan)
      refuse("{}: give either owners to the positions or players to the moves, not both", reading_.path);
    found_.is_solitaire = is_solitaire();
    found_.keeps_turn.resize(graph_.edges.size());
    if (found_.is_solitaire) return std::move(found_);
    if (numbers_.has_owners) {
      follow_owners();
    } else {
      take_turns();
    }
    return std::move(found_);
  }

 private:
  using Id = StatedGame::Id;
  using Role = NodeRoles::Role;
  /// Who may have the next choice at a node.
  using Movers = std::uint8_t;
  static constexpr Movers by_max = 1;
  static constexpr Movers by_min = 2;

  [[nodiscard]] bool is(Id node, Role role) const { return found_.roles[node] == role; }
  [[nodiscard]] bool chooses(Id node) const { return is(node, Role::choice) || is(node, Role::gambles); }

  [[nodiscard]] Role role_of(Id node) const {
    const std::span<const std::uint32_t> edges = graph_.edges_from[node];
    reading_.budget.tick(edges.size() + 1);
    const Owner owner = numbers_.nodes[node].owner;
    const auto has_chance = [&](std::uint32_t edge) { return numbers_.edges[edge].chance.has_value(); };
    if (edges.empty()) return Role::leaf;
    if (std::ranges::none_of(edges, has_chance) && owner != Owner::chance) {
      const bool is_sure_step = numbers_.has_chances && edges.size() == 1 && owner == Owner::none;
      return is_sure_step && only_loops(node) ? Role::leaf : Role::choice;
    }
    const auto is_named = [&](std::uint32_t edge) { return !graph_.edge_names[edge].empty(); };
    const bool all_named = std::ranges::all_of(edges, is_named);
    const bool all_chances = std::ranges::all_of(edges, has_chance);
    const RationalFunction total = total_chance(graph_, edges);
    const bool has_player = owner == Owner::max || owner == Owner::min;
    if (all_named && owner != Owner::chance && (has_player || !all_chances || total != 1) &&
        are_actions(node))
      return only_loops(node) ? Role::leaf : Role::gambles;
    if (!all_chances && std::ranges::any_of(edges, has_chance)) {
      refuse("{}: some edges from '{}' have a probability and some have none; give one to all, or to none",
             reading_.path, graph_.names.shown(node));
    }
    if (numbers_.has_actions && all_chances && total != 1 && !all_named &&
        std::ranges::any_of(edges, is_named)) {
      refuse("{}: some edges from '{}' have an action and some have none; name it in every row",
             reading_.path, graph_.names.shown(node));
    }
    if (has_player && !only_loops(node)) {
      refuse(
          "{}: '{}' belongs to a player, yet its edges have probabilities; name the move that each is a "
          "result of",
          reading_.path, graph_.names.shown(node));
    }
    return only_loops(node) && (total == 1 || !all_chances || reading_.normalise) ? Role::leaf : Role::chance;
  }

  /// Whether the edges' names are those of actions, each with chances of its own, rather than of events.
  [[nodiscard]] bool are_actions(Id node) const {
    const std::vector<EdgeList> groups = edges_by_name(graph_, node);
    const auto is_whole = [&](const EdgeList& edges) {
      return !numbers_.edges[edges.front()].chance || total_chance(graph_, edges) == 1;
    };
    const auto has_several = [](const EdgeList& edges) { return edges.size() > 1; };
    return std::ranges::any_of(groups, has_several) || (reading_.normalise && numbers_.has_actions) ||
           (!reading_.normalise && std::ranges::all_of(groups, is_whole));
  }

  /// As an absorbing state of a Markov chain does.
  [[nodiscard]] bool only_loops(Id node) const {
    const auto is_possible = [&](std::uint32_t edge) { return numbers_.edges[edge].chance != 0; };
    const std::span<const std::uint32_t> edges = graph_.edges_from[node];
    if (std::ranges::any_of(
            edges, [&](std::uint32_t edge) { return is_possible(edge) && graph_.edges[edge].to != node; }))
      return false;
    if (std::ranges::any_of(
            edges, [&](std::uint32_t edge) { return is_possible(edge) && numbers_.edges[edge].gain != 0; })) {
      refuse(
          "{}: play ends at '{}', which only loops, so the gain of its loop has no meaning; give it a payoff",
          reading_.path, graph_.names.shown(node));
    }
    return true;
  }

  [[nodiscard]] bool is_solitaire() const {
    const auto has_owner = [&](Owner owner) {
      return std::ranges::count(numbers_.nodes, owner, &GraphNumbers::OfNode::owner) > 0;
    };
    if (numbers_.is_solitaire == true && (graph_.features.partizan || has_owner(Owner::min)))
      refuse("{}: a solitaire has no Left, Right or MIN", reading_.path);
    if (numbers_.is_solitaire) return *numbers_.is_solitaire;
    if (!numbers_.has_chances && numbers_.has_actions && numbers_.has_gains && !numbers_.has_owners &&
        !graph_.features.partizan && !graph_.features.extra_turns)
      reading_.doubt(0, "players=1 players=2", "with actions and rewards, one may play, or two;");
    if (!numbers_.has_chances || graph_.features.partizan || graph_.features.extra_turns ||
        has_owner(Owner::min))
      return false;
    for (Id node = 0; node < graph_.names.size(); ++node) {
      if (!is(node, Role::choice) || numbers_.nodes[node].owner == Owner::max) continue;
      // A lone edge is sure. Only points can tell whether it passes the turn to a second player.
      if (graph_.edges_from[node].size() == 1 && (numbers_.has_owners || !numbers_.has_points)) continue;
      if (numbers_.has_owners) return false;
      reading_.doubt(0, "players=1 players=2",
                     "'{}' has moves without probabilities, so one may play, or two;",
                     graph_.names.shown(node));
    }
    return true;
  }

  /// The players take turns, and chance takes none.
  void take_turns() {
    // Gains and extra turns that chance decides are for the player who moved last, who then keeps the turn.
    bool chance_ends_moves = false;
    for (std::size_t index = 0; index < graph_.edges.size(); ++index) {
      const StatedGame::Edge& edge = graph_.edges[index];
      chance_ends_moves |= is(edge.from, Role::chance) && (edge.again || numbers_.edges[index].gain != 0);
    }
    for (std::size_t index = 0; index < graph_.edges.size(); ++index) {
      const StatedGame::Edge& edge = graph_.edges[index];
      const bool is_within_move = is(chance_ends_moves ? edge.to : edge.from, Role::chance);
      if (is_within_move && edge.again) {
        refuse(
            "{}: the move from '{}' goes on at the chance node '{}', so put 'again' on the edges from there",
            reading_.path, graph_.names.shown(edge.from), graph_.names.shown(edge.to));
      }
      found_.keeps_turn[index] = is_within_move || edge.again;
    }
    const std::vector<Movers> movers = next_movers();
    for (Id node = 0; node < graph_.names.size() && !reading_.literal; ++node) {
      if (numbers_.nodes[node].payoffs.front().value_or(0) == 0 ||
          (!graph_.features.partizan && (movers[node] == by_max || !is(node, Role::leaf))))
        continue;
      reading_.doubt(
          0, "literal=yes",
          "the payoff at '{}' may be the first player's, or the mover's; give '{}' the owner max, or",
          graph_.names.shown(node), graph_.names.shown(graph_.start));
    }
  }

  /// Chance nodes are seen by MAX, and so are leaves where there are points.
  void follow_owners() {
    const std::vector<Movers> movers = next_movers();
    for (Id node = 0; node < graph_.names.size(); ++node) {
      const bool has_side = chooses(node) || (is(node, Role::leaf) && !numbers_.has_points);
      if (has_side && movers[node] != by_max && movers[node] != by_min)
        refuse("{}: '{}' can be reached on either player's turn; give it the owner max or min", reading_.path,
               graph_.names.shown(node));
      found_.sides.push_back(has_side && movers[node] == by_min ? Player::right : Player::left);
    }
    for (std::size_t index = 0; index < graph_.edges.size(); ++index) {
      const StatedGame::Edge& edge = graph_.edges[index];
      found_.keeps_turn[index] = found_.sides[edge.from] == found_.sides[edge.to];
      if (edge.again && chooses(edge.from) && chooses(edge.to) && !found_.keeps_turn[index]) {
        refuse("{}: the move from '{}' to '{}' has 'again', but they have different owners", reading_.path,
               graph_.names.shown(edge.from), graph_.names.shown(edge.to));
      }
    }
  }

  [[nodiscard]] Movers stated_mover(Id node) const {
    const Owner owner = numbers_.nodes[node].owner;
    return owner == Owner::max ? by_max : owner == Owner::min ? by_min : 0;
  }

  /// Where no owner is stated, the players take turns from a stated one, or else from MAX at a root.
  /// A cycle that neither leads to has no movers.
  [[nodiscard]] std::vector<Movers> next_movers() const {
    std::vector<Movers> movers(graph_.names.size());
    const auto spread = [&](Id start, Movers first) {
      movers[start] = first;
      for (std::vector<Id> waiting{start}; !waiting.empty();) {
        const Id node = waiting.back();
        waiting.pop_back();
        for (const std::uint32_t index : graph_.edges_from[node]) {
          const StatedGame::Edge& edge = graph_.edges[index];
          const bool stays = is(node, Role::leaf) || is(node, Role::chance) != edge.again;
          const Movers next =
              stays || movers[node] == (by_max | by_min) ? movers[node] : by_max + by_min - movers[node];
          if (stated_mover(edge.to) != 0 || (movers[edge.to] & next) == next) continue;
          movers[edge.to] |= next;
          waiting.push_back(edge.to);
        }
      }
    };
    std::vector<bool> is_entered(movers.size());
    for (const StatedGame::Edge& edge : graph_.edges) is_entered[edge.to] = true;
    for (Id node = 0; node < movers.size(); ++node) {
      if (stated_mover(node) != 0) spread(node, stated_mover(node));
    }
    for (Id node = 0; node < movers.size(); ++node) {
      if (stated_mover(node) != 0 || is_entered[node]) continue;
      Movers next = 0;
      for (const std::uint32_t edge : graph_.edges_from[node]) next |= stated_mover(graph_.edges[edge].to);
      spread(node, chooses(node) && next == by_max ? by_min : by_max);
    }
    return movers;
  }

  const StatedGame& graph_;
  const Reading& reading_;
  const GraphNumbers& numbers_;
  NodeRoles found_;
};

}  // namespace

NodeRoles roles_in(const StatedGame& graph, const Reading& reading) {
  return RoleFinder(graph, reading).find();
}

std::vector<EdgeList> edges_by_name(const StatedGame& graph, StatedGame::Id node) {
  std::vector<EdgeList> groups;
  std::map<std::pair<std::string_view, std::optional<Player>>, std::size_t> places;
  for (const std::uint32_t edge : graph.edges_from[node]) {
    const std::size_t place =
        graph.numbers.edges[edge].chance
            ? places.try_emplace({graph.edge_names[edge], graph.edges[edge].player}, groups.size())
                  .first->second
            : groups.size();
    if (place == groups.size()) groups.emplace_back();
    groups[place].push_back(edge);
  }
  return groups;
}

RationalFunction total_chance(const StatedGame& graph, std::span<const std::uint32_t> edges) {
  RationalFunction total;
  for (const std::uint32_t edge : edges) total += graph.numbers.edges[edge].chance.value_or(0);
  return total;
}

}  // namespace grundy::detail::readers
