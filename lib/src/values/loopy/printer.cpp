#include "values/loopy/printer.hpp"

#include <algorithm>
#include <map>

#include "core/text.hpp"
#include "values/loopy/arithmetic.hpp"
#include "values/loopy/sides.hpp"

// NOLINTBEGIN(misc-no-recursion): `Descent` bounds the depth.
namespace grundy::detail::loopy {
namespace {

/// Short games come first. Loopy ones go by the size of their trees down to a fixed depth, then by a hash.
class PrintOrder {
 public:
  explicit PrintOrder(Forms& forms) : forms_(forms) {}

  NodeList sorted(std::span<const Node> nodes) {
    constexpr unsigned depth = 6;
    NodeList shorts;
    NodeList loopies;
    for (const Node node : nodes) (is_short(node) ? shorts : loopies).push_back(node);
    std::ranges::stable_sort(loopies, {}, [&](Node node) { return key_of(node, depth); });
    NodeList all = forms_.theory.in_print_order(shorts);
    all.insert(all.end(), loopies.begin(), loopies.end());
    return all;
  }

  NodeList options(Node node, Player player) {
    NodeList all = sorted(forms_.options(node, player));
    std::ranges::stable_partition(all, [&](Node option) { return option != node; });
    return all;
  }

 private:
  using Key = std::pair<std::uint64_t, std::uint64_t>;

  Key key_of(Node node, unsigned depth) {
    constexpr std::size_t telling_length = 100;
    if (is_short(node)) depth = 0;
    if (const auto known = keys_.find({node, depth}); known != keys_.end()) return known->second;
    Key key{1, 0};
    if (is_short(node)) {
      for (const char letter : detail::print_value(forms_.theory, node, Notation::plain, telling_length))
        key.second = hash_on(key.second, static_cast<unsigned char>(letter));
    }
    for (std::size_t side = 0; depth > 0 && side < 2; ++side) {
      for (const Node option : forms_.options(node, both_players[side])) {
        const Key below = option == node ? Key{1, 1} : key_of(option, depth - 1);
        key = {key.first + below.first, key.second + hash_on(side, below.second)};
      }
    }
    return keys_[{node, depth}] = key;
  }

  Forms& forms_;
  std::map<std::pair<Node, unsigned>, Key> keys_;
};

class LoopyPrinter {
 public:
  LoopyPrinter(Forms& forms, Notation notation, std::size_t most)
      : forms_(forms), store_(forms.store), order_(forms), notation_(notation), room_(most) {}

  std::string run(Sided game) {
    if (game.onside == Forms::on && game.offside == Forms::off) return word("dud");
    std::string text = enclosed(game.onside);
    names_used_ = 0;
    if (game.offside != game.onside) text += spelt(" & ", " \\mathbin{\\&} ") + enclosed(game.offside);
    return text;
  }

 private:
  /// x plus upon, or the power of up that is its degree, plus a nimber; or the same with downs.
  struct Upon {
    Rational number;
    std::uint64_t nimber;
  };

  [[nodiscard]] std::string spelt(std::string_view plain, std::string_view latex) const {
    return std::string(notation_ == Notation::latex ? latex : plain);
  }
  [[nodiscard]] std::string word(std::string_view name) const {
    return spelt(name, fmt::format("\\mathbf{{{}}}", name));
  }
  /// Nothing for zero.
  [[nodiscard]] std::string beside(const Simple& value) const {
    const ValueId game = store_.simple(value);
    return game == Store::zero ? "" : detail::print_value(forms_.theory, game, notation_);
  }
  [[nodiscard]] std::string braced(const std::string& inside) const {
    return spelt("{", "\\{") + inside + spelt("}", "\\}");
  }
  [[nodiscard]] std::optional<Node> only_option(Node node, Player player) const {
    const std::span<const Node> options = forms_.options(node, player);
    return options.size() == 1 ? std::optional(options.front()) : std::nullopt;
  }

  /// upon is {pass|*}, upon + * is {0,pass|0}, and upon + *n is {pass|*m}, with m the nim-sum of n and 1.
  [[nodiscard]] std::optional<Upon> as_upon(Node node, Player player) const {
    const std::optional<Node> reply = is_short(node) ? std::nullopt : only_option(node, opponent(player));
    const Simple* value = reply && is_short(*reply) ? store_.as_simple(*reply) : nullptr;
    if (value == nullptr || value->ups != 0) return std::nullopt;
    const NodeList own = value->nimber == 0 ? NodeList{*reply, node} : NodeList{node};
    if (!std::ranges::equal(own, forms_.options(node, player))) return std::nullopt;
    return Upon{value->number, value->nimber ^ 1U};
  }

  /// The last power of up, plus *n, is {0,*,...,*n | *m - upon}.
  [[nodiscard]] std::optional<Upon> as_last_power(Node node, Player player) const {
    const std::optional<Node> reply = only_option(node, opponent(player));
    const std::optional<Upon> rest = reply ? as_upon(*reply, opponent(player)) : std::nullopt;
    const std::span<const Node> own = forms_.options(node, player);
    if (!rest || own.size() - 1 != (rest->nimber ^ 1U)) return std::nullopt;
    const auto is_small_star = [&](Node option) {
      const Simple* value = is_short(option) ? store_.as_simple(option) : nullptr;
      return value != nullptr && value->number == rest->number && value->ups == 0 &&
             value->nimber < own.size();
    };
    if (!std::ranges::all_of(own, is_small_star)) return std::nullopt;
    return Upon{rest->number, own.size() - 1};
  }

  std::string upon_text(const Upon& upon, Player player, std::string_view plain,
                        std::string_view latex) const {
    const std::string arrow =
        player == Player::left ? spelt("^", "{\\uparrow}^") : spelt("v", "{\\downarrow}_");
    return beside({upon.number}) + arrow + spelt(plain, latex) + beside({0, 0, upon.nimber});
  }

  /// x + Tiny(G) is {x || x | x - G}, where G is at least over.
  std::optional<std::string> tiny_text(Node node, Player player) {
    const std::optional<Node> x = only_option(node, player);
    const std::optional<Node> threat = only_option(node, opponent(player));
    if (!x || !threat || !forms_.is_number(*x) || only_option(*threat, player) != x) return std::nullopt;
    const std::optional<Node> follow_up = only_option(*threat, opponent(player));
    if (!follow_up || !forms_.is_plumtree(node)) return std::nullopt;
    const Node loss = upsum(forms_, *x, negate(forms_, *follow_up));
    const Node inner = player == Player::left ? loss : negate(forms_, loss);
    const Node least = stop(forms_, inner, Player::right);
    if (!std::is_gt(compare(forms_, Sided(least), Sided()))) return std::nullopt;
    const std::string sign =
        player == Player::left ? spelt("Tiny(", "{\\mathbf{+}}_{") : spelt("Miny(", "{\\mathbf{-}}_{");
    return beside({store_.stop(*x, player)}) + sign + enclosed(inner) + spelt(")", "}");
  }

  std::string switch_text(Node node) {
    const std::optional<Node> only = only_option(node, Player::left);
    const std::string options = listed(node, Player::left, false).text;
    const std::string sign = spelt("+-", "\\pm ");
    if (!only) return sign + braced(options);
    const bool is_one_word = *only == Forms::on || number_beside(forms_, *only, Player::left) == Store::zero;
    const bool is_braced = options.starts_with(spelt("{", "\\{")) && options.ends_with(spelt("}", "\\}"));
    return is_one_word || is_braced ? sign + options : sign + "(" + options + ")";
  }

  std::optional<std::string> special_text(Node node) {
    if (node == Forms::on || node == Forms::off) return word(node == Forms::on ? "on" : "off");
    for (const Player player : both_players) {
      if (const std::optional<ValueId> x = number_beside(forms_, node, player))
        return beside({store_.stop(*x, player)}) + word(player == Player::left ? "over" : "under");
      if (const auto upon = as_upon(node, player))
        return upon_text(*upon, player, "[on]", "{[\\mathbf{on}]}");
      if (const auto power = as_last_power(node, player))
        return upon_text(*power, player, "<on>", "{\\mathbf{on}}");
      if (auto tiny = forms_.is_on_cycle(node) ? std::nullopt : tiny_text(node, player)) return tiny;
    }
    return std::nullopt;
  }

  /// a, b, ... but not v, which is down.
  std::string next_name() {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuwxyz";
    const std::size_t index = names_used_++;
    if (index < letters.size()) return std::string(letters.substr(index, 1));
    return spelt(fmt::format("N{}", index - letters.size() + 1),
                 fmt::format("N_{{{}}}", index - letters.size() + 1));
  }

  PrintedOption listed(Node node, Player player, bool may_go_bare) {
    const NodeList options = order_.options(node, player);
    PrintedOption list;
    for (const Node option : options) {
      const PrintedOption next =
          option == node ? PrintedOption{word("pass")} : written(option, may_go_bare && options.size() == 1);
      list = {list.text + (list.text.empty() ? "" : ",") + next.text, next.bars};
    }
    return list;
  }

  PrintedOption with_bars(Node node, bool may_go_bare) {
    constexpr unsigned longest_bar = 4;
    names_.emplace(node, "");
    const PrintedOption left = listed(node, Player::left, true);
    const PrintedOption right = listed(node, Player::right, true);
    const std::string name = names_.extract(node).mapped();
    const std::string bars(std::max(left.bars, right.bars) + 1, '|');
    const std::string inside = left.text + spelt(bars, "\\mathrel{" + bars + "}") + right.text;
    if (may_go_bare && name.empty() && !left.text.empty() && !right.text.empty() && bars.size() < longest_bar)
      return {inside, static_cast<unsigned>(bars.size())};
    return {name + braced(inside)};
  }

  PrintedOption written(Node node, bool may_go_bare) {
    if (room_ == 0) return {"..."};
    --room_;
    const Store::Descent descent(store_);
    if (is_short(node)) {
      PrintedOption option = print_option(forms_.theory, node, notation_, room_ + 4, may_go_bare);
      room_ -= std::min(room_, option.text.size() - 1);
      return option;
    }
    if (const auto open = names_.find(node); open != names_.end()) {
      if (open->second.empty()) open->second = next_name();
      return {open->second};
    }
    if (forms_.is_stopper(node)) {
      if (std::optional<std::string> text = special_text(node)) return {*std::move(text)};
      if (!forms_.is_on_cycle(node) && negate(forms_, node) == node) return {switch_text(node)};
    }
    return with_bars(node, may_go_bare);
  }

  std::string enclosed(Node node) { return written(node, false).text; }

  Forms& forms_;
  Store& store_;
  PrintOrder order_;
  Notation notation_;
  std::size_t room_;  // no more bytes than this are still wanted
  std::unordered_map<Node, std::string>
      names_;  // of the forms being written; empty until play returns to one
  std::size_t names_used_ = 0;
};

}  // namespace

std::string print_value(Forms& forms, Sided game, Notation notation, std::size_t most) {
  constexpr std::size_t longest_ever = SIZE_MAX / 2;
  const std::string text = LoopyPrinter(forms, notation, std::min(most, longest_ever)).run(game);
  return text.size() > most ? shortened(text, most) : text;
}

NodeList in_print_order(Forms& forms, std::span<const Node> nodes) { return PrintOrder(forms).sorted(nodes); }

NodeList options_in_print_order(Forms& forms, Node node, Player player) {
  return PrintOrder(forms).options(node, player);
}

std::string brief(Forms& forms, Sided game) {
  constexpr std::size_t longest = 60;
  return print_value(forms, game, Notation::plain, longest);
}

std::string caveat(Forms& forms, Sided game) {
  if (forms.is_stopper_sided(game)) return {};
  return fmt::format("no stopper equals {} of {}, so that is merely simplified, and not canonical",
                     forms.is_stopper(game.onside)    ? "the offside"
                     : forms.is_stopper(game.offside) ? "the onside"
                                                      : "either side",
                     brief(forms, game));
}

}  // namespace grundy::detail::loopy
// NOLINTEND(misc-no-recursion)
