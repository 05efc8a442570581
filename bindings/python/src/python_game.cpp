#include "python_game.hpp"

#include <pybind11/stl.h>

#include <grundy/define.hpp>
#include <grundy/error.hpp>
#include <grundy/graph_board.hpp>

namespace grundy::python {
namespace {

Features features_of(py::handle numbering) {
  Features features{.partizan = numbering.attr("partizan").cast<bool>()};
  const py::dict declared = numbering.attr("features");
  read_option(declared, "solitaire", features.solitaire);
  read_option(declared, "chance", features.chance);
  read_option(declared, "scores", features.scores);
  read_option(declared, "endings", features.endings);
  read_option(declared, "extra_turns", features.extra_turns);
  return features;
}

/// A whole number, or the text of a formula.
using Weight = std::variant<std::int64_t, std::string>;
/// The verb, the position, a weight, points, whether the mover goes on, and a name.
using Step = std::tuple<std::string, py::object, Weight, std::int64_t, bool, std::string>;
using Letters = std::span<const std::string>;

RationalFunction chance_in(const Weight& weight, Letters letters) {
  const auto* text = std::get_if<std::string>(&weight);
  return text != nullptr ? RationalFunction::parse(*text, letters) : std::get<std::int64_t>(weight);
}

template <class State>
void replay(const Step& step, Moves<State>& move, State (*read)(py::handle), Letters letters) {
  const auto& [verb, target, weight, points, again, name] = step;
  if (verb == "roll") return move.roll(chance_in(weight, letters), name);
  if (verb == "win") return move.win();
  if (verb == "lose") return move.lose();
  if (verb == "draw") return move.draw();
  if (verb == "finish") return move.finish(points);
  if (verb == "gamble") {
    move.gamble(name);
  } else if (verb == "odds") {
    move.odds(chance_in(weight, letters), read(target));
  } else {
    move(read(target));
    if (!name.empty()) move.named(name);
  }
  if (points != 0) move.gain(points);
  if (again) move.again();
}

/// A plain move is its position alone.
template <class State>
void replay_all(const py::object& steps, Moves<State>& move, State (*read)(py::handle),
                Letters letters = {}) {
  for (const py::handle step : steps) {
    if (py::isinstance<py::tuple>(step)) {
      replay(step.cast<Step>(), move, read, letters);
    } else {
      move(read(step));
    }
  }
}

/// Holds no reference to the numbering, since it may be copied and destroyed without the interpreter's lock.
class PythonRules {
 public:
  using State = std::int64_t;

  explicit PythonRules(py::handle numbering)
      : numbering_(numbering),
        features_(features_of(numbering)),
        letters_(numbering.attr("letters").cast<std::vector<std::string>>()) {}

  [[nodiscard]] Features features() const { return features_; }
  [[nodiscard]] std::vector<std::string> letters() const { return letters_; }
  [[nodiscard]] State parse(std::string_view text) const { return call<State>("parse", text); }
  [[nodiscard]] std::string print(State state) const { return call<std::string>("text", state); }

  [[nodiscard]] std::optional<std::vector<std::int64_t>> fields(State state) const {
    return call<std::optional<std::vector<std::int64_t>>>("fields", state);
  }

 protected:
  template <class Result, class Argument>
  Result call(const char* method, const Argument& argument) const {
    const py::gil_scoped_acquire locked;
    return numbering_.attr(method)(argument).template cast<Result>();
  }

  void list(State state, Player player, Moves<State>& move) const {
    const py::gil_scoped_acquire locked;
    replay_all(
        numbering_.attr("steps")(state, static_cast<int>(player)), move,
        +[](py::handle number) { return number.cast<State>(); }, letters_);
  }

 private:
  py::handle numbering_;
  Features features_;
  std::vector<std::string> letters_;
};

GraphRuleset graph_ruleset(py::handle numbering) {
  const auto moves = [numbering](const GraphBoard& board, Player player, Moves<GraphBoard>& move) {
    const py::gil_scoped_acquire locked;
    const py::object position = numbering.attr("number")(GraphBoard(board));
    replay_all(
        numbering.attr("steps")(position, static_cast<int>(player)), move,
        +[](py::handle option) { return py::object(option.attr("_board")).cast<GraphBoard>(); });
  };
  return {moves, features_of(numbering), numbering.attr("rules").attr("splits").cast<bool>()};
}

struct SameMoves : PythonRules {
  using PythonRules::PythonRules;
  void moves(State state, Moves<State>& move) const { list(state, Player::left, move); }
};

struct OwnMoves : PythonRules {
  using PythonRules::PythonRules;
  void moves(State state, Player player, Moves<State>& move) const { list(state, player, move); }
};

template <class Base>
struct Splitting : Base {
  using Base::Base;
  static constexpr bool splits_exactly = true;

  [[nodiscard]] std::int64_t canonical(std::int64_t state) const {
    return this->template call<std::int64_t>("canonical", state);
  }
  void split(std::int64_t state, const auto& part) const {
    for (const std::int64_t each : this->template call<std::vector<std::int64_t>>("parts", state)) part(each);
  }
};

template <class Ruleset>
Game game_with(const std::string& name, const py::object& numbering) {
  if (numbering.attr("rules").attr("splits").cast<bool>())
    return CustomGame(name, Splitting<Ruleset>(numbering));
  return CustomGame(name, Ruleset(numbering));
}

}  // namespace

Game game_of(const py::object& numbering) {
  const auto name = numbering.attr("name").cast<std::string>();
  if (numbering.attr("rules").attr("graph").cast<bool>()) return graph_game(name, graph_ruleset(numbering));
  return numbering.attr("partizan").cast<bool>() ? game_with<OwnMoves>(name, numbering)
                                                 : game_with<SameMoves>(name, numbering);
}

}  // namespace grundy::python
