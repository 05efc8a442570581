#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "solve/search/table.hpp"

namespace grundy::detail::search {

/// A move, and a guess at how well its maker stands after it.
struct Guess {
  std::int32_t standing;
  std::uint32_t move;
};

template <class Model>
concept CanGuess = requires(Model& model, const typename Model::Node& node, std::vector<Guess>& guesses) {
  model.guess(node, guesses);  // appends one for each move
  { model.after(node, Guess{}) } -> std::same_as<typename Model::Node>;
};

/// Chooses among moves as a playing program would: by alpha-beta on the model's guesses, trying only the
/// likeliest moves, and fewer of them near the horizon. It proves nothing. `Proofs` tells what is proved
/// (`recall`, `prefetch`), and is told of the work (`charge`), at which it may throw.
template <class Model, class Proofs>
class Reviewer {
 public:
  using Node = typename Model::Node;

  /// It takes a fraction of the `visits` that are at stake.
  Reviewer(Model& model, Proofs proofs, std::uint64_t visits)
      : model_(model),
        proofs_(proofs),
        visits_(visits),
        entries_(static_cast<std::size_t>(std::min<std::uint64_t>(visits / 2 + 1, most_entries))) {}

  /// Chooses between the move in hand and the most promising of the others.
  template <class Option>
  [[nodiscard]] Option best_of(const Option& in_hand, std::span<Option> others) {
    constexpr std::size_t most_candidates = 14;
    std::vector<Option> options{in_hand};
    for (const Option& option : others) {
      if (std::ranges::find(options, option.key, &Option::key) == options.end()) options.push_back(option);
    }
    std::ranges::sort(std::span(options).subspan(1), std::greater(), &Option::promise);
    std::vector<Candidate> candidates;
    for (const Option& option : std::span(options).first(std::min(options.size(), most_candidates)))
      candidates.push_back({option.node, model_.bonus(option.promise, candidates.empty())});
    return options[index_of_best(candidates)];
  }

 private:
  static constexpr std::uint64_t most_entries = 1U << 20U;
  static constexpr std::int32_t won = 10'000;

  struct Candidate {
    Node node;  // after the move
    std::int32_t bonus;
  };
  struct Entry {
    std::uint64_t hash = 0;
    std::int16_t least = -won;
    std::int16_t most = won;
    std::uint16_t depth = 0;
    std::uint16_t best_move = UINT16_MAX;
  };

  [[nodiscard]] std::size_t index_of_best(std::span<const Candidate> candidates) {
    // Where much is at stake, few positions are reviewed, and each may take longer.
    const std::uint64_t share = visits_ < 50'000 ? 20 : 14;
    constexpr unsigned deepest = 16;
    std::size_t best = 0;
    for (unsigned depth = 2; looks_ * share < visits_ && depth <= deepest; depth += 2) {
      const std::size_t first = best;
      std::int32_t to_beat = candidates[first].bonus - standing(candidates[first].node, depth, -won, won);
      for (std::size_t index = 0; index < candidates.size(); ++index) {
        const auto& [node, bonus] = candidates[index];
        if (index == first) continue;
        const std::int32_t value = bonus - standing(node, depth, -won, bonus - to_beat);
        if (is_spent()) return best;
        if (value > to_beat) std::tie(best, to_beat) = std::pair(index, value);
      }
    }
    return best;
  }

  /// What is found from then on means nothing.
  [[nodiscard]] bool is_spent() const { return looks_ > visits_ / 2; }

  /// Of the mover. Outside the window it is only a bound.
  std::int32_t standing(const Node& node, unsigned depth, std::int32_t low,  // NOLINT(misc-no-recursion)
                        std::int32_t high) {
    if (is_spent()) return 0;
    const TableKey key = model_.key(node);
    if (const std::optional<bool> wins = proofs_.recall(node, key)) return *wins ? won : -won;
    Entry& slot = slot_of(key);
    Entry entry = slot.hash == key.hash() ? slot : Entry{key.hash()};
    if (entry.depth != depth)
      entry = {entry.hash, -won, won, static_cast<std::uint16_t>(depth), entry.best_move};
    if (entry.least >= high || entry.least == entry.most) return entry.least;
    if (entry.most <= low) return entry.most;

    const std::size_t first = guesses_.size();
    list_likeliest(node, depth, entry.best_move);
    std::int32_t best = -won;
    for (std::size_t index = first; index < guesses_.size() && best < high; ++index) {
      const Guess guess = guesses_[index];
      const std::int32_t value = depth == 1 ? std::clamp(guess.standing, -won, won)
                                            : standing_after(model_.after(node, guess), depth - 1,
                                                             std::max(low, best), high, index == first);
      if (value > best) std::tie(best, entry.best_move) = std::pair(value, guess.move);
    }
    guesses_.resize(first);
    if (best > low || depth == 1) entry.least = static_cast<std::int16_t>(best);
    if (best < high || depth == 1) entry.most = static_cast<std::int16_t>(best);
    slot = entry;
    return best;
  }

  /// Of the player who has moved. A later move is first only tested against `low`.
  std::int32_t standing_after(const Node& node, unsigned depth,  // NOLINT(misc-no-recursion)
                              std::int32_t low, std::int32_t high, bool is_first) {
    if (!is_first) {
      const std::int32_t bound = -standing(node, depth, -low - 1, -low);
      if (bound <= low || bound >= high) return bound;
      low = bound;
    }
    return -standing(node, depth, -high, -low);
  }

  void list_likeliest(const Node& node, unsigned depth, std::uint32_t best_before) {
    const std::size_t first = guesses_.size();
    model_.guess(node, guesses_);
    ++looks_;
    const std::span<Guess> all = std::span(guesses_).subspan(first);
    proofs_.charge(all.size());
    if (depth == 1 && !all.empty()) {
      all.front() = std::ranges::max(all, {}, &Guess::standing);
      return guesses_.resize(first + 1);
    }
    const std::span<Guess> kept = all.first(std::min<std::size_t>(all.size(), depth + 3));
    std::ranges::partial_sort(all, all.begin() + std::ssize(kept), std::greater(), &Guess::standing);
    if (const auto found = std::ranges::find(kept, best_before, &Guess::move); found != kept.end())
      std::rotate(kept.begin(), found, found + 1);
    for (const Guess guess : kept) {
      const TableKey key = model_.key(model_.after(node, guess));
      proofs_.prefetch(key);
      __builtin_prefetch(&slot_of(key));
    }
    guesses_.resize(first + kept.size());
  }

  [[nodiscard]] Entry& slot_of(const TableKey& key) {
    return entries_[static_cast<std::size_t>(scale_to(key.hash(), entries_.size()))];
  }

  Model& model_;
  Proofs proofs_;
  std::uint64_t visits_;
  std::uint64_t looks_ = 0;
  std::vector<Entry> entries_;
  std::vector<Guess> guesses_;  // ply by ply
};

}  // namespace grundy::detail::search
