#include "kernels/sowing/search.hpp"

#include "core/hash.hpp"

namespace grundy::detail::sowing {

Search::Search(const Sower& sower, Endgames& endgames, std::size_t slots)
    : sower_(sower), endgames_(endgames), entries_(slots) {}

Search::Entry& Search::slot_of(const Board& board) {
  return entries_[scale_to(hash_on(scramble(board.mine), board.theirs), entries_.size())];
}

std::optional<Search::Verdict> Search::known(const Board& board, int target) {
  const int seeds = seeds_in(board);
  if (target <= -seeds || target > seeds) return Verdict{target <= -seeds};
  if (sower_.choices(board) == 0) return Verdict{Sower::final_score(board) >= target};
  if (endgames_.has(seeds)) return Verdict{endgames_.score(board) >= target};
  // Who can force a repetition can force it for ever. Only quiet moves repeat, and they pass the turn.
  for (std::size_t at = path_.size(); at >= 2 && seeds_in(path_[at - 2]) == seeds; at -= 2) {
    if (path_[at - 2] == board) return Verdict{.holds = target <= 0, .relies_on = at - 2};
  }
  return std::nullopt;
}

Search::Verdict Search::try_moves(const Board& board, int target, int depth, int& hole) {
  Sower::Plays buffer;
  const std::span<Play> plays = sower_.plays(board, buffer);
  const auto promise = [&](const Play& play) {
    return (play.hole == hole ? 1 << 20 : 0) + (play.again ? 1 << 16 : 0) + play.gain * most_holes +
           play.hole;
  };
  Verdict all_fail{false};
  for (auto play = plays.begin(); play != plays.end(); ++play) {
    std::iter_swap(play, std::ranges::max_element(play, plays.end(), {}, promise));
    Verdict verdict =
        reaches(play->next, play->again ? target - play->gain : play->gain - target + 1, depth - 1);
    verdict.holds = verdict.holds == play->again;
    if (verdict.holds) {
      hole = play->hole;
      return verdict;
    }
    all_fail.proved &= verdict.proved;
    all_fail.relies_on = std::min(all_fail.relies_on, verdict.relies_on);
  }
  return all_fail;
}

Search::Verdict Search::reaches(const Board& board, int target, int depth) {
  constexpr std::uint64_t visits_between_checks = 1024;
  if (++visits_ % visits_between_checks == 0 && (*is_over_)(visits_)) throw Stopped{};
  if (const auto verdict = known(board, target)) return *verdict;
  int hole = most_holes;
  if (const Entry& entry = slot_of(board); entry.board == board) {
    if (entry.least >= target || entry.most < target) return {entry.least >= target};
    if (entry.depth >= depth && (entry.guessed_least >= target || entry.guessed_most < target))
      return {entry.guessed_least >= target, false};
    hole = entry.hole;
  }
  if (depth == 0) return {target <= 0, false};
  path_.push_back(board);
  const Verdict verdict = try_moves(board, target, depth, hole);
  path_.pop_back();
  remember(board, target, depth, hole, verdict);
  return verdict;
}

void Search::remember(const Board& board, int target, int depth, int hole, const Verdict& verdict) {
  const auto seeds = static_cast<Score>(seeds_in(board));
  Entry& entry = slot_of(board);
  if (entry.board != board) entry = {.board = board, .least = static_cast<Score>(-seeds), .most = seeds};
  if (entry.depth != depth) {
    entry.guessed_least = entry.least;
    entry.guessed_most = entry.most;
  }
  entry.depth = static_cast<std::uint8_t>(depth);
  entry.hole = static_cast<std::uint8_t>(hole);
  // A proof that leans on the path above this board says nothing when the board is reached another way.
  const bool stands_alone = verdict.proved && verdict.relies_on >= path_.size();
  if (verdict.holds) {
    (stands_alone ? entry.least : entry.guessed_least) = static_cast<Score>(target);
  } else {
    (stands_alone ? entry.most : entry.guessed_most) = static_cast<Score>(target - 1);
  }
}

Search::Findings Search::run(const Board& board, const std::function<bool(std::uint64_t)>& is_over) {
  constexpr int deepest = 250;
  if (sower_.choices(board) == 0) {
    const int score = Sower::final_score(board);
    return {score, score, score};
  }
  Sower::Plays buffer;
  const std::span<Play> plays = sower_.plays(board, buffer);
  Findings found{.least = -seeds_in(board), .most = seeds_in(board), .play = plays.front()};
  is_over_ = &is_over;
  visits_ = 0;
  try {
    for (int depth = 2; depth <= deepest && found.least < found.most; depth += 2) {
      int low = found.least;
      int high = found.most;
      int hole = found.play->hole;
      for (int target = std::clamp(found.estimate, low + 1, high); low < high;) {
        path_ = {board};
        const Verdict verdict = try_moves(board, target, depth, hole);
        (verdict.holds ? low : high) = verdict.holds ? target++ : --target;
        if (verdict.proved) (verdict.holds ? found.least : found.most) = verdict.holds ? low : high;
        if (verdict.proved && verdict.holds) found.play = *std::ranges::find(plays, hole, &Play::hole);
      }
      found.estimate = low;
      found.depth = depth;
      if (low > found.least) found.play = *std::ranges::find(plays, hole, &Play::hole);
    }
  } catch (const Stopped&) {
    found.stopped = true;
  }
  found.estimate = std::clamp(found.estimate, found.least, found.most);
  return found;
}

}  // namespace grundy::detail::sowing
