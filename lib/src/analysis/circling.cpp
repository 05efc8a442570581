#include "analysis/circling.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "analysis/choices.hpp"
#include "core/lists.hpp"

namespace grundy::detail {
namespace {

using Vertex = std::uint32_t;

/// What best play can reach with no gain and no change of value, grown breadth first. The hero and chance
/// need one way on; the opponent must have nothing but ways on.
class Plateau {
 public:
  static constexpr Vertex way_out = 0;
  static constexpr std::uint32_t never = UINT32_MAX;

  Plateau(Solver& solver, const Position& position, Objective objective, Player hero, Rational level)
      : solver_(solver),
        position_(position),
        objective_(objective),
        hero_(hero),
        level_(std::move(level)),
        turn_(solver.budget()) {}

  struct Branch {
    Key key;
    bool hero_moves;
    std::int64_t gain;
  };

  [[nodiscard]] Vertex vertex_of(const Branch& branch) {
    if (branch.gain != 0 || value_of(branch) != level_) return way_out;
    const auto [found, is_new] = known_[branch.hero_moves ? 1 : 0].try_emplace(branch.key, size());
    if (is_new) {
      vertices_.push_back({.depth = depth_ + 1});
      waiting_.emplace_back(found->second, branch);
    }
    return found->second;
  }

  /// A choice that chance resolves to any of `branches`.
  [[nodiscard]] Vertex vertex_of(std::span<const Branch> branches) {
    if (branches.size() == 1) return vertex_of(branches.front());
    const Vertex gamble = add_vertex();
    for (const Branch& branch : branches) edges_.emplace_back(gamble, vertex_of(branch));
    return gamble;
  }

  void grow_to(std::size_t positions) {
    for (; next_ < std::min(positions, waiting_.size()); ++next_) {
      const auto [vertex, branch] = waiting_[next_];
      depth_ = vertices_[vertex].depth;
      expand(vertex, branch);
      solver_.budget().hold(waiting_.size());
    }
  }

  [[nodiscard]] bool is_whole() const { return next_ == waiting_.size(); }
  /// Distances up to this are final.
  [[nodiscard]] std::uint32_t sure_distance() const { return is_whole() ? never : depth_ - 1; }

  /// The steps in which the hero can force a way out.
  [[nodiscard]] std::vector<std::uint32_t> distances() const {
    std::vector<std::uint32_t> needs;
    needs.reserve(size());
    for (const Facts& facts : vertices_) needs.push_back(facts.needs);
    return spread({way_out}, needs);
  }

  /// `never` for the vertices that surely do not lead to `home`.
  [[nodiscard]] std::vector<std::uint32_t> distances_back(Key home) const {
    std::vector<Vertex> risky;
    for (std::size_t i = 0; i < waiting_.size(); ++i) {
      if (i >= next_ || (waiting_[i].second.key == home && waiting_[i].second.hero_moves))
        risky.push_back(waiting_[i].first);
    }
    return spread(std::move(risky), std::vector<std::uint32_t>(size(), 1));
  }

 private:
  struct Facts {
    std::uint32_t depth = 0;
    std::uint32_t needs = 1;
  };

  [[nodiscard]] Vertex size() const { return static_cast<Vertex>(vertices_.size()); }
  Vertex add_vertex() { return vertices_.emplace_back(), size() - 1; }

  /// To the hero, the gain included; nothing if it is infinite.
  [[nodiscard]] std::optional<Rational> value_of(const Branch& branch) const {
    const Estimate after =
        solver_.estimate(sibling(position_, branch.key), objective_, hero_, branch.hero_moves, 0);
    return after.infinite ? std::nullopt : std::optional(after.value + branch.gain);
  }

  void expand(Vertex vertex, const Branch& at) {
    rules_of(position_).expand(at.key, at.hero_moves ? hero_ : opponent(hero_), turn_);
    solver_.budget().tick(16 * (turn_.targets().size() + 1));
    const std::size_t rolls = std::max<std::size_t>(turn_.rolls().size(), 1);
    for (std::size_t roll = 0; roll < rolls; ++roll) {
      const Vertex chooser = rolls == 1 ? vertex : add_vertex();
      if (rolls > 1) edges_.emplace_back(vertex, chooser);
      const std::vector<std::vector<Branch>> best =
          best_choices(roll == 0 ? 0 : turn_.rolls()[roll].first, turn_.end_of_roll(roll), at.hero_moves);
      if (best.empty()) edges_.emplace_back(chooser, way_out);
      for (const std::vector<Branch>& choice : best) edges_.emplace_back(chooser, vertex_of(choice));
      if (!at.hero_moves && !best.empty()) vertices_[chooser].needs = static_cast<std::uint32_t>(best.size());
    }
  }

  [[nodiscard]] std::vector<std::vector<Branch>> best_choices(std::size_t at, std::size_t end,
                                                              bool hero_moves) const {
    const int side = hero_moves ? 1 : -1;
    std::vector<std::vector<Branch>> best;
    std::optional<Rational> most;
    while (at < end) {
      std::vector<Branch> choice;
      std::optional<Rational> worth = 0;
      Rational weights;
      do {
        const Turn::Step step = turn_.step(at);
        const bool again = step.again || features_of(position_).solitaire;
        choice.push_back({turn_.targets()[at], again == hero_moves,
                          objective_ == Objective::score ? side * step.gain : 0});
        const std::optional<Rational> value = value_of(choice.back());
        worth = worth && value ? std::optional(*worth + *value * step.weight * side) : std::nullopt;
        weights += step.weight;
      } while (++at < end && !turn_.step(at).opens_choice);
      if (worth) *worth /= weights;
      if (worth > most) most = worth, best.clear();
      if (worth && worth == most) best.push_back(std::move(choice));
    }
    return best;
  }

  [[nodiscard]] std::vector<std::uint32_t> spread(std::vector<Vertex> queue,
                                                  std::vector<std::uint32_t> needs) const {
    const Lists parents(size(), [&](const auto& add) {
      for (const auto& [from, to] : edges_) add(to, from);
    });
    std::vector<std::uint32_t> distances(size(), never);
    for (const Vertex source : queue) distances[source] = 0;
    for (std::size_t next = 0; next < queue.size(); ++next) {
      for (const Vertex parent : parents[queue[next]]) {
        if (distances[parent] != never || --needs[parent] > 0) continue;
        distances[parent] = distances[queue[next]] + 1;
        queue.push_back(parent);
      }
    }
    return distances;
  }

  Solver& solver_;
  const Position& position_;
  Objective objective_;
  Player hero_;
  Rational level_;
  Turn turn_;
  std::vector<Facts> vertices_{1};
  std::vector<std::pair<Vertex, Vertex>> edges_;
  std::array<std::unordered_map<Key, Vertex>, 2> known_;
  std::vector<std::pair<Vertex, Branch>> waiting_;
  std::size_t next_ = 0;
  std::uint32_t depth_ = 0;
};

}  // namespace

void unmark_circling(Solver& solver, const Position& position, std::span<Move> moves, Objective objective,
                     std::size_t most_explored) {
  if (objective == Objective::time || rules_of(position).traits().short_game ||
      std::ranges::count_if(moves, &Move::best) < 2)
    return;
  const Move& first = *std::ranges::find_if(moves, &Move::best);
  const Estimate level = worth_of(solver, first, objective, 0);
  if (level.infinite || level.value <= 0) return;

  Plateau plateau(solver, position, objective, first.player.value_or(Player::left), level.value);
  std::vector<std::pair<Move*, Vertex>> ties;
  for (Move& move : moves) {
    std::vector<Plateau::Branch> branches;
    branches.reserve(move.results.size());
    for (const Move::Result& result : move.results) {
      branches.push_back({Access::key(result.to), result.again || features_of(position).solitaire,
                          objective == Objective::score ? result.gain : 0});
    }
    if (move.best) ties.emplace_back(&move, plateau.vertex_of(branches));
  }
  std::vector<std::uint32_t> distances;
  std::uint32_t shortest = Plateau::never;
  for (std::size_t positions = std::max<std::size_t>(most_explored, 4);; positions *= 2) {
    plateau.grow_to(positions);
    distances = plateau.distances();
    for (const auto& tie : ties) shortest = std::min(shortest, distances[tie.second]);
    if (shortest <= plateau.sure_distance()) break;
  }
  const std::vector<std::uint32_t> back = plateau.distances_back(Access::key(position));
  for (const auto& [move, vertex] : ties)
    move->best = distances[vertex] == shortest || back[vertex] == Plateau::never;
}

}  // namespace grundy::detail
