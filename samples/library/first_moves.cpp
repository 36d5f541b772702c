// Prints the position after each first move under a rule set. It needs only pitlog::rules.
#include <pitlog/rules/position.h>

#include <iostream>

int main(int argc, char** argv) try {
  const pitlog::Position start(pitlog::RuleSet::parse(argc > 1 ? argv[1] : "kalah"));
  for (const pitlog::Move move : start.legal_moves()) {
    pitlog::Position next = start;
    const pitlog::Effect effect = next.play(move);
    std::cout << to_string(move) << ": " << next.text() << (effect.extra_move ? ", and again\n" : "\n");
  }
} catch (const pitlog::RulesError& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
