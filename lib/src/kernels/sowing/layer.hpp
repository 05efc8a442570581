#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include <grundy/detail/team.hpp>

#include "core/pages.hpp"
#include "kernels/sowing/ranking.hpp"
#include "kernels/sowing/sower.hpp"

// Solving one layer. Its blocks are dealt out to the members of a team in turn, like cards.
namespace grundy::detail::sowing {

constexpr std::size_t block_size = 1U << 16U;

[[nodiscard]] constexpr std::uint64_t blocks_in(std::uint64_t boards) {
  return (boards + block_size - 1) / block_size;
}
/// Only the last block may be short.
[[nodiscard]] constexpr std::size_t length_of(std::uint64_t block, std::uint64_t boards) {
  return std::min<std::uint64_t>(block_size, boards - block * block_size);
}

/// Fills the span with the scores of one block of the layer with that many seeds.
using BlockReader = std::function<void(int seeds, std::uint64_t block, std::span<Score>)>;
/// Told often what part of the layer is done. It may throw to stop the work.
using Reporter = std::function<void(double part)>;

[[nodiscard]] inline std::uint64_t part_of(std::uint64_t boards, double part) {
  return static_cast<std::uint64_t>(static_cast<double>(boards) * part);
}

/// One member's blocks of a solved layer.
class Share {
 public:
  Share(Pages<std::int16_t> cells, unsigned members) : cells_(std::move(cells)), members_(members) {}
  void read(std::uint64_t block, std::span<Score> scores) const;

 private:
  Pages<std::int16_t> cells_;
  unsigned members_;
};

/// Every member calls it; `finished` is asked only for the member's own blocks of smaller layers, once each.
[[nodiscard]] Share solve_layer(const Sower& sower, const Ranking& ranking, const BlockReader& finished,
                                Team& team, const Reporter& report);

/// The bytes that solving a layer takes: on one machine, and for each of `members` that share no memory.
[[nodiscard]] std::uint64_t memory_on_threads(int holes, int seeds, unsigned threads);
[[nodiscard]] std::uint64_t memory_per_process(int holes, int seeds, unsigned members);

/// As many of `threads` as a layer can keep busy.
[[nodiscard]] unsigned useful_threads(std::uint64_t boards, unsigned threads);

}  // namespace grundy::detail::sowing
