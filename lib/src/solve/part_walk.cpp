#include "solve/part_walk.hpp"

#include <algorithm>
#include <unordered_set>

#include "core/text.hpp"
#include "solve/counting.hpp"

namespace grundy::detail {

std::vector<Key> PartWalk::parts_of(Key key) const {
  if (!splits_) return {rules_.canonical(key, budget_)};
  Parts parts;
  rules_.split(key, parts, budget_);
  return parts.keys;
}

Parts PartWalk::options_of(Key part, Turn& turn) const {
  Parts options;
  if (splits_) {
    rules_.expand_parts(part, Player::left, turn, options);
  } else {
    rules_.expand(part, Player::left, turn);
    for (const Key option : turn.targets()) options.add(rules_.canonical(option, budget_));
  }
  budget_.tick(4 + 2 * options.keys.size());
  return options;
}

bool PartWalk::visit(Key part, const std::function<bool(Key)>& is_known,
                     const std::function<bool(Key, const Parts&)>& finish) const {
  struct Frame {
    Key part;
    Parts options;
    std::size_t looked_at = 0;
  };
  if (is_known(part)) return true;
  Turn turn(budget_);
  std::vector<Frame> path{{part, options_of(part, turn)}};
  std::unordered_set<Key> on_path{part};
  while (!path.empty()) {
    Frame& frame = path.back();
    const std::vector<Key>& keys = frame.options.keys;
    if (frame.looked_at == keys.size()) {
      if (!finish(frame.part, frame.options)) return false;
      on_path.erase(frame.part);
      path.pop_back();
      continue;
    }
    // Where options come sorted by size, always taking the same end would stack up one frame per counter.
    const std::size_t index = frame.looked_at++;
    const Key next = keys[path.size() % 2 == 0 ? index : keys.size() - 1 - index];
    if (is_known(next)) continue;
    if (!on_path.insert(next).second) {
      std::vector<Key> cycle;
      for (auto step = std::ranges::find(path, next, &Frame::part); step != path.end(); ++step)
        cycle.push_back(step->part);
      decline("misère theory needs a game without cycles, but this one has {}", cycle_text(rules_, cycle));
    }
    budget_.hold(path.size());
    path.push_back({next, options_of(next, turn)});
  }
  return true;
}

}  // namespace grundy::detail
