#include <array>

#include "core/text.hpp"
#include "input/lua/sandbox.hpp"

namespace grundy::detail {
namespace {

/// A hint applies if the message has the first text and the line of code the second.
struct Hint {
  std::string_view in_message;
  std::string_view in_code;
  std::string_view advice;
};

constexpr auto hints = std::to_array<Hint>({
    {"near", "!=", "write ~= for 'not equal'"},
    {"near '&'", "&&", "write 'and' for &&"},
    {"near '|'", "||", "write 'or' for ||"},
    {"near '!'", "", "write 'not' for !"},
    {"near", "+=", "Lua has no +=; write n = n + 1"},
    {"near", "-=", "Lua has no -=; write n = n - 1"},
    {"near", "++", "Lua has no ++; write n = n + 1"},
    {"near", "**", "write ^ for a power"},
    {"near", "elif", "write elseif"},
    {"near", "def ", "a function is written: function moves(n) ... end"},
    {"near '#'", "", "a comment begins with --"},
    {"near '//'", "", "a comment begins with --"},
    {"near '['", "", "a list is written in braces: {1, 2, 3}"},
    {"near '<\\", "",
     "the line has a character that Lua does not know, such as a curly quote or a long dash"},
    {"'then' expected near '='", "", "write == to compare"},
    {"'then' expected", "", "write: if ... then ... end"},
    {"'do' expected", "", "write: for k = 1, n do ... end"},
    {"'end' expected", "", "every if, for and function needs its own end, and 'else if' is written elseif"},
    {"field 'random", "",
     "rules must be repeatable, so there are no random numbers; describe chance with roll or gamble"},
    {"global 'io'", "", "rules files cannot reach files or the system"},
    {"global 'os'", "", "rules files cannot reach the clock or the system"},
    {"global 'require'", "", "a rules file must stand alone"},
    {"field 'pow'", "", "write ^ for a power"},
    {"method '", "", "a move takes :named, :plus, :gain and :again, and a gamble takes :odds"},
    {"index a number", ":", "if the field is meant as text, type it in double quotes: '\"0110\"'"},
    {"index a number", "[", "if the field is meant as a list, type it in brackets: [3]"},
    {"length of a number", "", "type a list in brackets, as [3], and digits that are text in double quotes"},
    {"nil", "[", "lists count from 1 to #list, so list[0] and list[#list + 1] are nil"},
    {"'for' limit must be a number", "/", "write // to divide whole numbers"},
    {"number expected, got fraction", "", "round it with math.floor, or divide with //"},
    {"arithmetic on a string", "", "for text such as \"1/3\", write fraction(text)"},
    {":named takes", "gsub", "gsub has two results, so put brackets around its call"},
    {"no integer representation", "/", "write // to divide whole numbers"},
    {"stack overflow", "", "a function calls itself without end; 'moves' should list only the next moves"},
});

}  // namespace

std::string unknown_name_message(std::string_view name, const std::vector<std::string>& known) {
  constexpr std::string_view withheld =
      "_G collectgarbage coroutine debug dofile getmetatable io load loadfile os package rawget rawlen "
      "rawset require setmetatable xpcall";
  constexpr auto renamed =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"min", "math.min"},
                                                                    {"max", "math.max"},
                                                                    {"abs", "math.abs"},
                                                                    {"floor", "math.floor"},
                                                                    {"sqrt", "isqrt"},
                                                                    {"len", "#list"},
                                                                    {"unpack", "table.unpack"},
                                                                    {"range", "for k = 1, n do"},
                                                                    {"True", "true"},
                                                                    {"False", "false"}});
  if (is_one_of(name, withheld))
    return fmt::format("'{}' is not available in rules files, which can only describe a game", name);
  std::optional<std::string> meant = closest(name, known);
  for (const auto& [typed, proper] : renamed) {
    if (typed == name) meant = proper;
  }
  return fmt::format("'{}' is not defined{}", shortened(name),
                     meant ? fmt::format("; did you mean '{}'?", *meant) : "");
}

std::string hint_for(std::string_view message, std::string_view source_line) {
  for (const auto& [in_message, in_code, advice] : hints) {
    if (has_text(message, in_message) && has_text(source_line, in_code)) return std::string(advice);
  }
  return "";
}

}  // namespace grundy::detail
