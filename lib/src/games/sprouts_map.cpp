#include "games/sprouts_map.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>

#include "core/hash.hpp"

namespace grundy::detail::sprouts {
namespace {

template <class Item>
struct BySpot {
  std::array<Item, 128> items{};
  Item& operator[](char spot) { return items[static_cast<unsigned char>(spot)]; }
};

/// Makes a 2 of each letter whose two sides follow each other or, with `all`, are both on this boundary.
void join_sides(Boundary& boundary, bool all) {
  for (std::size_t at = 0; at < boundary.size(); ++at) {
    const std::size_t other = is_letter(boundary[at]) ? boundary.find(boundary[at], at + 1) : Boundary::npos;
    if (other == Boundary::npos || !(all || other == at + 1 || other - at == boundary.size() - 1)) continue;
    boundary[at] = '2';
    boundary.erase(other, 1);
  }
}

void simplify(Regions& regions) {
  BySpot<std::uint8_t> sides;
  for (Region& region : regions) {
    std::erase(region, "");
    const int lives = lives_in(region);
    // Among three lives or fewer, any two can be joined and the third reached, however they are arranged.
    if (lives <= 3 && region.size() > 1) region = {std::accumulate(region.begin(), region.end(), Boundary())};
    if (lives < 2) region.clear();
    for (Boundary& boundary : region) {
      join_sides(boundary, lives <= 3);
      for (const char spot : boundary) ++sides[spot];
    }
  }
  std::erase(regions, Region());
  for (Region& region : regions) {
    for (Boundary& boundary : region)
      std::ranges::replace_if(boundary, [&](char spot) { return is_letter(spot) && sides[spot] == 1; }, '2');
  }
}

/// Writes a land in an order that depends on its shape, not on its letters, as far as that is cheap to find.
class LandWriter {
 public:
  [[nodiscard]] std::string write(std::span<Region> land) {
    for (int round = 0; round < 2; ++round) refine_colours(land);
    std::vector<std::pair<std::uint64_t, Region*>> order;
    order.reserve(land.size());
    for (Region& region : land) order.emplace_back(colour_of(region), &region);
    std::string text;
    for (auto next = order.begin(); next != order.end(); ++next) {
      std::iter_swap(next, std::ranges::min_element(next, order.end(), {}, [&](const auto& entry) {
                       return std::pair(first_name_in(*entry.second), entry.first);
                     }));
      if (!text.empty()) text += '/';
      write_region(*next->second, text);
    }
    return text;
  }

 private:
  /// A boundary from one spot on, and the same with a rank in place of each spot.
  struct Reading {
    std::string ranks;
    Boundary spots;
  };

  [[nodiscard]] std::uint64_t colour_of(char spot) {
    return is_letter(spot) ? colours_[spot] : static_cast<std::uint64_t>(spot);
  }
  [[nodiscard]] std::uint64_t colour_of(const Region& region) {
    std::uint64_t colour = 0;
    for (const Boundary& boundary : region) {
      std::uint64_t own = 0;
      for (const char spot : boundary) own += hash_on(0, colour_of(spot));
      colour += hash_on(own, 1);
    }
    return colour;
  }

  /// A letter's colour sums up the regions and the neighbours on its two sides.
  void refine_colours(std::span<const Region> land) {
    BySpot<std::uint64_t> finer;
    for (const Region& region : land) {
      const std::uint64_t around = colour_of(region);
      for (const Boundary& boundary : region) {
        for (std::size_t at = 0; at < boundary.size(); ++at) {
          const char before = at == 0 ? boundary.back() : boundary[at - 1];
          const char after = at + 1 == boundary.size() ? boundary.front() : boundary[at + 1];
          finer[boundary[at]] += hash_on(around + boundary.size(), colour_of(before) + colour_of(after));
        }
      }
    }
    colours_ = finer;
  }

  [[nodiscard]] char first_name_in(const Region& region) {
    char first = 127;
    for (const Boundary& boundary : region) {
      for (const char spot : boundary) first = names_[spot] == 0 ? first : std::min(first, names_[spot]);
    }
    return first;
  }

  /// Digits come first, then the letters that have a name, and then the others by colour.
  [[nodiscard]] char rank_of(char spot) {
    if (!is_letter(spot)) return spot;
    return names_[spot] != 0 ? names_[spot] : static_cast<char>(128 + (colours_[spot] >> 57U));
  }

  [[nodiscard]] Reading least_reading(Boundary spots, bool backwards, bool in_any_order) {
    if (in_any_order)
      std::ranges::sort(spots, {}, [&](char spot) { return static_cast<unsigned char>(rank_of(spot)); });
    if (backwards) std::ranges::reverse(spots);
    std::string ranks = spots;
    for (char& spot : ranks) spot = rank_of(spot);
    const std::string twice = ranks + ranks;
    std::size_t least = 0;
    for (std::size_t start = 1; start < spots.size(); ++start) {
      if (twice.compare(start, spots.size(), twice, least, spots.size()) < 0) least = start;
    }
    std::ranges::rotate(spots, spots.begin() + static_cast<std::ptrdiff_t>(least));
    return {twice.substr(least, spots.size()), std::move(spots)};
  }

  /// Each region may be mirrored by itself.
  void write_region(const Region& region, std::string& text) {
    const bool is_small = region.size() == 1 && lives_in(region) <= 3;
    const bool has_handedness =
        !is_small && std::ranges::any_of(region, [](const Boundary& one) { return one.size() > 2; });
    std::array<std::vector<Reading>, 2> readings;
    for (std::size_t way = 0; way < (has_handedness ? 2U : 1U); ++way) {
      readings[way].reserve(region.size());
      for (const Boundary& boundary : region)
        readings[way].push_back(least_reading(boundary, way == 1, is_small));
      std::ranges::sort(readings[way], {}, &Reading::ranks);
    }
    const bool mirrors =
        has_handedness &&
        std::ranges::lexicographical_compare(readings[1], readings[0], {}, &Reading::ranks, &Reading::ranks);
    for (const Reading& reading : readings[mirrors ? 1 : 0]) {
      for (const char spot : reading.spots) {
        if (is_letter(spot) && names_[spot] == 0) names_[spot] = letters.at(named_++);
        text += is_letter(spot) ? names_[spot] : spot;
      }
      text += '.';
    }
  }

  BySpot<std::uint64_t> colours_;
  BySpot<char> names_;
  std::size_t named_ = 0;
};

}  // namespace

int lives_in(const Region& region) {
  int lives = 0;
  for (const Boundary& boundary : region) {
    for (std::size_t at = 0; at < boundary.size(); ++at) {
      const char spot = boundary[at];
      lives += !is_letter(spot) ? '3' - spot : boundary.find(spot) == at ? 1 : 0;
    }
  }
  return lives;
}

Regions regions_of(std::string_view land) {
  Regions regions(1);
  Boundary boundary;
  for (const char sign : land) {
    if (sign == '/') {
      regions.emplace_back();
    } else if (sign == '.') {
      regions.back().push_back(std::exchange(boundary, {}));
    } else {
      boundary += sign;
    }
  }
  return regions;
}

void add_lands(Regions regions, std::vector<std::string>& lands) {
  simplify(regions);
  for (auto first = regions.begin(); first != regions.end();) {
    BySpot<bool> is_in_land;
    const auto touches_land = [&](const Region& region) {
      return std::ranges::any_of(region, [&](const Boundary& boundary) {
        return std::ranges::any_of(boundary, [&](char spot) { return is_in_land[spot]; });
      });
    };
    auto end = first;
    for (auto found = first; found != regions.end();
         found = std::find_if(++end, regions.end(), touches_land)) {
      std::iter_swap(end, found);
      for (const Boundary& boundary : *end) {
        for (const char spot : boundary) is_in_land[spot] = is_letter(spot);
      }
    }
    lands.push_back(LandWriter().write({first, end}));
    first = end;
  }
}

}  // namespace grundy::detail::sprouts
