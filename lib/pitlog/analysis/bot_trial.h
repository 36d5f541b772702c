// One bot, tested alone: whether it starts, speaks the protocol and plays legally, and how near it is to perfect play.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pitlog/analysis/judge.h"
#include "pitlog/play/player.h"
#include "pitlog/render/page.h"
#include "pitlog/support/json_writer.h"

namespace pitlog {

struct BotTrialOptions {
  std::string player;               ///< as `record` takes it
  std::vector<Tag> settings;        ///< of `record`: the rules and the times
  std::string positions;            ///< a list's path, or empty for pitlog's own
  std::optional<double> most_loss;  ///< a move, on average
};

struct BotFault {
  std::string reason;
  std::optional<Position> position;  ///< none if it could not be started
  std::string error_output;
};

struct BotAnswer {
  Position position;
  Move move;
  Grade grade;
};

struct BotTrial {
  std::string name;
  std::optional<double> most_loss;
  std::uint64_t games = 0;  ///< that it has played through
  std::uint64_t cases = 0;  ///< corners of the rules in which it has moved
  /// The first ends the trial.
  std::optional<BotFault> fault = {};
  /// None for a protocol that cannot be given a position.
  std::vector<BotAnswer> answers = {};

  [[nodiscard]] std::optional<double> mean_loss() const;
  [[nodiscard]] bool loses_too_much() const { return most_loss && mean_loss() > most_loss; }
  [[nodiscard]] bool passes() const { return !fault && !loses_too_much(); }
};

/// "0" or "0.5". Throws Error.
double parse_mean_loss(const std::string& text);

/// Throws Error if the options or the list are at fault.
BotTrial try_bot(const BotTrialOptions& options, BotLog& log, Judge& judge);

void show_bot_trial(Page& page, const BotTrial& trial);
void write_bot_trial(JsonWriter& json, const BotTrial& trial);

}  // namespace pitlog
