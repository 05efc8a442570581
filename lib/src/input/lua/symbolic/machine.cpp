#include "input/lua/symbolic/machine.hpp"

#include "core/text.hpp"
#include "input/lua/exact_source.hpp"
#include "input/lua/symbolic/library.hpp"
#include "input/lua/symbolic/numbers.hpp"

// NOLINTBEGIN(misc-no-recursion): `call` bounds the depth of calls, and Lua that of loops
namespace grundy::detail::symbolic {
namespace {

bool is_equality_mark(const Value& value) {
  const auto* text = std::get_if<Text>(&value);
  return text != nullptr && text->letters == equality_mark;
}

using quick::Op;

/// The last instruction that jumps back to `head`.
int end_of_loop(const quick::Routine& routine, int head) {
  int at = static_cast<int>(routine.steps.size()) - 1;
  while (at + 1 + routine.steps[static_cast<std::size_t>(at)].target != head) --at;
  return at;
}

}  // namespace

std::vector<Machine::Return> Machine::call(const Value& function, const Values& arguments) {
  if (const auto* builtin = std::get_if<Builtin>(&function))
    return {{store_->path, call_builtin(*builtin, arguments, *transcript_)}};
  if (const auto* walk = std::get_if<Walk*>(&function))
    return {{store_->path, continue_walk(**walk, *store_)}};
  const auto* closure = std::get_if<const Closure*>(&function);
  if (closure == nullptr) throw Raised{"it calls what is no function"};
  constexpr std::size_t deepest = 24;
  if (depth_ == deepest)
    throw Unmodelled{"a function calls itself too often, or a number of times that varies"};
  const quick::Routine& routine = *(*closure)->routine;
  Frame frame{*closure, {}, store_->new_variable(), {}, {}};
  const Stretch whole{&frame, 0, static_cast<int>(routine.steps.size())};
  for (int at = 0; const Value& argument : arguments) {
    if (at < routine.parameters) {
      write(whole, at++, argument);
    } else {
      frame.extra_arguments.push_back(argument);
    }
  }
  const Temporarily deeper(depth_, depth_ + 1);
  run(whole);
  return std::move(frame.returns);
}

Condition Machine::run(Stretch stretch) {
  stretch.waiting[{2 * stretch.first, stretch.first}] = store_->path;
  while (!stretch.waiting.empty()) {
    const auto next = stretch.waiting.extract(stretch.waiting.begin());
    stretch.at = next.key().second;
    if (stretch.at == stretch.end) return next.mapped();
    run_on(next.mapped(), stretch);
  }
  return Condition::never;
}

void Machine::run_on(Condition paths, Stretch& here) {
  constexpr std::size_t most_steps = 200'000;
  const std::string place =
      fmt::format("{}:{}", file_->path(), here.routine().lines[static_cast<std::size_t>(here.at)]);
  store_->path = paths;
  transcript_->place = place;
  budget_->tick(16);
  try {
    try {
      if (++steps_ > most_steps) throw Unmodelled{"the rules run too long"};
      execute(here);
    } catch (const Split& split) {
      for (const Condition part : split.cases) run_on(part, here);
    } catch (const Raised& raised) {
      transcript_->fault(Formula(true), raised.message);
    }
  } catch (const Unmodelled& unmodelled) {
    throw OutOfReach(fmt::format("{}: {}", place, unmodelled.cause));
  }
}

void Machine::go(Stretch& here, int target, Condition paths) {
  if (paths == Condition::never) return;
  if (target < here.first || target > here.end)
    throw Unmodelled{"it leaves a loop early, so that later moves depend on earlier rounds"};
  const int turn = target > here.at ? 2 * target : 2 * end_of_loop(here.routine(), target) + 1;
  Condition& waiting = here.waiting[{turn, target}];
  waiting = store_->conditions.either(waiting, paths);
  if (target > here.at || here.step().op == Op::for_step) return;
  // A loop that some paths have left, or leave now, may be one that never lets them all go.
  constexpr std::size_t most_rounds = 64;
  auto& [last, rounds] = here.narrowing[target];
  if (std::exchange(last, paths) != paths && ++rounds > most_rounds)
    throw Unmodelled{"a loop goes on for a number of rounds that varies; count with 'for'"};
}

void Machine::branch(Stretch& here, const Formula& jumps) {
  const Condition jumping = store_->conditions.where(jumps, store_->path);
  go(here, here.at + 1 + here.step().target, jumping);
  go(here, here.at + 1, store_->conditions.without(store_->path, jumping));
}

Variable& Machine::slot(const Stretch& here, int index) {
  std::vector<Variable*>& registers = here.frame->registers;
  while (std::ssize(registers) <= index) registers.push_back(store_->new_variable());
  return *registers[static_cast<std::size_t>(index)];
}

Value Machine::read(const Stretch& here, int operand) {
  if (operand >= 0) return store_->read(slot(here, operand));
  Value value = store_->import(*(here.routine().constants.end() + operand));
  if (const auto* unknown = std::get_if<Unknown>(&value)) throw Unmodelled{unknown->cause};
  return value;
}

Values Machine::read_list(const Stretch& here, int first, int count) {
  const Integer end =
      count >= 0 ? first + count : std::get<Number>(store_->read(*here.frame->top)).numerator.constant();
  Values values;
  for (int at = first; at < end; ++at) values.push_back(read(here, at));
  return values;
}

void Machine::write_list(const Stretch& here, int first, int count, Values values) {
  if (count >= 0) values.resize(static_cast<std::size_t>(count));
  for (Value& value : values) write(here, first++, std::move(value));
  if (count < 0) store_->write(*here.frame->top, Number{first});
}

Index Machine::index_in(const Value& key) {
  if (const auto* text = std::get_if<Text>(&key); text != nullptr && text->letters) return *text->letters;
  if (const auto* number = std::get_if<Number>(&key); number != nullptr && number->denominator == 1)
    return store_->constant(number->numerator, "it writes to a table at a place that varies");
  throw Unmodelled{"a key of a table is no integer, and no fixed text"};
}

void Machine::get(Stretch& here) {
  Table& table = table_in(read(here, here.step().b));
  const Value key = read(here, here.step().c);
  const auto* number = std::get_if<Number>(&key);
  if (number == nullptr || number->numerator.is_constant() ||
      (table.frozen != nullptr && table.frozen->is_strict))
    return write(here, here.step().a, store_->get(table, index_in(key)));
  Variable& target = slot(here, here.step().a);
  Condition rest = store_->path;
  for (const auto& [index, entry] : store_->entries(table)) {
    const Condition found = store_->conditions.where(are_equal(key, value_of(index)), rest);
    for (const auto& [when, value] : store_->cases(entry, found)) store_->write(target, value, when);
    rest = store_->conditions.without(rest, found);
  }
  store_->write(target, Nil{}, rest);
}

void Machine::find_method(const Stretch& here) {
  const quick::Step& step = here.step();
  const Value object = read(here, step.b);
  const bool is_text = std::holds_alternative<Text>(object);
  Value method = is_text || std::holds_alternative<Handle>(object)
                     ? read(here, step.c + (is_text ? 1 : 2))
                     : store_->get(table_in(object), index_in(read(here, step.c)));
  write(here, step.a + 1, object);
  write(here, step.a, std::move(method));
}

void Machine::make_closure(const Stretch& here) {
  Closure closure{&here.routine().inner[static_cast<std::size_t>(here.step().b)], {}};
  for (const std::optional<chunk::Capture>& capture : closure.routine->captures) {
    closure.captures.push_back(!capture               ? nullptr
                               : capture->in_register ? &slot(here, capture->index)
                                                      : here.frame->closure->captures[capture->index]);
  }
  write(here, here.step().a, store_->new_closure(std::move(closure)));
}

/// The closures keep the variables, and the registers get copies. That is done for all paths, which is right
/// as long as none is still in the variables' scope: only a `goto` can leave a scope before the others have.
void Machine::close(const Stretch& here) {
  if (uses_goto_) throw Unmodelled{"it has both a goto and functions that share local variables"};
  for (auto at = static_cast<std::size_t>(here.step().a); at < here.frame->registers.size(); ++at) {
    Variable* fresh = store_->new_variable();
    fresh->writes = std::exchange(here.frame->registers[at], fresh)->writes;
  }
}

void Machine::make_call(Stretch& here, const Value& function, const Values& arguments, int first_result) {
  for (Return& result : call(function, arguments)) {
    store_->path = result.when;
    write_list(here, first_result, here.step().c, std::move(result.values));
    go(here, here.at + 1, result.when);
  }
}

// NOLINTNEXTLINE(readability-function-cognitive-complexity): one case for each instruction
void Machine::execute(Stretch& here) {
  const quick::Step& step = here.step();
  const auto number = [&](int operand) { return number_in(read(here, operand)); };
  const auto branch_on = [&](const Formula& test) { branch(here, step.flag ? test : !test); };
  const auto capture = [&]() -> Variable& {
    return *here.frame->closure->captures[static_cast<std::size_t>(step.b)];
  };
  switch (step.op) {
    case Op::unsupported: throw Unmodelled{"it changes what the file set up, or uses a rare part of Lua"};
    case Op::copy: write(here, step.a, read(here, step.b)); break;
    case Op::clear: write_list(here, step.a, step.b, {}); break;
    case Op::negate: write(here, step.a, negated(number(step.b))); break;
    case Op::invert: write(here, step.a, Number{-1 - integer_in(read(here, step.b), *transcript_)}); break;
    case Op::logical_not: write(here, step.a, !is_true(read(here, step.b))); break;
    case Op::length: write(here, step.a, Number{store_->length(table_in(read(here, step.b)))}); break;
    case Op::concat: write(here, step.a, concatenated(read_list(here, step.a, step.b))); break;
    case Op::jump: return branch(here, Formula(true));
    case Op::if_equal: return branch_on(are_equal(read(here, step.a), read(here, step.b)));
    case Op::if_less: return branch_on(is_less(number(step.a), number(step.b)));
    case Op::if_at_most: return branch_on(!is_less(number(step.b), number(step.a)));
    case Op::if_true: return branch_on(Formula(is_true(read(here, step.a))));
    case Op::if_true_copy: {
      const Value value = read(here, step.b);
      if (is_true(value) == step.flag) write(here, step.a, value);
      return branch_on(Formula(is_true(value)));
    }
    case Op::get: get(here); break;
    case Op::set: {
      Table& table = table_in(read(here, step.a));
      const Index key = index_in(read(here, step.b));
      Value value = read(here, step.c);
      if (on_set) on_set(table, key, value);
      store_->set(table, key, std::move(value));
      break;
    }
    case Op::method: find_method(here); break;
    case Op::new_table: write(here, step.a, store_->new_list({})); break;
    case Op::set_list: {
      Table& table = table_in(read(here, step.a));
      Integer place = step.c;
      for (Value& item : read_list(here, step.a + 1, step.b)) store_->set(table, ++place, std::move(item));
      break;
    }
    case Op::get_upvalue: write(here, step.a, store_->read(capture())); break;
    case Op::set_upvalue: store_->write(capture(), read(here, step.a)); break;
    case Op::closure: make_closure(here); break;
    case Op::close: close(here); break;
    case Op::vararg: write_list(here, step.a, step.b, here.frame->extra_arguments); break;
    case Op::call: return make_call(here, read(here, step.a), read_list(here, step.a + 1, step.b), step.a);
    case Op::each_call:
      if (is_true(read(here, step.a + 3))) throw Unmodelled{"a loop has a value to be closed"};
      return make_call(here, read(here, step.a), read_list(here, step.a + 1, 2), step.a + 4);
    case Op::each_step: {
      const Value control = read(here, step.a + 4);
      write(here, step.a + 2, control);
      return branch(here, Formula(!is_nil(control)));
    }
    case Op::for_begin: return begin_loop(here);
    case Op::for_step: {
      Range range = range_of(here);
      range.first = range.first + range.stride;
      return enter_round(here, range, here.at + 1 + step.target, here.at + 1);
    }
    case Op::return_values:
      if (here.first != 0)
        throw Unmodelled{"it returns from within a loop, so that later moves depend on earlier rounds"};
      here.frame->returns.push_back({store_->path, read_list(here, step.a, step.b)});
      return;
    case Op::bor:
      if (is_equality_mark(read(here, step.b)) || is_equality_mark(read(here, step.c))) {
        write(here, step.a, read(here, is_equality_mark(read(here, step.c)) ? step.b : step.c));
        break;
      }
      [[fallthrough]];
    default:
      write(here, step.a,
            calculate(step.op, operand_in(read(here, step.b), *store_),
                      operand_in(read(here, step.c), *store_), *transcript_));
  }
  go(here, here.at + 1, store_->path);
}

}  // namespace grundy::detail::symbolic
// NOLINTEND(misc-no-recursion)
