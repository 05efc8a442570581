#include "kernels/sowing/ranking.hpp"

#include <algorithm>

#include "core/hash.hpp"

namespace grundy::detail::sowing {

std::uint64_t ways_to_share(int seeds, int holes) {
  constexpr Uint128 plenty = Uint128{1} << 55U;
  Uint128 ways = seeds < 0 ? 0 : 1;
  for (int hole = 1; hole < holes && ways < plenty; ++hole) ways = ways * (seeds + hole) / hole;
  return static_cast<std::uint64_t>(std::min(ways, plenty));
}

Rows::Rows(int holes) : holes_(holes), terms_(most_holes / 2 * terms_per_pair) {
  // Rows whose ranks pass 32 bits are never asked for: they belong to layers above `largest_layer`.
  std::array<std::array<std::uint32_t, most_seeds + 1>, most_holes> terms{};
  for (int hole = 0; hole + 1 < holes; ++hole) {
    for (int total = 1; total <= most_seeds; ++total)
      terms[hole][total] = terms[hole][total - 1] + (hole == 0 ? 1 : terms[hole - 1][total]);
  }
  for (int hole = 0; hole + 1 < holes; hole += 2) {
    for (int total = 0; total <= most_seeds; ++total) {
      for (int before = 0; before <= total; ++before)
        terms_[hole / 2 * terms_per_pair + total * stride + before] =
            terms[hole][before] + terms[hole + 1][total];
    }
  }
}

void Rows::extend_to(int seeds) {
  for (auto total = static_cast<int>(lists_.size()); total <= seeds; ++total) {
    std::vector<Row> list(ways_to_share(total, holes_));
    // Each row is one of the list before with a seed more.
    for (const Row smaller : total == 0 ? std::span<const Row>() : with(total - 1)) {
      for (int hole = 0; hole < holes_; ++hole) {
        list[rank(smaller + in_hole(hole, 1))] = smaller + in_hole(hole, 1);
        if (seeds_at(smaller, hole) > 0) break;
      }
    }
    lists_.push_back(std::move(list));
  }
}

std::uint64_t Rows::memory_needed(int holes, int seeds) {
  return ways_to_share(seeds, holes + 1) * sizeof(Row);
}

Ranking::Ranking(const Rows& rows, int seeds) : rows_(&rows), seeds_(seeds) {
  std::uint64_t first = 0;
  for (int theirs = 0; theirs <= seeds; ++theirs) {
    const std::uint64_t width = ways_to_share(seeds - theirs, rows.holes());
    parts_[theirs] = {first, width, 1 / static_cast<double>(width)};
    first += width * ways_to_share(theirs, rows.holes());
  }
  parts_[seeds + 1].first = first;
  while (first >> coarseness_ >= part_near_.size()) ++coarseness_;
  std::uint8_t part = 0;
  for (std::uint64_t slot = 0; slot << coarseness_ < first; ++slot) {
    while (parts_[part + 1].first <= slot << coarseness_) ++part;
    part_near_[slot] = part;
  }
}

}  // namespace grundy::detail::sowing
