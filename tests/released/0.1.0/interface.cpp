// A program written against release 0.1.0, which uses every public declaration of it. It must go on compiling
// and passing as it is.
#include <atomic>

#include <boost/graph/breadth_first_search.hpp>

#include <grundy/boost_graph.hpp>

#include "support/testing.hpp"

namespace grundy::testing::release_0_1_0 {

/// Uses every hook of an impartial ruleset: two heaps of Nim.
struct TwoHeaps {
  using State = std::pair<int, int>;

  static void moves(const State& heaps, Moves<State>& move) {
    for (int left = 0; left < heaps.first; ++left) move({left, heaps.second});
    for (int left = 0; left < heaps.second; ++left) move({heaps.first, left});
  }
  static State parse(std::string_view text) { return {text.front() - '0', text.back() - '0'}; }
  static std::string print(const State& heaps) { return fmt::format("{}&{}", heaps.first, heaps.second); }
  static void draw(const State& heaps, Picture& picture) {
    picture.put({heaps.first, heaps.second}, Picture::Shape::counter);
  }
  static State start() { return {1, 2}; }
  static State canonical(State heaps) { return std::minmax(heaps.first, heaps.second); }
  static void split(const State& heaps, auto part) {
    part({0, heaps.first});
    part({0, heaps.second});
  }
};

struct Integer {
  using State = int;

  static void moves(int number, Player player, Moves<int>& move) {
    if (player == Player::left && number > 0) move(number - 1);
    if (player == Player::right && number < 0) move(number + 1);
  }
  static void split(int number, auto part) { part(std::abs(number), number < 0); }
};

struct Wager {
  using State = int;

  static Features features() {
    return {.solitaire = false,
            .partizan = false,
            .chance = true,
            .scores = true,
            .endings = false,
            .extra_turns = true};
  }
  static void moves(int stage, Moves<int>& move) {
    if (stage == 0) return move.finish(1);
    move.roll(1, "heads");
    move(0).named(move.wants_names() ? "take" : "").gain(2).again();
    move.roll(1);
    move.gamble("bet").odds(1, 0).gain(5).odds(3, 0);
  }
};

struct ThreeEnds {
  using State = int;

  static Features features() { return {.endings = true}; }
  static void moves(int end, Moves<int>& move) { end > 0 ? move.win() : end < 0 ? move.lose() : move.draw(); }
};

TEST_CASE("release 0.1.0: numbers and answers") {
  Rational third(1, 3);
  CHECK(Rational() == 0);
  CHECK(Rational(7U).is_integer());
  CHECK(Rational::parse("-0.75").text() == "-3/4");
  CHECK(third.decimal(2) == "0.33");
  CHECK(third.numerator() + third.denominator() - third.floor() == 4);
  CHECK((-third).sign() == -1);
  CHECK((third * 6 / 2).to_int64() == 1);
  CHECK(Rational(1, 2).to_double() == 0.5);
  CHECK(third.hash() == Rational(2, 6).hash());
  CHECK((((third += 1) -= 2) *= 3) < 0);
  CHECK((std::ostringstream() << (third /= 4)).str() == "-1/2");

  const GrundyValue loopy{std::nullopt, {0, 2}};
  const auto& [finite, exits] = loopy;
  CHECK((!finite && exits.size() == 2));
  CHECK(loopy.text() == "inf{0,2}");
  CHECK(loopy.outcome() == Outcome::next);
  CHECK(GrundyValue{1} + GrundyValue{3} == GrundyValue{.finite = 2, .exits = {}});
  std::string letters;
  for (const Outcome outcome :
       {Outcome::next, Outcome::previous, Outcome::draw, Outcome::left, Outcome::right})
    letters += static_cast<char>(outcome);
  CHECK(letters == "NPDLR");
  const auto [text, number] = Answer{"1/2", Rational(1, 2)};
  CHECK(number->text() == text);
  static_assert(opponent(Player::left) == Player::right);
  CHECK(Features{} == Features{false, false, false, false, false, false});
}

TEST_CASE("release 0.1.0: errors and limits") {
  static_assert(std::derived_from<InputError, Error> && std::derived_from<LimitError, Error> &&
                std::derived_from<Error, std::runtime_error>);
  using enum LimitError::Cause;
  for (const LimitError::Cause cause : {size, memory, time, cancelled, overflow, resource})
    CHECK(LimitError(cause, "why").cause() == cause);
  CHECK(std::string(InputError("why").what()) == "why");

  const std::atomic<bool> stop = true;
  const Limits limits{.max_positions = 1'000'000,
                      .max_memory = 0,
                      .max_fraction_digits = 10,
                      .deadline = std::chrono::steady_clock::now() + std::chrono::hours(1),
                      .threads = 1,
                      .cancel = &stop,
                      .on_progress = [](const Progress&) {},
                      .on_remark = [](std::string_view) {}};
  CHECK_THROWS_AS(Analysis({limits}).grundy(Game("chomp").position("9,9,9,9,9,9")), LimitError);
  CHECK(Progress{.positions = 1, .memory = 2, .seconds = 0.5, .goal = 3}.goal == 3);
}

TEST_CASE("release 0.1.0: games and analyses") {
  const Game nim("nim", Limits());
  const Position sum = nim.position("1,2") + Game("kayles").position("1");
  CHECK(nim.name() == nim.position("1").game());
  CHECK(parse_position({sum.text()}, Limits()) == sum);
  CHECK(sum.listed_positions().empty());
  CHECK(Game("tic-tac-toe").start().text() == ".../.../...");
  const CatalogueEntry pig = catalogue_entry("pig");
  const auto& [option, fallback, meaning] = pig.options.front();
  for (const std::string& text : {pig.name, pig.summary, pig.rules, pig.notation, pig.example_game,
                                  pig.example_position, option, fallback, meaning})
    CHECK(!text.empty());
  CHECK(catalogue().size() >= 31);
  const auto [name, description] = quantities().front();
  CHECK((name == "outcome" && !description.empty()));

  Analysis first(Settings{{}, false, std::nullopt, "", std::nullopt, false, "", false, ""});
  Analysis analysis(std::move(first));
  analysis = Analysis({.limits = {},
                       .misere = false,
                       .player = {},
                       .roll = {},
                       .digits = 2,
                       .random_turn = false,
                       .follow = {},
                       .plain = true,
                       .database = {}});
  CHECK(analysis.outcome(sum) == Outcome::next);
  CHECK(analysis.grundy(sum).finite == 2U);
  CHECK(analysis.value(sum) == Value::star(2));
  CHECK(analysis.time(Game("bacterial").position("1,0")) == Rational(3, 2));
  CHECK(analysis.ask(Game("bacterial").position("1,0"), "time").text == "1.50");
  CHECK(analysis.moves(sum).size() == 4);
  const Move move = analysis.best_moves(sum).front();
  const auto& [to, chance, gain, again] = move.results.front();
  CHECK((move.best && move.name.empty() && move.roll.empty() && move.roll_chance == 1 && !move.player));
  CHECK((to.text() == move.text() && chance == 1 && gain == 0 && !again));
  CHECK(natural_quantity(analysis, sum) == "grundy");
  CHECK(report(analysis, sum, {.json = false, .explain = false, .all = true, .quantity = "grundy"}) == "2\n");
}

TEST_CASE("release 0.1.0: games written in C++") {
  Analysis analysis;
  const CustomGame<TwoHeaps> heaps("two-heaps", TwoHeaps());
  CHECK(heaps.start() == heaps.at({1, 2}));
  CHECK(analysis.best_moves(heaps.position("3&5")).front().text() == "3&3");
  CHECK(analysis.value(CustomGame<Integer>("integer").at(-3)) == -3);
  CHECK(analysis.ask(CustomGame<Wager>("wager").at(1), "score").text == "13/8");
  const CustomGame<ThreeEnds> ends("ends");
  CHECK(analysis.outcome(ends.at(1)) == Outcome::next);
  CHECK(analysis.outcome(ends.at(-1)) == Outcome::previous);
  CHECK(analysis.outcome(ends.at(0)) == Outcome::draw);

  using enum Picture::Shape;
  Picture picture;
  for (const Picture::Shape shape :
       {none, square, block, counter, ring, cross, dot, floor, point, hanging_point})
    picture.put({.column = 1, .row = 2}, shape, Picture::Ink::either, "a");
  for (const Picture::Ink ink : {Picture::Ink::plain, Picture::Ink::left, Picture::Ink::right})
    picture.join({0, 0}, {1, 2}, ink);
  const Picture::Mark mark = picture.marks().back();
  const Picture::Line line = picture.lines().back();
  CHECK((mark.cell == line.to && mark.shape == hanging_point && mark.text == "a" && mark.ink != line.ink));
  CHECK(line.from == Picture::Cell{0, 0});
  CHECK_THROWS_AS(picture.put({Picture::reach + 1, 0}, dot), Picture::TooLarge);
}

TEST_CASE("release 0.1.0: graphs") {
  const GameGraph graph(Game("nim").position("2"), Limits());
  const GameGraph::Vertex start = 0;
  CHECK((graph.position_count() == 3 && graph.move_count() == 3));
  CHECK(graph.position(start).text() == "2");
  CHECK(graph.successors(start).size() == out_degree(start, graph));
  CHECK(num_vertices(graph) == static_cast<std::size_t>(vertices(graph).second - vertices(graph).first));
  const auto edge = *out_edges(start, graph).first;
  CHECK((source(edge, graph) == start && target(edge, graph) == *adjacent_vertices(start, graph).first));
  CHECK(get(boost::vertex_index, graph)[2] == 2);
  std::vector<int> depths(3);
  boost::breadth_first_search(
      graph, start,
      boost::visitor(boost::make_bfs_visitor(boost::record_distances(depths.data(), boost::on_tree_edge()))));
  CHECK(depths == std::vector{0, 1, 1});
}

TEST_CASE("release 0.1.0: Conway values") {
  const Folder folder;
  Value game({Value(2)}, {Value(Rational(-1, 2))});
  CHECK(game == Value::parse("{2|-1/2}"));
  CHECK((Value::up(2) + Value::star() - Value()).text() == "^^*");
  CHECK(Value::up().latex() == "{\\uparrow}");
  CHECK(game.options(Player::left) == std::vector<Value>{2});
  CHECK(game.incentives(Player::left).size() == 1);
  CHECK((game.outcome() == Outcome::next && !game.is_number()));
  CHECK((game.stop(Player::right) == Rational(-1, 2) && game.birthday() == 3));
  CHECK((game.mean() == Rational(3, 4) && game.temperature() == Rational(5, 4)));
  CHECK(Value::up(3).atomic_weight() == 3);
  CHECK((game + Value::up()).reduced() == game);
  CHECK(game.cooled(1).heated(1) == game);
  CHECK(ordinal_sum(Value(1), -1) == Rational(1, 2));
  CHECK((game <=> 0) == std::partial_ordering::unordered);
  CHECK((std::ostringstream() << -((game += 1) -= 2)).str() == "{3/2|-1}");
  CHECK(nim_product(2, 2) == 3);

  const Thermograph graph = Value::parse("+-1").thermograph();
  CHECK(graph.left_wall.front() == Thermograph::Corner{.temperature = 0, .value = 1});
  CHECK(graph.right_wall.back() == graph.left_wall.back());
  CHECK(
      (mentions(graph.svg(), graph.title) && mentions(graph.tikz(), "tikzpicture") && !graph.text().empty()));
  graph.save(folder.path() + "/a.svg");
  CHECK(contents_of(folder.path() + "/a.svg") == graph.svg());

  Calculator first({.limits = {}, .explain = false, .latex = false, .digits = 1, .longest = 100});
  Calculator calculator(std::move(first));
  CHECK(calculator.run("G = 1/2; G") == "0.5\n");
  calculator = Calculator();
  CHECK(calculator.value("* + *") == 0);
  CHECK(mentions(Calculator::help(), "cool"));
}

TEST_CASE("release 0.1.0: sweeps") {
  const Folder folder;
  Analysis analysis;
  const Sweep sweep({"nim", "n", "n=0..11"}, std::nullopt, Limits());
  CHECK((sweep.variables() == std::vector<std::string>{"n"} && sweep.title() == "nim n"));
  CHECK(Sweep({"nim", "_,_"}, 2).has_blanks());
  std::vector<Answer> terms;
  sweep.each([&](const Sweep::Point& point) {
    const auto& [position, values] = point;
    CHECK(Formula("grundy", sweep).value(analysis, point) == values.front());
    terms.push_back(analysis.ask(position, "grundy"));
    return Formula("n < 20", sweep).holds(analysis, point);
  });
  const Conjecture found = *guess(terms, 0, Limits());
  CHECK((!found.kind.empty() && mentions(found.text(), found.recurrence) && found.holds_from == 1));
  CHECK((found.closed_form == "n" && found.closed_form_from == 0 && !found.generating_function.empty()));
  CHECK(found.fitted + found.confirmed == terms.size());

  const auto [passed, checked, message] = check_claim(analysis, sweep, "grundy == n");
  CHECK((passed && checked == 12 && !message.empty()));
  const Sweep two({"nim", "n", "n=0..1"});
  CHECK(check_terms(analysis, two, "P, N", "outcome").passed);
  CHECK(check_b_file(analysis, two, folder.write("b.txt", "0 0\n1 1\n"), "grundy").passed);

  for (const SequenceFormat format : {SequenceFormat::line, SequenceFormat::b_file, SequenceFormat::json}) {
    std::string text;
    write_sequence(analysis, two, {.quantity = "outcome", .format = format, .guess = false},
                   [&](std::string_view piece) { text += piece; });
    CHECK(mentions(text, "P"));
  }
  using enum TableFormat;
  for (const TableFormat format : {text, csv, markdown, latex, json})
    CHECK(mentions(tabulate(analysis, two, format, "outcome"), "P"));
  save_sweep(analysis, two, folder.path() + "/a.csv", "grundy");
  CHECK(contents_of(folder.path() + "/a.csv") == tabulate(analysis, two, csv, "grundy"));

  const PeriodReport kayles = find_period(Game("kayles"), 1000, Limits());
  const auto [period, preperiod, saltus] = *kayles.pattern;
  CHECK((period == 12 && preperiod == 71 && saltus == 0 && kayles.proved() && !kayles.proof.empty()));
  CHECK((kayles.heaps > 71 && kayles.largest_value == 8 && kayles.largest_at == 27 && kayles.rare_heaps));
  CHECK((mentions(kayles.text(), kayles.game) && mentions(kayles.json(), "\"12\"")));
}

TEST_CASE("release 0.1.0: pictures") {
  const Folder folder;
  Analysis analysis;
  const DrawOptions options{.tree = true,
                            .strategy = false,
                            .depth = 1,
                            .quantity = "outcome",
                            .max_nodes = 10,
                            .symmetry = false,
                            .blank = false,
                            .monochrome = true,
                            .legend = false,
                            .standalone = false};
  draw_to_file(analysis, {Game("nim").position("2")}, folder.path() + "/a.dot", options);
  CHECK(contents_of(folder.path() + "/a.dot") == draw(analysis, {Game("nim").position("2")}, options));

  for (const Chart::Style style : {Chart::Style::dots, Chart::Style::bars}) {
    const Chart chart{.title = "a title",
                      .x_label = "x",
                      .y_label = "y",
                      .series = {Chart::Series{.name = "a", .points = {{0, 1}, {1, 0}}}},
                      .style = style,
                      .y_names = {"no", "yes"}};
    chart.save(folder.path() + "/a.svg");
    CHECK(contents_of(folder.path() + "/a.svg") == chart.svg());
  }
}

TEST_CASE("release 0.1.0: strategies, matches and play") {
  Analysis timid({.follow = "timid"});
  const StrategyReview review = review_strategy(timid, Game("gambler:goal=4:p=0.4").position("2"));
  CHECK((review.quantity == "win" && review.best.text == "2/5" && review.followed.text == "4/13"));
  CHECK((review.choices == 1 && review.undecided == 0));
  const auto& [position, roll, played, best, cost] = review.mistakes.front();
  CHECK((position.text() == "2" && roll.empty() && played != best && cost.number > 0));

  Analysis analysis;
  const LengthDistribution lengths = length_distribution(analysis, Game("bacterial").position("1,0"), 1);
  CHECK(lengths.chances == std::vector<Rational>{0, Rational(1, 2)});
  CHECK((lengths.longer == Rational(1, 2) && !lengths.had_ties && lengths.chart().title == lengths.title));
  CHECK(mentions(lengths.text(1), "0.5"));

  const Position start = Game("nim").position("1,2");
  const MatchResult match = play_match(
      analysis, start, {.first = "perfect", .second = "random", .games = 5, .seed = 2, .max_moves = 9});
  CHECK((match.start == start && match.options.games == 5 && match.margins.at(1) == 5));
  CHECK(match.repeated + match.stopped + match.guessed + match.draws() + match.losses() == 0);
  CHECK((match.wins() == 5 && match.mean() == 1 && match.squared_error() == 0));
  CHECK(
      (mentions(match.text(), "random") && mentions(match.json(), "\"5\"") && !match.chart().series.empty()));

  Play first(start, {.second = true, .side = std::nullopt, .seed = 1}, Settings());
  Play play(std::move(first));
  play = Play(Game("nim").position("1"));
  CHECK((!play.opening().empty() && !play.over()));
  CHECK((!play.respond("1").empty() && play.over() && !play.review().empty()));
}

TEST_CASE("release 0.1.0: databases") {
  const Folder folder;
  build_database(Game("oware"), {.up_to = 2, .holes = 2}, folder.path(), Limits());
  const DatabaseInfo info = database_info(folder.path());
  const auto& [positions, bytes, scores] = info.layers.back();
  CHECK((info.holes == 2 && positions == 10 && bytes > 0 && !scores.empty()));
  CHECK((mentions(info.summary(), info.game) && mentions(info.text(), "15") &&
         mentions(info.json(), "\"10\"")));
  CHECK(verify_database(folder.path(), Limits()).passed);
}

}  // namespace grundy::testing::release_0_1_0
