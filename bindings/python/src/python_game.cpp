#include "python_game.hpp"

#include <grundy/define.hpp>
#include <grundy/error.hpp>

namespace grundy::python {
namespace {

/// Holds no reference to the numbering, since it may be copied and destroyed without the interpreter's lock.
class PythonRules {
 public:
  using State = std::int64_t;

  explicit PythonRules(py::handle numbering) : numbering_(numbering) {
    const py::dict declared = numbering.attr("features");
    read_option(declared, "solitaire", features_.solitaire);
    read_option(declared, "chance", features_.chance);
    read_option(declared, "scores", features_.scores);
    read_option(declared, "endings", features_.endings);
    read_option(declared, "extra_turns", features_.extra_turns);
  }

  [[nodiscard]] Features features() const { return features_; }
  [[nodiscard]] State parse(std::string_view text) const { return call<State>("parse", text); }
  [[nodiscard]] std::string print(State state) const { return call<std::string>("text", state); }

 protected:
  void list(State state, Player player, Moves<State>& move) const {
    const py::gil_scoped_acquire locked;
    for (const py::handle step : numbering_.attr("steps")(state, static_cast<int>(player))) {
      if (py::isinstance<py::int_>(step)) {
        move(step.cast<State>());
      } else {
        replay(step.cast<Step>(), move);
      }
    }
  }

 private:
  /// The verb, the position, a weight, points, whether the mover goes on, and a name.
  using Step = std::tuple<std::string, State, std::int64_t, std::int64_t, bool, std::string>;

  static void replay(const Step& step, Moves<State>& move) {
    const auto& [verb, target, weight, points, again, name] = step;
    if (verb == "roll") return move.roll(weight, name);
    if (verb == "win") return move.win();
    if (verb == "lose") return move.lose();
    if (verb == "draw") return move.draw();
    if (verb == "finish") return move.finish(points);
    if (verb == "gamble") {
      move.gamble(name);
    } else if (verb == "odds") {
      move.odds(weight, target);
    } else {
      move(target);
      if (!name.empty()) move.named(name);
    }
    if (points != 0) move.gain(points);
    if (again) move.again();
  }

  template <class Result, class Argument>
  Result call(const char* method, const Argument& argument) const {
    const py::gil_scoped_acquire locked;
    return numbering_.attr(method)(argument).template cast<Result>();
  }

  py::handle numbering_;
  Features features_;
};

struct SameMoves : PythonRules {
  using PythonRules::PythonRules;
  void moves(State state, Moves<State>& move) const { list(state, Player::left, move); }
};

struct OwnMoves : PythonRules {
  using PythonRules::PythonRules;
  void moves(State state, Player player, Moves<State>& move) const { list(state, player, move); }
};

}  // namespace

Game game_of(const py::object& numbering) {
  const auto name = numbering.attr("name").cast<std::string>();
  if (numbering.attr("partizan").cast<bool>()) return CustomGame(name, OwnMoves(numbering));
  return CustomGame(name, SameMoves(numbering));
}

}  // namespace grundy::python
