#include "values/loopy/draft.hpp"

#include <algorithm>

#include "core/lists.hpp"

namespace grundy::detail::loopy {
namespace {

/// Gabow's path-based search for strong components. Each is finished as soon as it is complete.
class ComponentWalk {
 public:
  ComponentWalk(Draft draft, const std::function<NodeList(Draft)>& finish)
      : draft_(std::move(draft)), finish_(finish), nodes_(draft_.size(), unseen) {}

  NodeList run() {
    for (std::uint32_t root = 0; root < draft_.size(); ++root) {
      if (nodes_[root] == unseen) enter(root);
      while (!path_.empty()) step();
    }
    return std::move(nodes_);
  }

 private:
  static constexpr Node unseen = UINT32_MAX;

  struct Frame {
    std::uint32_t vertex;
    std::size_t next_option = 0;
  };

  void enter(std::uint32_t vertex) {
    nodes_[vertex] = draft_vertex(open_.size());
    component_starts_.push_back(open_.size());
    open_.push_back(vertex);
    path_.push_back({vertex});
  }

  void step() {
    const std::uint32_t vertex = path_.back().vertex;
    const auto& [lefts, rights] = draft_[vertex];
    const std::size_t at = path_.back().next_option++;
    if (at == lefts.size() + rights.size()) {
      path_.pop_back();
      if (component_starts_.back() == index_of(nodes_[vertex])) close_component();
      return;
    }
    const Node option = at < lefts.size() ? lefts[at] : rights[at - lefts.size()];
    if (!is_draft(option)) return;
    const Node target = nodes_[index_of(option)];
    if (target == unseen) return enter(index_of(option));
    while (is_draft(target) && component_starts_.back() > index_of(target)) component_starts_.pop_back();
  }

  void close_component() {
    const std::size_t first = component_starts_.back();
    component_starts_.pop_back();
    Draft component;
    component.reserve(open_.size() - first);
    for (const std::uint32_t vertex : std::span(open_).subspan(first)) {
      component.push_back(std::move(draft_[vertex]));
      each_option(component.back(), [&](Node& option) {
        if (is_draft(option)) option = nodes_[index_of(option)];
        if (is_draft(option)) option = draft_vertex(index_of(option) - first);
      });
      for (NodeList& list : component.back()) sort_and_merge(list);
    }
    const NodeList finished = finish_(std::move(component));
    for (std::size_t at = 0; at < finished.size(); ++at) nodes_[open_[first + at]] = finished[at];
    open_.resize(first);
  }

  Draft draft_;
  const std::function<NodeList(Draft)>& finish_;
  NodeList nodes_;  // of an open vertex, its place in `open_`, as a draft vertex
  std::vector<std::uint32_t> open_;
  std::vector<std::size_t> component_starts_;
  std::vector<Frame> path_;
};

}  // namespace

bool has_short_options(const OptionLists& options) {
  return std::ranges::all_of(options[0], is_short) && std::ranges::all_of(options[1], is_short);
}

void sort_and_merge(NodeList& list) {
  std::ranges::sort(list);
  list.erase(std::ranges::unique(list).begin(), list.end());
}

bool is_acyclic_vertex(const Draft& draft) {
  return draft.size() == 1 && std::ranges::none_of(draft[0][0], is_draft) &&
         std::ranges::none_of(draft[0][1], is_draft);
}

bool has_alternating_cycle(const Draft& draft) {
  for (const Player player : both_players) {
    const auto moves_inside = [&](const OptionLists& options) {
      return std::ranges::any_of(options[side_of(player)], is_draft);
    };
    if (std::ranges::none_of(draft, moves_inside)) return false;
  }
  // A state is a vertex and who is to move. Those that no move leads to are struck out, until none is left.
  const Lists moves(2 * draft.size(), [&](const auto& add) {
    for (std::size_t state = 0; state < 2 * draft.size(); ++state) {
      for (const Node option : draft[state / 2][state % 2]) {
        if (is_draft(option)) add(state, 2 * index_of(option) + (state % 2 == 0 ? 1 : 0));
      }
    }
  });
  std::vector<std::uint32_t> ways_in(moves.size());
  for (std::uint32_t state = 0; state < moves.size(); ++state) {
    for (const std::uint32_t next : moves[state]) ++ways_in[next];
  }
  std::vector<std::uint32_t> struck;
  for (std::uint32_t state = 0; state < moves.size(); ++state) {
    if (ways_in[state] == 0) struck.push_back(state);
  }
  for (std::size_t at = 0; at < struck.size(); ++at) {
    for (const std::uint32_t next : moves[struck[at]]) {
      if (--ways_in[next] == 0) struck.push_back(next);
    }
  }
  return struck.size() < moves.size();
}

NodeList by_components(Draft draft, const std::function<NodeList(Draft)>& finish) {
  return ComponentWalk(std::move(draft), finish).run();
}

}  // namespace grundy::detail::loopy
