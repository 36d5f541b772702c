// Reads OpenSpiel's mancala and oware: playthroughs, serialized games and states, and the logs of its AlphaZero actors.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <utility>
#include <vector>

#include "pitlog/records/formats/foreign.h"
#include "pitlog/records/formats/lines.h"
#include "pitlog/records/formats/movetext.h"
#include "pitlog/records/read_options.h"
#include "pitlog/rules/terminations.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

constexpr std::string_view kReturns = ": Returns: ";
constexpr std::string_view kActions = "; Actions:";

// One of OpenSpiel's games, in our words.
struct OpenSpielGame {
  std::string rules;
  Notation notation;

  void set(RawRecord& record, Offset at) const {
    record.notation = notation;
    record[Field::rules] = {record.keep(rules), at};
  }
};

OpenSpielGame mancala() { return {"kalah", Notation::ring}; }

// `name` may have parameters, as in "oware(num_houses_per_player=4)".
OpenSpielGame oware(std::string_view name) {
  std::string rules = "oware:";
  for (const auto& [theirs, ours] :
       {std::pair("houses_per_player=", "pits="), std::pair("seeds_per_house=", "seeds=")}) {
    const std::size_t at = name.find(theirs);
    if (at == npos) continue;
    const std::string_view rest = name.substr(at + std::string_view(theirs).size());
    rules.append(ours).append(rest.substr(0, rest.find_first_of(",)"))).append(",");
  }
  return {rules, Notation::zero};
}

// For text that names no game.
OpenSpielGame game_given(const ReadOptions& options) {
  const bool is_oware = options.rules && options.rules->game() == Game::oware;
  return is_oware ? OpenSpielGame{options.rules->name(), Notation::zero} : mancala();
}

double reward_in(std::string_view text) { return std::strtod(std::string(text).c_str(), nullptr); }

void set_game(const Span& line, std::string_view name, RawRecord& record) {
  const std::string_view bare = name.substr(0, name.find('('));
  (bare == "oware" ? oware(name) : mancala()).set(record, line.at);
  if (bare != "mancala" && bare != "mancala_proxy" && bare != "oware") {
    record.fail(Code::bad_rules, line.at,
                say("this is OpenSpiel's {0}; pitlog reads its mancala and oware", quote(bare)));
  }
}

// "0 | 21 23 | 4 0 4 4 4 4 0 0 1 2 3 0": the mover, the stores, and then South's houses and North's.
void read_oware_observation(const Span& line, RawRecord& record) {
  const std::vector<std::string_view> parts = split(line.text.substr(0, line.text.size() - 1), '|');
  const std::optional<Ring> stores = parts.size() == 3 ? parse_ring(trim(parts[1]), ' ') : std::nullopt;
  std::optional<Ring> ring = stores ? parse_ring(trim(parts[2]), ' ') : std::nullopt;
  if (!ring || stores->size() != 2 || ring->size() % 2 != 0) {
    record.fail(Code::syntax, line.at, say("this is not the mover, the stores and the houses"));
    return;
  }
  ring->insert(ring->begin() + std::ssize(*ring) / 2, stores->front());
  ring->push_back(stores->back());
  add_board(record, *ring, line.at);
}

class PlaythroughReader final : public SectionReader {
  [[nodiscard]] bool starts_game(std::string_view text, std::size_t at) const override {
    return line_at(text, at).starts_with("game: ");
  }

  void begin_game(RawRecord& /*record*/) override {
    picture_.clear();
    terminal_ = false;
  }

  void read_line(const Span& line, RawRecord& record) override {
    const std::string_view text = line.text;
    if (text.starts_with("game: ")) set_game(line, text.substr(6), record);
    if (text.starts_with("action: ")) add_numbered_ply(record, text.substr(8), line.at + 8);
    if (text.starts_with("ObservationString(0) = ") && record.notation == Notation::zero) {
      read_oware_observation(line, record);
    }
    if (text.starts_with("IsTerminal() = ")) terminal_ = text.ends_with("True");
    if (terminal_ && text.starts_with("Returns() = [")) read_returns(line, record);
    if (text.starts_with("# ") && text.find_first_not_of("0123456789-", 2) == std::string_view::npos) {
      picture_.push_back(line);
      if (picture_.size() == 3) read_picture(record);
    } else {
      picture_.clear();
    }
  }

  void end_game(RawRecord& /*record*/) override {}

  static void read_returns(const Span& line, RawRecord& record) {
    const auto parts = split(line.text.substr(line.text.find('[') + 1), ',');
    if (parts.size() != 2) {
      record.fail(Code::syntax, line.at, say("Returns() must have one number for each side"));
      return;
    }
    set_result_from_rewards(record, reward_in(parts[0]), reward_in(parts[1]), line.at);
  }

  // North's row from its pit 6, then North's and South's stores, then South's row.
  void read_picture(RawRecord& record) const {
    std::array<Ring, 3> rows;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      for (const std::string_view number : split(picture_[i].text.substr(2), '-')) {
        if (const auto seeds = parse_count(number)) rows.at(i).push_back(*seeds);
      }
    }
    if (rows[0].size() != 6 || rows[1].size() != 2 || rows[2].size() != 6) {
      record.fail(Code::syntax, picture_[0].at, say("this board does not have six pits a side and two stores"));
      return;
    }
    Ring ring = rows[2];
    ring.push_back(rows[1][1]);
    ring.insert(ring.end(), rows[0].rbegin(), rows[0].rend());
    ring.push_back(rows[1][0]);
    add_board(record, ring, picture_[0].at);
  }

  std::vector<Span> picture_;
  bool terminal_ = false;
};

class SerializedReader final : public SectionReader {
 public:
  /// Given the game, it reads bare states with no sections around them.
  explicit SerializedReader(std::optional<OpenSpielGame> bare) : bare_(std::move(bare)) {}

 private:
  [[nodiscard]] bool starts_game(std::string_view text, std::size_t at) const override {
    return bare_ ? line_at(text, at).starts_with("history=") : line_at(text, at) == "[Meta]";
  }

  void begin_game(RawRecord& record) override {
    section_ = bare_ ? "[State]" : "";
    if (bare_) bare_->set(record, record.begin);
  }

  void read_line(const Span& line, RawRecord& record) override {
    if (line.text.starts_with('#')) return;
    if (line.text.starts_with('[')) {
      section_ = line.text;
    } else if (section_ == "[Game]") {
      set_game(line, line.text, record);
    } else if (section_ == "[State]" && line.text.starts_with("history=")) {
      read_history(line, record);
    } else if (section_ == "[State]" && !line.text.starts_with("move_number=") && !line.text.starts_with("__dict__=")) {
      add_numbered_ply(record, line.text, line.at);
    }
  }

  void end_game(RawRecord& record) override {
    if (section_ != "[State]" || !record.notation) {
      record.fail(Code::syntax, record.begin,
                  say("a serialized game needs a [Game] section and then a [State] section"));
    }
  }

  // A game written in Python lists player:action pairs. Its __dict__ is a pickle, which is never opened.
  static void read_history(const Span& line, RawRecord& record) {
    const std::string_view history = line.text.substr(line.text.find('=') + 1);
    if (history.empty()) return;
    for (const std::string_view pair : split(history, ',')) {
      std::uint8_t claim = 0;
      if (pair.starts_with("0:")) claim = RawPly::kSouth;
      if (pair.starts_with("1:")) claim = RawPly::kNorth;
      add_numbered_ply(record, pair.substr(claim == 0 ? 0 : 2), line.at + (pair.data() - line.text.data()), claim);
    }
  }

  std::optional<OpenSpielGame> bare_;
  std::string_view section_;
};

// "[2026-03-14 10:00:01.123] Game 1: Returns: 1.0 -1.0; Actions: 3 6 9"
class AlphaZeroReader final : public SectionReader {
 public:
  explicit AlphaZeroReader(OpenSpielGame game) : game_(std::move(game)) {}

 private:
  [[nodiscard]] bool starts_game(std::string_view text, std::size_t at) const override {
    return contains(line_at(text, at), kReturns);
  }

  void begin_game(RawRecord& record) override {
    game_.set(record, record.begin);
    if (game_.notation == Notation::zero) record.notation = Notation::letters;  // it prints the actions' names
    is_read_ = false;
  }

  void read_line(const Span& line, RawRecord& record) override {
    if (std::exchange(is_read_, true)) return;
    const std::string_view text = line.text;
    const std::size_t returns = text.find(kReturns) + kReturns.size();
    const std::size_t actions = text.find(kActions, returns);
    const auto rewards = split_words(text.substr(returns, actions - returns));
    if (actions == std::string_view::npos || rewards.size() != 2) {
      record.fail(Code::syntax, line.at,
                  say("a game is 'Returns:' with a number for each side, and then '; Actions:'"));
      return;
    }
    const auto place = [&](std::string_view part) {
      return static_cast<Offset>(line.at + (part.data() - text.data()));
    };
    if (text.starts_with('[') && text.find(']') < returns)
      record[Field::date] = {text.substr(1, text.find(']') - 1), line.at};
    for (const std::string_view action : split_words(text.substr(actions + kActions.size()))) {
      read_lone_move({action, place(action)}, message("an action is a pit's number or letter"), record);
    }
    const double south = reward_in(rewards[0]);
    set_result_from_rewards(record, south, reward_in(rewards[1]), place(rewards[0]));
    // An actor gives a game up once its search is sure enough, and then returns that estimate.
    if (south != std::round(south)) record[Field::termination] = {to_string(Termination::adjudication), line.at};
  }

  void end_game(RawRecord& /*record*/) override {}

  OpenSpielGame game_;
  bool is_read_ = false;
};

// Nothing but actions: a state as `serialize` writes it, with one a line, or games with a line each.
class ActionReader final : public Reader {
 public:
  ActionReader(std::unique_ptr<Reader> lines, OpenSpielGame game) : lines_(std::move(lines)), game_(std::move(game)) {}

  std::size_t cut(std::string_view text) override { return lines_->cut(text); }

  bool next(RawRecord& record) override {
    lines_->open(text_, at_);
    const bool has_more = lines_->next(record);
    at_ = lines_->offset();
    if (has_more) game_.set(record, record.begin);
    return has_more;
  }

 private:
  std::unique_ptr<Reader> lines_;
  OpenSpielGame game_;
};

}  // namespace

bool has_alphazero_game(std::string_view head) {
  const std::size_t returns = head.find(kReturns);
  return returns != std::string_view::npos && contains(line_at(head, returns), kActions);
}

std::unique_ptr<Reader> make_openspiel_reader(std::string_view head, const ReadOptions& options) {
  if (contains(head, "[Meta]")) return std::make_unique<SerializedReader>(std::nullopt);
  if (has_alphazero_game(head)) return std::make_unique<AlphaZeroReader>(game_given(options));
  const std::string_view content = head.substr(skip_blanks(head, 0));
  if (content.starts_with("history=")) return std::make_unique<SerializedReader>(game_given(options));
  if (content.empty() || !(is_digit(content[0]) || content[0] == '[')) return std::make_unique<PlaythroughReader>();
  const bool has_one_action_a_line = std::ranges::all_of(split(content, '\n'), [](std::string_view line) {
    return trim(line).find_first_of(" ,\t") == std::string_view::npos;
  });
  return std::make_unique<ActionReader>(has_one_action_a_line ? make_plies_reader(head) : make_text_reader(),
                                        game_given(options));
}

}  // namespace pitlog
