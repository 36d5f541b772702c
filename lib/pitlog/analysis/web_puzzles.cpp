#include "pitlog/analysis/web_puzzles.h"

#include <algorithm>
#include <span>

#include "pitlog/render/web_games.h"
#include "pitlog/render/web_page.h"
#include "pitlog/rules/phrases.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

constexpr int kMostSteps = 4;

// The wrong move, and the computer's turn after it, by which the win stays out of reach.
std::vector<Move> refutation_of(Move wrong, const Position& position, Judge& judge) {
  const Side solver = position.mover();
  std::vector<Move> line{wrong};
  for (Position now = after_move(position, wrong); !now.over() && now.mover() != solver; now.play(line.back())) {
    const MoveList replies = now.legal_moves();
    const auto holds = [&](Move reply) { return !judge.wins(after_move(now, reply), solver).value_or(true); };
    const auto* const reply = std::ranges::find_if(replies, holds);
    if (reply == replies.end()) break;
    line.push_back(*reply);
  }
  return line;
}

// The first move of `line`, and what it has of the computer's turn after that.
std::vector<Move> up_to_next_choice(std::span<const Move> line, Position position) {
  const Side solver = position.mover();
  std::vector<Move> moves;
  for (const Move move : line) {
    if (!moves.empty() && position.mover() == solver) break;
    moves.push_back(move);
    position.play(move);
  }
  return moves;
}

void write_try(JsonWriter& json, Position position, const std::vector<Move>& moves) {
  json.key(to_string(moves[0])).begin_array();
  for (const Move move : moves) {
    json.begin_object().field("story", describe_move(position, move));
    position.play(move);
    write_board(json.key("board"), position);
    json.end_object();
  }
  json.end_array();
}

// The puzzle goes on along its line for as long as just one move wins.
void write_steps(JsonWriter& json, const Puzzle& puzzle, Judge& judge) {
  Position position = puzzle.position;
  std::span<const Move> line = puzzle.line;
  for (int step = 0; step < kMostSteps && !line.empty(); ++step) {
    if (step > 0 && only_winning_move(judge, position) != line[0]) break;
    const std::vector<Move> right = up_to_next_choice(line, position);
    write_board(json.begin_object().key("board"), position);
    json.field("solution", to_string(line[0])).key("tries").begin_object();
    for (const Move move : position.legal_moves()) {
      write_try(json, position, move == line[0] ? right : refutation_of(move, position, judge));
    }
    json.end_object().end_object();
    for (const Move move : right) position.play(move);
    line = line.subspan(right.size());
  }
}

}  // namespace

void write_web_puzzles(JsonWriter& json, std::vector<Puzzle> puzzles, Judge& judge) {
  std::ranges::stable_sort(puzzles, {}, &Puzzle::difficulty);
  json.begin_array();
  for (const Puzzle& puzzle : puzzles) {
    const Position& position = puzzle.position;
    json.begin_object().field("game", puzzle.game).field("ply", puzzle.ply).field("rules", position.rules().name());
    json.field("difficulty", puzzle.difficulty).field("side", to_string(position.mover()));
    json.field("line", written_line(position, puzzle.line));
    write_web_picture(json.key("picture"), position.rules(), position.mover());
    write_steps(json.key("steps").begin_array(), puzzle, judge);
    json.end_array().end_object();
  }
  json.end_array();
}

std::string page_of_puzzles(const std::vector<Puzzle>& puzzles, Judge& judge) {
  return WebPage{say("Puzzles"), [&](JsonWriter& json) { write_web_puzzles(json.key("puzzles"), puzzles, judge); }}
      .html();
}

}  // namespace pitlog
