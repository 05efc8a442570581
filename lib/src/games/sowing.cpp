// Oware, awalé and Kalah, for rows of any length.
#include <algorithm>
#include <numeric>

#include "games/builtin.hpp"
#include "games/catalogue.hpp"
#include "games/pictures.hpp"
#include "rules/sowing_rule.hpp"

namespace grundy::detail {
namespace {

struct Sowing : SowingRule {
  using State = Fields;

  /// What one move does. `board` is still seen by the player who made it.
  struct Sown {
    std::size_t hole;
    State board;
    std::int64_t gain = 0;
    bool again = false;
  };

  [[nodiscard]] Features features() const { return {.scores = true, .extra_turns = kalah}; }
  [[nodiscard]] static State start() { return State(12, 4); }

  static std::int64_t seeds_in(const State& board, std::size_t side) {
    const auto first = board.begin() + static_cast<std::ptrdiff_t>(side * board.size() / 2);
    return std::accumulate(first, first + std::ssize(board) / 2, std::int64_t{0});
  }

  /// Empties `hole` into the places after it, and returns the place of the last seed.
  [[nodiscard]] std::size_t sow(State& ring, std::size_t hole) const {
    const std::int64_t hand = std::exchange(ring[hole], 0);
    const std::int64_t lap = std::ssize(ring) - (skips ? 1 : 0);
    for (std::int64_t step = 1; step <= std::min(hand, lap); ++step)
      ring[(hole + static_cast<std::size_t>(step)) % ring.size()] += (hand - step) / lap + 1;
    return (hole + static_cast<std::size_t>((hand - 1) % lap + 1)) % ring.size();
  }

  [[nodiscard]] Sown play_oware(const State& board, std::size_t hole) const {
    Sown sown{hole, board};
    const std::size_t last = sow(sown.board, hole);
    std::size_t first = last + 1;
    while (first > board.size() / 2 && (sown.board[first - 1] == 2 || sown.board[first - 1] == 3))
      sown.gain += sown.board[--first];
    if (grand_slam == GrandSlam::no_capture && sown.gain == seeds_in(sown.board, 1)) sown.gain = 0;
    if (sown.gain > 0) std::ranges::fill(std::span(sown.board).subspan(first, last + 1 - first), 0);
    return sown;
  }

  [[nodiscard]] Sown play_kalah(const State& board, std::size_t hole) const {
    const std::size_t store = board.size() / 2;
    State ring = board;
    ring.insert(ring.begin() + static_cast<std::ptrdiff_t>(store), 0);
    const std::size_t last = sow(ring, hole);
    if (last < store && ring[last] == 1 && (empty_capture || ring[2 * store - last] > 0))
      ring[store] += std::exchange(ring[last], 0) + std::exchange(ring[2 * store - last], 0);
    const std::int64_t gain = ring[store];
    ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(store));
    return {hole, std::move(ring), gain, last == store};
  }

  void moves(const State& board, Moves<State>& move) const {
    if (seeds_in(board, 0) == 0) return move.finish(-seeds_in(board, 1));
    if (either_row_ends && seeds_in(board, 1) == 0) return move.finish(seeds_in(board, 0));
    std::vector<Sown> options;
    options.reserve(board.size() / 2);
    for (std::size_t hole = 0; hole < board.size() / 2; ++hole) {
      if (board[hole] > 0) options.push_back(kalah ? play_kalah(board, hole) : play_oware(board, hole));
    }
    const auto starves = [&](const Sown& sown) {
      return is_last_resort(sown.gain > 0) && seeds_in(sown.board, 1) == 0;
    };
    if (!std::ranges::all_of(options, starves)) std::erase_if(options, starves);
    for (Sown& sown : options) {
      if (!sown.again) std::ranges::rotate(sown.board, sown.board.begin() + std::ssize(board) / 2);
      move(sown.board);
      if (sown.gain > 0) move.gain(sown.gain);
      if (sown.again) move.again();
      if (move.wants_names()) move.named(name_of(sown.hole));
    }
  }

  /// The mover's row is below, so that sowing runs counter-clockwise.
  static void draw(const State& board, Picture& picture) {
    const std::int64_t holes = std::ssize(board) / 2;
    for (std::int64_t at = 0; const std::int64_t seeds : board) {
      const Picture::Cell cell = at < holes ? Picture::Cell{at, 1} : Picture::Cell{2 * holes - 1 - at, 0};
      picture.put(cell, Shape::ring, Ink::plain, std::to_string(seeds));
      ++at;
    }
  }

  [[nodiscard]] static State parse(std::string_view text) {
    constexpr std::size_t longest_row = 1000;
    const std::vector<std::string_view> rows = split(unbracketed(text), "/|");
    if (rows.size() != 2)
      refuse("a board has two rows with / between them, as in 1,0,2/0,1,2, not '{}'", shortened(text));
    if (is_digits(rows[0]) && is_digits(rows[1]) && rows[0].size() > 2 && rows[0].size() == rows[1].size())
      refuse("put commas between the holes of '{}'; for one hole a side, write [{}]/[{}]", shortened(text),
             shortened(rows[0]), shortened(rows[1]));
    State board = parse_counts(rows[0], "a number of seeds");
    const Fields theirs = parse_counts(rows[1], "a number of seeds");
    if (board.size() != theirs.size()) {
      refuse("each row of '{}' must have the same number of holes, not {} and {}", shortened(text),
             board.size(), theirs.size());
    }
    if (board.size() > longest_row) refuse("a row has at most {} holes, not {}", longest_row, board.size());
    board.insert(board.end(), theirs.begin(), theirs.end());
    check_total(board, "seeds");
    return board;
  }

  [[nodiscard]] static Fields fields(const State& board) { return board; }
  [[nodiscard]] static std::string print(const State& board) {
    return print_fields(std::span(board).first(board.size() / 2)) + "/" +
           print_fields(std::span(board).last(board.size() / 2));
  }
};

constexpr const char* rows_of_holes =
    "the mover's row, then the opponent's, both in sowing order: 1,0,2/0,1,2; by default 6 holes of 4";

}  // namespace

Builtin oware_game() {
  return {
      {.name = "oware",
       .summary = "sow seeds and capture twos and threes (awari)",
       .rules =
           "Sow the seeds of one of your holes one by one, counter-clockwise, skipping the emptied hole. "
           "If the last makes 2 or 3 in the opponent's row, capture them and the unbroken run of 2s and 3s "
           "before them in that row. A move that leaves the opponent no seeds is illegal unless every move "
           "does. A player with no move loses the remaining seeds to the opponent, and endless play shares "
           "them evenly. Endings that depend on history are not modelled.",
       .notation = rows_of_holes,
       .options =
           {{"grand-slam", "forbidden",
             "capturing all the opponent's seeds: forbidden, no-capture (legal, takes nothing), allowed"},
            {"feeding", "yes", "an opponent without seeds must be given some, if possible"}},
       .example_position = "2,1,0/1,2,1"},
      [](const Options& options) {
        Sowing game;
        game.skips = true;
        game.feeding = options.yes("feeding");
        game.grand_slam = static_cast<SowingRule::GrandSlam>(
            options.choice("grand-slam", {"forbidden", "no-capture", "allowed"}));
        return make_family(options, game, Cycles::possible);
      }};
}

Builtin awale_game() {
  return {{.name = "awale",
           .summary = "the simple form of oware",
           .rules = "As oware, but a lap sows the emptied hole too, and any move is legal.",
           .notation = rows_of_holes,
           .example_position = "2,1,0/1,2,1"},
          [](const Options& options) { return make_family(options, Sowing(), Cycles::possible); }};
}

Builtin kalah_game() {
  return {
      {.name = "kalah",
       .summary = "sow seeds past your store, with extra turns",
       .rules =
           "Sow the seeds of one of your holes one by one, counter-clockwise, into your store but not the "
           "opponent's. If the last lands in your store, move again. If it lands in an empty hole of yours, "
           "store it with the seeds opposite. At the end each player keeps the seeds of their own row. "
           "Published results often let the last seed be stored opposite an empty hole too; for those, add "
           "empty-capture=yes.",
       .notation = rows_of_holes,
       .options = {{"empty-capture", "no", "the last seed is stored even if the hole opposite is empty"},
                   {"end", "either",
                    "the game ends when a row is empty: either, or only the mover's (mover)"}},
       .example_position = "2,2,2/2,2,2"},
      [](const Options& options) {
        Sowing game;
        game.kalah = true;
        game.empty_capture = options.yes("empty-capture");
        game.either_row_ends = options.choice("end", {"mover", "either"}) == 1;
        return make_family(options, game);
      }};
}

}  // namespace grundy::detail
