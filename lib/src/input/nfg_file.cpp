// Gambit's .nfg: a header, then either every payoff, or a list of outcomes and the number of one for each
// profile.
#include <algorithm>
#include <utility>

#include "core/escape.hpp"
#include "core/text.hpp"
#include "input/payoff_files.hpp"
#include "strategic/payoff_text.hpp"

namespace grundy::detail {
namespace {

class NfgReader {
 public:
  NfgReader(const std::string& path, std::string_view text, Budget& budget)
      : path_(path), text_(text), budget_(budget) {}

  NormalForm read() {
    expect_word({"nfg"}, "NFG");
    expect_word({"1"}, "the version 1");
    expect_word({"r", "d"}, "the letter R");
    const std::string title = quoted("the title");
    NormalForm game(read_sides());
    game.title = title;
    if (peek() == '"') quoted("a comment");
    if (peek() == '{') {
      read_outcomes(game);
    } else {
      for (std::size_t profile = 0; profile < game.profile_count(); ++profile) {
        for (std::size_t player = 0; player < game.player_count(); ++player)
          game.payoff(profile, player) = payoff();
      }
    }
    if (peek() != '\0' || at_ < text_.size()) fail("the end of the file, as the table is full");
    return game;
  }

 private:
  std::vector<NormalForm::Side> read_sides() {
    std::vector<NormalForm::Side> sides;
    for (std::string& name : names("a player's name", "Player ")) sides.push_back({std::move(name)});
    expect('{');
    // Each profile takes at least a byte, so a false count is caught before it takes memory.
    std::uint64_t profiles = 1;
    for (NormalForm::Side& side : sides) {
      if (peek() == '{') {
        side.strategies = names("a strategy's name", "");
      } else {
        side.strategies = NormalForm::numbered(number(
            1, text_.size(), fmt::format("the strategies of {}, or their number", shortened(side.name))));
      }
      profiles *= side.strategies.size();
      if (profiles > text_.size()) refuse("{} is too short to hold payoffs for all its strategies", path_);
    }
    expect('}');
    budget_.reserve(profiles * sides.size() * sizeof(Rational));
    return sides;
  }

  void read_outcomes(NormalForm& game) {
    std::vector<Payoffs> outcomes{Payoffs(game.player_count())};
    expect('{');
    while (peek() != '}') {
      expect('{');
      quoted("an outcome's name");
      std::ranges::generate(outcomes.emplace_back(game.player_count()), [&] { return payoff(); });
      expect('}');
    }
    expect('}');
    const std::string wanted = fmt::format("the number of an outcome, from 0 to {}", outcomes.size() - 1);
    for (std::size_t profile = 0; profile < game.profile_count(); ++profile) {
      const Payoffs& outcome = outcomes[number(0, outcomes.size() - 1, wanted)];
      for (std::size_t player = 0; player < game.player_count(); ++player)
        game.payoff(profile, player) = outcome[player];
    }
  }

  /// At least one; a blank one becomes `prefix` and its number.
  std::vector<std::string> names(std::string_view what, std::string_view prefix) {
    expect('{');
    std::vector<std::string> found;
    while (found.empty() || peek() != '}') {
      const std::string name = quoted(what);
      found.push_back(name.empty() ? fmt::format("{}{}", prefix, found.size() + 1) : name);
    }
    expect('}');
    return found;
  }

  /// The next character after spaces and commas.
  char peek() {
    while (at_ < text_.size() && (is_space(text_[at_]) || text_[at_] == ',')) ++at_;
    return at_ < text_.size() ? text_[at_] : '\0';
  }

  std::string_view next_word() {
    budget_.tick(4);
    peek();
    return text_.substr(at_, text_.find_first_of(" \t\r\n,{}\"", at_) - at_);
  }

  void expect(char sign) {
    if (peek() != sign) fail(fmt::format("'{}'", sign));
    ++at_;
  }

  void expect_word(std::initializer_list<std::string_view> words, std::string_view what) {
    if (std::ranges::count(words, lower_case(next_word())) == 0) fail(what);
    at_ += next_word().size();
  }

  Rational payoff() {
    const std::string_view word = next_word();
    const std::optional<Rational> number = read_payoff(word);
    if (!number) fail("a payoff");
    at_ += word.size();
    return *number;
  }

  std::size_t number(std::size_t least, std::size_t most, std::string_view what) {
    const std::string_view word = next_word();
    const std::int64_t found = to_integer(word).value_or(-1);
    if (std::cmp_less(found, least) || std::cmp_greater(found, most)) fail(what);
    at_ += word.size();
    return static_cast<std::size_t>(found);
  }

  std::string quoted(std::string_view what) {
    if (peek() != '"') fail(fmt::format("{} in double quotes", what));
    std::string content;
    for (std::size_t at = at_ + 1; at < text_.size(); ++at) {
      if (text_[at] == '"') {
        at_ = at + 1;
        return std::string(trimmed(printable(content)));
      }
      if (text_.compare(at, 2, "\\\"") == 0 || text_.compare(at, 2, "\\\\") == 0) ++at;
      content += text_[at];
    }
    refuse("{}, line {}: this quote is never closed", path_, line());
  }

  [[nodiscard]] std::ptrdiff_t line() const {
    return std::ranges::count(text_.substr(0, std::min(at_, text_.find_last_not_of(" \t\r\n"))), '\n') + 1;
  }

  [[noreturn]] void fail(std::string_view wanted) {
    const std::size_t length = std::max<std::size_t>(next_word().size(), 1);
    refuse("{}, line {}: expected {}, but {}", path_, line(), wanted,
           at_ == text_.size() ? "the file ends"
                               : "found '" + printable(shortened(text_.substr(at_, length))) + "'");
  }

  const std::string& path_;
  std::string_view text_;
  Budget& budget_;
  std::size_t at_ = 0;
};

}  // namespace

bool opens_as_nfg(std::string_view text) {
  return trimmed(text).starts_with("NFG 1 R \"") || trimmed(text).starts_with("NFG 1 D \"");
}

NormalForm read_nfg(const std::string& path, std::string_view text, Budget& budget) {
  return NfgReader(path, text, budget).read();
}

}  // namespace grundy::detail
