// Reads a log of any format, and prints its longest game as PGN. It needs pitlog::records.
#include <pitlog/records/io.h>

#include <iostream>

int main(int argc, char** argv) try {
  pitlog::Record longest;
  pitlog::RecordReader reader;
  reader.on_record = [&](const pitlog::Record& game) {
    if (game.plies.size() > longest.plies.size()) longest = game;
  };
  reader.on_diagnostic = [](const pitlog::Diagnostic& fault) { std::cerr << to_string(fault) << '\n'; };
  if (!reader.read_file(argc > 1 ? argv[1] : "-")) return 1;
  std::cout << to_pgn(longest);
} catch (const std::runtime_error& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
