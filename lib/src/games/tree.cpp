// A minimax tree, typed as nested lists of its leaves.
#include <map>

#include <grundy/rational.hpp>

#include "core/players.hpp"
#include "games/builtin.hpp"
#include "games/catalogue.hpp"
#include "numbers/integers.hpp"
#include "strategic/payoff_text.hpp"

namespace grundy::detail {
namespace {

/// Calls `open()`, `close()` and `leaf(payoff)` for the parts of the text. Returns who moves first.
Player read_tree(std::string_view text, const auto& open, const auto& close, const auto& leaf) {
  constexpr std::size_t deepest = 1000;
  std::size_t at = std::min(text.find_first_not_of(" \t\r\n"), text.size());
  const std::string word = lower_case(text.substr(at, 3));
  if (word == "min" || word == "max") at += word.size();
  std::string closers;
  bool has_item = false;  // since the last bracket or comma
  for (; at < text.size(); ++at) {
    const char c = text[at];
    if (is_space(c)) continue;
    if (has_item && closers.empty()) refuse_at(text, at, "the tree has ended; put brackets around all of it");
    if (const std::size_t kind = std::string_view("[({").find(c); kind != std::string_view::npos) {
      if (closers.size() == deepest)
        refuse_at(text, at, fmt::format("a tree is at most {} levels deep", deepest));
      closers += std::string_view("])}")[kind];
      open();
      has_item = false;
    } else if (std::string_view("])},").find(c) != std::string_view::npos) {
      if (!has_item) refuse_at(text, at, "a number or a list is missing here");
      if (c != ',' && c != closers.back())
        refuse_at(text, at, fmt::format("'{}' was expected", closers.back()));
      has_item = c != ',';
      if (c == ',') continue;
      closers.pop_back();
      close();
    } else {
      const std::size_t end = std::min(text.find_first_of("[](){}, \t\r\n", at), text.size());
      const std::optional<Rational> payoff = read_payoff(text.substr(at, end - at));
      if (!payoff) refuse_at(text, at, "a leaf is a number such as 3, -0.5 or 1/3");
      leaf(*payoff);
      has_item = true;
      at = end - 1;
    }
  }
  if (!has_item || !closers.empty())
    refuse_at(text, text.size(),
              closers.empty() ? "a tree is a list such as [[3,12],[2,4]]" : "a bracket is not closed");
  return word == "min" ? Player::right : Player::left;
}

std::int64_t within_a_word(const Rational& number) {
  if (const auto small = number.to_int64()) return *small;
  throw LimitError(LimitError::Cause::overflow,
                   "over their common denominator, the leaves do not fit 64 bits");
}

/// Equal subtrees are stored once. A key is twice a subtree's number, plus 1 if MIN is to move. A leaf is
/// always seen by MAX.
class TreeRules final : public Rules {
 public:
  TreeRules(std::string name, std::int64_t parts_per_point)
      : Rules(std::move(name), {.features = {.scores = true, .extra_turns = true},
                                .features_certain = true,
                                .finite = true,
                                .short_game = true,
                                .minimax = true,
                                .is_tree = true,
                                .parts_per_point = parts_per_point}) {}

  Key parse(std::string_view text) override {
    std::vector<std::vector<Key>> lists(1);
    const auto add = [&](Subtree subtree) {
      const auto [entry, is_new] = numbers_.try_emplace(std::move(subtree), subtrees_.size());
      if (is_new) subtrees_.push_back(&entry->first);
      lists.back().push_back(entry->second);
    };
    const auto close = [&] {
      std::vector<Key> children = std::move(lists.back());
      lists.pop_back();
      add({std::move(children), 0});
    };
    const Player first = read_tree(
        text, [&] { lists.emplace_back(); }, close,
        [&](const Rational& payoff) { add({{}, within_a_word(payoff * traits().parts_per_point)}); });
    return key_of(lists.front().front(), first);
  }

  std::string print(Key key) override {
    std::string text = side_to_move(key) == Player::right ? "min" : "";
    append(key / 2, text);
    return text;
  }

  std::optional<std::string> caption(Key /*key*/) override { return ""; }
  std::optional<Player> side_to_move(Key key) override { return key % 2 == 0 ? Player::left : Player::right; }
  [[nodiscard]] std::array<std::string_view, 2> side_names() const override { return {"MAX", "MIN"}; }

 private:
  struct Subtree {
    std::vector<Key> children;
    std::int64_t payoff;
    friend auto operator<=>(const Subtree&, const Subtree&) = default;
  };

  [[nodiscard]] Key key_of(Key number, Player mover) const {
    return 2 * number + (subtrees_[number]->children.empty() ? 0 : side_of(mover));
  }

  void append(Key number, std::string& text) const {  // NOLINT(misc-no-recursion): the depth is limited
    const Subtree& subtree = *subtrees_[number];
    if (subtree.children.empty()) {
      text += Rational(subtree.payoff, traits().parts_per_point).text();
      return;
    }
    for (char before = '['; const Key child : subtree.children) {
      text += std::exchange(before, ',');
      append(child, text);
    }
    text += ']';
  }

  void generate(Key key, Player /*player*/, Turn& turn) override {
    const Subtree& subtree = *subtrees_[key / 2];
    if (subtree.children.empty()) return turn.end(Ending::finish, subtree.payoff);
    for (const Key child : subtree.children) {
      const Key next = key_of(child, key % 2 == 0 ? Player::right : Player::left);
      turn.add(next);
      if (next % 2 == key % 2) turn.again_last();
    }
  }

  std::map<Subtree, Key> numbers_;
  std::vector<const Subtree*> subtrees_;
};

Fields common_denominator(std::string_view text) {
  std::int64_t common = 1;
  const auto pass = [] {};
  read_tree(text, pass, pass, [&](const Rational& payoff) {
    common = within_a_word(least_common_multiple(common, payoff.denominator()));
  });
  return {common};
}

}  // namespace

Builtin tree_game() {
  return {
      {.name = "tree",
       .summary = "a minimax tree with numbers at its leaves",
       .rules = "MAX and MIN take turns to choose a branch, MAX first. The leaf that they reach is what MIN "
                "pays MAX.",
       .notation = "nested lists of leaves: [[3,12,8],[2,4,6]]; min[3,12,8] if MIN starts; or a .json file",
       .example_position = "[[3,12,8],[2,4,6],[14,5,2]]"},
      [](const Options& options) {
        return make_shaped_family({1}, common_denominator, [name = options.full_name()](const Fields& shape) {
          return std::make_shared<TreeRules>(name, shape.front());
        });
      },
      "+-/"};
}

}  // namespace grundy::detail
