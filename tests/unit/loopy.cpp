// The expected values are those of Winning Ways, chapter 11, and of CGSuite's tests (Aaron Siegel).
#include "support/testing.hpp"

namespace grundy::testing {

TEST_CASE("loopy values are the published ones") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"on + off", "dud"},
      {"{pass|pass}", "dud"},
      {"over + over + *", "over"},
      {"over - over", "over & under"},
      {"{pass|3/2}", "3/2under"},
      {"{-1/4*|pass}", "-1/4v[on]"},
      {"upon + *2", "^[on]*2"},
      {"^<on> + *3", "^<on>*3"},
      {"upon - upon", "^<on> & v<on>"},
      {"upon + upon == {0|upon + *}", "true"},
      {"over < 1/1024", "true"},
      {"{0||0|off}", "Tiny(on)"},
      {"{0||0|under}", "Tiny(over)"},
      {"+-{5|pass}", "+-(5over)"},
      {"ordinal_sum(1, off)", "over"},
      {"ordinal_sum(*, on)", "^[on]*"},
      {"a{{|a}|}", "1 & 0"},
      {"a{1||a|0}", "2 & +-1"},
      {"{0|{dud|},*}", "^ & v*"},
      {"outcome_class(1 & 0)", "PHat"},
      {"outcome_class(^ & v*)", "NHat"},
      {"{dud|0}", "{on|0} & -1"},
      {"^<on> + {0|upon}", "{0||0|^<on>*} & {0|^[on]}"},
      {"upsum(upon, ^<on>)", "{0|^<on>*}"},
      {"downsum(upon, ^<on>)", "^[on]"},
      {"degree({0|Tiny(on)})", "{0||||0|||Miny(on)|0||off}"},
      {"degree(a{0||||0|||a|*||*})", "{0|a{0|0,{0|||a|0||0}}}"},
      {"variety(a{0||||0|||a|*||*})", "{a{0,{0||0|a|||0}|0}|0}"},
      {"variety({0|^<on>||v<on>})", "{^[on]*,^<on>||v<on>|0}"},
      {"variety(+-(5over))", "+-{10over|over}"},
      {"right_options(a{0||||0|||a|*||*})", "a{0||||0|a||*|||*}"},
      {"left_stop(+-over)", "over"},
      {"right_stop(-1/4v[on])", "-1/4"},
      {"a{0,{1|1,{*,{1*|1*,a}|*}}|0} == a{1|1,{1*|a||*}||0} & a{0,{1|||1*|a||*}|0}", "true"},
      {"1000000000000 + over - over", "1000000000000over & 1000000000000under"},
      {"{pass|1000000000000*}", "1000000000000^[on]"},
      {"on = 3; on + 1", "4"},
      {"a{b{0|b} + 1|a} == {1over|pass}", "true"},
  };
  for (const auto& [typed, printed] : cases) {
    CAPTURE(typed);
    CHECK(Calculator().run(typed) == printed + "\n");
  }
}

TEST_CASE("loopy notation is refused where it has no meaning") {
  const auto message = [](const char* line) { return refusal([&] { return Calculator().run(line); }); };
  CHECK(mentions(message("temperature(dud)"), "dud is loopy"));
  CHECK(mentions(message("pass"), "whole option"));
  CHECK(mentions(message("{pass+1|}"), "column"));
  CHECK(mentions(message("a{a+1|}"), "named node"));
  CHECK(mentions(message("0 & 1"), "at least"));
  CHECK(mentions(message("degree(dud)"), "needs a stopper"));
  CHECK(mentions(message("variety({0|Tiny(on)})"), "d + d = d"));
  CHECK(mentions(refusal([] { return Value::parse("2over"); }), "loopy"));
  CHECK(mentions(refusal([] { return ask("value", "over", "outcome", {.misere = true}); }), "normal play"));
  CHECK(mentions(refusal([] { return Analysis().value(Game("backsliding-toads").position("TT..F")); }),
                 "on is loopy"));
}

TEST_CASE("loopy values are a type of the library") {
  const LoopyValue over = LoopyValue::parse("{0|pass}");
  CHECK(over.is_stopper());
  CHECK(over > LoopyValue(Value::up(1000)));
  CHECK(LoopyValue({LoopyValue()}, {over}) == over);
  CHECK(over.options(Player::right) == std::vector{over});
  CHECK(over.latex() == "\\mathbf{over}");
  CHECK(over.degree() == over.variety());
  CHECK(over.stop(Player::left) == over);
  CHECK_FALSE((over - over).is_stopper());
  CHECK(downsum(over, -over).text() == "under");
  CHECK((over - over).verdict(Player::left) == Verdict::draw);
  CHECK(LoopyValue::parse("{dud|0}").offside().as_short() == Value(-1));
  const LoopyValue carousel = LoopyValue::parse("a{0,{1|1,{*,{1*|1*,a}|*}}|0}");
  CHECK_FALSE(carousel.is_stopper_sided());
  CHECK(carousel.outcome() == Outcome::next);
  CHECK(LoopyValue::parse(carousel.text()) == carousel);
  CHECK(mentions(refusal([&] { return carousel.onside(); }), "no stopper"));
}

TEST_CASE("loopy games have their published values") {
  CHECK(ask("backsliding-toads", "TT..F", "value") == "on");
  CHECK(ask("backsliding-toads", "TTT..FFF", "value") == "{on||0|-1/2} & {1/2|0||off}");
  CHECK(ask("fox-and-geese", "x.x.x.x./......../o.......", "value") == "{6|2over}");
  CHECK(ask("fox-and-geese", "x.x.x.x./......../....o...", "value") == "{4|3||2}");
  CHECK(ask("fox-and-geese", "x.x.x.x./......../......o.", "left_stop") == "4over");
  CHECK(ask("fox-and-geese", "x.o", "value") == "off");
  CHECK(ask("fox-and-geese", "x.x.x.x./......../....o...", "temperature") == "3/4");
  CHECK(ask("value", "{0|over - 1}", "right_stop") == "-1over");
}

}  // namespace grundy::testing
