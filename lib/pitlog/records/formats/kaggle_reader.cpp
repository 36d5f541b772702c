// Reads Kaggle's episode files for OpenSpiel mancala.
//
// `steps` is what was played: in a forfeited episode, `info.actionHistory` may run on past the forfeit.
#include <fmt/format.h>
#include <simdjson.h>

#include <memory>
#include <optional>

#include "pitlog/records/formats/foreign.h"
#include "pitlog/records/formats/json_framing.h"
#include "pitlog/records/formats/lines.h"
#include "pitlog/rules/terminations.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

using simdjson::dom::element;

constexpr int kBoardCells = 14;
constexpr double kRewardOfFailure = -2;  // below that of a loss

template <class Value>
std::optional<Value> find(const element& parent, std::string_view pointer) {
  Value value{};
  return parent.at_pointer(pointer).get(value) == simdjson::SUCCESS ? std::optional(value) : std::nullopt;
}

class KaggleReader final : public JsonFramedReader {
 public:
  explicit KaggleReader(std::string_view head) : JsonFramedReader(head) {
    if (parser_.allocate(0, limits::kNesting) != simdjson::SUCCESS) throw std::bad_alloc();
  }

 private:
  std::size_t read_object(std::string_view object, RawRecord& record) override {
    element episode;
    if (const auto error = parser_.parse(object.data(), object.size(), false).get(episode)) {
      record.fail(error == simdjson::DEPTH_ERROR ? Code::limit : Code::syntax, record.begin,
                  say("this episode is not valid JSON: {0}", simdjson::error_message(error)));
    } else {
      read_episode(episode, record);
    }
    return object.size();
  }

  void read_episode(const element& episode, RawRecord& record) {
    const auto name = find<std::string_view>(episode, "/name").value_or("");
    if (name != "open_spiel_mancala" &&
        find<std::string_view>(episode, "/configuration/openSpielGameName") != "mancala") {
      record.fail(Code::bad_rules, record.begin,
                  say("this is an episode of {0}; pitlog reads open_spiel_mancala", quote(name)));
      return;
    }
    const auto steps = find<simdjson::dom::array>(episode, "/steps");
    if (!steps) {
      record.fail(Code::syntax, record.begin, R"(this episode has no "steps")");
      return;
    }
    record.notation = Notation::ring;
    record.loose_boards = true;
    record[Field::rules] = {"kalah", record.begin};
    record[Field::south] = {find<std::string_view>(episode, "/info/TeamNames/0").value_or(""), record.begin};
    record[Field::north] = {find<std::string_view>(episode, "/info/TeamNames/1").value_or(""), record.begin};
    if (const auto id = find<std::string_view>(episode, "/id")) record.set_tag("Episode", {*id, record.begin});
    terminal_ = false;
    read_opening(episode, record);
    logged_plies_ = record.plies.size();
    for (const element step : *steps) read_step(step, record);
    read_ending(episode, record);
  }

  // The moves that were made for the agents, before the first step.
  static void read_opening(const element& episode, RawRecord& record) {
    for (const std::string_view place : {"/configuration/initialActions", "/info/initialActions"}) {
      const auto actions = find<simdjson::dom::array>(episode, place);
      if (!actions || !record.plies.empty()) continue;
      for (const element action : *actions) {
        add_numbered_ply(record, find<std::string_view>(action, "").value_or(simdjson::minify(action)), record.begin);
      }
    }
  }

  void read_step(const element& step, RawRecord& record) {
    const auto seen = find<std::string_view>(step, "/0/observation/observationString");
    element state;
    const bool has_state = seen && states_.parse(seen->data(), seen->size()).get(state) == simdjson::SUCCESS;
    const auto plies = has_state ? find<std::uint64_t>(state, "/move_number") : std::nullopt;
    for (const Side side : {Side::south, Side::north}) {
      // What was applied, not what was submitted. A step may repeat the action before it; then the count stands still.
      const auto action = find<std::int64_t>(step, fmt::format("/{}/info/actionApplied", index_of(side)));
      if (!action || *action < 0 || (plies && *plies <= logged_plies_)) continue;
      add_numbered_ply(record, std::to_string(*action), record.begin, RawPly::claim_for(side));
      const auto thoughts = find<std::string_view>(step, fmt::format("/{}/action/thoughts", index_of(side)));
      if (thoughts && find<std::int64_t>(step, fmt::format("/{}/action/submission", index_of(side))) == action) {
        record.add_note(record.plies.size(), *thoughts, false, record.begin);
      }
    }
    logged_plies_ = std::max(logged_plies_, plies.value_or(0));
    terminal_ = find<bool>(step, "/0/observation/isTerminal").value_or(terminal_);
    const bool is_before_opening = plies && *plies < record.plies.size();
    if (has_state && !is_before_opening) read_board(state, record);
  }

  // North's store comes first.
  static void read_board(const element& state, RawRecord& record) {
    Ring ring;
    for (int cell = 1; cell <= kBoardCells; ++cell) {
      const auto seeds = find<std::int64_t>(state, fmt::format("/board/{}", cell % kBoardCells));
      if (!seeds) return;
      ring.push_back(static_cast<int>(*seeds));
    }
    add_board(record, ring, record.begin);
  }

  void read_ending(const element& episode, RawRecord& record) const {
    // An agent that failed has no reward.
    const auto south = find<double>(episode, "/rewards/0");
    const auto north = find<double>(episode, "/rewards/1");
    const auto has_status = [&](std::string_view status) {
      return find<std::string_view>(episode, "/statuses/0") == status ||
             find<std::string_view>(episode, "/statuses/1") == status;
    };
    if ((!south && !north) || has_status("ACTIVE")) return;
    set_result_from_rewards(record, south.value_or(kRewardOfFailure), north.value_or(kRewardOfFailure), record.begin);
    if (terminal_) return;
    const Termination termination = has_status("TIMEOUT") ? Termination::time : Termination::forfeit;
    record[Field::termination] = {to_string(termination), record.begin};
  }

  simdjson::dom::parser parser_;
  simdjson::dom::parser states_;
  bool terminal_ = false;
  std::uint64_t logged_plies_ = 0;
};

}  // namespace

std::unique_ptr<Reader> make_kaggle_reader(std::string_view head) { return std::make_unique<KaggleReader>(head); }

}  // namespace pitlog
