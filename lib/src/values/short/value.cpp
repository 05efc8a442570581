#include <ostream>

#include "values/short/notation.hpp"
#include "values/short/printer.hpp"
#include "values/short/universe.hpp"

namespace grundy {

using namespace detail;

namespace {

/// The value that `work` computes from `value`.
template <class Work>
Value derived(const Value& value, const Work& work) {
  return ValueAccess::beside(value, ValueAccess::with(value, work));
}

template <class Work>
Value combined(const Value& a, const Value& b, const Work& work) {
  return ValueAccess::beside(a, ValueAccess::with(a, b, work));
}

std::vector<Value> beside(const Value& value, const ValueList& games) {
  std::vector<Value> values;
  values.reserve(games.size());
  for (const ValueId game : games) values.push_back(ValueAccess::beside(value, game));
  return values;
}

}  // namespace

Value ValueAccess::copy_of(Store& source, ValueId game) {
  return derived(Value(), [&](Theory& theory, ValueId) { return theory.store.import(source, game); });
}

Value::Value(const Rational& number)
    : universe_(std::make_shared<Universe>()), id_(universe_->theory.store.number(number)) {}

Value::Value(const std::vector<Value>& left, const std::vector<Value>& right)
    : Value(!left.empty()    ? left.front()
            : !right.empty() ? right.front()
                             : Value()) {
  OptionLists lists;
  for (std::size_t side = 0; side < 2; ++side) {
    for (const Value& option : side == 0 ? left : right)
      lists[side].push_back(
          ValueAccess::with(*this, option, [](Theory&, ValueId, ValueId id) { return id; }));
  }
  id_ = ValueAccess::with(*this, [&](Theory& theory, ValueId) { return theory.store.make(lists); });
}

Value Value::parse(std::string_view text) {
  return derived(Value(), [&](Theory& theory, ValueId) { return parse_value(theory, text); });
}

Value Value::star(std::uint64_t size) {
  return derived(Value(), [&](Theory& theory, ValueId) { return theory.store.nimber(size); });
}

Value Value::up(std::int64_t count) {
  return derived(Value(), [&](Theory& theory, ValueId) { return theory.store.simple({0, count, 0}); });
}

std::string Value::text() const {
  return ValueAccess::with(*this, [](Theory& theory, ValueId id) { return print_value(theory, id); });
}

std::string Value::latex() const {
  return ValueAccess::with(
      *this, [](Theory& theory, ValueId id) { return print_value(theory, id, Notation::latex); });
}

std::vector<Value> Value::options(Player player) const {
  return beside(*this, ValueAccess::with(*this, [&](Theory& theory, ValueId id) {
    return theory.in_print_order(theory.store.options(id, player));
  }));
}

std::vector<Value> Value::incentives(Player player) const {
  return beside(*this, ValueAccess::with(
                           *this, [&](Theory& theory, ValueId id) { return theory.incentives(id, player); }));
}

Outcome Value::outcome() const { return ValueAccess::with(*this, std::mem_fn(&Theory::outcome)); }

bool Value::is_number() const {
  return ValueAccess::with(*this, [](Theory& theory, ValueId id) { return theory.store.is_number(id); });
}

Rational Value::stop(Player player) const {
  return ValueAccess::with(*this, [&](Theory& theory, ValueId id) { return theory.store.stop(id, player); });
}

Rational Value::mean() const { return ValueAccess::with(*this, std::mem_fn(&Theory::mean)); }

Rational Value::temperature() const { return ValueAccess::with(*this, std::mem_fn(&Theory::temperature)); }

Thermograph Value::thermograph() const {
  return ValueAccess::with(*this, [](Theory& theory, ValueId id) {
    Thermograph graph = theory.thermograph(id);
    graph.title = print_value(theory, id, Notation::plain, 60);
    return graph;
  });
}

Rational Value::birthday() const { return ValueAccess::with(*this, std::mem_fn(&Theory::birthday)); }

Value Value::atomic_weight() const { return derived(*this, std::mem_fn(&Theory::atomic_weight)); }

Value Value::reduced() const { return derived(*this, std::mem_fn(&Theory::reduced)); }

Value Value::cooled(const Rational& by) const {
  return derived(*this, [&](Theory& theory, ValueId id) { return theory.cooled(id, by); });
}

Value Value::heated(const Value& by) const { return combined(*this, by, std::mem_fn(&Theory::heated)); }

Value ordinal_sum(const Value& base, const Value& branch) {
  return combined(base, branch, std::mem_fn(&Theory::ordinal_sum));
}

Value operator-(const Value& game) {
  return derived(game, [](Theory& theory, ValueId id) { return theory.store.negate(id); });
}

Value operator+(const Value& a, const Value& b) {
  return combined(a, b, [](Theory& theory, ValueId g, ValueId h) { return theory.store.add(g, h); });
}

std::partial_ordering operator<=>(const Value& a, const Value& b) {
  return ValueAccess::with(a, b, [](Theory& theory, ValueId g, ValueId h) {
    if (g == h) return std::partial_ordering::equivalent;
    if (theory.store.at_most(g, h)) return std::partial_ordering::less;
    return theory.store.at_most(h, g) ? std::partial_ordering::greater : std::partial_ordering::unordered;
  });
}

std::ostream& operator<<(std::ostream& out, const Value& value) { return out << value.text(); }

}  // namespace grundy
