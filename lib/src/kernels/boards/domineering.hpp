#pragma once

#include <array>
#include <cstdlib>

#include "games/grid/board.hpp"
#include "kernels/boards/domino_view.hpp"
#include "solve/search/engine.hpp"

namespace grundy::detail::search {

/// Domineering on at least two rows and two columns.
template <class Cells>
class DomineeringModel : public WonOrLost {
 public:
  static constexpr bool counts_bits = true;
  static constexpr unsigned most_cells = std::min(capacity_of<Cells>, 64 + high_bits(note_bits) - 1);

  /// The empty cells.
  struct Node {
    Cells own;       ///< as the mover sees them
    Cells other;     ///< transposed
    Cells mirrored;  ///< as Left sees them in a mirror
    unsigned mover;
    bool is_promising = false;  ///< the mover is not far behind in the count
  };

  DomineeringModel(const Board& board, Tuning tuning)
      : DomineeringModel(static_cast<unsigned>(board.height()), static_cast<unsigned>(board.width()),
                         tuning) {}
  [[nodiscard]] DomineeringModel fork() const { return *this; }

  [[nodiscard]] static bool fits(const Board& board) { return board.size() <= most_cells; }
  [[nodiscard]] bool suits(const Board& board) const {
    return board.width() == width_ && board.height() == height_;
  }
  [[nodiscard]] Node node_of(const Board& board, Player mover) const {
    Node node{0, 0, 0, 0};
    for (unsigned cell = 0; cell < board.size(); ++cell) {
      if (board.at(cell) == '.') node = joined(node, only(cell));
    }
    return mover == Player::left ? node : passed(node);
  }

  [[nodiscard]] TableKey key(const Node& node) const {
    const DominoView<Cells>& view = views_[0];
    const Cells upright = view.usable(node.mover == 0 ? node.own : node.other);
    const Cells mirrored = view.usable(node.mirrored);
    const Cells least =
        std::min(std::min(upright, mirrored), std::min(view.half_turn(upright), view.half_turn(mirrored)));
    return {low_word(least), low_word(least >> 32U >> 32U) << 1U | node.mover};
  }

  /// Most positions that are reached are won by one move and a count, and mostly by a killer move: one that
  /// has lately done so elsewhere.
  [[nodiscard]] std::optional<bool> settles(const Node& node) {
    if (!tuning_.bounds || !node.is_promising) return std::nullopt;
    const Cells legal = views_[node.mover].tops(node.own);
    Moves moves;
    for (const std::uint8_t killer : killers_[node.mover]) {
      moves.tops[moves.size] = killer;
      moves.size += static_cast<unsigned>(low_word(legal >> killer) & 1U);
    }
    moves.size = std::min(moves.size, Boards::size);
    const auto wins = [&](unsigned move, const Survey& survey, unsigned lane) {
      return wins_by_count(node, moves.tops[move], survey.lead(lane));
    };
    return any_after(moves, node, node.mover, wins) ? std::optional(true) : std::nullopt;
  }

  bool expand(const Node& node, auto& walker) {
    // Chosen for small proofs on boards of about 50 cells.
    constexpr typename View::Weights for_mover{8, 4, 4, -1, -8, -3};
    constexpr typename View::Weights for_opponent{-3, 8, 0, -1, -10, -3};
    Moves moves;
    for (Cells tops = views_[node.mover].tops(node.own); tops != 0; tops = without_lowest_bit(tops))
      moves.tops[moves.size++] = static_cast<std::uint8_t>(first_bit(tops));
    walker.charge(4 * moves.size);
    std::array<int, most_cells> standings;  // NOLINT(*-member-init): each is set before it is read
    const auto wins = [&](unsigned move, const Survey& survey, unsigned lane) {
      const typename View::Lead lead = survey.lead(lane);
      standings[move] = lead.as_first + lead.as_second + survey.standing(lane, for_mover);
      return tuning_.bounds && wins_by_count(node, moves.tops[move], lead);
    };
    const auto offer_unless_lost = [&](unsigned move, const Survey& survey, unsigned lane) {
      constexpr int close = -2;
      const int lead = survey.lead(lane).as_first;
      if (tuning_.bounds && lead > 0) return false;
      const Domino& domino = dominoes_[node.mover][moves.tops[move]];
      Node next = passed(joined(node, domino.cells));
      next.is_promising = lead >= close;
      const int standing = standings[move] - survey.standing(lane, for_opponent);
      walker.offer(next, tuning_.ordering ? 8 * standing - domino.from_middle : 0);
      return false;
    };
    return any_after(moves, node, node.mover, wins) ||
           any_after(moves, node, 1 - node.mover, offer_unless_lost);
  }

 private:
  using View = DominoView<Cells>;
  using Boards = typename View::Boards;
  using Survey = typename View::Survey;

  struct Domino {
    Node cells;
    int from_middle;  // of its column; this breaks ties
  };
  struct Moves {  // NOLINT(*-member-init)
    std::array<std::uint8_t, most_cells> tops;
    unsigned size = 0;
  };

  /// Surveys the board after each move as `viewer` sees it, several at once, until `test` holds for one.
  bool any_after(const Moves& moves, const Node& node, unsigned viewer, const auto& test) const {
    const Cells Node::* side = viewer == node.mover ? &Node::own : &Node::other;
    for (unsigned first = 0; first < moves.size; first += Boards::size) {
      const unsigned lanes = std::min(Boards::size, moves.size - first);
      const Boards covered = Boards::filled_by([&](unsigned lane) {
        return dominoes_[node.mover][moves.tops[first + std::min(lane, lanes - 1)]].cells.*side;
      });
      const Survey survey = views_[viewer].survey(covered ^ node.*side);
      for (unsigned lane = 0; lane < lanes; ++lane) {
        if (test(first + lane, survey, lane)) return true;
      }
    }
    return false;
  }

  /// If so, the move becomes the first killer.
  bool wins_by_count(const Node& node, std::uint8_t top, typename View::Lead lead_after) {
    if (lead_after.as_second < 0) return false;
    for (std::uint8_t moved = top; std::uint8_t& killer : killers_[node.mover]) {
      std::swap(killer, moved);
      if (moved == top) break;
    }
    return true;
  }

  DomineeringModel(unsigned height, unsigned width, Tuning tuning)
      : height_(height), width_(width), views_{{{height, width}, {width, height}}}, tuning_(tuning) {
    const auto from_middle = [](unsigned first, unsigned length) {
      return std::abs(static_cast<int>(2 * first + 2) - static_cast<int>(length));
    };
    for (unsigned cell = 0; cell < height * width; ++cell) {
      if (cell / width + 1 < height)
        dominoes_[0][cell] = {joined(only(cell), only(cell + width)), from_middle(cell / width, height)};
      if (cell % width + 1 < width) {
        dominoes_[1][first_bit(only(cell).other)] = {passed(joined(only(cell), only(cell + 1))),
                                                     from_middle(cell % width, width)};
      }
    }
  }

  /// With Left to move.
  [[nodiscard]] Node only(unsigned cell) const {
    const unsigned row = cell / width_;
    const unsigned column = cell % width_;
    return {Cells(1) << cell, Cells(1) << (column * height_ + row),
            Cells(1) << (row * width_ + width_ - 1 - column), 0};
  }
  /// The cells that are in just one of the two.
  [[nodiscard]] static Node joined(const Node& a, const Node& b) {
    return {a.own ^ b.own, a.other ^ b.other, a.mirrored ^ b.mirrored, a.mover};
  }
  [[nodiscard]] static Node passed(const Node& node) {
    return {node.other, node.own, node.mirrored, 1 - node.mover};
  }

  unsigned height_;
  unsigned width_;
  std::array<DominoView<Cells>, 2> views_;
  Tuning tuning_;
  std::array<std::array<Domino, most_cells>, 2> dominoes_{};  // of each player, by the upper cell
  std::array<std::array<std::uint8_t, 16>, 2> killers_{};
};

}  // namespace grundy::detail::search
