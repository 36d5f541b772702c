// Whoever chooses moves without a person's help: the computer players and other people's bots.
#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "pitlog/play/clocks.h"
#include "pitlog/records/record.h"
#include "pitlog/rules/terminations.h"
#include "pitlog/support/file.h"
#include "pitlog/support/random.h"

namespace pitlog {

/// A player as the command line names it: "Ann", "search:6", "Mine=bot:./my-bot --fast".
struct PlayerSpec {
  enum class Kind { person, random, greedy, search, perfect, bot, mankalah };

  Kind kind = Kind::person;
  std::string name;
  int depth = 0;
  std::vector<std::string> command;
  std::string text;  ///< all but the name

  /// Throws Error.
  static PlayerSpec parse(std::string_view text);
  [[nodiscard]] bool is_program() const { return kind == Kind::bot || kind == Kind::mankalah; }

  friend bool operator==(const PlayerSpec&, const PlayerSpec&) = default;
};

/// A bot has misbehaved, and loses this game.
struct Forfeit {
  Termination termination;  ///< forfeit or time
  std::string reason;
  std::string error_output;  ///< as match_tags::kErrorOutput
};

struct Choice {
  Move move;
  std::string comment;
};

/// Keeps what was said to and by the bots. Any thread may write.
class BotLog {
 public:
  /// Appends to the file; an empty path keeps nothing.
  explicit BotLog(const std::string& path);
  /// `direction` is '<' to the bot, '>' from it, '#' from its standard error, or '!' for why it forfeits.
  void write(std::string_view who, char direction, std::string_view line);

 private:
  std::mutex guard_;
  File file_;
};

struct BotOptions {
  std::chrono::milliseconds move_time;
  std::chrono::milliseconds start_time{};  ///< how long a new process may take to read its first question
  BotLog* log = nullptr;
  Clocks* clocks = nullptr;                      ///< those of the game in play, if there is a time control
  std::optional<TimeControl> time_control = {};  ///< this player's
};

/// One game at a time, and any number in turn.
class Player {
 public:
  virtual ~Player() = default;

  /// `game` has its tags and any opening moves. Throws Error if the player cannot be started at all.
  virtual void begin(const Record& /*game*/, Side /*side*/) {}
  /// Returns a legal move, or throws Forfeit. `game` has the moves so far.
  virtual Choice choose(const Record& game, const Position& position, Random& random) = 0;
  /// Whether it must be told of every move by `observe`, and so cannot join a game midway.
  [[nodiscard]] virtual bool follows_moves() const { return false; }
  virtual void observe(Ply /*ply*/, const Position& /*after*/) {}
  virtual void end() {}
};

/// Null for a person.
std::unique_ptr<Player> make_player(const PlayerSpec& spec, const BotOptions& options);

}  // namespace pitlog
