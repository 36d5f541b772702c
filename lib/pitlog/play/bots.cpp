#include "pitlog/play/bots.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <memory>
#include <optional>
#include <utility>

#include "pitlog/play/process.h"
#include "pitlog/rules/phrases.h"
#include "pitlog/rules/terminations.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

// Bytes of one process's standard error.
constexpr std::size_t kErrorOutputLogged = 1 << 20;
constexpr std::size_t kErrorOutputKept = 2000;
constexpr std::size_t kErrorOutputForLastWords = 400;

// What the two protocols share: the process, its clock, the log and forfeits.
class Bot : public Player {
 public:
  Bot(PlayerSpec spec, const BotOptions& options) : spec_(std::move(spec)), options_(options) {}

 protected:
  void join(const Record& game, Side side) {
    label_ = fmt::format("game {} {}", game.round.empty() ? "1" : game.round, to_string(side));
    side_ = side;
    if (process) return;
    latest_errors_.clear();
    error_bytes_ = 0;
    has_been_asked_ = false;
    process.emplace(spec_.command, [this](std::string_view text) { log_error_output(text); });
  }

  [[nodiscard]] Side own_side() const { return side_; }
  [[nodiscard]] const Clocks* clocks() const { return options_.clocks; }

  void send(const std::string& line) {
    options_.log->write(label_, '<', line);
    process->send(line);
  }

  // A new process may load before it reads its first question. Once it has read that it can think, so its clock runs.
  std::string receive() {
    const bool is_first = !std::exchange(has_been_asked_, true);
    if (is_first) process->await_reading(Process::Clock::now() + options_.start_time);
    const auto clock_starts = Process::Clock::now();
    std::string line = answer_in_time(clock_starts, is_first);
    const auto taken = Process::Clock::now() - clock_starts;
    seconds_taken_ = std::chrono::duration<double>(taken).count();
    if (clocks() != nullptr) options_.clocks->charge(side_, taken);
    options_.log->write(label_, '>', line);
    return line;
  }

  Choice accept(const Position& position, std::optional<Move> move, std::string_view answer, std::string_view comment) {
    if (!move) fail(Termination::forfeit, fmt::format("answered {}, which is not a move", quote(answer)));
    if (!position.is_legal(*move)) {
      const InEnglish as_it_is_stored;
      fail(Termination::forfeit, "played an illegal move: " + explain_refusal(position, *move));
    }
    // %emt is PGN's "elapsed move time".
    return {*move, fmt::format("{}{}[%emt {:.3f}]", printable(comment), comment.empty() ? "" : " ", seconds_taken_)};
  }

  // The next game gets a fresh process.
  [[noreturn]] void fail(Termination termination, std::string reason) {
    process->read_pending_errors();
    if (!last_words().empty()) reason += fmt::format("; its last words were '{}'", printable(last_words()));
    options_.log->write(label_, '!', reason);
    process.reset();
    throw Forfeit{termination, std::move(reason), last_lines()};
  }

  std::optional<Process> process;

 private:
  std::string answer_in_time(Process::Clock::time_point clock_starts, bool is_first) {
    const bool is_short_of_time = clocks() != nullptr && clocks()->left(side_) < options_.move_time;
    const Clocks::Time allowed = is_short_of_time ? clocks()->left(side_) : options_.move_time;
    std::string line;
    const Process::Status status = process->receive(clock_starts + allowed, line);
    if (status == Process::Status::line) return line;
    if (status == Process::Status::ended) fail(Termination::forfeit, process->how_it_ended());
    if (status == Process::Status::flooded) {
      fail(Termination::forfeit, fmt::format("wrote a line of more than {} bytes", Process::kLongestLine));
    }
    std::string reason = is_short_of_time ? "ran out of time at " + clocks()->control(side_).text()
                                          : fmt::format("gave no move within {} s", in_seconds(options_.move_time));
    if (is_first)
      reason += fmt::format(", after a --start-time of up to {} s to read its first question",
                            in_seconds(options_.start_time));
    fail(Termination::time, reason);
  }

  void log_error_output(std::string_view text) {
    latest_errors_ += text;
    latest_errors_.erase(0, latest_errors_.size() - std::min(latest_errors_.size(), kErrorOutputKept));
    error_bytes_ += text.size();
    if (error_bytes_ > kErrorOutputLogged) return;
    for (const std::string_view line : split(text, '\n')) {
      if (!trim(line).empty()) options_.log->write(label_, '#', line);
    }
  }

  // The last line of its standard error that is not blank.
  [[nodiscard]] std::string_view last_words() const {
    std::string_view text = trim(latest_errors_);
    text.remove_prefix(text.size() - std::min(text.size(), kErrorOutputForLastWords));
    const std::size_t last_break = text.rfind('\n');
    return last_break == std::string_view::npos ? text : trim(text.substr(last_break));
  }

  // Nothing if `last_words` has it all.
  [[nodiscard]] std::string last_lines() const {
    if (trim(latest_errors_) == last_words()) return "";
    std::string lines;
    for (const std::string_view line : split(trim(latest_errors_), '\n')) lines += printable(line) + '\n';
    lines.pop_back();
    return lines;
  }

  PlayerSpec spec_;
  BotOptions options_;
  Side side_ = Side::south;
  std::string label_;
  std::string latest_errors_;
  std::size_t error_bytes_ = 0;
  bool has_been_asked_ = false;
  double seconds_taken_ = 0;  // for the last answer
};

// Each question is complete, so one process serves game after game.
class LineBot final : public Bot {
 public:
  using Bot::Bot;

  void begin(const Record& game, Side side) override {
    if (process && process->has_more()) process.reset();
    rules_ = game.rules.name();
    join(game, side);
  }

  Choice choose(const Record& /*game*/, const Position& position, Random& /*random*/) override {
    if (process->has_more()) fail(Termination::forfeit, "wrote more than one line for a move");
    std::string question = rules_ + '\t' + position.text();
    char separator = '\t';
    for (const Move move : position.legal_moves()) {
      question += separator;
      question += to_string(move);
      separator = ' ';
    }
    if (clocks() != nullptr) question += '\t' + clocks()->text_for(own_side());
    send(question);
    const std::string answer = receive();
    const std::size_t gap = std::min(answer.find_first_of(" \t"), answer.size());
    return accept(position, Move::parse(answer.substr(0, gap)), answer, trim(std::string_view(answer).substr(gap)));
  }

 private:
  std::string rules_;
};

// The protocol's swap changes the seats and leaves the board, and it lists its North first. So after a swap, our
// South's row comes first.
class MankalahBot final : public Bot {
 public:
  using Bot::Bot;

  void begin(const Record& game, Side side) override {
    swapped_ = false;
    join(game, side);
    send(fmt::format("START;{}", title_of(side)));
  }

  Choice choose(const Record& /*game*/, const Position& position, Random& /*random*/) override {
    const std::string answer = receive();
    return accept(position, parse_answer(answer), answer, "");
  }

  [[nodiscard]] bool follows_moves() const override { return true; }

  void observe(Ply ply, const Position& after) override {
    const bool swap = ply.move == Move::swap();
    swapped_ = swapped_ || swap;
    if (swap && ply.side == own_side()) return;  // a bot is not told of its own swap
    std::string line = "CHANGE;" + (swap ? "SWAP" : to_string(ply.move));
    const Side first = swapped_ ? Side::south : Side::north;
    line += ';' + row_of(after, first) + ',' + row_of(after, opponent(first));
    if (after.over()) {
      line += ";END";
    } else {
      line += after.mover() == own_side() ? ";YOU" : ";OPP";
    }
    send(line);
  }

  void end() override {
    if (process) send("END");
    process.reset();
  }

 private:
  static std::optional<Move> parse_answer(std::string_view answer) {
    constexpr std::string_view kMove = "MOVE;";
    if (answer == "SWAP") return Move::swap();
    if (answer.starts_with(kMove)) return Move::parse(answer.substr(kMove.size()));
    return std::nullopt;
  }

  // The pits and then the store, with commas between.
  static std::string row_of(const Position& position, Side side) {
    std::string row;
    for (int pit = 1; pit <= position.rules().pits(); ++pit) {
      row += fmt::format("{},", position.kalah()->seeds(side, pit));
    }
    return row + fmt::format("{}", position.kalah()->store(side));
  }

  bool swapped_ = false;
};

}  // namespace

std::unique_ptr<Player> make_bot(const PlayerSpec& spec, const BotOptions& options) {
  if (spec.kind == PlayerSpec::Kind::bot) return std::make_unique<LineBot>(spec, options);
  return std::make_unique<MankalahBot>(spec, options);
}

}  // namespace pitlog
