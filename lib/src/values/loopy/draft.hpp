#pragma once

#include <functional>
#include <vector>

#include "values/short/store.hpp"

namespace grundy::detail::loopy {

/// A vertex of a game graph: a short value (its `ValueId`), a loopy form kept in `Forms`, or a vertex of the
/// `Draft` in hand. The first two are called finished.
using Node = std::uint32_t;
using NodeList = ValueList;

/// A game graph that is being worked on: the options of each vertex. The finished ones are its exits.
using Draft = std::vector<OptionLists>;

inline constexpr Node kept_flag = 1U << 31U;
inline constexpr Node draft_flag = 1U << 30U;

[[nodiscard]] constexpr bool is_short(Node node) { return node < draft_flag; }
[[nodiscard]] constexpr bool is_draft(Node node) { return (node & draft_flag) != 0; }
[[nodiscard]] constexpr Node draft_vertex(std::size_t index) { return static_cast<Node>(index) | draft_flag; }
[[nodiscard]] constexpr std::uint32_t index_of(Node node) { return node & (draft_flag - 1); }

/// Calls `visit` with each option of either player.
void each_option(auto& options, const auto& visit) {
  for (auto& list : options) {
    for (auto& option : list) visit(option);
  }
}

[[nodiscard]] bool has_short_options(const OptionLists& options);

void sort_and_merge(NodeList& list);

/// True for one vertex without a pass.
[[nodiscard]] bool is_acyclic_vertex(const Draft& draft);

/// True if the players, moving in turn, can stay in the draft for ever.
[[nodiscard]] bool has_alternating_cycle(const Draft& draft);

/// The finished node of every vertex. `finish` is given each strongly connected component as a draft of its
/// own, after all those that it leads to, and returns the nodes of its vertices.
[[nodiscard]] NodeList by_components(Draft draft, const std::function<NodeList(Draft)>& finish);

}  // namespace grundy::detail::loopy
