// Thermographs, and the mean and temperature that they give.
#include <algorithm>

#include <grundy/value.hpp>

#include "values/short/theory.hpp"

namespace grundy::detail {
namespace {

template <class Wall>
const auto& piece_at(const Wall& wall, const Rational& temperature) {
  return *std::prev(std::ranges::upper_bound(wall, temperature, {}, &Wall::value_type::temperature));
}

}  // namespace

int Theory::slope(const Wall& wall, const Rational& temperature) { return piece_at(wall, temperature).slope; }

Rational Theory::height(const Wall& wall, const Rational& temperature) {
  const Piece& piece = piece_at(wall, temperature);
  return piece.value + piece.slope * (temperature - piece.temperature);
}

std::vector<Rational> Theory::bends(const Wall& a, const Wall& b) {
  std::vector<Rational> all;
  for (const Wall* wall : {&a, &b})
    std::ranges::transform(*wall, std::back_inserter(all), &Piece::temperature);
  std::ranges::sort(all);
  all.erase(std::ranges::unique(all).begin(), all.end());
  return all;
}

Theory::Wall Theory::higher_of(const Wall& a, const Wall& b) {
  Wall higher;
  const auto follow_from = [&](const Rational& t) {
    const auto [value, rise] =
        std::max(std::pair(height(a, t), slope(a, t)), std::pair(height(b, t), slope(b, t)));
    if (higher.empty() || higher.back().slope != rise) higher.push_back({t, value, rise});
  };
  const std::vector<Rational> points = bends(a, b);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Rational& t = points[i];
    follow_from(t);
    if (slope(a, t) == slope(b, t)) continue;
    const Rational crossing = t + (height(b, t) - height(a, t)) / (slope(a, t) - slope(b, t));
    if (crossing > t && (i + 1 == points.size() || crossing < points[i + 1])) follow_from(crossing);
  }
  return higher;
}

// NOLINTNEXTLINE(misc-no-recursion): `Descent` bounds the depth
const Theory::Walls& Theory::walls(ValueId game, bool subzero) {
  auto& known = walls_[subzero ? 1 : 0];
  if (const auto found = known.find(game); found != known.end()) return found->second;
  const Rational lowest = subzero ? -1 : 0;
  const Simple* value = store.as_simple(game);
  if (value != nullptr && (!subzero || (value->is_number() && value->number.is_integer())))
    return known[game] = {Wall{{lowest, value->number, 0}}, Wall{{lowest, -value->number, 0}}};
  const Store::Descent descent(store);
  Walls scaffolds;
  for (const Player player : both_players) {
    Wall& scaffold = scaffolds[side_of(player)];
    for (const ValueId option : store.options(game, player)) {
      store.budget().tick(32);
      Wall taxed = walls(option, subzero)[side_of(opponent(player))];
      for (Piece& piece : taxed)
        piece = {piece.temperature, -piece.value - piece.temperature, -piece.slope - 1};
      scaffold = scaffold.empty() ? taxed : higher_of(scaffold, taxed);
    }
  }
  // The gap between the scaffolds never widens; the mast begins where it closes.
  const std::vector<Rational> points = bends(scaffolds[0], scaffolds[1]);
  const auto gap = [&](const Rational& t) { return height(scaffolds[0], t) + height(scaffolds[1], t); };
  Rational foot = lowest;
  if (const auto closed = std::ranges::find_if(points, [&](const Rational& t) { return gap(t) <= 0; });
      closed != points.begin()) {
    const Rational& open = *std::prev(closed);
    foot = open - gap(open) / (slope(scaffolds[0], open) + slope(scaffolds[1], open));
  }
  for (Wall& wall : scaffolds) {
    const Rational mast = height(wall, foot);
    std::erase_if(wall, [&](const Piece& piece) { return piece.temperature >= foot; });
    wall.push_back({foot, mast, 0});
  }
  return known[game] = std::move(scaffolds);
}

Rational Theory::temperature(ValueId game) {
  return store.is_number(game) ? -1 / store.stop(game, Player::left).denominator()
                               : walls(game)[0].back().temperature;
}

Rational Theory::mean(ValueId game) { return walls(game)[0].back().value; }

Thermograph Theory::thermograph(ValueId game, bool subzero) {
  Thermograph graph;
  for (const Piece& piece : walls(game, subzero)[0])
    graph.left_wall.push_back({piece.temperature, piece.value});
  for (const Piece& piece : walls(game, subzero)[1])
    graph.right_wall.push_back({piece.temperature, -piece.value});
  return graph;
}

}  // namespace grundy::detail

std::string grundy::Thermograph::text() const {
  const auto corners = [](const std::vector<Corner>& wall) {
    std::string list;
    for (const auto& [temperature, value] : wall)
      list += (list.empty() ? "" : ", ") + value.text() + " at t = " + temperature.text();
    return list;
  };
  return "left wall:  " + corners(left_wall) + "\nright wall: " + corners(right_wall);
}
