#include "pitlog/store/records.h"

#include <map>
#include <memory_resource>
#include <optional>

#include "pitlog/records/formats/notes_json.h"
#include "pitlog/store/lasting_ids.h"
#include "pitlog/store/scan.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/threads.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

using Text = GameScan::Text;

// All of a game's row. Its views are those of a scan, or of a RowPiece.
struct GameRow {
  static constexpr std::size_t kTexts = static_cast<std::size_t>(Text::annotations) + 1;

  GameRow(const GameScan& game, LastingIds& ids)
      : stored(game.stored()), rules(game.rules()), pitlog_id(ids.of(game.id())) {
    for (std::size_t i = 0; i < kTexts; ++i) texts.at(i) = game.text(static_cast<Text>(i));
  }
  [[nodiscard]] std::string_view text(Text column) const { return texts.at(static_cast<std::size_t>(column)); }

  StoredGame stored;
  RuleSet rules;
  LastingId pitlog_id;
  std::array<std::string_view, kTexts> texts;
};

// Rows with their own copies of their texts, for another thread.
class RowPiece {
 public:
  /// False if the scan has no more.
  bool fill(GameScan& game, LastingIds& ids) {
    constexpr std::size_t kMostRows = 1024;
    constexpr std::size_t kEnoughBytes = std::size_t{1} << 20;
    rows.clear();
    memory_.release();
    bytes_ = 0;
    while (rows.size() < kMostRows && bytes_ < kEnoughBytes && game.next()) {
      GameRow& row = rows.emplace_back(game, ids);
      for (std::string_view& text : row.texts) keep(text);
      for (std::string_view* text : {&row.stored.termination, &row.stored.set_up, &row.stored.letters}) keep(*text);
    }
    return !rows.empty();
  }

  std::vector<GameRow> rows;

 private:
  void keep(std::string_view& text) {
    if (text.empty()) return;
    auto* const copy = static_cast<char*>(memory_.allocate(text.size(), 1));
    std::ranges::copy(text, copy);
    text = {copy, text.size()};
    bytes_ += text.size();
  }

  std::pmr::monotonic_buffer_resource memory_;
  std::size_t bytes_ = 0;
};

void read_row(const GameRow& game, std::string_view rules, RawRecord& raw) {
  const StoredGame& stored = game.stored;
  raw.reset(0);
  raw.notation = Notation::pits;
  raw[Field::rules].text = rules;
  raw[Field::position].text = stored.set_up;
  raw[Field::south].text = game.text(Text::south);
  raw[Field::north].text = game.text(Text::north);
  raw[Field::event].text = game.text(Text::event);
  raw[Field::round].text = game.text(Text::round);
  raw[Field::termination].text = stored.termination;
  raw[Field::result].text = to_string(stored.result);
  for (const auto& [id, field] : {std::pair(stored.south_id, Field::south), std::pair(stored.north_id, Field::north)}) {
    if (id != 0 && raw[field].text.empty()) raw.fail(Code::syntax, 0, say("there is no player {0}", id));
  }
  if (stored.date != 0) raw[Field::date].text = raw.keep(to_string(date_from_number(stored.date)));
  if (stored.score) raw[Field::score].text = raw.keep(to_string(*stored.score));

  const MoveLetters moves(stored.letters, facts_of(game.rules).moves);
  for (std::size_t i = 0; i < moves.size(); ++i) {
    if (moves.move(i) == Move()) raw.fail(Code::syntax, 0, say("the column moves has a letter that is no move"), i + 1);
    raw.add_ply(Token::of(moves.move(i)), 0, RawPly::claim_for(moves.side(i)));
  }
  const auto refuse = [&](std::string_view column) {
    raw.fail(Code::syntax, 0, say("the column {0} is not a JSON object of the right kind", column));
  };
  if (auto tags = tags_from_json(game.text(Text::tags))) {
    for (Tag& tag : *tags) raw.set_tag(raw.keep(std::move(tag.name)), {raw.keep(std::move(tag.value))});
  } else if (!game.text(Text::tags).empty()) {
    refuse("tags");
  }
  for (const Text column : {Text::comments, Text::annotations}) {
    const bool marks = column == Text::annotations;
    if (!game.text(column).empty() && !read_notes({game.text(column)}, marks, raw)) {
      refuse(marks ? "annotations" : "comments");
    }
  }
}

// The checker fills in what a file may leave out, but statistics take these columns as they stand.
void compare_columns(const StoredGame& game, const Record& record, RawRecord& raw) {
  if (game.result != record.result || game.played_out != record.played_out) {
    raw.fail(Code::result_mismatch, 0, say("the columns result and played_out are not what the moves give"));
  } else if (game.score != record.score) {
    raw.fail(Code::score_mismatch, 0, say("the score is not what the moves give"));
  }
}

class RowChecker {
 public:
  explicit RowChecker(bool keep_reports) : checker_(context_, {.hints = false, .keep_reports = keep_reports}) {}

  RawRecord raw;
  Record record;

  void read(const GameRow& game) {
    std::string& rules = rule_names_[game.stored.rule_set_id];
    if (rules.empty()) rules = game.rules.name();
    read_row(game, rules, raw);
    pitlog_id_ = game.pitlog_id;
  }
  /// All the steps. If it is true, `record` is the game.
  bool accepts(const GameRow& game, const std::string& path, const Report& report) {
    read(game);
    const bool legal = check();
    if (legal) compare_columns(game.stored, record, raw);
    tell(path, game.stored.id, report);
    return legal && !raw.failed();
  }
  bool check() {
    const bool is_valid = checker_.check(raw, record);
    record.pitlog_id = pitlog_id_;
    return is_valid;
  }
  void tell(const std::string& path, std::int64_t id, const Report& report) {
    for (Finding& finding : raw.findings) {
      finding.diagnostic.path = path;
      finding.diagnostic.game = static_cast<std::uint64_t>(id);
      report(finding.diagnostic);
    }
  }

 private:
  ReadOptions options_;
  FileContext context_{options_, [](const auto& /*visit*/) {}};
  Checker checker_;
  std::map<std::int64_t, std::string> rule_names_;
  LastingId pitlog_id_ = 0;
};

Report failing_on_errors(const Connection& sql) {
  return [&sql](const Diagnostic& diagnostic) {
    if (diagnostic.severity == Severity::error) sql.fail_on_damage(told_in_full(diagnostic));
  };
}

}  // namespace

std::uint64_t check_records(const Connection& sql, const Filter& filter, const VisitRecord& visit,
                            const Report& report) {
  RowChecker row(/*keep_reports=*/true);
  LastingIds ids(sql);
  std::uint64_t games = 0;
  for (GameScan game(sql, filter, GameScan::kAll); game.next();) {
    ++games;
    if (row.accepts(GameRow(game, ids), sql.name(), report) && !visit(row.record, game.id())) break;
  }
  return games;
}

std::optional<Record> load_edited(const Connection& sql, std::int64_t id, const Report& report,
                                  const std::function<void(RawRecord&, bool)>& edit) {
  GameScan game(sql, {}, GameScan::kAll, {id, id});
  if (!game.next()) throw Error(say("{0} has no game {1}", sql.name(), id));
  LastingIds ids(sql);
  // An edit may leave a score that was wrong before, but may not make one wrong.
  RowChecker before(/*keep_reports=*/false);
  before.read(GameRow(game, ids));
  RowChecker row(/*keep_reports=*/!before.check());
  row.read(GameRow(game, ids));
  edit(row.raw, game.played_out());
  const bool valid = row.check();
  row.tell(sql.name(), id, report);
  return valid ? std::optional(std::move(row.record)) : std::nullopt;
}

void for_each_record(const Connection& sql, const Filter& filter, const VisitRecord& visit) {
  check_records(sql, filter, visit, failing_on_errors(sql));
}

void for_each_record_in_parallel(const Connection& sql, std::mutex& guard, const Filter& filter,
                                 const RecordSteps& steps) {
  struct Slot {
    RowPiece piece;
    RowChecker checker{/*keep_reports=*/true};
  };
  const int threads = thread_count(0);
  std::vector<Slot> slots(slot_count(threads));
  const Report report = failing_on_errors(sql);
  GameScan game(sql, filter, GameScan::kAll);
  LastingIds ids(sql);
  OrderedSteps ordered;
  ordered.fill = [&](std::size_t slot) {
    const std::lock_guard lock(guard);
    return slots[slot].piece.fill(game, ids);
  };
  ordered.work = [&](std::size_t slot) {
    RowChecker& checker = slots[slot].checker;
    for (const GameRow& row : slots[slot].piece.rows) {
      if (checker.accepts(row, sql.name(), report)) steps.work(checker.record, row.stored.id, slot);
    }
  };
  ordered.deliver = [&](std::size_t slot) {
    steps.deliver(slot);
    return true;
  };
  run_in_order(threads, ordered);
}

std::unordered_map<std::int64_t, Record> load_records(const Connection& sql, std::span<const std::int64_t> games) {
  std::unordered_map<std::int64_t, Record> records;
  for_each_record(sql, only_games(games), [&](const Record& record, std::int64_t id) {
    records.emplace(id, record);
    return true;
  });
  return records;
}

std::optional<Record> load_record(const Connection& sql, std::int64_t id) {
  std::optional<Record> found;
  for_each_record(sql, only_games({&id, 1}), [&](Record& record, std::int64_t /*id*/) {
    found = std::move(record);
    return false;
  });
  return found;
}

}  // namespace pitlog
