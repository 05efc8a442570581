#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <grundy/rational.hpp>

// The chances, points and owners of a graph file, as it gives them.
namespace grundy::detail {

enum class Owner : std::uint8_t { none, max, min, chance };

/// In a diagram of our own, a node that is no position but a step within a turn.
enum class Junction : std::uint8_t { none, choice, gamble, end };

struct GraphNumbers {
  struct OfEdge {
    std::optional<Rational> chance;
    Rational gain;
  };
  struct OfNode {
    Owner owner = Owner::none;
    Junction junction = Junction::none;
    bool is_cut = false;
    std::array<std::optional<Rational>, 2> payoffs;  ///< they differ only in a partizan diagram
  };

  // Both may be shorter than the lists of edges and nodes.
  std::vector<OfEdge> edges;
  std::vector<OfNode> nodes;
  bool has_chances = false;
  bool has_points = false;
  bool has_owners = false;
  std::optional<bool> is_solitaire;  ///< if the file or an option says so
  std::string goal;                  ///< of a diagram of our own: time, win or score

  [[nodiscard]] bool any() const {
    return has_chances || has_points || has_owners || is_solitaire == true || !goal.empty();
  }
  [[nodiscard]] OfEdge& edge(std::size_t index) {
    if (index >= edges.size()) edges.resize(index + 1);
    return edges[index];
  }
  [[nodiscard]] OfNode& node(std::size_t index) {
    if (index >= nodes.size()) nodes.resize(index + 1);
    return nodes[index];
  }
};

// The names of attributes and columns, in lower case.
inline constexpr std::string_view probability_words = "probability probabilities prob chance p";
inline constexpr std::string_view gain_words = "gain gains reward rewards";
inline constexpr std::string_view payoff_words = "payoff payoffs utility";
inline constexpr std::string_view owner_words = "owner player type kind turn";

/// `3`, `-0.5`, `0,5`, `1/4`, `25%` or `1e-3`, exactly. Nothing for other text, nor for `1,000`, which is
/// read in two ways.
[[nodiscard]] std::optional<Rational> exact_numeral(std::string_view text);
/// The same, but refuses by naming the `place`, and `what` the number is.
[[nodiscard]] Rational require_numeral(std::string_view text, std::string_view what,
                                       const std::string& place);
/// A numeral that may be a chance and is no count: `0.5`, `1/4`, `25%`.
[[nodiscard]] bool is_proper_chance(std::string_view text);
/// "max", "Minimiser", "chance" and the like; `Owner::none` for other words.
[[nodiscard]] Owner owner_named(std::string_view word);

}  // namespace grundy::detail
