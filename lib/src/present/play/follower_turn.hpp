#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <grundy/detail/rules.hpp>

#include "core/memo.hpp"
#include "core/pages.hpp"
#include "numbers/dice.hpp"

namespace grundy::detail {

/// How one turn of a match came out.
struct PlayedTurn {
  std::optional<Key> to;  ///< nothing if the game has ended, or was not allowed to go on
  std::optional<Ending> ending = {};
  std::int64_t parts = 0;  ///< of a point, gained by the move or the ending
  bool again = false;
};

/// Plays the turns of fixed strategies, with the same throws of the dice as from a list of `Choices`. Such a
/// turn is nothing but chance, so it is kept as a tree of throws, and in a position that comes up again the
/// rules are not asked.
class FollowerTurn {
 public:
  struct Follower {
    Player player;
    const std::string* strategy;  ///< null if the side has no fixed one
  };
  struct Progress {
    Key key;
    std::size_t side = 0;
    std::uint64_t moves = 0;
  };

  /// If the caller `watches_positions`, it gets every turn by itself.
  FollowerTurn(Rules& rules, const std::array<Follower, 2>& sides, bool watches_positions, Dice& dice,
               Budget& budget);

  [[nodiscard]] const Follower& side(std::size_t index) const { return sides_[index]; }

  /// Takes `game` through known moves that gain nothing, and gives the turn after them. Nothing, and no
  /// throw, if there are too many moves to choose from.
  [[nodiscard]] std::optional<PlayedTurn> play(Progress& game, std::uint64_t most_moves);

 private:
  enum class Kind : std::uint8_t {
    lottery,      ///< the header of branches with unequal weights; the link numbers these
    rolls,        ///< the link is the header, which the branches follow; any other header's link counts them
    gamble,       ///< likewise
    any_move,     ///< likewise
    unseen_roll,  ///< the link is its number
    gain,         ///< the link is the move, and the word is the gain
    move,         ///< the link is the next root, or 0; the word is the key
    ending,       ///< the link is the `Ending`, and the word is the points
  };
  /// All that a known move needs. It is small, so that the trees stay in the processor's cache.
  struct Node {
    Kind kind : 3;
    bool again : 1;
    std::uint32_t link : 28;
  };
  static constexpr std::uint32_t link_mask = (1U << 28U) - 1;
  /// The steps of one move.
  struct Choice {
    std::size_t first;
    std::size_t end;
  };

  [[nodiscard]] std::uint32_t root_of(const Progress& game);
  [[nodiscard]] std::uint32_t thrown(Node node);
  [[nodiscard]] PlayedTurn turn_at(std::uint32_t at, std::size_t side);

  [[nodiscard]] std::uint32_t add_position(const Progress& game);
  [[nodiscard]] std::uint32_t add_nodes(std::size_t count);
  void set(std::uint32_t at, Kind kind, std::size_t link, std::uint64_t word = 0);
  [[nodiscard]] std::uint32_t set_throw(std::uint32_t at, Kind kind, std::size_t branches);
  void set_roll(std::uint32_t at, std::size_t roll);
  void set_moves(std::uint32_t at, const Progress& game);
  void set_choice(std::uint32_t at, Choice choice);
  void set_step(std::uint32_t at, std::size_t step);

  [[nodiscard]] const Memo& roots_after(std::size_t step) const;
  void expand(const Progress& game);
  void list_choices(std::size_t first, std::size_t end);
  [[nodiscard]] std::size_t choose(Key key, std::size_t roll, const std::string& strategy);

  Rules& rules_;
  std::array<Follower, 2> sides_;
  std::uint64_t longest_run_;
  Dice& dice_;
  Turn turn_;
  std::optional<std::pair<Key, std::size_t>> expanded_;  // whose turn that is

  std::unique_ptr<std::array<Memo, 2>> roots_ = std::make_unique<std::array<Memo, 2>>();  // by side
  std::size_t node_count_ = 0;
  Pages<Node> nodes_;                                 // The first stands for none.
  Pages<std::uint64_t> words_;                        // of each node
  std::vector<std::vector<std::int64_t>> lotteries_;  // the weights of branches
  std::uint32_t last_move_ = 0;
  std::size_t next_side_ = 0;  // after that move

  // These keep their room from turn to turn.
  std::vector<Choice> choices_;
  std::vector<std::size_t> order_;
  std::vector<std::int64_t> weights_;
  std::vector<std::string> names_;
  Rules::Decision decision_{};
};

}  // namespace grundy::detail
