// Misère forms, genera and quotients against their definitions: outcomes of sums, found by plain search.
#include <map>
#include <set>

#include "analysis/solver.hpp"
#include "support/testing.hpp"

namespace grundy::testing {
namespace {

/// Games 0 to 3 are the nim-heaps; each later one has some earlier ones as its options.
class RandomImpartialGames {
 public:
  RandomImpartialGames(Dice& dice, int count) : options_{{}, {0}, {0, 1}, {0, 1, 2}} {
    for (int game = 4; game < count; ++game) {
      std::set<int>& options = options_.emplace_back();
      for (int tries = 1 + dice.below(3); tries > 0; --tries) options.insert(dice.below(game));
    }
    for (const std::set<int>& options : options_) {
      std::vector<MisereValue> values;
      values.reserve(options.size());
      for (const int option : options) values.push_back(form(option));
      forms_.push_back(MisereValue::with_options(values));
    }
  }

  [[nodiscard]] const MisereValue& form(int game) const { return forms_[static_cast<std::size_t>(game)]; }

  /// NOLINTNEXTLINE(misc-no-recursion)
  std::uint64_t misere_grundy(std::multiset<int> sum) {
    sum.erase(0);
    if (sum.empty()) return 1;
    if (const auto known = known_.find(sum); known != known_.end()) return known->second;
    std::set<std::uint64_t> values;
    for (const int game : sum) {
      for (const int option : options_[static_cast<std::size_t>(game)]) {
        std::multiset<int> after = sum;
        after.erase(after.find(game));
        after.insert(option);
        values.insert(misere_grundy(after));
      }
    }
    std::uint64_t mex = 0;
    while (values.contains(mex)) ++mex;
    return known_[sum] = mex;
  }

  [[nodiscard]] std::string edge_list() const {
    std::string text;
    for (std::size_t game = 0; game < options_.size(); ++game) {
      for (const int option : options_[game]) text += fmt::format("{},{}\n", game, option);
    }
    return text;
  }

 private:
  std::vector<std::set<int>> options_;
  std::vector<MisereValue> forms_;
  std::map<std::multiset<int>, std::uint64_t> known_;
};

bool is_p_element(const QuotientReport& quotient, QuotientReport::Element element) {
  return std::ranges::count(quotient.p_elements, element) > 0;
}

/// The product that a word such as `ab^2` stands for.
QuotientReport::Element product_of_word(const QuotientReport& quotient, const std::string& word) {
  QuotientReport::Element product = 0;
  for (std::size_t at = 0; at < word.size(); ++at) {
    if (word[at] < 'a' || word[at] > 'z') continue;
    const auto generator = quotient.generators.at(static_cast<std::size_t>(word[at] - 'a')).element;
    for (int power = word[at + 1] == '^' ? std::stoi(word.substr(at + 2)) : 1; power > 0; --power)
      product = quotient.times(product, generator);
  }
  return product;
}

void check_is_reduced_and_presented(const QuotientReport& quotient) {
  std::set<std::vector<bool>> behaviours;
  const auto order = static_cast<QuotientReport::Element>(quotient.order());
  for (QuotientReport::Element x = 0; x < order; ++x) {
    std::vector<bool> losses(quotient.order());
    for (QuotientReport::Element z = 0; z < order; ++z)
      losses[z] = is_p_element(quotient, quotient.times(x, z));
    behaviours.insert(losses);
    REQUIRE(product_of_word(quotient, quotient.elements[x]) == x);
  }
  REQUIRE(behaviours.size() == quotient.order());
  for (const auto& [product, element] : quotient.relations)
    REQUIRE(product_of_word(quotient, product) == element);
}

}  // namespace

TEST_CASE("misere forms are as many as Conway counted") {
  std::vector<MisereValue> born{MisereValue()};
  for (const std::size_t count : {2U, 3U, 5U, 22U}) {
    std::set<std::string> texts;
    for (unsigned subset = 0; subset < 1U << born.size(); ++subset) {
      std::vector<MisereValue> options;
      for (std::size_t i = 0; i < born.size(); ++i) {
        if ((subset >> i & 1U) != 0) options.push_back(born[i]);
      }
      texts.insert(MisereValue::with_options(options).text());
    }
    born.clear();
    for (const std::string& text : texts) born.push_back(MisereValue::parse(text));
    REQUIRE(born.size() == count);
  }
}

TEST_CASE("misere forms of random games play as the games do, and read back") {
  constexpr int count = 12;
  Dice dice(1);
  std::set<Genus::Kind> kinds;
  for (int round = 0; round < 40; ++round) {
    RandomImpartialGames games(dice, count);
    for (int game = 4; game < count; ++game) {
      const int other = dice.below(count);
      const MisereValue sum = games.form(game) + games.form(other);
      CAPTURE(games.edge_list(), game, other);
      REQUIRE((sum.outcome() == Outcome::previous) == (games.misere_grundy({game, other}) == 0));
      REQUIRE(MisereValue::parse(sum.text()) == sum);
      REQUIRE(MisereValue::with_options(sum.options()) == sum);
      REQUIRE((sum + MisereValue::nim_heap(1)).genus().kind == sum.genus().kind);

      const Genus genus = games.form(game).genus();
      kinds.insert(genus.kind);
      std::multiset<int> with_twos{game};
      for (std::size_t twos = 0; twos < 8; ++twos) {
        REQUIRE(genus.digit(twos) == games.misere_grundy(with_twos));
        with_twos.insert(2);
      }
      const Genus other_genus = games.form(other).genus();
      if (std::max(genus.kind, other_genus.kind) > Genus::Kind::tame) continue;
      const bool is_fickle = genus.grundy != genus.digit(0) && other_genus.grundy != other_genus.digit(0);
      REQUIRE(games.misere_grundy({game, other}) ==
              (genus.grundy ^ other_genus.grundy ^ (is_fickle ? 1U : 0U)));
    }
  }
  CHECK(kinds.size() == 4);
}

TEST_CASE("misere quotients of random graphs give the outcomes of sums") {
  constexpr int count = 8;
  Dice dice(2);
  const Folder folder;
  std::size_t largest = 0;
  for (int round = 0; round < 25; ++round) {
    RandomImpartialGames games(dice, count);
    CAPTURE(games.edge_list());
    const QuotientReport quotient = find_quotient(Game(folder.write("games.csv", games.edge_list())));
    check_is_reduced_and_presented(quotient);
    largest = std::max(largest, quotient.order());
    for (int trial = 0; trial < 30; ++trial) {
      std::multiset<int> sum;
      QuotientReport::Element product = 0;
      for (int parts = dice.below(7); parts > 0; --parts) {
        const auto& member = quotient.members.at(static_cast<std::size_t>(dice.below(count)));
        sum.insert(std::stoi(member.position));
        product = quotient.times(product, member.element);
      }
      REQUIRE(is_p_element(quotient, product) == (games.misere_grundy(sum) == 0));
    }
  }
  CHECK(largest > 10);
}

TEST_CASE("misere quotients of random heap games agree with search, and so does their route") {
  Dice dice(3);
  int beyond_the_proof = 0;
  for (int round = 0; round < 60; ++round) {
    const std::string name = round % 3 == 0
                                 ? fmt::format("subtraction:{},{}", 1 + dice.below(3), 2 + dice.below(4))
                                 : fmt::format("octal:0.{}{}{}", dice.below(8), dice.below(8), dice.below(4));
    const Game game(name);
    const int last = round % 3 == 0 ? 30 : 7;
    const QuotientReport quotient = find_quotient(game, last);
    check_is_reduced_and_presented(quotient);
    Analysis plain({.misere = true, .plain = true});
    Analysis routed({.misere = true});
    detail::RouteLog& log = detail::Solver::of(routed).route_log();
    log.preferred = "result by quotient";
    for (int trial = 0; trial < 10; ++trial) {
      std::string heaps = "0";
      QuotientReport::Element product = 0;
      for (int parts = 0; parts < 3; ++parts) {
        const int drawn = 1 + dice.below(quotient.proved() ? last : static_cast<int>(*quotient.last_heap));
        const auto heap = static_cast<std::uint64_t>(drawn);
        beyond_the_proof += heap > quotient.last_heap ? 1 : 0;
        heaps += fmt::format(",{}", heap);
        product = quotient.times(product, quotient.element_of_heap(heap).value());
      }
      CAPTURE(name, heaps);
      const Outcome searched = plain.outcome(game.position(heaps));
      REQUIRE(is_p_element(quotient, product) == (searched == Outcome::previous));
      REQUIRE(routed.outcome(game.position(heaps)) == searched);
    }
    REQUIRE(log.times_taken == 10);
  }
  CHECK(beyond_the_proof > 50);
}

TEST_CASE("misere winning moves in huge heaps leave a loss") {
  Analysis analysis({.misere = true});
  const Game kayles("kayles");
  const PositionReport report =
      position_report(analysis, kayles.position("1000000000000,25") + kayles.position("9"));
  REQUIRE(report.find("outcome")->text() == "N");
  int wins = 0;
  for (const PositionReport::RatedMove& rated : report.moves) {
    if (!rated.move.best) continue;
    ++wins;
    // With a heap this large, Kayles is won as in normal play (Sibert and Conway).
    REQUIRE(Analysis().outcome(rated.move.results.front().to) == Outcome::previous);
    if (wins == 12) break;
  }
  CHECK(wins > 0);
}

}  // namespace grundy::testing
