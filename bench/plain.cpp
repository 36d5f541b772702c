// The benchmark's own yardstick: Kalah(6,4) written and checked the plain way, a seed and a line at a time.
//   pitlog-plain write pgn|csv|jsonl GAMES SEED   generated games among 200 example players
//   pitlog-plain check FILE.pgn                   replays what `write pgn` wrote, and compares Result and Score
#include <array>
#include <cstdio>
#include <fstream>
#include <numeric>
#include <random>
#include <sstream>
#include <string>
#include <vector>

namespace {

struct Kalah {
  std::array<std::array<int, 7>, 2> rows{{{4, 4, 4, 4, 4, 4, 0}, {4, 4, 4, 4, 4, 4, 0}}};  // pits, then the store
  int side = 0;

  [[nodiscard]] int in_pits(int row) const { return std::accumulate(rows[row].begin(), rows[row].end() - 1, 0); }
  [[nodiscard]] bool over() const { return in_pits(0) == 0 || in_pits(1) == 0; }
  [[nodiscard]] int total(int row) const { return in_pits(row) + rows[row][6]; }
  [[nodiscard]] std::string score() const { return std::to_string(total(0)) + "-" + std::to_string(total(1)); }
  [[nodiscard]] std::string result() const {
    return total(0) == total(1) ? "1/2-1/2" : total(0) > total(1) ? "1-0" : "0-1";
  }

  bool sow(int pit) {
    if (pit < 0 || pit > 5 || rows[side][pit] == 0 || over()) return false;
    int row = side;
    int seeds = rows[side][pit];
    for (rows[side][pit] = 0; seeds > 0; --seeds) {
      if (++pit == (row == side ? 7 : 6)) {
        row = 1 - row;
        pit = 0;
      }
      ++rows[row][pit];
    }
    if (pit == 6) return true;
    if (int& facing = rows[1 - row][5 - pit]; row == side && rows[row][pit] == 1 && facing > 0) {
      rows[side][6] += facing + 1;
      facing = rows[row][pit] = 0;
    }
    side = 1 - side;
    return true;
  }
};

// Players favour extra moves four to one, which gives the games a club's skew towards a few openings.
std::string play(Kalah& game, const std::string& format, std::mt19937& random) {
  std::string text;
  for (int turn = 0, last = -1; !game.over();) {
    const int pit = static_cast<int>(random() % 6);
    const int side = game.side;
    if ((pit + game.rows[side][pit] != 6 && random() % 4 != 0) || !game.sow(pit)) continue;
    if (last >= 0) text += format == "jsonl" ? "\",\"" : format == "pgn" && side == last ? "-" : " ";
    if (format == "pgn" && side == 0 && last != 0) text += std::to_string(++turn) + ". ";
    text += static_cast<char>('1' + pit);
    last = side;
  }
  return text;
}

void write(const std::string& format, long games, unsigned seed) {
  std::mt19937 random(seed);
  if (format == "csv") std::puts("rules,date,south,north,result,score,moves");
  for (long i = 0; i < games; ++i) {
    Kalah game;
    const std::string moves = play(game, format, random);
    const std::string result = game.result();
    const unsigned long south = random() % 200;
    const unsigned long north = (south + 1 + random() % 199) % 200;
    const long month = 1 + 12 * i / games;
    const unsigned long day = 1 + random() % 28;
    if (format == "csv") {
      std::printf("kalah,2026-%02ld-%02lu,gen-%03lu,gen-%03lu,%s,%s,%s\n", month, day, south, north, result.c_str(),
                  game.score().c_str(), moves.c_str());
    } else if (format == "jsonl") {
      std::printf(
          R"({"rules":"kalah","date":"2026-%02ld-%02lu","south":"gen-%03lu","north":"gen-%03lu","moves":["%s"],"result":"%s","score":[%d,%d]})"
          "\n",
          month, day, south, north, moves.c_str(), result.c_str(), game.total(0), game.total(1));
    } else {
      std::printf(
          "[Rules \"kalah\"]\n[Date \"2026.%02ld.%02lu\"]\n[South \"gen-%03lu\"]\n[North \"gen-%03lu\"]\n[Result "
          "\"%s\"]\n[Score \"%s\"]\n\n%s %s\n\n",
          month, day, south, north, result.c_str(), game.score().c_str(), moves.c_str(), result.c_str());
    }
  }
}

bool is_sound(const std::string& moves, const std::string& result, const std::string& score) {
  Kalah game;
  std::istringstream turns(moves);
  for (std::string turn; turns >> turn && turn != result;) {
    for (std::size_t i = 0; i < turn.size() && turn.back() != '.'; i += 2) {
      if (!game.sow(turn[i] - '1')) return false;
    }
  }
  return game.over() && game.result() == result && game.score() == score;
}

int check(const std::string& path) {
  std::ifstream file(path);
  std::array<std::string, 2> claims;
  std::array<long, 2> counts{};
  for (std::string line; std::getline(file, line);) {
    const auto value = [&] { return line.substr(line.find('"') + 1, line.rfind('"') - line.find('"') - 1); };
    if (line.starts_with("[Result ")) claims[0] = value();
    if (line.starts_with("[Score ")) claims[1] = value();
    if (!line.empty() && line[0] != '[') ++counts[is_sound(line, claims[0], claims[1]) ? 0 : 1];
  }
  std::printf("%ld valid, %ld invalid\n", counts[0], counts[1]);
  return counts[0] > 0 && counts[1] == 0 ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() == 2 && words[0] == "check") return check(words[1]);
  if (words.size() != 4 || words[0] != "write") {
    std::fputs("usage: pitlog-plain write pgn|csv|jsonl GAMES SEED, or pitlog-plain check FILE\n", stderr);
    return 2;
  }
  write(words[1], std::stol(words[2]), static_cast<unsigned>(std::stoul(words[3])));
  return 0;
}
