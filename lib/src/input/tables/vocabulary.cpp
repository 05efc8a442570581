// The names that columns, attributes and their values go by.
#include <array>

#include "core/encoding.hpp"
#include "input/tables/numerals.hpp"
#include "input/tables/words.hpp"

namespace grundy::detail::readers {
namespace {

/// Each name as `heading_word` gives it.
constexpr auto vocabulary = std::to_array<std::pair<Meaning, std::string_view>>({
    {Meaning::from,
     "from source src parent origin current currentstate fromstate statefrom idstatefrom sourcestate "
     "startstate fromnode fromnodeid sourcenode fromid sourceid parentid fromposition"},
    {Meaning::to,
     "to target dst dest destination child next successor option nextstate newstate tostate stateto "
     "idstateto targetstate endstate tonode tonodeid targetnode toid targetid childid toposition "
     "nextposition"},
    {Meaning::node, "node state position vertex"},
    {Meaning::label, "label move"},
    {Meaning::name, "name event"},
    {Meaning::action, "action idaction choice"},
    {Meaning::owner, "player side who mover owner type kind turn nodetype"},
    {Meaning::is_max, "ismax ismaxnode maximizing maximising ismaximizing ismaximising maximizingplayer"},
    {Meaning::again, "again"},
    {Meaning::probability, "probability probabilities prob probs chance p transitionprobability"},
    {Meaning::weight, "weight"},
    {Meaning::gain, "gain gains reward rewards"},
    {Meaning::payoff, "payoff payoffs utility"},
    {Meaning::ending, "ending endingleft endingright"},
    {Meaning::note,
     "id no nr index row key unnamed0 note notes comment comments remark remarks description title"},
    {Meaning::marking, "color colour fillcolor class group xlabel headlabel taillabel"},
    {Meaning::special,
     "shape style dir directed players start root game goal partizan partial junction cut repeat outcome "
     "pruned payoffleft payoffright"},
    {Meaning::layout,
     "arrowhead arrowsize arrowtail bb bgcolor center charset clusterrank colorscheme compound "
     "concentrate constraint decorate dpi fixedsize fontcolor fontname fontsize forcelabels "
     "gradientangle headclip headlp headport height href image labelangle labeldistance labelfloat "
     "labelfontcolor labelfontname labelfontsize labeljust labelloc landscape layout len lhead lheight lp "
     "ltail lwidth margin minlen multigraph newrank nodesep nojustify ordering orientation outputorder "
     "overlap pack pad page pencolor penwidth peripheries pin pos rank rankdir ranksep ratio rects "
     "regular rotate samehead sametail sep sides size splines tailclip taillp tailport tooltip url width "
     "x xdotversion xlp y z"},
});

}  // namespace

std::string heading_word(std::string_view heading) {
  std::string word = folded(heading);
  const std::size_t unit = word.find_first_of("([", 1);
  const auto names_somebody = [](std::string_view piece) {
    return names_players(piece) || owner_named(piece) != Owner::none || piece.starts_with("player");
  };
  if (unit != nowhere &&
      std::ranges::none_of(split(std::string_view(word).substr(unit), "()[] "), names_somebody))
    word.resize(unit);
  std::erase_if(word, [](char c) { return !is_word_character(c) || c == '_'; });
  return word;
}

Meaning meaning_of(std::string_view heading) {
  const std::string word = heading_word(heading);
  for (const auto& [meaning, names] : vocabulary) {
    if (is_one_of(word, names)) return meaning;
  }
  return heading.starts_with('_') ? Meaning::layout : Meaning::unknown;
}

bool names_margin(std::string_view heading) {
  std::string word = heading_word(heading);
  for (const std::string_view part : {"row", "column", "col", "grand", "imum", "ima"})
    word = replaced(word, part, "");
  return is_one_of(word, "total totals sum sums mean average avg min mins max maxs") ||
         is_one_of(heading_word(heading), "maximin minimax");
}

bool is_placeholder(std::string_view cell) {
  constexpr std::size_t longest = 12;
  if (cell.size() > longest || std::ranges::any_of(cell, is_digit)) return false;
  const bool is_bracketed =
      starts_with_any(cell, "([<") && cell.size() > 2 && has_any_of(cell.substr(cell.size() - 1), ")]>");
  const std::string word = lower_case(is_bracketed ? cell.substr(1, cell.size() - 2) : cell);
  // Bare, "empty" is a fair name for a position, and (-) or [?] may be a board.
  if (is_bracketed ? is_one_of(word, "blank empty") : is_one_of(word, "#n/a - -- – — ∅ ?")) return true;
  return is_one_of(word, "na n/a nan null none nil") || word == "no move" || word == "no moves";
}

std::optional<Player> player_named(std::string_view word) {
  const std::string lower = lower_case(trimmed(word));
  if (lower == "left" || lower == "l") return Player::left;
  if (lower == "right" || lower == "r") return Player::right;
  return std::nullopt;
}

bool names_players(std::string_view word) {
  return is_one_of(lower_case(trimmed(word)), "left l right r both either");
}

Owner owner_named(std::string_view word) {
  const std::string lower = lower_case(trimmed(word));
  if (is_one_of(lower, "max maximiser maximizer △ ▲")) return Owner::max;
  if (is_one_of(lower, "min minimiser minimizer ▽ ▼")) return Owner::min;
  return is_one_of(lower, "chance nature random") ? Owner::chance : Owner::none;
}

std::optional<bool> truth_named(std::string_view word) {
  const std::string lower = lower_case(trimmed(word));
  if (is_one_of(lower, "true yes")) return true;
  if (is_one_of(lower, "false no")) return false;
  const std::optional<Rational> number = exact_numeral(lower);
  return number && number->is_integer() ? std::optional(*number != 0) : std::nullopt;
}

}  // namespace grundy::detail::readers
