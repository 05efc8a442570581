// The explorer, in real Chromium.
#include <unistd.h>

#include "core/escape.hpp"
#include "support/testing.hpp"

namespace grundy::testing {
namespace {

using Lines = std::vector<std::string>;

std::string decoded(const std::string& line) {
  std::string text;
  for (std::size_t at = 0; at < line.size(); at += line[at] == '%' ? 3 : 1)
    text += line[at] == '%' ? static_cast<char>(std::stoi(line.substr(at + 1, 2), nullptr, 16)) : line[at];
  return text;
}

/// What drive.js sees when it takes the steps. Dice in the page always fall at nine tenths of their range.
Lines explore(const Position& start, const Lines& steps, const DrawOptions& options = {},
              const Settings& settings = {}) {
  const Folder folder;
  Analysis analysis(settings);
  draw_to_file(analysis, {start}, folder.path() + "/game.html", options);
  std::string page = contents_of(folder.path() + "/game.html") + "<pre id='steps' hidden>";
  for (const std::string& step : steps) page.append(detail::xml_escaped(step)).append("\n");
  page += "</pre><script>Math.random = () => 0.9;</script><script>" +
          contents_of(SOURCE_DIR "/tests/browser/drive.js") + "</script>";
  const std::string command = fmt::format(
      "cd '{}' && browser=$(command -v chromium || command -v chromium-browser || command -v google-chrome) "
      "&& "
      "\"$browser\" --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
      "--disable-component-update --disable-sync --user-data-dir=profile {} --window-size=1400,900 "
      "--dump-dom "
      "'file://{}' >dom 2>log",
      folder.path(), geteuid() == 0 ? "--no-sandbox" : "", folder.write("driven.html", page));
  const int status = std::system(command.c_str());
  INFO("This test needs chromium on the PATH. " << contents_of(folder.path() + "/log"));
  REQUIRE(status == 0);
  const std::string dom = contents_of(folder.path() + "/dom");
  const std::string opening = "<pre id=\"report\">";
  REQUIRE(mentions(dom, opening));
  std::istringstream report(dom.substr(dom.find(opening) + opening.size()));
  Lines seen;
  for (std::string line; std::getline(report, line) && !line.starts_with("</pre>");)
    seen.push_back(decoded(line));
  return seen;
}

/// Steps, each with what it should see if it is one that looks.
void expect(const Position& start, const std::vector<Lines>& script, const DrawOptions& options = {},
            const Settings& settings = {}) {
  Lines steps;
  Lines expected;
  for (const Lines& line : script) {
    steps.push_back(line.front());
    if (line.size() > 1) expected.push_back(line.back());
  }
  CHECK(explore(start, steps, options, settings) == expected);
}

}  // namespace

TEST_CASE("the explorer keeps names as text, and can be walked by keyboard and by pointer") {
  const Folder folder;
  const std::string file =
      folder.write("<b>@data@.json", R"({"</script><img src=x>": ["{1|-1}", "<!--<script>"],
      "{1|-1}": ["a\"b\\ &amp; é"], "<!--<script>": ["{1|-1}", "loop"], "loop": ["loop"]})");
  expect(Game(file).start(), {{"read #position", "</script><img src=x>"},
                              {"read #title", file + " (normal play: who cannot move loses)"},
                              {"count img, b", "0"},
                              {"read #cards > g > g", "</script><img src=x> ; {1|-1} ; <!--<script>"},
                              {"keys ArrowDown ArrowRight"},
                              {"read #position", "<!--<script>"},
                              {"keys ArrowLeft ArrowDown"},
                              {"read #position", "a\"b\\ &amp; é"},
                              {"count #cards > g", "4"},
                              {"keys Home Enter"},
                              {"count #cards > g", "1"},
                              {"click #cards .frame"},
                              {"count #cards > g", "3"},
                              {"keys l"},
                              {"read #position, #status", "loop ; This position has come up before."},
                              {"find {1|-1}"},
                              {"read #quantities td", "1 ; N ; 1"},
                              {"find <i>"},
                              {"read #status", "This file has no position <i>"}});
}

TEST_CASE("the explorer plays perfectly, and says which move lost") {
  expect(Game("nim").position("1,2,4"),
         {{"read #moves .best span:nth-child(2)", "1,2,3"},
          {"press #play"},
          {"count #quantities tr, #moves .best", "0"},
          {"keys h"},
          {"read #status", "Your move.\nTry 4) 1,2,3"},
          {"keys 1"},
          {"read #position", "0,2,2"},
          {"keys u"},
          {"read #position", "1,2,4"},
          {"keys 1 1 1"},
          {"read #status",
           "You move to 0,0,1\nI move to 0,0,0\nI win.\nYour move 1, from 1,2,4, was not a best move."},
          {"keys Escape Home s"},
          {"read #position", "1,2,3"}});
  expect(Game("domineering").position("1x2"), {{"keys p"}, {"read #status", "You are Left.\nYou win."}}, {},
         {.misere = true});
}

TEST_CASE("the explorer throws dice, counts points, and knows where it was cut") {
  const Folder folder;
  const std::string rules = folder.write("dice.lua", R"(function moves(n)
    if n == 0 then return finish(-1) end
    roll(1, "low") move(n - 1)
    roll(2, "high") move(n - 1):gain(2):again() move(0):gain(1):named("stop")
  end)");
  expect(Game(rules).position("2"),
         {{"read #moves h3", "Moves after the roll low (1/3) ; Moves after the roll high (2/3)"},
          {"keys p 1"},
          {"read #status", "You move to 1 · +2 · again\nYour lead: 2\nYou roll high."},
          {"keys 2"},
          {"read #status", "You play stop, and reach 0 · +1\nYou win by 4."}});
  expect(Game("tic-tac-toe").start(),
         {{"count #quantities tr", "0"},
          {"keys a"},
          {"read #quantities td", "D ; 9"},
          {"keys p 1"},
          {"read #status", "You move to x../.../...\nThe file ends here, for it was cut with --depth."}},
         {.depth = 1, .blank = true});
}

TEST_CASE("with 50,000 positions the explorer draws only what is on the screen") {
  const Position start = Game("nim").position("5,5,5,5,5,6");
  const Lines seen =
      explore(start, {"read #legend", "left .selected", "drag 70", "left .selected", "width .selected .frame",
                      "wheel -277", "width .selected .frame", "keys d d d", "read #status", "count #view *",
                      "keys f", "count #view *", "keys l", "read #position"});
  REQUIRE(seen.size() == 9);
  const auto number = [](std::string text) { return std::erase(text, ','), std::stoi(text); };
  CHECK(number(seen[0]) > 50'000);
  CHECK(number(seen[0]) == number(Analysis().ask(start, "positions").text));
  CHECK(number(seen[2]) - number(seen[1]) == 70);
  CHECK(std::abs(number(seen[4]) - 2 * number(seen[3])) <= 2);
  CHECK(mentions(seen[5], "as much as can be unfolded"));
  CHECK(number(seen[6]) < 10'000);
  CHECK(number(seen[7]) < 200);
  CHECK(seen[8] == "0,0,0,0,0,0");
}

}  // namespace grundy::testing
