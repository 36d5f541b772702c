#include "pitlog/play/dialogue.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <memory>
#include <utility>
#include <vector>

#include "pitlog/play/endings.h"
#include "pitlog/play/keyboard.h"
#include "pitlog/play/perfect.h"
#include "pitlog/play/turns.h"
#include "pitlog/records/formats/movetext.h"
#include "pitlog/render/board.h"
#include "pitlog/render/game_view.h"
#include "pitlog/rules/phrases.h"
#include "pitlog/rules/repetition.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

constexpr std::chrono::seconds kTimeForHint{6};

class Dialogue {
 public:
  Dialogue(const Plan& plan, Record& game, BotLog& log, const std::function<void(const Record&)>& save,
           const Style& style, Output& out)
      : plan_(plan),
        game_(game),
        position_(game.position_after(game.plies.size())),
        random_(plan.seed, game.plies.size()),
        save_(save),
        style_(style),
        out_(out) {
    for (const Side side : {Side::south, Side::north}) {
      std::unique_ptr<Player>& made = players_.at(index_of(side));
      made = make_player(plan.players[index_of(side)], {plan.move_time, plan.start_time, &log});
      if (!made) continue;
      if (made->follows_moves() && !game.plies.empty()) throw Error("a ManKalah bot cannot join a game that has begun");
      made->begin(game, side);
    }
  }

  void run() {
    const GameView view(game_);
    out_.write(view.heading(style_) + say("Type a move, or help.") + "\n\n" + view.frame(view.plies(), style_));
    while (game_.result == Result::unfinished && !leaving_) {
      if (Player* computer = player(position_.mover())) {
        let_move(*computer);
      } else if (!typed_.empty()) {
        try_move();
      } else {
        ask_person();
      }
    }
    if (!typed_.empty()) print_line(say("The game is over, so the rest of that line is not played."));
    if (game_.result != Result::unfinished) {
      print_line('\n' + say("Result: {0}", GameView(game_).ending()));
    }
    for (const auto& each : players_) {
      if (each) each->end();
    }
  }

 private:
  // Null for a person.
  Player* player(Side side) { return players_.at(index_of(side)).get(); }
  void print_line(std::string_view text) { out_.print("{}\n", text); }

  void ask_person() {
    prompt();
    if (const std::optional<std::string> line = keyboard_.read_line()) {
      obey(*line);
    } else {
      leaving_ = true;
    }
    if (leaving_) out_.write("\n");
  }

  void prompt() {
    const std::string& name = position_.mover() == Side::south ? game_.south : game_.north;
    out_.print("{}> ", style_.paint(name.empty() ? side_name(position_.mover()) : printable(name), Colour::bold));
    out_.flush();
  }

  void obey(const std::string& line) {
    const std::size_t gap = std::min(line.find(' '), line.size());
    const std::string word = fold_case(line.substr(0, gap));
    // Both languages' words work in either.
    const auto is = [&](std::string_view english) { return word == english || word == in_russian(english); };
    if (::isatty(STDIN_FILENO) == 0) print_line(printable(line));
    if (is("quit")) {
      leaving_ = true;
    } else if (is("help") || word == "?") {
      help();
    } else if (is("undo")) {
      undo();
    } else if (is("hint")) {
      hint();
    } else if (is("resign")) {
      resign(game_, position_.mover());
      save_(game_);
    } else if (is("draw")) {
      draw();
    } else if (is("comment")) {
      comment(trim(std::string_view(line).substr(gap)));
    } else {
      take_moves(line);
    }
  }

  void help() {
    print_line(list_legal_moves(position_) + '.');
    print_line(say("undo: take your last move back; hint: suggest a move; comment TEXT: note something down"));
    print_line(say("resign: give the game up; draw: agree to a draw; quit: leave, and go on later with --resume"));
  }

  void take_moves(const std::string& line) {
    RawRecord raw;
    read_moves(line, 0, raw);
    if (raw.failed() || !raw.marker.text.empty() || !raw.notes.empty()) {
      print_line(say("{0} is not a move or a command; try help.", quote(line)));
      return;
    }
    typed_.assign(raw.plies.rbegin(), raw.plies.rend());
  }

  void try_move() {
    const Token token = typed_.back().token;
    typed_.pop_back();
    const Move move = token.move(position_.mover(), Notation::pits, game_.rules);
    if (position_.is_legal(move) && facts_of(game_.rules).style == MoveStyle::landing && token.has_landing() &&
        !written_move(position_, move).starts_with(token.text())) {
      print_line(style_.paint(say("{0} would be {1}", token.text(), written_move(position_, move)), Colour::red));
      typed_.clear();
      return;
    }
    if (position_.is_legal(move)) {
      play({move, {}});
      return;
    }
    const auto as_typed = [&](Move each) { return each == Move() ? token.text() : move_name(position_, each); };
    print_line(style_.paint(explain_refusal(position_, move, as_typed), Colour::red));
    typed_.clear();  // the moves after it were meant for another position
  }

  void let_move(Player& computer) {
    out_.flush();
    try {
      play(computer.choose(game_, position_, random_));
    } catch (const Forfeit& why) {
      forfeit(game_, position_.mover(), why);
      save_(game_);
      const Tag& reason = game_.tags.back();
      print_line(printable(reason.value));
    }
  }

  void play(const Choice& choice) {
    add_ply(game_, choice);
    position_.play(choice.move);
    save_(game_);
    for (const auto& each : players_) {
      if (each) each->observe(game_.plies.back(), position_);
    }
    out_.write('\n' + GameView(game_).frame(game_.plies.size(), style_));
    if (game_.result == Result::unfinished) advise();
  }

  void advise() {
    if (outcome_by_repetition(game_.start(), game_.plies)) {
      print_line(say("This position has come up three times. Type draw to end the game, or play on."));
    }
    if (has_advised_) return;
    const std::string advice = advice_on(position_);
    if (advice.empty()) return;
    print_line(advice);
    has_advised_ = true;
  }

  void draw() {
    if (offer_draw(game_, plan_)) {
      save_(game_);
    } else {
      print_line(say("{0} is ahead, and plays on.", side_name(opponent(position_.mover()))));
    }
  }

  void undo() {
    const Player* other = player(opponent(position_.mover()));
    const bool can_follow = other == nullptr || !other->follows_moves();
    if (!can_follow || !take_back(game_, plan_)) {
      print_line(say("There is no move to take back."));
      return;
    }
    position_ = game_.position_after(game_.plies.size());
    save_(game_);
    out_.write(say("Taken back.") + '\n' + draw_board(position_, style_));
  }

  void hint() {
    if (!adviser_) adviser_ = make_perfect_player(kTimeForHint, /*patient=*/false);
    print_line(hint_in_words(position_, adviser_->choose(game_, position_, random_)));
  }

  void comment(std::string_view text) {
    if (text.empty()) {
      print_line(say("Write the text after the word: comment a fine move"));
      return;
    }
    std::string& noted = game_.note_at(static_cast<int>(game_.plies.size())).comment;
    noted.append(noted.empty() ? "" : " ").append(printable(text));
    save_(game_);
    print_line(say("Noted."));
  }

  const Plan& plan_;
  Record& game_;
  Position position_;
  Random random_;
  const std::function<void(const Record&)>& save_;
  const Style& style_;
  Output& out_;
  std::array<std::unique_ptr<Player>, 2> players_;
  std::unique_ptr<Player> adviser_;
  Keyboard keyboard_;
  std::vector<RawPly> typed_;  // the moves of a line that are still to be played, the last first
  bool leaving_ = false;
  bool has_advised_ = false;
};

}  // namespace

void hold_dialogue(const Plan& plan, Record& game, BotLog& log, const std::function<void(const Record&)>& save,
                   const Style& style, Output& out) {
  Dialogue(plan, game, log, save, style, out).run();
}

}  // namespace pitlog
