// A game's graph in Boost.Graph's algorithms.
#include <iostream>
#include <vector>

#include <boost/graph/topological_sort.hpp>

#include <grundy/boost_graph.hpp>
#include <grundy/grundy.hpp>

int main() {
  const grundy::GameGraph graph(grundy::Game("chomp").position("2,2"));
  std::vector<grundy::GameGraph::Vertex> order;
  boost::topological_sort(graph, std::back_inserter(order));
  std::cout << graph.position_count() << " positions and " << graph.move_count() << " moves, from "
            << graph.position(order.back()).text() << " to " << graph.position(order.front()).text() << '\n';
}
