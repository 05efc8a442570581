// The win/loss engine, with each model and each aid, against the plain graph.
#include "solve/search/searches.hpp"

#include <map>

#include "analysis/routes/route.hpp"
#include "core/vectorise.hpp"
#include "kernels/boards/boards.hpp"
#include "kernels/boards/domineering.hpp"
#include "support/testing.hpp"

namespace grundy::testing {
namespace {

using detail::search::Tuning;

std::string random_rows(Dice& dice, int height, int width, std::string_view letters) {
  std::string text;
  for (int cell = 0; cell < height * width; ++cell) {
    if (cell > 0 && cell % width == 0) text += '/';
    text += letters[static_cast<std::size_t>(dice.below(static_cast<int>(letters.size())))];
  }
  return text;
}

/// Those that the game accepts.
std::vector<Position> random_positions(const Game& game, int height, int width, std::string_view letters) {
  Dice dice(static_cast<unsigned>(31 * height + width));
  std::vector<Position> positions;
  while (positions.size() < 12) {
    const std::string text = random_rows(dice, height, width, letters);
    static_cast<void>(refusal([&] { positions.push_back(game.position(text)); }));
  }
  return positions;
}

void check_route(const std::string& route, const std::vector<Position>& positions,
                 const std::string& quantity = "outcome", Settings settings = {}) {
  settings.plain = true;
  Analysis plain(settings);
  settings.plain = false;
  for (const Tuning tuning : {Tuning{}, {.bounds = false}, {.ordering = false}, {.values = false}}) {
    Analysis forced(settings);
    detail::Solver& solver = detail::Solver::of(forced);
    solver.parts().get<Tuning>() = tuning;
    solver.route_log().preferred = route;
    for (const Position& position : positions) {
      CAPTURE(route, position.game(), position.text(), tuning.bounds, tuning.ordering, tuning.values);
      REQUIRE(forced.evaluate(position, quantity).text() == plain.evaluate(position, quantity).text());
    }
    CHECK(solver.route_log().times_taken >= positions.size());
  }
}

/// Whether Left wins moving first, and the visits that it took.
std::pair<bool, std::uint64_t> on_bitboards(const Position& position, Tuning tuning,
                                            const Limits& limits = {}) {
  detail::Budget budget(limits);
  const auto search = detail::search::make_board_search(detail::rules_of(position), budget, tuning);
  const bool wins =
      search->mover_wins(detail::Access::key(position), Player::left, std::max(limits.threads, 1U));
  return {wins, search->visits()};
}

/// Domineering in which reviews never happen, or always want another move than the one in hand.
struct Reviewed : detail::search::DomineeringModel<detail::Bits64> {
  enum class Manner : std::uint8_t { never, usual, fickle };
  Manner manner;
  std::atomic<int>* reviews;

  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): the engine takes its model as a template
  [[nodiscard]] Reviewed fork() const { return *this; }
  [[nodiscard]] bool is_worth_review(const Node& node) const {
    return manner == Manner::fickle || (manner == Manner::usual && DomineeringModel::is_worth_review(node));
  }
  [[nodiscard]] std::int32_t bonus(std::int32_t promise, bool is_in_hand) const {
    *reviews += is_in_hand ? 1 : 0;
    return manner == Manner::fickle && is_in_hand ? -1000 : DomineeringModel::bonus(promise, is_in_hand);
  }
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)
};

/// Who takes the last counter wins. Left takes 1 or 2, and Right 1 or 3.
struct Counters {
  using State = std::int64_t;
  static void moves(State heap, Player player, Moves<State>& move) {
    for (const State taken : {1, player == Player::left ? 2 : 3}) {
      if (taken <= heap) move(heap - taken);
    }
  }
};

struct CountersWithHooks : Counters {
  int* calls;
  [[nodiscard]] std::pair<int, int> score_bounds(State heap, Player /*mover*/) const {
    ++*calls;
    return {heap == 1 ? 1 : -1, heap == 0 ? -1 : 1};
  }
  [[nodiscard]] static State promise(State heap, Player /*mover*/) { return heap; }
};

}  // namespace

TEST_CASE("search: bitboards agree with the plain graph") {
  check_route("result by board search", random_positions(Game("domineering"), 4, 4, ".....#"));
  check_route("result by board search", random_positions(Game("domineering"), 3, 6, "....#"));
  check_route("result by board search", random_positions(Game("domineering"), 9, 9, ".###"));
  check_route("result by board search", random_positions(Game("clobber"), 3, 3, "xxxooo."));
  check_route("result by board search", random_positions(Game("clobber"), 2, 5, "xxoo."));
  check_route("result by board search", random_positions(Game("nogo"), 3, 3, "....xo#"));
  check_route("result by board search", random_positions(Game("nogo"), 2, 4, "......xo"));
}

TEST_CASE("search: reviews of the move in hand change no winner, on any threads") {
  using Manner = Reviewed::Manner;
  std::atomic<int> reviews = 0;
  std::map<Manner, std::uint64_t> visits;
  int wins = 0;
  const std::vector<Position> positions = random_positions(Game("domineering"), 7, 7, "..............#");
  for (const Position& position : positions) {
    CAPTURE(position.text());
    const auto board = detail::Board::parse(position.text(), ".#");
    const auto left_wins = [&](Manner manner, unsigned threads) {
      detail::Budget budget;
      detail::search::Engine<Reviewed> engine({{board, {}}, manner, &reviews}, budget);
      const bool won = engine.wins(engine.model().node_of(board, Player::left), threads);
      visits[manner] += threads == 1 ? engine.visits() : 0;
      return won;
    };
    const bool expected = left_wins(Manner::never, 1);
    wins += expected ? 1 : 0;
    for (const Manner manner : {Manner::usual, Manner::fickle}) {
      CHECK(left_wins(manner, 1) == expected);
      CHECK(left_wins(manner, 3) == expected);
    }
  }
  CHECK((wins > 0 && wins < std::ssize(positions)));
  CHECK(reviews > 100);
  CHECK(visits[Manner::usual] != visits[Manner::never]);
  CHECK(visits[Manner::usual] < visits[Manner::fickle]);
}

TEST_CASE("search: the lead in Domineering is never claimed wrongly") {
  constexpr unsigned height = 5;
  constexpr unsigned width = 6;
  std::map<std::pair<std::uint64_t, bool>, bool> known;
  const std::function<bool(std::uint64_t, bool)> mover_wins = [&](std::uint64_t empty, bool upright) {
    if (const auto found = known.find({empty, upright}); found != known.end()) return found->second;
    bool wins = false;
    for (unsigned cell = 0; cell < height * width && !wins; ++cell) {
      const std::uint64_t domino = detail::bit(cell) | detail::bit(cell + (upright ? width : 1));
      if ((empty & domino) == domino && (upright || (cell + 1) % width != 0))
        wins = !mover_wins(empty ^ domino, !upright);
    }
    return known[{empty, upright}] = wins;
  };
  using View = detail::search::DominoView<detail::Bits64>;
  using WideView = detail::search::DominoView<detail::Bits128>;
  const View view(height, width);
  const WideView wide_view(3 * height, width);
  Dice dice(5);
  int close_claims = 0;
  for (unsigned round = 0; round < 60; ++round) {
    View::Survey boards{.size = 25};
    // The same boards across the two words of wide ones.
    WideView::Survey wide{.size = boards.size};
    for (unsigned board = 0; board < boards.size; ++board) {
      for (unsigned cell = 0; cell < height * width; ++cell)
        boards.empty.at(board) |= dice.below(3) > 0 ? detail::bit(cell) : 0;
      wide.empty.at(board) = detail::Bits128(boards.empty.at(board)) << 8 * width;
    }
    // Each width of registers, where the processor has two, is compared with the other.
    detail::may_use_avx512 = round % 2 == 0;
    view.find_leads(boards);
    detail::may_use_avx512 = round % 2 != 0;
    wide_view.find_leads(wide);
    for (unsigned board = 0; board < boards.size; ++board) {
      const std::uint64_t empty = boards.empty.at(board);
      const std::int64_t as_first = boards.lead_as_first.at(board);
      const std::int64_t as_second = boards.lead_as_second.at(board);
      CAPTURE(empty);
      REQUIRE(std::pair(wide.lead_as_first.at(board), wide.lead_as_second.at(board)) ==
              std::pair(as_first, as_second));
      if (as_first == 1) REQUIRE(mover_wins(empty, true));
      if (as_second == 0) REQUIRE(!mover_wins(empty, false));
      close_claims += as_first == 1 || as_second == 0 ? 1 : 0;
    }
  }
  CHECK(close_claims > 100);
}

TEST_CASE("search: bounds and ordering each save work") {
  const Position board = Game("domineering").position("5x5");
  const auto [wins, visits] = on_bitboards(board, {});
  CHECK(!wins);
  CHECK(on_bitboards(board, {.bounds = false}).second > 2 * visits);
  CHECK(on_bitboards(board, {.ordering = false}).second > visits);
}

TEST_CASE("search: a small table and more threads change no answer") {
  const Position board = Game("clobber").position("3x6");
  const auto [wins, visits] = on_bitboards(board, {});
  CHECK(!wins);
  const auto [forgetful_wins, forgetful_visits] = on_bitboards(board, {}, {.max_positions = 8000});
  CHECK(!forgetful_wins);
  CHECK(forgetful_visits > visits);
  CHECK(visits > 20'000);  // enough for threads to start
  CHECK(!on_bitboards(board, {}, {.threads = 3}).first);
  CHECK(mentions(refusal<LimitError>([&] { return on_bitboards(board, {}, {.max_positions = 10}); }),
                 "max_positions"));
}

TEST_CASE("search: sums agree with the plain graph") {
  check_route("result by sum search", random_positions(Game("clobber"), 1, 10, "xxxooo."));
  check_route("result by sum search", random_positions(Game("nogo"), 1, 9, ".....xo"));
  check_route("result by sum search", random_positions(Game("toads-and-frogs"), 1, 10, "TF."));
  check_route("result by sum search", random_positions(Game("snort"), 2, 4, "......LR"));
  std::vector<Position> sums;
  for (const Position& strip : random_positions(Game(SOURCE_DIR "/examples/rules/shove.lua"), 1, 4, "LR"))
    sums.push_back(strip + Game("nim").position("2") + Game("domineering").position("2x3"));
  check_route("result by sum search", sums);
}

TEST_CASE("search: atomic weights of parts too large for values change no answer") {
  const Game clobber("clobber");
  std::array<std::uint64_t, 2> visits{};
  std::array<std::string, 2> answers;
  for (const bool weighs : {false, true}) {
    detail::Budget budget;
    detail::Theory theory(budget);
    const auto search = detail::search::make_sum_search(theory, true, {.bounds = weighs});
    for (const std::string rest : {"", "x", ".xo", ".xxo", ".oox.oox", ".xoxoxoxoxoxoxox"}) {
      const Position row = clobber.position("xoxoxoxoxoxoxoxoxoxo" + rest);
      const std::array summands{
          detail::search::SumSearch::Summand{&detail::rules_of(row), detail::Access::key(row)}};
      for (const Player mover : {Player::left, Player::right})
        answers.at(weighs ? 1 : 0) += search->mover_wins(summands, detail::Store::zero, mover) ? 'w' : 'l';
    }
    visits.at(weighs ? 1 : 0) = search->visits();
  }
  CHECK(answers[0] == answers[1]);
  CHECK(visits[0] != visits[1]);
}

TEST_CASE("search: couples give the Grundy values of the plain graph") {
  check_route("grundy by couple search", random_positions(Game("cram"), 3, 5, ".....#"), "grundy");
  check_route("grundy by couple search", {Game("kayles").position("11"), Game("sprouts").position("3")},
              "grundy");
  check_route("grundy by couple search", random_positions(Game("nogo"), 1, 7, ".....xo"), "grundy",
              {.impartial = true});
}

TEST_CASE(
    "search: proof numbers give the values of depth-first search, on any threads, from fewer positions") {
  const auto solve = [](const auto& make, const Position& position, unsigned threads) {
    detail::Budget budget;
    const auto search = make(detail::rules_of(position), budget, Tuning{});
    unsigned value = 0;
    while (!search->has_value(detail::Access::key(position), value, threads)) ++value;
    return std::pair(value, search->visits());
  };
  std::vector<Position> positions = random_positions(Game("cram"), 4, 6, "......#");
  for (const char* spots : {"7", "0.0.0.AB./0.AB.|0.0.0.|12.", "0.0.0.|0.0.0."})
    positions.push_back(Game("sprouts").position(spots));
  for (const Position& position : positions) {
    CAPTURE(position.text());
    const unsigned value = solve(detail::search::make_couple_search, position, 1).first;
    for (const unsigned threads : {1U, 3U})
      CHECK(solve(detail::search::make_proof_number_search, position, threads).first == value);
  }
  const Position eight = Game("sprouts").position("8");
  const auto [value, visits] = solve(detail::search::make_proof_number_search, eight, 1);
  CHECK(value == 0);
  CHECK(visits > 1000);  // enough for threads to start
  CHECK(solve(detail::search::make_proof_number_search, eight, 3).first == 0);
  CHECK(solve(detail::search::make_couple_search, eight, 1).second > 2 * visits);
}

TEST_CASE("search: a twin for another thread gives the keys of its rules, also for long positions") {
  Analysis impartial({.impartial = true});
  const Position either = detail::Solver::of(impartial).adapt(Game("nogo").position("2x7"));
  for (const Position& position :
       {Game("clobber").position("4x4"), Game("cram").position("3x30"), either,
        Game(SOURCE_DIR "/examples/rules/shove.lua").position("LRLRLRLRLRLRLRLRLR")}) {
    CAPTURE(position.game());
    detail::Rules& rules = detail::rules_of(position);
    const std::unique_ptr<detail::Rules> twin = rules.twin();
    REQUIRE(twin != nullptr);
    detail::Budget budget;
    detail::Turn theirs(budget);
    detail::Turn ours(budget);
    twin->expand(detail::Access::key(position), Player::left, theirs);
    const std::string last = rules.print(theirs.targets().back());
    rules.expand(detail::Access::key(position), Player::left, ours);
    CHECK(ours.targets() == theirs.targets());
    CHECK(rules.parse(last) == ours.targets().back());
  }
  CHECK(detail::rules_of(Game("value:form=typed").position("{0|1}")).twin() == nullptr);
}

TEST_CASE("search: threads change no winner where each needs rules of its own") {
  const Folder folder;
  const std::string takers = folder.write("takers.lua", R"(
    local function take(heaps, amounts)
      for i, heap in ipairs(heaps) do
        for _, amount in ipairs(amounts) do
          local after = copy(heaps)
          after[i] = heap - amount
          if amount <= heap then move(after) end
        end
      end
    end
    function left(heaps) take(heaps, {1, 2}) end
    function right(heaps) take(heaps, {1, 3}) end)");
  for (const Position& position : {Game("clobber").position("4x4"),
                                   Game(takers).position("[4,5,6,4,5,6,3,0,0,0,0,0,0,0,0,0,0,0,0,0]")}) {
    CAPTURE(position.game());
    std::vector<bool> wins;
    for (const unsigned threads : {1U, 3U}) {
      detail::Budget budget;
      const auto search = detail::search::make_turn_search(
          detail::rules_of(position), detail::search::TurnSearch::Goal::misere, budget, {});
      for (const Player mover : {Player::left, Player::right})
        wins.push_back(search->reaches(detail::Access::key(position), mover, 1, threads));
      CHECK(search->visits() > 10'000);  // enough for threads to start
    }
    CHECK(std::pair<bool, bool>(wins[0], wins[1]) == std::pair<bool, bool>(wins[2], wins[3]));
  }
}

TEST_CASE("search: whole positions agree with the plain graph, with draws, scores and misère play") {
  check_route("result by turn search", random_positions(Game("konane"), 3, 4, "xxoo."));
  check_route("result by turn search", random_positions(Game("domineering"), 3, 4, ".....#"), "outcome",
              {.misere = true});
  const Game noughts("tic-tac-toe");
  check_route("result by turn search", {noughts.position("x../.o./..."), noughts.position("xo./.../..."),
                                        noughts.position("xo./x../...")});
  const Game boxes("dots-and-boxes");
  check_route("expectation by search", {boxes.position("1x3"), boxes.position("#./#../../..#/..")}, "score");
  const Game coins(SOURCE_DIR "/examples/rules/coins-in-a-row.lua");
  check_route("expectation by search", {coins.position("[3,900,1,2,-40,77]"), coins.position("[1,5000,2]")},
              "score");
}

TEST_CASE("search: a game in C++ gets the engine, and its hooks are used") {
  int calls = 0;
  const CustomGame<Counters> bare("counters");
  const CustomGame<CountersWithHooks> hooked("counters", {{}, &calls});
  check_route("result by turn search", {bare.at(9), bare.at(30), hooked.at(9), hooked.at(30)});
  CHECK(calls > 0);
}

TEST_CASE("search: a rules file needs no graph, unless its play circles") {
  const Folder folder;
  const auto digits = [&](const std::string& at_the_end) {
    return Game(folder.write("digits.lua", "function left(n)\n  if n >= 10000000 then return " + at_the_end +
                                               " end\n  for k = 0, 9 do move(10 * n + k) end\nend\n"
                                               "function right(n) left(n) end\n"));
  };
  // Seven moves end the game, in one of ten million ways.
  CHECK(Analysis({.limits = {.max_positions = 100'000}, .player = Player::left})
            .outcome(digits("").position("1")) == Outcome::next);

  Analysis forced;
  detail::RouteLog& log = detail::Solver::of(forced).route_log();
  log.preferred = "result by turn search";
  CHECK(forced.outcome(digits("move(n)").position("1000000")) == Outcome::draw);
  CHECK(log.times_taken == 0);
}

TEST_CASE("search: Kalah has the scores of the plain graph") {
  for (const std::string game : {"kalah", "kalah:end=mover:empty-capture=yes"}) {
    for (const std::string board : {"3,0,4/2,5,1", "2,1,0,2/2,1,1,2", "1,0,2,0,1,0,1/0,1,0,2,0,0,1"})
      CHECK(ask(game, board, "score") == ask(game, board, "score", {.plain = true}));
  }
}

TEST_CASE("the impartial form of a game is the same with its parts as without") {
  for (const auto& [game, position] : {std::pair("clobber", "xoxo/ox.x"),
                                       {"col", "2x3"},
                                       {"amazons", "x.#/..o"},
                                       {"cutcake", "3x3"},
                                       {"hackenbush", "0-1:L,1-2:R,0-3:E"},
                                       {"toads-and-frogs", "T.TTFF.TF.F"},
                                       {"elephants", "T..FT.F"},
                                       {"toppling-dominoes", "LRE"}}) {
    for (const bool misere : {false, true}) {
      CAPTURE(game, misere);
      CHECK(ask(game, position, "grundy", {.misere = misere, .impartial = true}) ==
            ask(game, position, "grundy", {.misere = misere, .plain = true, .impartial = true}));
    }
  }
  CHECK(ask("domineering", "3x5", "grundy", {.impartial = true}) == ask("cram", "3x5", "grundy"));
}

}  // namespace grundy::testing
