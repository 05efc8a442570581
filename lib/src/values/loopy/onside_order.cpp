#include "values/loopy/onside_order.hpp"

#include <algorithm>
#include <deque>

namespace grundy::detail::loopy {
namespace {

// The bits of a cell. The last two say what moves from H to a stopper do.
constexpr std::uint8_t holds_first = 1;
constexpr std::uint8_t holds_second = 2;
constexpr std::uint8_t has_good_move = 4;
constexpr std::uint8_t has_no_threat = 8;

}  // namespace

OnsideOrder::Axis::Axis(const Forms& forms, const Draft& draft, NodeList members)
    : nodes(std::move(members)) {
  for (const Node node : nodes) places.emplace(node, places.size());
  for (const Player player : both_players) {
    const auto each_move = [&](const auto& add) {
      for (std::uint32_t from = 0; from < nodes.size(); ++from) {
        for (const Node option : forms.options(nodes[from], player, draft)) {
          if (const auto to = places.find(option); to != places.end()) add(from, to->second);
        }
      }
    };
    moves[side_of(player)] = Lists(nodes.size(), each_move);
    moves_back[side_of(player)] = Lists(nodes.size(), [&](const auto& add) {
      each_move([&](std::uint32_t from, std::uint32_t to) { add(to, from); });
    });
  }
}

OnsideOrder::OnsideOrder(Forms& forms, const Draft& draft, std::span<const Node> greater,
                         std::span<const Node> lesser)
    : forms_(forms),
      survival_(forms, draft),
      rows_(forms, draft, forms.followers(greater, draft, [](Node) { return true; })),
      columns_(forms, draft,
               forms.followers(lesser, draft, [&](Node node) { return !forms.is_stopper(node); })),
      next_(columns_.nodes.size()),
      unanswered_(columns_.nodes.size()) {
  const std::uint64_t pairs = std::uint64_t{rows_.nodes.size()} * columns_.nodes.size();
  forms.budget().require_work(pairs);
  forms.budget().reserve(pairs);
  cells_.assign(static_cast<std::size_t>(pairs), holds_first | holds_second | has_no_threat);
  fill_from_exits(draft);
  std::deque<std::uint32_t> waiting;
  std::vector<bool> is_waiting(rows_.nodes.size(), true);
  for (std::uint32_t g = 0; g < rows_.nodes.size(); ++g) waiting.push_front(g);
  for (; !waiting.empty(); waiting.pop_front()) {
    const std::uint32_t g = waiting.front();
    is_waiting[g] = false;
    if (!tighten(g)) continue;
    for (const Lists& moves_back : rows_.moves_back) {
      for (const std::uint32_t earlier : moves_back[g]) {
        if (!is_waiting[earlier]) waiting.push_back(earlier);
        is_waiting[earlier] = true;
      }
    }
  }
}

void OnsideOrder::fill_from_exits(const Draft& draft) {
  for (std::size_t h = 0; h < columns_.nodes.size(); ++h) {
    for (const Player player : both_players) {
      for (const Node exit : forms_.options(columns_.nodes[h], player, draft)) {
        if (!forms_.is_stopper(exit)) continue;
        // A Left option of H is a move for Right in -H, so Left is to move after it.
        for (std::size_t g = 0; g < rows_.nodes.size(); ++g) {
          const bool survives = survival_.left_survives(rows_.nodes[g], exit, player);
          if (survives && player == Player::right) row(g)[h] |= has_good_move;
          if (!survives && player == Player::left) row(g)[h] &= static_cast<std::uint8_t>(~has_no_threat);
        }
      }
    }
  }
}

/// Finds one row again from the rows of its options; true if it has changed.
bool OnsideOrder::tighten(std::uint32_t g) {
  constexpr std::size_t left = side_of(Player::left);
  constexpr std::size_t right = side_of(Player::right);
  const std::span<std::uint8_t> cells = row(g);
  const auto width = static_cast<std::uint32_t>(cells.size());
  forms_.budget().tick(std::uint64_t{width} *
                       (2 + rows_.moves[left][g].size() + rows_.moves[right][g].size()));
  std::ranges::transform(cells, next_.begin(),
                         [](std::uint8_t cell) { return cell & (has_good_move | has_no_threat); });
  for (const std::uint32_t option : rows_.moves[left][g]) {
    std::ranges::transform(next_, row(option), next_.begin(), [](std::uint8_t own, std::uint8_t after) {
      return (after & holds_second) != 0 ? own | has_good_move : own;
    });
  }
  for (const std::uint32_t option : rows_.moves[right][g]) {
    std::ranges::transform(next_, row(option), next_.begin(), [](std::uint8_t own, std::uint8_t after) {
      return (after & holds_first) != 0 ? own : own & ~has_no_threat;
    });
  }
  // The attractor, within H, of the states that a move in G or to a stopper settles.
  queue_.clear();
  const auto hold_first = [&](std::uint32_t h) {
    if ((next_[h] & holds_first) == 0) queue_.push_back(h);
    next_[h] |= holds_first;
  };
  const auto try_second = [&](std::uint32_t h) {
    if (unanswered_[h] != 0 || (next_[h] & has_no_threat) == 0) return;
    next_[h] |= holds_second;
    std::ranges::for_each(columns_.moves_back[right][h], hold_first);
  };
  for (std::uint32_t h = 0; h < width; ++h) {
    unanswered_[h] = static_cast<std::uint32_t>(columns_.moves[left][h].size());
    if ((next_[h] & has_good_move) != 0) hold_first(h);
    try_second(h);
  }
  while (!queue_.empty()) {
    const std::uint32_t answered = queue_.back();
    queue_.pop_back();
    for (const std::uint32_t h : columns_.moves_back[left][answered]) {
      --unanswered_[h];
      try_second(h);
    }
  }
  std::uint8_t changes = 0;
  for (std::uint32_t h = 0; h < width; ++h) {
    const auto change = static_cast<std::uint8_t>((cells[h] ^ next_[h]) & (holds_first | holds_second));
    cells[h] ^= change;
    changes |= change;
  }
  return changes != 0;
}

bool OnsideOrder::at_least(Node g, Node h) {
  if (forms_.is_stopper(h)) return survival_.left_survives(g, h, Player::right);
  forms_.budget().tick();
  return (row(rows_.places.at(g))[columns_.places.at(h)] & holds_second) != 0;
}

}  // namespace grundy::detail::loopy
