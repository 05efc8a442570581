#include "report/wording.hpp"

#include "analysis/choices.hpp"
#include "core/text.hpp"

namespace grundy::detail {
namespace {

/// "= 1.5", or "~ 0.333333" if that is rounded.
std::string about(const Rational& number) {
  constexpr unsigned places = 6;
  std::string decimal = number.decimal(places);
  if (Rational::parse(decimal) != number) return "~ " + decimal;
  decimal.erase(decimal.find_last_not_of('0') + 1);
  return "= " + (decimal.ends_with('.') ? decimal.substr(0, decimal.size() - 1) : decimal);
}

}  // namespace

std::string rules_in_force(const Solver& solver, const Position& position) {
  const bool misere = solver.settings().misere;
  if (solver.settings().random_turn)
    return position.game() + (misere ? " (a fair coin says who moves; who must move and cannot, wins)"
                                     : " (a fair coin says who moves; who must move and cannot, loses)");
  if (!has_plain_moves(features_of(position)))
    return position.game() + (misere ? " (misère play: wins and losses are swapped)" : "");
  return position.game() +
         (misere ? " (misère play: who cannot move wins)" : " (normal play: who cannot move loses)");
}

std::string_view verb_for(Result result) {
  return result == Result::win ? "wins" : result == Result::loss ? "loses" : "draws";
}

std::string who_wins(Solver& solver, const Position& position) {
  const std::vector<Player> movers = solver.movers(position);
  const auto going_first = [&](Player player) {
    return fmt::format("{}, moving first, {}.", name_of(player), verb_for(solver.result(position, player)));
  };
  if (features_of(position).partizan && movers.size() == 1) return going_first(movers.front());
  const bool partizan = features_of(position).partizan;
  switch (solver.outcome(position)) {
    case Outcome::next: return partizan ? "Whoever moves first wins." : "The player to move wins.";
    case Outcome::previous: return partizan ? "Whoever moves first loses." : "The player to move loses.";
    case Outcome::left: return "Left wins, whoever moves first.";
    case Outcome::right: return "Right wins, whoever moves first.";
    case Outcome::draw: break;
  }
  return partizan ? going_first(Player::left) + " " + going_first(Player::right)
                  : "With best play the game is a draw.";
}

std::string extras_of(const Move::Result& result) {
  std::string gain = result.gain == 0 ? "" : fmt::format("{:+}", result.gain);
  if (!result.again || features_of(result.to).solitaire) return gain;
  return gain.empty() ? "again" : gain + ", again";
}

std::string where_it_leads(const Move& move) {
  constexpr std::size_t most_results = 3;
  std::vector<std::string> texts;
  for (const Move::Result& result : move.results) {
    if (texts.size() == most_results) {
      texts.push_back(fmt::format("{} more", move.results.size() - most_results));
      break;
    }
    std::vector<std::string> remarks{move.results.size() > 1 ? result.chance.text() : "", extras_of(result)};
    std::erase(remarks, "");
    texts.push_back(shortened(result.to.text(), 200) +
                    (remarks.empty() ? "" : " (" + joined(remarks, ", ") + ")"));
  }
  return joined(texts, " or ");
}

bool is_long(const Answer& answer) {
  constexpr std::size_t longest = 60;
  return answer.text.size() > longest;
}

std::string readable(const Answer& answer, bool whole) {
  constexpr std::size_t easily_read = 5;
  const std::string decimal =
      answer.number && answer.text.find('/') != std::string::npos ? about(*answer.number) : "";
  if (is_long(answer) && !whole) return decimal.empty() ? shortened(answer.text, 60) : decimal;
  return decimal.empty() || answer.text.size() <= easily_read ? answer.text
                                                              : fmt::format("{} ({})", answer.text, decimal);
}

std::string margin_words(const Rational& margin) {
  if (margin == 0) return "as much as the opponent";
  return fmt::format("{} {} than the opponent", (margin * margin.sign()).text(),
                     margin > 0 ? "more" : "less");
}

}  // namespace grundy::detail
