// Tables that can be read as a matrix of Row's payoffs, but may mean something else.
#include <set>

#include "input/tables/numerals.hpp"
#include "input/tables/table.hpp"

namespace grundy::detail::readers {
namespace {

using Profile = std::pair<std::string, std::string>;

constexpr std::string_view matrix_advice =
    "write a row for each of Row's strategies, a column for each of Column's, and two payoffs as 3:2; or";

bool is_negated(const Grid& grid) {
  for (std::size_t index = 0; index < grid.height() * grid.width(); ++index) {
    const std::string_view cell = unbracketed(grid.at(index / grid.width(), index % grid.width()));
    if (exact_numeral(cell.substr(0, cell.find_first_of(",:;"))) > 0) return false;
  }
  return true;
}

/// Whether each of several first names stands once beside each of several second names.
bool are_all_profiles(const std::vector<Profile>& profiles) {
  std::set<std::string> firsts;
  std::set<std::string> seconds;
  for (const auto& [first, second] : profiles) {
    if (first.empty() || second.empty()) return false;
    firsts.insert(first);
    seconds.insert(second);
  }
  return firsts.size() > 1 && seconds.size() > 1 && firsts.size() * seconds.size() == profiles.size() &&
         std::set(profiles.begin(), profiles.end()).size() == profiles.size();
}

/// The two names in `(C, D)`, `up-left` or `CD`; or two empty ones.
Profile profile_in(std::string_view name) {
  const std::vector<std::string_view> words = split_words(name, " ,;/-_()[]");
  if (words.size() == 2) return Profile(words[0], words[1]);
  return name.size() == 2 ? Profile(name.substr(0, 1), name.substr(1)) : Profile();
}

/// How Row's half of a heading is told from Column's.
constexpr auto player_tags =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"row", "col"},
                                                                  {"row", "column"},
                                                                  {"player1", "player2"},
                                                                  {"playera", "playerb"},
                                                                  {"p1", "p2"},
                                                                  {"1", "2"}});

/// The names that begin or end with `tag`, without it.
std::set<std::string> stems_beside(std::string_view tag, const std::vector<std::string>& names) {
  std::set<std::string> stems;
  for (const std::string& name : names) {
    const std::string word = heading_word(name);
    if (word.ends_with(tag)) {
      stems.insert(word.substr(0, word.size() - tag.size()));
    } else if (word.starts_with(tag) && tag.size() > 1) {
      stems.insert(word.substr(tag.size()));
    }
  }
  return stems;
}

/// What the names are without their tags, if each stands once for Row and once for Column; or else nothing.
std::set<std::string> stems_for_both_players(const std::vector<std::string>& names) {
  for (const auto& [row, column] : player_tags) {
    const std::set<std::string> stems = stems_beside(row, names);
    if (2 * stems.size() == names.size() && stems == stems_beside(column, names)) return stems;
  }
  return {};
}

/// As `C_row, C_col, D_row, D_col`. Morra's `11, 12, 21, 22` are strategies.
bool split_each_strategy(const std::vector<std::string>& names) {
  const std::set<std::string> stems = stems_for_both_players(names);
  return stems.size() > 1 && std::ranges::any_of(*stems.begin(), is_letter);
}

/// As `(C,D)` beside the columns `u1` and `u2`. Beside other columns, such names are plans.
bool has_a_row_for_each_profile(const Grid& grid) {
  std::vector<Profile> profiles;
  std::ranges::transform(grid.names[0], std::back_inserter(profiles), profile_in);
  if (grid.width() > 2 || !are_all_profiles(profiles)) return false;
  const std::set<std::string> stems = stems_for_both_players(grid.names[1]);
  const std::string corner = heading_word(grid.corner);
  const bool names_payoffs = !stems.empty() && !is_entry(grid.names[1][0]) &&
                             (stems.contains("") || is_one_of(*stems.begin(), "u payoff payoffs utility"));
  return grid.width() == 1 || names_payoffs || has_text(corner, "profile") ||
         is_one_of(corner, "outcome outcomes cell pair");
}

}  // namespace

void check_is_no_list_of_cells(const CellTable& table, const Reading& reading) {
  std::size_t body = 0;
  while (body < table.size() && !table[body].has_entries()) ++body;
  if (body == 0 || body == table.size() || table[body].size() < 3 || table[body].size() > 4) return;
  std::vector<Profile> profiles;
  const TableRow header = table[body - 1];
  for (std::size_t row = body; row < table.size() && header.filled() == table[body].size(); ++row) {
    reading.budget.tick(8);
    profiles.emplace_back(trimmed(table[row][0]), trimmed(table[row][1]));
  }
  if (are_all_profiles(profiles))
    reading.doubt(header.line, "literal=yes", "under '{}', each row may be one pair of strategies; {}",
                  header.shown(), matrix_advice);
}

void check_is_one_players(const Grid& grid) {
  if (has_a_row_for_each_profile(grid))
    grid.reading.doubt(0, "literal=yes", "'{}' may be a pair of strategies; {}", shortened(grid.names[0][0]),
                       matrix_advice);
  const bool splits_rows = split_each_strategy(grid.names[0]);
  if (splits_rows == split_each_strategy(grid.names[1])) return;
  grid.reading.doubt(0, "literal=yes", "'{}' may be one player's half of a {}; {}",
                     shortened(grid.names[splits_rows ? 0 : 1][0]), splits_rows ? "row" : "column",
                     matrix_advice);
}

void check_payoff_headings(const std::vector<Grid>& grids) {
  const CellTable& table = grids[0].table;
  const Reading& reading = grids[0].reading;
  const std::string title = table[0].filled() == 1 ? table[0].shown() : "";
  for (const std::string& heading : {title, grids[0].corner}) {
    const std::string words = lower_case(heading);
    const auto has_any = [&](std::string_view wanted) {
      return std::ranges::any_of(split_words(words, " ,:()/\\"),
                                 [&](std::string_view word) { return is_one_of(word, wanted); });
    };
    if (has_any("cost costs loss losses prison jail") && !has_any("win wins profit profits gain gains net") &&
        !is_negated(grids[0]))
      reading.doubt(0, "literal=yes",
                    "by '{}', less may be better, but players maximise; negate the numbers, or for gains,",
                    shortened(heading));
  }
  const std::string words = replaced(replaced(lower_case(title), "player 2", "column"), "the ", "");
  const auto says = [&](std::string_view phrase) { return has_text(words, phrase); };
  const bool names_column =
      grids.size() == 2
          ? says("column") || words == "b ="
          : std::ranges::any_of(split("to column|for column|column's|(column", "|"), says) && says("payoff");
  if (names_column && words.find("column") <= std::min(words.find("row"), words.find("player 1")))
    reading.fault(0, "by '{}', Column's payoffs come first; put Row's first, or delete that line", title);
}

}  // namespace grundy::detail::readers
