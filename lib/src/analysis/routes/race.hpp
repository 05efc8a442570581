#pragma once

#include <cstdint>
#include <optional>

#include "core/budget.hpp"
#include "solve/search/tuning.hpp"

namespace grundy::detail {

/// An exhaustive method wins where a game has few positions or falls apart, and a search wins where most
/// positions need not be seen. Both remember their work, so they take turns, with growing allowances, until
/// one is done. One `Race` serves all questions of a kind about one game.
class Race {
 public:
  /// The search's work for each 2 units of the other method.
  enum class Odds : std::uint16_t { poor = 1, even = 4, good = 256 };

  /// `search` is told how many threads it may use. Nothing if it cannot answer, and later routes must.
  /// A search of a game that is not `short_game` may stray where play never goes, so its errors do not count.
  template <class Exhaust, class Search>
  auto run(Budget& budget, bool short_game, Odds odds, const Exhaust& exhaust, const Search& search)
      -> std::optional<decltype(search(1U))> {
    const unsigned threads = budget.threads();
    const std::uint64_t first_allowance = odds == Odds::good ? 10'000 : 200'000;
    try {
      for (std::uint64_t allowance = first_allowance; !is_off_; allowance *= 2) {
        const bool is_first = allowance == first_allowance;
        if (!is_full_ && !(is_first && search_leads_)) {
          const std::uint64_t room = is_first ? 0 : budget.memory_left();
          const auto answer = budget.attempt(allowance, exhaust);
          search_leads_ = !answer;
          if (answer) return *answer;
          budget.check_allowance();
          if (!answer.needs_more_work) break;
          count_memory(room, budget);
        }
        auto answer = budget.attempt(allowance / 2 * static_cast<unsigned>(odds),
                                     [&] { return guarded(short_game, search, threads); });
        if (answer) return answer;
        budget.check_allowance();
        if (!answer.needs_more_work) return std::nullopt;
      }
      if (!is_off_) return guarded(short_game, search, threads);
    } catch (const search::Unsuitable&) {
      is_off_ = true;
    }
    return std::nullopt;
  }

 private:
  static auto guarded(bool short_game, const auto& search, unsigned threads) {
    try {
      return search(threads);
    } catch (const LimitError& error) {
      if (short_game || error.cause() != LimitError::Cause::overflow) throw;
    } catch (const Error&) {
      if (short_game) throw;
    }
    throw search::Unsuitable{};
  }

  /// The exhaustive method cannot forget, so it must stop while there is room for the search.
  void count_memory(std::uint64_t room_before, Budget& budget) {
    if (room_before == 0) return;
    const std::uint64_t room = budget.memory_left();
    memory_taken_ += room_before - std::min(room, room_before);
    is_full_ = memory_taken_ > room / 4;
  }

  std::uint64_t memory_taken_ = 0;  // by the exhaustive method
  bool is_full_ = false;
  bool search_leads_ = false;
  bool is_off_ = false;
};

}  // namespace grundy::detail
