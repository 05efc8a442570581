#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <grundy/detail/rules.hpp>
#include <grundy/position_report.hpp>

#include "core/budget.hpp"
#include "strategic/normal_form.hpp"

namespace grundy {
struct DrawOptions;
struct PlayOptions;
}  // namespace grundy

namespace grundy::detail {

class Conversation;
class LazyParts;
struct Scene;

/// What a `StrategicGame` may use for as long as it lives.
struct StrategicContext {
  Budget& budget;
  const Settings& settings;  ///< the game itself uses or refuses `roll` and `follow`
  LazyParts& parts;          ///< for what all positions of its rules share
};

/// One position of a game with moves at once, hidden information or a payoff each, and what is known about
/// it. `Rules::strategic_game` makes it. Answers are exact; the caller rounds them. Whatever is not
/// overridden is worked out on `normal_form`.
class StrategicGame {
 public:
  explicit StrategicGame(const StrategicContext& context) : context_(context) {}
  virtual ~StrategicGame() = default;

  /// Declines, with the reason, if there is none of a useful size.
  [[nodiscard]] virtual const NormalForm& normal_form() = 0;

  // One for each quantity. They decline what has no meaning.
  [[nodiscard]] virtual Datum score();
  [[nodiscard]] virtual Datum mix();
  /// A `Datum::List` of lines, which `equilibrium_count` counts.
  [[nodiscard]] virtual Datum equilibria();
  [[nodiscard]] virtual Datum payoffs();
  [[nodiscard]] virtual Datum undominated();
  [[nodiscard]] virtual Datum safety();
  [[nodiscard]] virtual Datum correlated();
  [[nodiscard]] virtual Datum bargain();
  [[nodiscard]] virtual Datum side_payments();

  /// Fills in `players`, `summary`, `findings`, `sections`, `skipped` and `notes`.
  virtual void describe(PositionReport& report);
  /// The working, as a student would write it.
  [[nodiscard]] virtual std::string explain();

  /// A file in a format that is no picture, such as dot or nfg; nothing if the game has no such file.
  [[nodiscard]] virtual std::optional<std::string> written_as(std::string_view format,
                                                              const DrawOptions& options);
  [[nodiscard]] virtual Scene figure(const DrawOptions& options);
  /// A game against a person. It does not outlive this object.
  [[nodiscard]] virtual std::unique_ptr<Conversation> play(const PlayOptions& options);
  /// What two named strategies, such as `perfect` and `random`, expect against each other.
  [[nodiscard]] virtual Payoffs meet(std::string_view first, std::string_view second);

  [[nodiscard]] const StrategicContext& context() const { return context_; }
  [[nodiscard]] Budget& budget() const { return context_.budget; }
  [[nodiscard]] const Settings& settings() const { return context_.settings; }

 private:
  StrategicContext context_;
};

/// Rules that have no turns to list.
class StrategicRules : public Rules {
 public:
  StrategicRules(std::string name, const Traits::Strategic& kind)
      : Rules(std::move(name), {.features_certain = true, .finite = true, .strategic = kind}) {}

 private:
  void generate(Key key, Player player, Turn& turn) final;
};

/// `1/2,0,1/2`.
[[nodiscard]] Datum number_list(std::span<const Rational> numbers);
/// An item a line.
[[nodiscard]] Datum line_list(std::vector<Datum> items);
/// An item for each player: `1,0 | 0,1`.
[[nodiscard]] Datum player_list(std::vector<Datum> items);
/// A line for each different result, in rising order.
[[nodiscard]] Datum payoff_lines(std::vector<Payoffs> results);

}  // namespace grundy::detail
