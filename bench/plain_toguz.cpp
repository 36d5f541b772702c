// The yardstick for Toguz Kumalak: PlayOK's notation, written and checked the plain way, a seed and a word at a time.
//   pitlog-plain-toguz write pgn|csv GAMES SEED   generated games among 200 example players
//   pitlog-plain-toguz check FILE.pgn             replays what `write pgn` wrote, with each landing, mark and total
#include <array>
#include <cstdio>
#include <fstream>
#include <numeric>
#include <random>
#include <sstream>
#include <string>
#include <vector>

namespace {

struct Toguz {
  std::array<int, 18> pits{9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9};
  std::array<int, 2> stores{};
  std::array<int, 2> tuzdyks{-1, -1};  // each side's, in the other's row
  int side = 0;
  // Of the last move.
  int last = 0;
  bool has_captured = false;
  bool has_marked = false;

  [[nodiscard]] int in_pits(int row) const {
    const auto* const first = &pits[9 * static_cast<std::size_t>(row)];
    return std::accumulate(first, first + 9, 0);
  }
  [[nodiscard]] bool over() const { return stores[0] > 81 || stores[1] > 81 || in_pits(side) == 0; }
  /// If the game is not over, the side that is behind resigns.
  [[nodiscard]] std::string result() const {
    const bool is_swept = stores[0] <= 81 && stores[1] <= 81 && over();
    const int lead = stores[0] - stores[1] + (is_swept ? in_pits(0) - in_pits(1) : 0);
    return lead == 0 ? "1/2-1/2" : lead > 0 ? "1-0" : "0-1";
  }

  bool sow(int pit) {
    if (pit < 0 || pit > 8 || pits[9 * side + pit] == 0 || over()) return false;
    last = 9 * side + pit;
    int seeds = pits[last] == 1 ? 1 : pits[last] - 1;
    for (pits[last] -= seeds; seeds > 0; --seeds) {
      if (++last == 18) last = 0;
      ++(last == tuzdyks[0] ? stores[0] : last == tuzdyks[1] ? stores[1] : pits[last]);
    }
    const bool is_away = last / 9 != side;
    has_marked = is_away && pits[last] == 3 && tuzdyks[side] < 0 && last % 9 != 8 && last % 9 != tuzdyks[1 - side] % 9;
    has_captured = is_away && pits[last] > 0 && pits[last] % 2 == 0;
    if (has_marked) tuzdyks[side] = last;
    if (has_marked || has_captured) {
      stores[side] += pits[last];
      pits[last] = 0;
    }
    side = 1 - side;
    return true;
  }
};

// Players lean towards captures, and some resign. That makes a game as long as on PlayOK: 110 plies on average.
std::string play(Toguz& game, bool is_pgn, std::mt19937& random) {
  std::string text;
  std::size_t line_start = 0;
  const auto add = [&](const std::string& word) {
    const bool wraps = is_pgn && text.size() - line_start + word.size() >= 60;
    if (!text.empty()) text += wraps ? "\r\n" : " ";
    if (wraps) line_start = text.size();
    text += word;
  };
  const unsigned long most_plies = 30 + random() % 900;
  for (unsigned long ply = 0; ply < most_plies && !game.over();) {
    const int pit = static_cast<int>(random() % 9);
    Toguz next = game;
    if (!next.sow(pit) || (!next.has_captured && random() % 4 == 0)) continue;
    if (is_pgn && ply % 2 == 0) add(std::to_string(ply / 2 + 1) + ".");
    std::string word = std::to_string(10 * (pit + 1) + next.last % 9 + 1);
    if (next.has_marked) word += 'X';
    if (next.has_captured) word.append("(").append(std::to_string(next.stores[game.side])).append(")");
    add(word);
    game = next;
    ++ply;
  }
  return text;
}

void write(bool is_pgn, long games, unsigned seed) {
  std::mt19937 random(seed);
  if (!is_pgn) std::puts("site,date,white,black,result,time,timecontrol,whiteelo,blackelo,moves");
  for (long i = 0; i < games; ++i) {
    Toguz game;
    const std::string moves = play(game, is_pgn, random);
    const std::string result = game.result();
    const unsigned long white = random() % 200;
    const unsigned long black = (white + 1 + random() % 199) % 200;
    const long month = 1 + 12 * i / games;
    const unsigned long day = 1 + random() % 28;
    const unsigned long second = random() % 3600;
    const unsigned long white_elo = 1200 + 5 * white + random() % 50;
    const unsigned long black_elo = 1200 + 5 * black + random() % 50;
    if (!is_pgn) {
      std::printf("Generated,2026-%02ld-%02lu,gen-%03lu,gen-%03lu,%s,18:%02lu:%02lu,300,%lu,%lu,%s\n", month, day,
                  white, black, result.c_str(), second / 60, second % 60, white_elo, black_elo, moves.c_str());
      continue;
    }
    std::printf(
        "[Event \"?\"]\r\n[Site \"Generated\"]\r\n[Date \"2026.%02ld.%02lu\"]\r\n[Round \"-\"]\r\n"
        "[White \"gen-%03lu\"]\r\n[Black \"gen-%03lu\"]\r\n[Result \"%s\"]\r\n[Time \"18:%02lu:%02lu\"]\r\n"
        "[TimeControl \"300\"]\r\n[WhiteElo \"%lu\"]\r\n[BlackElo \"%lu\"]\r\n\r\n%s %s\r\n\r\n",
        month, day, white, black, result.c_str(), second / 60, second % 60, white_elo, black_elo, moves.c_str(),
        result.c_str());
  }
}

bool is_sound(const std::string& moves, const std::string& result) {
  Toguz game;
  std::istringstream words(moves);
  for (std::string word; words >> word && word != result;) {
    if (word.back() == '.') continue;
    const int mover = game.side;
    if (word.size() < 2 || !game.sow(word[0] - '1') || word[1] - '1' != game.last % 9) return false;
    if (game.has_marked != (word.back() == 'X')) return false;
    if (word.back() == ')' && std::stoi(word.substr(3)) != game.stores[mover]) return false;
  }
  return !game.over() || game.result() == result;
}

int check(const std::string& path) {
  std::ifstream file(path);
  std::string result;
  std::string moves;
  std::array<long, 2> counts{};
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("[Result ")) result = line.substr(line.find('"') + 1, line.rfind('"') - line.find('"') - 1);
    if (line.size() > 1 && line[0] != '[') moves += line;
    if (line.size() > 1 || moves.empty()) continue;
    ++counts[is_sound(moves, result) ? 0 : 1];
    moves.clear();
  }
  std::printf("%ld valid, %ld invalid\n", counts[0], counts[1]);
  return counts[0] > 0 && counts[1] == 0 ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() == 2 && words[0] == "check") return check(words[1]);
  if (words.size() != 4 || words[0] != "write") {
    std::fputs("usage: pitlog-plain-toguz write pgn|csv GAMES SEED, or pitlog-plain-toguz check FILE\n", stderr);
    return 2;
  }
  write(words[1] == "pgn", std::stol(words[2]), static_cast<unsigned>(std::stoul(words[3])));
  return 0;
}
