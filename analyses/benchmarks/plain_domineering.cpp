#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

#include "baselines.hpp"

namespace baseline {
namespace {

using Game = std::uint32_t;
using Form = std::array<std::vector<Game>, 2>;
using Cells = std::uint64_t;

class Textbook {
 public:
  explicit Textbook(int columns) : stride_(columns + 1) {}

  Game board_value(Cells empty) {
    Game total = 0;
    while (empty != 0) {
      Cells region = empty & -empty;
      for (Cells before = 0; before != region;) {
        before = region;
        region |= empty & (region << 1U | region >> 1U | region << stride_ | region >> stride_);
      }
      empty &= ~region;
      total = sum(total, region_value(least_reflection(region)));
    }
    return total;
  }

  [[nodiscard]] std::string text(Game game) const {
    std::string written = "{";
    for (std::size_t side = 0; side < 2; ++side) {
      for (const Game option : forms_[game][side])
        written += (option == forms_[game][side].front() ? "" : ",") + text(option);
      written += side == 0 ? '|' : '}';
    }
    return written;
  }

 private:
  static std::uint64_t pair_of(Game a, Game b) { return std::uint64_t{a} << 32U | b; }

  bool at_most(Game g, Game h) {
    if (g == h) return true;
    if (const auto known = order_.find(pair_of(g, h)); known != order_.end()) return known->second;
    bool holds = true;
    for (const Game left : forms_[g][0]) holds = holds && !at_most(h, left);
    for (const Game right : forms_[h][1]) holds = holds && !at_most(right, g);
    return order_[pair_of(g, h)] = holds;
  }
  bool no_better(std::size_t side, Game g, Game h) { return side == 0 ? at_most(g, h) : at_most(h, g); }

  bool no_better_than_form(std::size_t side, Game game, const Form& form) {
    const auto refutes = [&](Game option) { return no_better(side, option, game); };
    const auto outdoes = [&](Game option) { return no_better_than_form(1 - side, option, form); };
    return std::ranges::none_of(form[1 - side], refutes) && std::ranges::none_of(forms_[game][side], outdoes);
  }

  /// Drops the dominated options of one side, then bypasses one reversible option; false if there is none.
  bool simplify_once(Form& form, std::size_t side) {
    std::vector<Game> all = std::move(form[side]);
    std::ranges::sort(all);
    all.erase(std::ranges::unique(all).begin(), all.end());
    form[side].clear();
    for (const Game option : all) {
      if (std::ranges::none_of(all,
                               [&](Game other) { return other != option && no_better(side, option, other); }))
        form[side].push_back(option);
    }
    for (const Game option : form[side]) {
      for (const Game reply : forms_[option][1 - side]) {
        if (!no_better_than_form(side, reply, form)) continue;
        std::erase(form[side], option);
        form[side].insert(form[side].end(), forms_[reply][side].begin(), forms_[reply][side].end());
        return true;
      }
    }
    return false;
  }

  Game simplified(Form form) {
    for (std::size_t side = 0; side < 2;) side += simplify_once(form, side) ? 0 : 1;
    const auto [entry, is_new] = names_.try_emplace(form, static_cast<Game>(forms_.size()));
    if (is_new) forms_.push_back(std::move(form));
    return entry->second;
  }

  Game sum(Game g, Game h) {
    if (g == 0 || h == 0) return g + h;
    const std::uint64_t key = pair_of(std::min(g, h), std::max(g, h));
    if (const auto known = sums_.find(key); known != sums_.end()) return known->second;
    Form form;
    for (const auto& [moved, other] : {std::pair(g, h), std::pair(h, g)}) {
      const Form options = forms_[moved];
      for (std::size_t side = 0; side < 2; ++side) {
        for (const Game option : options[side]) form[side].push_back(sum(option, other));
      }
    }
    return sums_[key] = simplified(std::move(form));
  }

  [[nodiscard]] Cells least_reflection(Cells region) const {
    const int top = std::countr_zero(region) / stride_;
    const int bottom = (63 - std::countl_zero(region)) / stride_;
    int first = stride_;
    int last = 0;
    for (Cells rest = region; rest != 0; rest &= rest - 1) {
      first = std::min(first, std::countr_zero(rest) % stride_);
      last = std::max(last, std::countr_zero(rest) % stride_);
    }
    std::array<Cells, 4> images{};
    for (Cells rest = region; rest != 0; rest &= rest - 1) {
      const int row = std::countr_zero(rest) / stride_;
      const int column = std::countr_zero(rest) % stride_;
      std::size_t image = 0;
      for (const int down : {row - top, bottom - row}) {
        for (const int across : {column - first, last - column})
          images[image++] |= Cells{1} << (down * stride_ + across);
      }
    }
    return std::ranges::min(images);
  }

  Game region_value(Cells region) {
    if (const auto known = regions_.find(region); known != regions_.end()) return known->second;
    Form form;
    for (std::size_t side = 0; side < 2; ++side) {
      const Cells domino = 1U | Cells{1} << (side == 0 ? stride_ : 1);
      for (Cells rest = region; rest != 0; rest &= rest - 1) {
        const Cells covered = domino << std::countr_zero(rest);
        if (std::popcount(region & covered) == 2) form[side].push_back(board_value(region & ~covered));
      }
    }
    return regions_[region] = simplified(std::move(form));
  }

  int stride_;
  std::vector<Form> forms_{Form{}};
  std::map<Form, Game> names_{{Form{}, 0}};
  std::unordered_map<std::uint64_t, bool> order_;
  std::unordered_map<std::uint64_t, Game> sums_;
  std::unordered_map<Cells, Game> regions_;
};

}  // namespace

std::string domineering(int rows, int columns) {
  Cells board = 0;
  for (int row = 0; row < rows; ++row) board |= ((Cells{1} << columns) - 1) << (row * (columns + 1));
  Textbook textbook(columns);
  return textbook.text(textbook.board_value(board));
}

}  // namespace baseline
