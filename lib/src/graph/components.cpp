#include "graph/components.hpp"

#include <algorithm>

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>

namespace grundy::detail {
namespace {

/// Walks all edges of a `Lists` as the sorted pairs that Boost's graph is built from.
class EdgeCursor : public boost::iterator_facade<EdgeCursor, const std::pair<std::uint32_t, std::uint32_t>,
                                                 boost::single_pass_traversal_tag> {
 public:
  EdgeCursor(const Lists& edges, std::uint32_t from) : edges_(&edges), edge_(from, 0) { settle(); }

  void increment() {
    ++index_;
    settle();
  }
  [[nodiscard]] bool equal(const EdgeCursor& other) const {
    return edge_.first == other.edge_.first && index_ == other.index_;
  }
  [[nodiscard]] const std::pair<std::uint32_t, std::uint32_t>& dereference() const { return edge_; }

 private:
  void settle() {
    while (edge_.first < edges_->size() && index_ == (*edges_)[edge_.first].size()) {
      ++edge_.first;
      index_ = 0;
    }
    if (edge_.first < edges_->size()) edge_.second = (*edges_)[edge_.first][index_];
  }

  const Lists* edges_;
  std::pair<std::uint32_t, std::uint32_t> edge_;
  std::size_t index_ = 0;
};

}  // namespace

Lists strong_components(const Lists& edges) {
  using Compressed =
      boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                         boost::no_property, std::uint32_t, std::size_t>;
  std::vector<std::uint32_t> component(edges.size());
  std::uint32_t count = 0;
  if (edges.size() > 0) {
    const Compressed graph(boost::edges_are_sorted, EdgeCursor(edges, 0), EdgeCursor(edges, edges.size()),
                           edges.size());
    // Boost numbers them sinks first.
    count = boost::strong_components(
        graph, boost::make_iterator_property_map(component.begin(), get(boost::vertex_index, graph)));
  }
  return {count, [&](const auto& add) {
            for (std::uint32_t vertex = 0; vertex < edges.size(); ++vertex) add(component[vertex], vertex);
          }};
}

std::vector<std::uint32_t> find_cycle(const Lists& edges) {
  constexpr std::uint32_t unseen = UINT32_MAX;
  const Lists components = strong_components(edges);
  std::vector<std::uint32_t> parent(edges.size(), unseen);
  for (std::uint32_t index = components.size(); index-- > 0;) {
    const std::span<const std::uint32_t> members = components[index];
    std::vector<std::uint32_t> queue{members.front()};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      for (const std::uint32_t target : edges[queue[next]]) {
        if (target == members.front()) {
          std::vector<std::uint32_t> cycle{queue[next]};
          while (cycle.back() != target) cycle.push_back(parent[cycle.back()]);
          std::ranges::reverse(cycle);
          return cycle;
        }
        if (parent[target] == unseen && std::ranges::binary_search(members, target)) {
          parent[target] = queue[next];
          queue.push_back(target);
        }
      }
    }
  }
  return {};
}

}  // namespace grundy::detail
