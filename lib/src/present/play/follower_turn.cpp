#include "present/play/follower_turn.hpp"

#include <algorithm>
#include <bit>
#include <set>
#include <span>

namespace grundy::detail {

FollowerTurn::FollowerTurn(Rules& rules, const std::array<Follower, 2>& sides, bool watches_positions,
                           Dice& dice, Budget& budget)
    : rules_(rules), sides_(sides), longest_run_(watches_positions ? 0 : 1024), dice_(dice), turn_(budget) {
  constexpr std::size_t most_moves = 100'000;
  turn_.keep_names();
  if (!rules.traits().features.chance) turn_.truncate_at(most_moves);
  static_cast<void>(add_nodes(1));
}

std::optional<PlayedTurn> FollowerTurn::play(Progress& game, std::uint64_t most_moves) {
  std::uint32_t at = 0;
  try {
    at = root_of(game);
  } catch (const Turn::Truncated&) {
    return std::nullopt;
  }
  // The key of the last move is far away in memory, and is fetched only when it is needed.
  std::uint32_t arrival = 0;
  const auto fetch_key = [&] { game.key = arrival == 0 ? game.key : words_[arrival]; };
  for (const std::uint64_t end_of_run = game.moves + longest_run_;; ++game.moves) {
    if (nodes_[at].kind == Kind::rolls) at = thrown(nodes_[at]);
    if (nodes_[at].kind == Kind::ending) break;
    if (game.moves == most_moves) return PlayedTurn{};
    if (nodes_[at].kind == Kind::unseen_roll) {
      fetch_key();
      set_moves(at, game);
    }
    while (nodes_[at].kind == Kind::any_move || nodes_[at].kind == Kind::gamble) at = thrown(nodes_[at]);
    const Node node = nodes_[at];
    if (node.kind != Kind::move || node.link == 0 || game.moves == end_of_run) break;
    game.side ^= node.again ? 0 : 1;
    arrival = std::exchange(at, std::uint32_t{node.link});
  }
  if (nodes_[at].kind == Kind::ending) fetch_key();
  return turn_at(at, game.side);
}

/// Links the last move to it, if that led here.
std::uint32_t FollowerTurn::root_of(const Progress& game) {
  constexpr std::uint64_t most_nodes = 1U << 21U;
  if (node_count_ > std::min(most_nodes, turn_.budget().limits().max_positions)) {
    roots_ = std::make_unique<std::array<Memo, 2>>();
    lotteries_.clear();
    node_count_ = 1;
    last_move_ = 0;
  }
  const std::uint32_t move = std::exchange(last_move_, 0);
  std::uint32_t root = (*roots_)[game.side].get(game.key);
  if (root == 0) root = add_position(game);
  if (move != 0 && words_[move] == game.key && next_side_ == game.side) nodes_[move].link = root & link_mask;
  return root;
}

std::uint32_t FollowerTurn::thrown(Node node) {
  const Node header = nodes_[node.link];
  const std::size_t branch = header.kind == Kind::lottery  ? dice_.pick(lotteries_[header.link])
                             : node.kind == Kind::any_move ? dice_.below(header.link)
                                                           : dice_.pick_evenly(header.link);
  return static_cast<std::uint32_t>(node.link + 1 + branch);
}

PlayedTurn FollowerTurn::turn_at(std::uint32_t at, std::size_t side) {
  const Node node = nodes_[at];
  const auto points = static_cast<std::int64_t>(words_[at]);
  if (node.kind == Kind::ending) return {std::nullopt, static_cast<Ending>(node.link), points};
  last_move_ = node.kind == Kind::gain ? node.link : at;
  const bool again = nodes_[last_move_].again;
  next_side_ = again ? side : 1 - side;
  return {words_[last_move_], std::nullopt, node.kind == Kind::gain ? points : 0, again};
}

/// Rolls that end the game come last.
std::uint32_t FollowerTurn::add_position(const Progress& game) {
  expand(game);
  const std::uint32_t root = add_nodes(1);
  if (const std::vector<Turn::Roll>& rolls = turn_.rolls(); rolls.size() <= 1) {
    set_roll(root, 0);
  } else {
    order_.clear();
    weights_.clear();
    for (const bool ends : {false, true}) {
      for (std::size_t roll = 0; roll < rolls.size(); ++roll) {
        if ((rolls[roll].first == turn_.end_of_roll(roll)) != ends) continue;
        order_.push_back(roll);
        weights_.push_back(rolls[roll].weight);
      }
    }
    for (std::uint32_t branch = set_throw(root, Kind::rolls, order_.size()); const std::size_t roll : order_)
      set_roll(branch++, roll);
  }
  Memo& roots = (*roots_)[game.side];
  if (roots.crowded()) roots.grow(turn_.budget());
  roots.set(game.key, root);
  return root;
}

std::uint32_t FollowerTurn::add_nodes(std::size_t count) {
  const std::size_t first = node_count_;
  if (first + count > link_mask)
    throw LimitError(LimitError::Cause::size, "a turn has too many results to play");
  if (first + count > nodes_.size()) {
    // One long step reaches the huge pages, and the pages that are not yet used cost nothing.
    const std::size_t room =
        std::bit_ceil(std::max<std::size_t>(first + count, first == 0 ? 1U << 12U : 1U << 20U));
    const auto enlarge = [&]<class Item>(Pages<Item>& items) {
      Pages<Item> larger(room);
      std::copy_n(items.data(), first, larger.data());
      items = std::move(larger);
    };
    enlarge(words_);
    enlarge(nodes_);
  }
  node_count_ += count;
  return static_cast<std::uint32_t>(first);
}

void FollowerTurn::set(std::uint32_t at, Kind kind, std::size_t link, std::uint64_t word) {
  nodes_[at] = Node{kind, false, static_cast<std::uint32_t>(link) & link_mask};
  words_[at] = word;
}

/// Gives the first branch. But for `any_move`, they have the `weights_`; most games always throw the same
/// dice.
std::uint32_t FollowerTurn::set_throw(std::uint32_t at, Kind kind, std::size_t branches) {
  const bool is_weighted = kind != Kind::any_move &&
                           std::ranges::any_of(weights_, [](std::int64_t weight) { return weight != 1; });
  if (is_weighted && (lotteries_.empty() || lotteries_.back() != weights_)) lotteries_.push_back(weights_);
  const std::uint32_t header = add_nodes(1 + branches);
  set(header, is_weighted ? Kind::lottery : kind, is_weighted ? lotteries_.size() - 1 : branches);
  set(at, kind, header);
  return header + 1;
}

/// The strategy is asked only about the rolls that come up.
void FollowerTurn::set_roll(std::uint32_t at, std::size_t roll) {
  const std::vector<Turn::Roll>& rolls = turn_.rolls();
  if ((rolls.empty() ? 0 : rolls[roll].first) < turn_.end_of_roll(roll))
    return set(at, Kind::unseen_roll, roll);
  if (rolls.empty()) return set(at, Kind::ending, static_cast<std::size_t>(Ending::none));
  set(at, Kind::ending, static_cast<std::size_t>(rolls[roll].ending),
      static_cast<std::uint64_t>(rolls[roll].points));
}

void FollowerTurn::set_moves(std::uint32_t at, const Progress& game) {
  const std::size_t roll = nodes_[at].link;
  const std::string& strategy = *sides_[game.side].strategy;
  expand(game);
  list_choices(turn_.rolls().empty() ? 0 : turn_.rolls()[roll].first, turn_.end_of_roll(roll));
  if (choices_.size() == 1) return set_choice(at, choices_.front());
  if (strategy != "random") return set_choice(at, choices_[choose(game.key, roll, strategy)]);
  for (std::uint32_t branch = set_throw(at, Kind::any_move, choices_.size()); const Choice choice : choices_)
    set_choice(branch++, choice);
}

/// Steps that turn out alike lie together, where the first of them stands.
void FollowerTurn::set_choice(std::uint32_t at, Choice choice) {
  const auto are_alike = [&](std::size_t a, std::size_t b) {
    return turn_.targets()[a] == turn_.targets()[b] && turn_.step(a).gain == turn_.step(b).gain &&
           turn_.step(a).again == turn_.step(b).again;
  };
  order_.clear();
  for (std::size_t step = choice.first; step < choice.end; ++step) {
    roots_after(step).prefetch(turn_.targets()[step]);
    order_.insert(std::ranges::find_if(order_, [&](std::size_t other) { return are_alike(step, other); }),
                  step);
  }
  if (are_alike(order_.front(), order_.back())) return set_step(at, choice.first);
  weights_.clear();
  for (const std::size_t step : order_) weights_.push_back(turn_.step(step).weight);
  for (std::uint32_t branch = set_throw(at, Kind::gamble, order_.size()); const std::size_t step : order_)
    set_step(branch++, step);
}

void FollowerTurn::set_step(std::uint32_t at, std::size_t step) {
  if (const std::int64_t gain = turn_.step(step).gain; gain != 0) {
    const std::uint32_t move = add_nodes(1);
    set(std::exchange(at, move), Kind::gain, move, static_cast<std::uint64_t>(gain));
  }
  const Key target = turn_.targets()[step];
  set(at, Kind::move, roots_after(step).get(target), target);
  nodes_[at].again = turn_.step(step).again;
}

const Memo& FollowerTurn::roots_after(std::size_t step) const {
  const std::size_t side = expanded_.value().second;
  return (*roots_)[turn_.step(step).again ? side : 1 - side];
}

void FollowerTurn::expand(const Progress& game) {
  if (expanded_ == std::pair(game.key, game.side)) return;
  expanded_.reset();
  rules_.expand(game.key, sides_[game.side].player, turn_);
  turn_.budget().tick(turn_.targets().size());
  expanded_.emplace(game.key, game.side);
}

/// Identical moves count once.
void FollowerTurn::list_choices(std::size_t first, std::size_t end) {
  choices_.clear();
  std::vector<Key>& targets = decision_.targets;
  targets.clear();
  for (std::size_t at = first; at < end; ++at) {
    if (at == first || turn_.step(at).opens_choice) {
      choices_.push_back({at, at});
      targets.push_back(turn_.targets()[at]);
    }
    ++choices_.back().end;
  }
  std::ranges::sort(targets);
  if (rules_.traits().is_tree || std::ranges::adjacent_find(targets) == targets.end()) return;
  std::set<Fields> seen;
  for (const Choice choice : std::exchange(choices_, {})) {
    Fields identity;
    for (std::size_t at = choice.first; at < choice.end; ++at) {
      const Turn::Step step = turn_.step(at);
      identity.insert(identity.end(), {static_cast<std::int64_t>(turn_.targets()[at]), step.weight, step.gain,
                                       step.again ? 1 : 0});
    }
    if (seen.insert(std::move(identity)).second) choices_.push_back(choice);
  }
}

std::size_t FollowerTurn::choose(Key key, std::size_t roll, const std::string& strategy) {
  std::string name;
  if (const std::span<const Turn::Roll> rolls = turn_.rolls(); !rolls.empty()) {
    name = rolls[roll].name;
    if (std::ranges::count(rolls.first(roll), name, &Turn::Roll::name) > 0)
      name += " #" + std::to_string(roll + 1);
  }
  decision_.from = key;
  decision_.roll = name;
  decision_.targets.clear();
  names_.clear();
  for (const Choice choice : choices_) {
    decision_.targets.push_back(turn_.targets()[choice.first]);
    names_.push_back(turn_.name(choice.first));
  }
  decision_.names.assign(names_.begin(), names_.end());
  return rules_.choose(strategy, decision_, turn_.budget());
}

}  // namespace grundy::detail
