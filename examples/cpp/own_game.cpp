// A game of your own: take any proper divisor of the pile.
#include <iostream>

#include <grundy/grundy.hpp>

struct TakeADivisor {
  using State = int;

  static void moves(int pile, grundy::Moves<int>& move) {
    for (int taken = 1; taken < pile; ++taken) {
      if (pile % taken == 0) move(pile - taken);
    }
  }
};

int main() {
  const grundy::CustomGame<TakeADivisor> game("take-a-divisor");
  grundy::Analysis analysis;
  const grundy::Position sum = game.at(24) + grundy::Game("nim").position("2");
  std::cout << "value " << analysis.grundy(sum).text() << '\n';
  for (const grundy::Move& move : analysis.best_moves(sum)) std::cout << "move to " << move.text() << '\n';
}
