#pragma once

#include <vector>

#include "core/budget.hpp"
#include "kernels/sowing/layer.hpp"

namespace grundy::detail::sowing {

/// The scores of all boards with few seeds.
class Endgames {
 public:
  virtual ~Endgames() = default;
  [[nodiscard]] virtual bool has(int seeds) const = 0;
  [[nodiscard]] virtual int score(const Board& board) = 0;
};

/// Whole layers in memory, a byte for each board.
class Tables final : public Endgames {
 public:
  Tables(const Sower& sower, Budget& budget) : sower_(sower), budget_(budget), rows_(sower.holes()) {}

  [[nodiscard]] bool has(int seeds) const override { return layers_[seeds].has_value(); }
  [[nodiscard]] int score(const Board& board) override {
    const Layer& layer = *layers_[seeds_in(board)];  // NOLINT(bugprone-unchecked-optional-access)
    return layer.scores[layer.ranking.index(board)];
  }

  /// The boards that `solve` would have to work out.
  [[nodiscard]] std::uint64_t boards_missing(int seeds) const;
  /// Works out that layer and all that it leads to, or refuses at once if they cannot fit.
  void solve(int seeds);

  /// Room for a layer whose scores come from elsewhere.
  [[nodiscard]] std::span<Score> add_layer(int seeds);
  [[nodiscard]] const Rows& rows() const { return rows_; }
  /// Solves one layer from the smaller ones, and hands each block to `take`, on several threads.
  void work_out(int seeds, const std::function<void(std::uint64_t, std::span<const Score>)>& take,
                const Reporter& report);

 private:
  struct Layer {
    Ranking ranking;
    Pages<Score> scores;
  };

  [[nodiscard]] std::vector<int> layers_missing(int seeds) const;

  const Sower& sower_;
  Budget& budget_;
  Rows rows_;
  std::vector<std::optional<Layer>> layers_{most_seeds + 1};
};

}  // namespace grundy::detail::sowing
