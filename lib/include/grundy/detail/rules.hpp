#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <grundy/detail/packer.hpp>
#include <grundy/detail/turn.hpp>
#include <grundy/game.hpp>
#include <grundy/picture.hpp>

namespace grundy::detail {

class StrategicGame;
struct StrategicContext;
struct LinearRules;

/// What solvers may assume about a ruleset.
struct Traits {
  /// How a game departs from "two take turns, both see all, and one's gain is the other's loss".
  struct Strategic {
    bool simultaneous = false;
    bool hidden = false;
    bool many_players = false;
    bool own_payoffs = false;  ///< they need not add up to 0

    [[nodiscard]] bool any() const { return simultaneous || hidden || many_players || own_payoffs; }
  };

  Features features;
  bool features_certain = false;  ///< otherwise `features` is only an upper bound
  bool finite = false;
  bool short_game = false;  ///< finite, and without cycles
  bool splits = false;
  bool symmetric = false;
  bool concurrent = false;           ///< several threads may generate moves at once
  bool written_as_value = false;     ///< a position's text is in Conway's notation
  Strategic strategic = {};          ///< with any of these, only `Rules::strategic_game` answers questions
  unsigned players = 2;              ///< unless it is a solitaire
  bool splits_exactly = false;       ///< a position is the sum of its parts, in misère play too
  bool misere = false;               ///< by its own rules, whatever the settings say
  bool minimax = false;              ///< played for points, and `Rules::side_to_move` tells MAX from MIN
  bool is_tree = false;              ///< moves that lead to equal positions are still different branches
  bool lays_pieces = false;          ///< the blocks that one move adds to the picture are one piece
  std::int64_t parts_per_point = 1;  ///< the gains and endings of a `Turn` count in these parts
  std::vector<std::string> letters = {};  ///< those that its chances may have

  void declare(const StrategicFeatures& uses) {
    strategic = {uses.simultaneous, uses.hidden, uses.players != 2, uses.own_payoffs};
    players = uses.players;
  }
};

/// The independent parts of a list of options, each replaced by its symmetric representative.
struct Parts {
  std::vector<Key> keys;
  std::vector<std::uint8_t> negated;  ///< may be shorter than `keys`; the missing ones are not negated
  std::vector<std::uint32_t> ends;    ///< where each option ends; empty if every key is one option

  void clear() {
    keys.clear();
    negated.clear();
    ends.clear();
  }
  void add(Key key, bool negate = false) {
    keys.push_back(key);
    if (!negate) return;
    negated.resize(keys.size());
    negated.back() = 1;
  }
  void end_option() { ends.push_back(static_cast<std::uint32_t>(keys.size())); }
  [[nodiscard]] std::size_t option_count() const { return ends.empty() ? keys.size() : ends.size(); }
  /// The place in `keys` of an option's first part; one option further on is where it ends.
  [[nodiscard]] std::size_t start_of(std::size_t option) const {
    return ends.empty() || option == 0 ? option : ends[option - 1];
  }
  [[nodiscard]] std::span<const Key> keys_of(std::size_t option) const {
    return std::span(keys).first(start_of(option + 1)).subspan(start_of(option));
  }
  [[nodiscard]] bool is_negated(std::size_t index) const {
    return index < negated.size() && negated[index] != 0;
  }
};

/// Facts about a game's structure, by which a tuned kernel recognises it.
struct KernelHint {
  virtual ~KernelHint() = default;
  /// At least this many positions can be reached, even with symmetric ones merged; 0 if it is not known.
  [[nodiscard]] virtual std::uint64_t fewest_positions(Packer& /*packer*/, Key /*key*/) const { return 0; }
  /// Parts that keep their places throughout play, each as a position of its own: the positions in reach are
  /// then all combinations of theirs.
  [[nodiscard]] virtual std::vector<Key> factors(Packer& /*packer*/, Key key) const { return {key}; }
  /// How much material the named move shifts, in games where a greedy player looks at that; otherwise 0.
  [[nodiscard]] virtual std::int64_t move_size(Packer& /*packer*/, Key /*key*/,
                                               std::string_view /*name*/) const {
    return 0;
  }
  /// Throws if the exact values of a strategic game get too long, which a solver would find only after hours.
  virtual void reject_if_too_long(Packer& /*packer*/, Key /*key*/, const Limits& /*limits*/) const {}
};

/// A ruleset with its type erased: all that solvers ever see of a game.
class Rules {
 public:
  Rules(std::string name, const Traits& traits) : name_(std::move(name)), traits_(traits) {}
  virtual ~Rules() = default;

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const Traits& traits() const { return traits_; }
  [[nodiscard]] Packer& packer() { return packer_; }

  [[nodiscard]] virtual Key parse(std::string_view text) = 0;
  /// What `parse` gives for these natural numbers between commas, if that can be had without their text.
  [[nodiscard]] virtual std::optional<Key> key_of_counts(std::span<const std::int64_t> /*counts*/) {
    return std::nullopt;
  }
  [[nodiscard]] virtual std::string print(Key key) = 0;
  /// The whole numbers that make up the position; nothing if it is not made of numbers. By default, those of
  /// its name, if that is just a list of them.
  [[nodiscard]] virtual std::optional<Fields> fields(Key key);
  /// Leaves `picture` empty if the game has none.
  virtual void draw(Key /*key*/, Picture& /*picture*/) {}
  /// What figures call the game, if not by its name.
  [[nodiscard]] virtual std::string title() const { return {}; }
  /// What a figure writes for a position without a picture, if not its text. It may be empty.
  [[nodiscard]] virtual std::optional<std::string> caption(Key /*key*/) { return std::nullopt; }
  /// What chance did, if a gamble at `from` ends at `to`: "the die shows 4". It may be empty.
  [[nodiscard]] virtual std::string luck(Key /*from*/, Key /*to*/) { return {}; }
  /// In a game that is not partizan, whose turn the position itself says it is: Left for the first player.
  [[nodiscard]] virtual std::optional<Player> side_to_move(Key /*key*/) { return std::nullopt; }
  [[nodiscard]] virtual std::array<std::string_view, 2> side_names() const {
    return {"first player", "second player"};
  }
  [[nodiscard]] virtual std::optional<Key> start() { return std::nullopt; }
  [[nodiscard]] virtual std::vector<Key> listed() { return {}; }
  [[nodiscard]] virtual const KernelHint* kernel_hint() const { return nullptr; }

  /// The game at `key`, for rules whose traits are strategic. By default, the tree of their turns.
  [[nodiscard]] virtual std::unique_ptr<StrategicGame> strategic_game(Key key,
                                                                      const StrategicContext& context);

  /// The rules for all positions of `fields` integers at once. The named options become further fields, which
  /// no move changes. Throws `OutOfReach` unless linear arithmetic models the rules exactly.
  [[nodiscard]] virtual LinearRules linear_rules(std::size_t fields,
                                                 std::span<const std::string> variable_options,
                                                 Budget& budget);

  /// If `parse` simplified the position in a way that only normal play justifies: the position as it was
  /// typed.
  [[nodiscard]] virtual std::optional<Position> unsimplified(Key /*key*/) { return std::nullopt; }

  /// Replaces `turn` by what `player` can do. Impartial games ignore `player`.
  void expand(Key key, Player player, Turn& turn) {
    turn.clear();
    generate(key, player, turn);
    if (!turn.plain()) check(key, turn);
  }
  /// One key for all positions that play alike.
  [[nodiscard]] virtual Key canonical(Key key, Budget& /*budget*/) { return key; }
  /// Appends the independent parts of a position.
  virtual void split(Key key, Parts& parts, Budget& budget) { parts.add(canonical(key, budget)); }
  /// Replaces `parts` by the parts of every option of `player`; `turn` is scratch space.
  virtual void expand_parts(Key key, Player player, Turn& turn, Parts& parts);

  /// The least and the most that the mover can get by best play, where a win is 1 and a loss -1.
  using Bounds = std::pair<std::int64_t, std::int64_t>;
  /// Bounds that are plain without a search. Misère play does not use them.
  [[nodiscard]] virtual std::optional<Bounds> bounds(Key /*key*/, Player /*mover*/) { return std::nullopt; }
  /// A guess at how good the position is for the mover, by which a search orders moves.
  [[nodiscard]] virtual std::optional<std::int64_t> promise(Key /*key*/, Player /*mover*/) {
    return std::nullopt;
  }

  /// Shows `is_enough` the canonical options of an impartial position, some at a time, until it returns true;
  /// then so does this. Otherwise `options` holds them all. Rules whose moves are costly spare the rest.
  using OptionTest = std::function<bool(std::span<const Key>)>;
  virtual bool seek_option(Key key, Turn& turn, std::vector<Key>& options, const OptionTest& is_enough);

  /// The same rules for another thread, or null. It serves only to list moves without names. Its keys are
  /// these rules' own.
  [[nodiscard]] virtual std::unique_ptr<Rules> twin() { return nullptr; }

  /// A choice between moves, for a fixed strategy to make.
  struct Decision {
    Key from;
    std::string_view roll;
    std::vector<Key> targets;  ///< of a gamble, its first result
    std::vector<std::string_view> names;
  };
  /// The game's own fixed strategies. What follows a colon in a name is a parameter.
  [[nodiscard]] virtual std::vector<std::string> strategy_names() const { return {}; }
  /// The index of the move that one of those strategies makes.
  [[nodiscard]] virtual std::size_t choose(std::string_view /*strategy*/, const Decision& /*decision*/,
                                           Budget& /*budget*/) {
    return 0;
  }

 private:
  virtual void generate(Key key, Player player, Turn& turn) = 0;
  void check(Key key, Turn& turn);

  std::string name_;
  Traits traits_;
  Packer packer_;
};

/// The rules behind one game name. Most games have one; some have one for each shape of board.
class Family {
 public:
  explicit Family(std::shared_ptr<Rules> rules) : usual_(std::move(rules)) {}
  virtual ~Family() = default;

  [[nodiscard]] const std::shared_ptr<Rules>& usual() const { return usual_; }
  [[nodiscard]] virtual std::shared_ptr<Rules> fitting(std::string_view /*position*/) { return usual_; }

  /// Those of the signs of arithmetic that mean something else in a position, such as the - of an edge.
  std::string_view own_signs;

 private:
  std::shared_ptr<Rules> usual_;
};

/// The library's door to the insides of `Game` and `Position`.
struct Access {
  static Game game(std::shared_ptr<Family> family) { return Game(std::move(family)); }
  static Position position(std::shared_ptr<Rules> rules, Key key) { return {std::move(rules), key}; }
  static const std::shared_ptr<Family>& family(const Game& game) { return game.family_; }
  static const std::shared_ptr<Rules>& rules(const Position& position) { return position.rules_; }
  static Key key(const Position& position) { return position.key_; }
};

}  // namespace grundy::detail
