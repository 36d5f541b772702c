#include "pitlog/play/player.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>

#include "pitlog/play/bots.h"
#include "pitlog/play/computer.h"
#include "pitlog/play/perfect.h"
#include "pitlog/play/process.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/error.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

constexpr int kDeepest = 30;

PlayerSpec parse_kind(std::string_view text) {
  using Kind = PlayerSpec::Kind;
  PlayerSpec spec;
  spec.text = text;
  const std::string_view word = text.substr(0, text.find(':'));
  const std::string_view rest = text.substr(std::min(word.size() + 1, text.size()));
  if (text == "random") spec.kind = Kind::random;
  if (text == "greedy") spec.kind = Kind::greedy;
  if (text == "perfect") spec.kind = Kind::perfect;
  if (word == "search") {
    spec.kind = Kind::search;
    spec.depth = parse_count(rest).value_or(0);
    if (spec.depth < 1 || spec.depth > kDeepest) {
      throw Error(fmt::format("write {} as search:DEPTH, from 1 to {}", quote(text), kDeepest));
    }
  }
  if (word.size() < text.size() && (word == "bot" || word == "mankalah")) {
    spec.kind = word == "bot" ? Kind::bot : Kind::mankalah;
    spec.command = split_command(rest);
  }
  return spec;
}

// Only bots are clocked, but the perfect player is not to have far more time than they.
std::chrono::milliseconds time_to_think(const BotOptions& options) {
  constexpr int kPliesToPlanFor = 30;
  if (!options.time_control) return options.move_time;
  const TimeControl& control = *options.time_control;
  return std::min(options.move_time, control.base / kPliesToPlanFor + control.increment);
}

}  // namespace

PlayerSpec PlayerSpec::parse(std::string_view text) {
  if (find_invalid_utf8(text) != std::string_view::npos) throw Error(quote(text) + " is not UTF-8");
  const std::size_t equals = text.find('=');
  const bool may_be_named =
      equals != std::string_view::npos && !text.starts_with("bot:") && !text.starts_with("mankalah:");
  PlayerSpec spec = parse_kind(may_be_named ? text.substr(equals + 1) : text);
  spec.name = normal_name(may_be_named && spec.kind != Kind::person ? text.substr(0, equals) : text);
  return spec;
}

BotLog::BotLog(const std::string& path) {
  if (path.empty()) return;
  file_ = File(::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666), path);
  if (!file_.is_open()) throw_system_error("write to", path);
}

void BotLog::write(std::string_view who, char direction, std::string_view line) {
  if (!file_.is_open()) return;
  std::string text = fmt::format("{} {} ", printable(who), direction);
  for (const std::string_view part : split(line, '\t')) text += printable(part) + '\t';
  text.back() = '\n';
  const std::lock_guard lock(guard_);
  file_.write(text);
}

std::unique_ptr<Player> make_player(const PlayerSpec& spec, const BotOptions& options) {
  if (spec.kind == PlayerSpec::Kind::person) return nullptr;
  if (spec.kind == PlayerSpec::Kind::perfect) return make_perfect_player(time_to_think(options), /*patient=*/true);
  return spec.is_program() ? make_bot(spec, options) : make_computer(spec);
}

}  // namespace pitlog
