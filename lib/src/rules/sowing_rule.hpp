#pragma once

#include <cstdint>

#include <grundy/detail/rules.hpp>

namespace grundy::detail {

/// The rules of a sowing game. A position is the mover's row and then the opponent's, both in sowing order.
struct SowingRule : KernelHint {
  /// A capture that would take all the opponent's seeds.
  enum class GrandSlam : std::uint8_t { forbidden, no_capture, allowed };

  bool kalah = false;  ///< with stores, extra turns and captures across the board; otherwise twos and threes

  bool skips = false;  ///< a lap passes over the emptied hole
  bool feeding = false;
  GrandSlam grand_slam = GrandSlam::allowed;

  bool empty_capture = false;
  bool either_row_ends = false;  ///< the game is also over when the row of the waiting player is empty

  /// The name of the move that sows a hole, counted from 0.
  [[nodiscard]] static std::string name_of(std::size_t hole) { return "hole " + std::to_string(hole + 1); }

  [[nodiscard]] std::int64_t move_size(Packer& packer, Key key, std::string_view name) const override {
    Fields board;
    packer.unpack(key, board);
    std::size_t hole = 0;
    while (name_of(hole) != name) ++hole;
    return board[hole];
  }

  /// Whether a move that leaves the opponent no seeds is legal only when all moves are like it.
  [[nodiscard]] bool is_last_resort(bool captures) const {
    return captures ? grand_slam == GrandSlam::forbidden : feeding;
  }
};

}  // namespace grundy::detail
