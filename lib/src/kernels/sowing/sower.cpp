#include "kernels/sowing/sower.hpp"

namespace grundy::detail::sowing {

Sower::Sower(const SowingRule& rule, int holes)
    : rule_(rule),
      holes_(holes),
      lap_(2 * holes + (rule.kalah ? 1 : 0) - (rule.skips ? 1 : 0)),
      flags_(each_flag >> (8 * (most_holes - holes))) {
  const auto after = [&](int place) {
    if (place == store()) return holes;
    return rule.kalah && place == holes - 1 ? store() : (place + 1) % (2 * holes);
  };
  for (int hole = 0; hole < holes; ++hole) {
    distances_[hole].fill(most_seeds + 1);
    Sowing sowing{.last = hole};
    for (int hand = 1; hand <= most_seeds; ++hand) {
      sowing.last = after(sowing.last);
      if (rule.skips && sowing.last == hole) sowing.last = after(hole);
      if (sowing.last == store()) {
        ++sowing.stored;
      } else {
        (sowing.last < holes ? sowing.spread.mine : sowing.spread.theirs) += in_hole(sowing.last % holes, 1);
      }
      sowings_[hole][hand] = sowing;
      distances_[hole][sowing.last] = std::min(distances_[hole][sowing.last], hand);
    }
  }
  undoings_.resize(std::size_t{1} << holes);
  for (unsigned gaps = 1; gaps < undoings_.size(); ++gaps) {
    for (int last = std::countr_zero(gaps) + 1; last < 2 * holes; ++last) {
      const int hole = static_cast<int>(std::bit_width(gaps & ((1U << last) - 1))) - 1;
      const int hand = distances_[hole][last];
      undoings_[gaps][last % holes * 2 + (last < holes ? 1 : 0)] =
          unsown({}, hole, hand, sowings_[hole][hand]);
    }
  }
  for (int length = 1; length <= holes; ++length) {
    for (unsigned threes = 0; threes < 1U << length; ++threes) {
      Row run = 0;
      for (int hole = 0; hole < length; ++hole) run += in_hole(hole, (threes >> hole & 1U) != 0 ? 3 : 2);
      runs_[length][std::popcount(threes)].push_back(run);
    }
  }
}

Row Sower::harvested(Row row, int hole) {
  for (; hole >= 0 && is_ripe(seeds_at(row, hole)); --hole) row &= ~in_hole(hole, 0xFF);
  return row;
}

Play Sower::play(const Board& board, int hole) const {
  const int hand = seeds_at(board.mine, hole);
  const Sowing& sowing = sowings_[hole][hand];
  const Board sown{board.mine - in_hole(hole, hand) + sowing.spread.mine,
                   board.theirs + sowing.spread.theirs};
  Board after = sown;
  if (!rule_.kalah) {
    after.theirs = harvested(sown.theirs, sowing.last - holes_);
    if (after.theirs == 0 && rule_.grand_slam == SowingRule::GrandSlam::no_capture) after = sown;
  } else if (captures_across(sown, sowing.last)) {
    after.mine &= ~in_hole(sowing.last, 0xFF);
    after.theirs &= ~in_hole(holes_ - 1 - sowing.last, 0xFF);
  }
  const bool again = sowing.last == store();
  return {again ? after : after.turned(), hole, seeds_in(board) - seeds_in(after), again};
}

bool Sower::has_ordinary_move(const Board& board) const {
  for (Row holes = filled(board.mine); holes != 0; holes &= holes - 1) {
    if (!starves(play(board, std::countr_zero(holes) / 8))) return true;
  }
  return false;
}

std::span<Play> Sower::plays(const Board& board, Plays& buffer) const {
  if (choices(board) == 0) return {};
  std::size_t count = 0;
  for (Row holes = filled(board.mine); holes != 0; holes &= holes - 1) {
    buffer[count] = play(board, std::countr_zero(holes) / 8);
    if (!starves(buffer[count]) || !has_ordinary_move(board)) ++count;
  }
  return std::span(buffer).first(count);
}

}  // namespace grundy::detail::sowing
