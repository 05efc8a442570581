// Conway values are ordinary C++ values.
#include <iostream>

#include <grundy/grundy.hpp>

int main() {
  using grundy::Value;
  const Value board = grundy::Analysis().value(grundy::Game("domineering").position("2x3"));
  const Value sum = board + Value::parse("{1|0}") + Value::up();
  std::cout << sum << " has mean " << sum.mean() << " and temperature " << sum.temperature() << '\n';
}
