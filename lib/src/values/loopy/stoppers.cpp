// A stopper simplifies as a short game does, and then equal vertices are fused (Winning Ways, chapter 11).
#include "values/loopy/stoppers.hpp"

#include <algorithm>

#include "values/loopy/survival.hpp"

namespace grundy::detail::loopy {
namespace {

bool is_short_game(const Draft& component) {
  return component.size() == 1 && has_short_options(component[0]);
}

/// No step changes the value of a vertex, so all that is known of the order stays true.
class StopperSimplifier {
 public:
  StopperSimplifier(Forms& forms, Draft& draft) : forms_(forms), draft_(draft), order_(forms, draft) {}

  void run() {
    // Finished options are the cheapest to compare, and each one that goes makes the rest cheaper.
    each_list([&](Node vertex, Player player) { remove_dominated(vertex, player, false); });
    each_list([&](Node vertex, Player player) { remove_dominated(vertex, player, true); });
    for (bool changed = true; std::exchange(changed, false);) {
      each_list([&](Node vertex, Player player) {
        while (bypass_reversible(vertex, player)) {
          remove_dominated(vertex, player, true);
          changed = draft_.size() > 1 || !is_acyclic_vertex(draft_);
        }
      });
    }
  }

 private:
  void each_list(const auto& work) {
    for (std::size_t at = 0; at < draft_.size(); ++at) {
      for (const Player player : both_players) work(draft_vertex(at), player);
    }
  }
  NodeList& list_of(Node vertex, Player player) { return draft_[index_of(vertex)][side_of(player)]; }

  void remove_dominated(Node vertex, Player player, bool among_all) {
    NodeList& list = list_of(vertex, player);
    if (list.size() < 2) return;
    const auto is_dominated = [&](Node option, Node other) {
      return (among_all || !is_draft(option | other)) && order_.no_better(player, option, other);
    };
    // Of equal options the first stays, and a finished one may spare a cycle.
    const auto drafts_last = [](Node option) { return std::pair(is_draft(option), option); };
    std::ranges::sort(list, {}, drafts_last);
    best_.clear();
    for (const Node option : list) {
      if (std::ranges::any_of(best_, [&](Node other) { return is_dominated(option, other); })) continue;
      std::erase_if(best_, [&](Node other) { return is_dominated(other, option); });
      best_.push_back(option);
    }
    list = best_;
  }

  bool bypass_reversible(Node vertex, Player player) {
    NodeList& list = list_of(vertex, player);
    for (const Node option : list) {
      for (const Node reply : forms_.options(option, opponent(player), draft_)) {
        if (!order_.no_better(player, reply, vertex)) continue;
        const std::span<const Node> replacements = forms_.options(reply, player, draft_);
        NodeList bypassed(replacements.begin(), replacements.end());
        std::ranges::remove_copy(list, std::back_inserter(bypassed), option);
        list = std::move(bypassed);
        return true;
      }
    }
    return false;
  }

  Forms& forms_;
  Draft& draft_;
  Survival order_;
  NodeList best_;
};

/// Canonical forms are unique, so either every vertex of a cycle has been met before, or none has.
NodeList fuse(Forms& forms, const Draft& component) {
  Survival order(forms, component);
  const std::vector<Forms::Shape> shapes = forms.shapes(component);
  const auto first_equal = [&](std::span<const Node> candidates, Node vertex) -> std::optional<Node> {
    const auto found = std::ranges::find_if(candidates, [&](Node other) {
      return order.no_better(Player::left, vertex, other) && order.no_better(Player::right, vertex, other);
    });
    return found == candidates.end() ? std::nullopt : std::optional(*found);
  };
  NodeList nodes;
  Draft distinct;
  std::unordered_map<std::uint64_t, NodeList> distinct_by_shape;
  for (std::size_t at = 0; at < component.size(); ++at) {
    const Node vertex = draft_vertex(at);
    if (const std::optional<Node> known = first_equal(forms.with_shape(shapes[at]), vertex)) {
      nodes.push_back(*known);
      continue;
    }
    NodeList& alike = distinct_by_shape[shapes[at].back()];
    const std::optional<Node> twin = first_equal(alike, vertex);
    nodes.push_back(twin ? nodes[index_of(*twin)] : draft_vertex(distinct.size()));
    if (twin) continue;
    alike.push_back(vertex);
    distinct.push_back(component[at]);
  }
  if (distinct.empty()) return nodes;
  for (OptionLists& options : distinct)
    each_option(options, [&](Node& option) { option = is_draft(option) ? nodes[index_of(option)] : option; });
  const NodeList kept = forms.keep(std::move(distinct), true);
  for (Node& node : nodes) node = is_draft(node) ? kept[index_of(node)] : node;
  return nodes;
}

NodeList intern_stoppers(Forms& forms, Draft component) {
  if (is_short_game(component)) return {forms.store.make(component[0])};
  if (!is_acyclic_vertex(component)) return fuse(forms, component);
  return forms.keep(std::move(component), true);
}

}  // namespace

NodeList canonical_stoppers(Forms& forms, Draft component) {
  if (is_short_game(component)) return {forms.store.make(component[0])};
  StopperSimplifier(forms, component).run();
  return by_components(std::move(component),
                       [&](Draft part) { return intern_stoppers(forms, std::move(part)); });
}

NodeList intern(Forms& forms, Draft component) {
  if (forms.has_stopper_exits(component) && !has_alternating_cycle(component))
    return intern_stoppers(forms, std::move(component));
  return forms.keep(std::move(component), false);
}

}  // namespace grundy::detail::loopy
