// Pokers of one card each: Kuhn's, von Neumann's and Leduc.
#include <algorithm>
#include <tuple>

#include "games/builtin.hpp"
#include "games/catalogue.hpp"

namespace grundy::detail {
namespace {

constexpr std::int64_t most_poker_cards = 1000;

/// What all three share. Cards count from 1, and 0 is a card that is yet to be dealt.
struct Poker {
  /// The ranks in the deck, the mover's card, the opponent's, the card on the table, and the betting: k for a
  /// check, b for a bet or a raise, c for a call, f for a fold, and / between rounds.
  using State = std::tuple<std::int64_t, std::int64_t, std::int64_t, std::int64_t, std::string>;

  [[nodiscard]] static Features features() { return {.chance = true, .scores = true, .extra_turns = true}; }
  [[nodiscard]] static StrategicFeatures strategic_features() { return {.hidden = true}; }

  static void deal(std::int64_t ranks, std::int64_t suits, Moves<State>& move) {
    move.gamble("deal");
    for (std::int64_t mine = 1; mine <= ranks; ++mine) {
      for (std::int64_t yours = 1; yours <= ranks; ++yours)
        move.odds(mine == yours ? suits - 1 : suits, {ranks, mine, yours, 0, ""}).again();
    }
  }

  [[nodiscard]] static std::string print(const State& state) {
    const auto& [ranks, mine, yours, table, betting] = state;
    if (mine == 0) return "";
    return table == 0 ? fmt::format("{} v {}", mine, yours) : fmt::format("table {}", table);
  }
};

/// A poker whose deck is an option.
struct FixedPoker : Poker {
  std::int64_t deck;

  [[nodiscard]] State start() const { return {deck, 0, 0, 0, ""}; }
  [[nodiscard]] State parse(std::string_view text) const {
    if (!trimmed(text).empty())
      refuse("this poker starts before the deal, and takes no position such as '{}'; the deck is an option",
             shortened(text));
    return start();
  }
};

/// One round with at most one bet. In von Neumann's game, a check by the first player ends it.
void one_bet_moves(const Poker::State& state, std::int64_t bet, bool second_may_bet,
                   Moves<Poker::State>& move) {
  const auto& [ranks, mine, yours, table, betting] = state;
  if (mine == 0) return Poker::deal(ranks, 1, move);
  const std::int64_t showdown = mine > yours ? 1 : -1;
  if (betting == (second_may_bet ? "kk" : "k")) return move.finish(showdown);
  if (betting.ends_with('c')) return move.finish((1 + bet) * showdown);
  if (betting.ends_with('f')) return move.finish(1);
  const bool facing = betting.ends_with('b');
  move.see(fmt::format("holding {}{}", mine,
                       facing            ? ", facing a bet"
                       : betting.empty() ? ""
                                         : ", after a check"));
  move({ranks, yours, mine, 0, betting + (facing ? 'f' : 'k')}).named(facing ? "fold" : "check");
  move({ranks, yours, mine, 0, betting + (facing ? 'c' : 'b')}).named(facing ? "call" : "bet");
}

struct Kuhn : FixedPoker {
  static void moves(const State& state, Moves<State>& move) { one_bet_moves(state, 1, true, move); }
};

struct VonNeumann : Poker {
  std::int64_t bet;

  void moves(const State& state, Moves<State>& move) const { one_bet_moves(state, bet, false, move); }

  [[nodiscard]] static State parse(std::string_view text) {
    const std::int64_t cards = parse_integer(text, "the number of cards");
    if (cards < 2 || cards > most_poker_cards)
      refuse("the deck has 2 to {} cards, not {}", most_poker_cards, cards);
    return {cards, 0, 0, 0, ""};
  }
  [[nodiscard]] static std::string print(const State& state) {
    return std::get<1>(state) == 0 ? std::to_string(std::get<0>(state)) : Poker::print(state);
  }
};

struct Leduc : FixedPoker {
  static void moves(const State& state, Moves<State>& move) {
    const auto& [ranks, mine, yours, table, betting] = state;
    if (mine == 0) return deal(ranks, 2, move);
    const std::string round = betting.substr(betting.find('/') + 1);
    const auto raises = std::ranges::count(round, 'b');
    const std::int64_t raise = table == 0 ? 2 : 4;
    const std::int64_t stake = 1 + 2 * (std::ranges::count(betting, 'b') - raises) + raise * raises;
    if (round.ends_with('f')) return move.finish(stake - raise);
    if (round == "kk" || round.ends_with('c')) {
      if (table == 0) return turn_card_up(state, move);
      const auto order = std::pair(mine == table, mine) <=> std::pair(yours == table, yours);
      return move.finish(std::is_eq(order) ? 0 : std::is_gt(order) ? stake : -stake);
    }
    move.see(fmt::format("holding {}{}", mine, story(betting, table)));
    const auto play = [&, state](char letter, std::string_view name) {
      State next = state;
      std::swap(std::get<1>(next), std::get<2>(next));
      std::get<4>(next) += letter;
      move(next).named(name);
    };
    if (raises > 0) play('f', "fold");
    play(raises > 0 ? 'c' : 'k', raises > 0 ? "call" : "check");
    if (raises < 2) play('b', raises > 0 ? "raise" : "bet");
  }

  /// The first player opens the second round too.
  static void turn_card_up(const State& state, Moves<State>& move) {
    const auto& [ranks, mine, yours, table, betting] = state;
    const bool mover_is_first = betting.size() % 2 == 0;
    move.gamble("turn a card up");
    for (std::int64_t card = 1; card <= ranks; ++card) {
      move.odds(2 - (card == mine ? 1 : 0) - (card == yours ? 1 : 0),
                {ranks, mover_is_first ? mine : yours, mover_is_first ? yours : mine, card, betting + '/'});
      if (mover_is_first) move.again();
    }
  }

  static std::string story(const std::string& betting, std::int64_t table) {
    std::string text;
    for (char before = '/'; const char letter : betting) {
      if (letter == '/') {
        text += fmt::format(", table {}", table);
      } else {
        text += before == '/' ? ", after " : "-";
        text += letter == 'k' ? "check" : letter == 'c' ? "call" : before == 'b' ? "raise" : "bet";
      }
      before = letter;
    }
    return text;
  }
};

}  // namespace

Builtin kuhn_game() {
  return {
      {.name = "kuhn",
       .summary = "poker with one hidden card each and one bet",
       .rules =
           "Each pays 1 and is dealt a card. The first checks or bets 1, and after a check so may the "
           "second. A bet is answered by folding or calling. At a showdown the higher card takes the pot.",
       .notation = "not needed, since the game starts before the deal",
       .options = {{"cards", "3", "cards in the deck"}},
       .example_game = "kuhn",
       .example_position = ""},
      [](const Options& options) {
        return make_family(options, Kuhn{{{}, options.integer("cards", 2, most_poker_cards)}});
      }};
}

Builtin von_neumann_game() {
  return {
      {.name = "von-neumann",
       .summary = "poker in which only the first may bet",
       .rules = "Each pays 1 and is dealt a card. The first checks, which brings a showdown, or bets; the "
                "second then folds or calls. At a showdown the higher card takes the pot.",
       .notation = "the number of cards in the deck: 7",
       .options = {{"bet", "2", "the size of the bet"}},
       .example_game = "von-neumann",
       .example_position = "4"},
      [](const Options& options) {
        return make_family(options, VonNeumann{{}, options.integer("bet", 1, 1'000'000'000)});
      }};
}

Builtin leduc_game() {
  return {
      {.name = "leduc",
       .summary = "poker with two rounds of betting and a card on the table",
       .rules = "The deck has two suits. Each pays 1 and is dealt a card. In a round of betting there is at "
                "most a bet and a raise, of 2 each. Then a card is turned up, and a round with bets of 4 "
                "follows. A pair with the table wins, and otherwise the higher card.",
       .notation = "not needed, since the game starts before the deal",
       .options = {{"ranks", "3", "cards in each suit"}},
       .example_game = "leduc:ranks=2",
       .example_position = ""},
      [](const Options& options) {
        return make_family(options, Leduc{{{}, options.integer("ranks", 2, 100)}});
      }};
}

}  // namespace grundy::detail
