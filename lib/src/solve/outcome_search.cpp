#include "solve/outcome_search.hpp"

#include <algorithm>

namespace grundy::detail {
namespace {

constexpr std::uint32_t unknown = 0;
constexpr std::uint32_t lost = 1;
constexpr std::uint32_t won = 2;

}  // namespace

std::int64_t OutcomeSearch::move_count(Key key, Player player) {
  rules_->expand(key, player, turn_);
  budget_->tick(turn_.targets().size() / 2 + 1);
  return std::ssize(turn_.targets());
}

void OutcomeSearch::enter(Key key, Player mover) {
  frames_.push_back({key, mover, options_.size()});
  budget_->tick(4 * static_cast<std::uint64_t>(move_count(key, mover)));
  for (const Key option : turn_.targets()) options_.push_back({rules_->canonical(option, *budget_), 0});
  const auto options = std::span(options_).subspan(frames_.back().first_option);
  for (Option& option : options) {
    if (memo(opponent(mover)).get(option.key) != lost) continue;
    std::swap(option, options.back());
    return;
  }
  for (Option& option : options) {
    option.promise = -move_count(option.key, opponent(mover));
    if (rules_->traits().features.partizan) option.promise += move_count(option.key, mover);
  }
  std::ranges::sort(options, {}, [](const Option& option) { return std::pair(option.promise, option.key); });
}

bool OutcomeSearch::mover_wins(Key key, Player mover) {
  key = rules_->canonical(key, *budget_);
  frames_.clear();
  options_.clear();
  if (memo(mover).get(key) == unknown) enter(key, mover);
  while (!frames_.empty()) {
    const Frame frame = frames_.back();
    std::uint32_t reply = won;
    while (options_.size() > frame.first_option &&
           (reply = memo(opponent(frame.mover)).get(options_.back().key)) == won)
      options_.pop_back();
    if (reply == unknown) {
      enter(options_.back().key, opponent(frame.mover));
      continue;
    }
    Memo& table = memo(frame.mover);
    if (table.crowded()) table.grow(*budget_);
    budget_->hold(memos_[0].size() + memos_[1].size() + 1);
    table.set(frame.key, reply == lost ? won : lost);
    options_.resize(frame.first_option);
    frames_.pop_back();
  }
  return memo(mover).get(key) == won;
}

}  // namespace grundy::detail
