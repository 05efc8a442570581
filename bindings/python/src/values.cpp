// The arithmetic of short, loopy and misère values.
#include <algorithm>
#include <array>
#include <span>

#include <grundy/calculator.hpp>
#include <grundy/error.hpp>
#include <grundy/operators.hpp>

#include "session.hpp"

namespace grundy::python {
namespace {

/// The arguments of an operation. Numbers and notation come as text.
class Operands {
 public:
  explicit Operands(std::span<const Datum> data) : data_(data) {}

  [[nodiscard]] const Datum& at(std::size_t index) const {
    if (index >= data_.size()) throw InputError("an operand is missing");
    return data_[index];
  }
  [[nodiscard]] Rational number(std::size_t index) const { return Rational::parse(at(index).text()); }
  [[nodiscard]] Player player(std::size_t index) const {
    return at(index).text() == "left" ? Player::left : Player::right;
  }
  [[nodiscard]] Value game(std::size_t index = 0) const { return typed<Value>(index); }
  [[nodiscard]] MisereValue misere(std::size_t index = 0) const { return typed<MisereValue>(index); }
  [[nodiscard]] LoopyValue loopy(std::size_t index = 0) const {
    return at(index).as<Value>() != nullptr ? LoopyValue(game(index)) : typed<LoopyValue>(index);
  }
  /// Whether the first `count` are short games, for which an operation has a quicker way.
  [[nodiscard]] bool are_short(std::size_t count = 1) const {
    return std::ranges::all_of(data_.first(std::min(count, data_.size())),
                               [](const Datum& datum) { return datum.as<Value>() != nullptr; });
  }
  /// All but the first, which says how many of them are Left's options.
  [[nodiscard]] Value braces() const {
    std::array<std::vector<Value>, 2> options;
    for (std::size_t i = 1; i < data_.size(); ++i) options.at(number(0) < i ? 1 : 0).push_back(game(i));
    return {options[0], options[1]};
  }

 private:
  template <class Type>
  [[nodiscard]] Type typed(std::size_t index) const {
    const auto* value = at(index).as<Type>();
    return value != nullptr ? *value : Type::parse(at(index).text());
  }

  std::span<const Datum> data_;
};

Datum simplest(const LoopyValue& value) {
  const std::optional<Value> game = value.as_short();
  return game ? Datum(*game) : Datum(value);
}

template <class Item>
Datum listed(const std::vector<Item>& items) {
  return Datum::List{{items.begin(), items.end()}, ", "};
}

Datum sign_of(std::partial_ordering order) {
  return Datum::Text{std::is_eq(order) ? "==" : std::is_lt(order) ? "<" : std::is_gt(order) ? ">" : "<>"};
}

Datum corners(const Thermograph& graph) {
  std::vector<Datum> walls;
  for (const auto& wall : {graph.left_wall, graph.right_wall}) {
    std::vector<Datum> points;
    points.reserve(wall.size());
    for (const auto& [temperature, value] : wall) points.push_back(listed(std::vector{temperature, value}));
    walls.push_back(listed(points));
  }
  return listed(walls);
}

struct Operation {
  std::string_view name;
  Datum (*apply)(const Operands&);
};

using In = const Operands&;
constexpr std::size_t hashed_characters = 400;

// clang-format off
constexpr auto operations = std::to_array<Operation>({
    {"text", [](In x) -> Datum { return Datum::Text{x.at(0).text()}; }},
    {"brief", [](In x) -> Datum { return Datum::Text{x.at(0).text(hashed_characters)}; }},
    {"latex", [](In x) -> Datum { return Datum::Text{x.at(0).latex()}; }},
    {"parse", [](In x) -> Datum { return x.game(); }},
    {"braces", [](In x) -> Datum { return x.braces(); }},
    {"negate", [](In x) { return x.are_short() ? -x.game() : simplest(-x.loopy()); }},
    {"add", [](In x) { return x.are_short(2) ? x.game() + x.game(1) : simplest(x.loopy() + x.loopy(1)); }},
    {"compare", [](In x) { return sign_of(x.are_short(2) ? x.game() <=> x.game(1) : x.loopy() <=> x.loopy(1)); }},
    {"outcome", [](In x) -> Datum { return x.are_short() ? x.game().outcome() : x.loopy().outcome(); }},
    {"options", [](In x) { return listed(x.game().options(x.player(1))); }},
    {"incentives", [](In x) { return listed(x.game().incentives(x.player(1))); }},
    {"is_number", [](In x) -> Datum { return Rational(x.game().is_number()); }},
    {"is_all_small", [](In x) -> Datum { return Rational(is_all_small(x.game())); }},
    {"stop", [](In x) -> Datum { return x.game().stop(x.player(1)); }},
    {"mean", [](In x) -> Datum { return x.game().mean(); }},
    {"temperature", [](In x) -> Datum { return x.game().temperature(); }},
    {"birthday", [](In x) -> Datum { return x.game().birthday(); }},
    {"atomic_weight", [](In x) -> Datum { return x.game().atomic_weight(); }},
    {"reduced", [](In x) -> Datum { return x.game().reduced(); }},
    {"cool", [](In x) -> Datum { return x.game().cooled(x.number(1)); }},
    {"heat", [](In x) -> Datum { return x.game().heated(x.game(1)); }},
    {"norton", [](In x) -> Datum { return norton(x.game(), x.game(1)); }},
    {"ordinal_sum", [](In x) -> Datum { return ordinal_sum(x.game(), x.game(1)); }},
    {"thermograph", [](In x) { return corners(x.game().thermograph()); }},
    {"parse_loopy", [](In x) -> Datum { return x.loopy(); }},
    {"simplest", [](In x) { return simplest(x.loopy()); }},
    {"onside", [](In x) { return simplest(x.loopy().onside()); }},
    {"offside", [](In x) { return simplest(x.loopy().offside()); }},
    {"is_stopper", [](In x) -> Datum { return Rational(x.loopy().is_stopper()); }},
    {"is_stopper_sided", [](In x) -> Datum { return Rational(x.loopy().is_stopper_sided()); }},
    {"parse_misere", [](In x) -> Datum { return x.misere(); }},
    {"misere_add", [](In x) -> Datum { return x.misere() + x.misere(1); }},
    {"misere_equal", [](In x) -> Datum { return Rational(x.misere() == x.misere(1)); }},
    {"misere_outcome", [](In x) -> Datum { return x.misere().outcome(); }},
    {"misere_options", [](In x) { return listed(x.misere().options()); }},
    {"genus", [](In x) -> Datum { return x.misere().genus(); }},
});
// clang-format on

py::object operate(Session& session, const std::string& name, const py::tuple& given) {
  const auto* const operation = std::ranges::find(operations, name, &Operation::name);
  if (operation == operations.end()) throw py::key_error(name);
  std::vector<Datum> data;
  for (const py::handle each : given)
    data.push_back(py::isinstance<py::str>(each) ? Datum::Text{each.cast<std::string>()}
                                                 : each.cast<Datum>());
  return raw(session.run([&] { return operation->apply(Operands(data)); }));
}

py::bytes thermograph(Session& session, const Datum& game, const std::string& format) {
  return session.run([&] { return Operands({&game, 1}).game().thermograph().as(format); });
}

py::object calculate(Session& session, const std::string& line) {
  return raw(session.run([&] { return Calculator({.limits = session.limits()}).evaluate(line); }));
}

}  // namespace

void add_values(py::module_& module) {
  module.def("operate", operate).def("thermograph", thermograph).def("calculate", calculate);
}

}  // namespace grundy::python
