#include "pitlog/store/game_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "pitlog/records/stated_ratings.h"
#include "pitlog/store/rule_sets.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

// Most of the cost of a small INSERT is in starting it.
constexpr std::size_t kRowsAtOnce = 32;
// Turning the triggers off makes SQLite compile every statement again.
constexpr std::size_t kRowsWorthRecompiling = 128;
constexpr std::size_t kMostNamesRemembered = 200'000;
// Only an edit by hand comes near it.
constexpr std::int64_t kLargestId = std::int64_t{1} << 61;

constexpr std::string_view kNarrowColumns =
    "rule_set_id, south_id, north_id, date, result, played_out, south_score, north_score, moves";
constexpr std::string_view kOtherColumns = ", event_id, round, termination, start, tags, comments, annotations";
constexpr std::string_view kNarrowValues = "?,?,?,?,?,?,?,?,?";
constexpr std::string_view kOtherValues = ",?,?,?,?,?,?,?";

}  // namespace

NameIds::NameIds(const Connection& sql, std::string_view table, std::string_view find)
    : sql_(sql), find_(sql, find), insert_(sql, fmt::format("INSERT INTO {} (name) VALUES (?)", table)) {}

std::optional<std::int64_t> NameIds::id_of(std::string_view name) {
  if (name.empty()) return std::nullopt;
  if (const auto found = known_.find(name); found != known_.end()) return found->second;
  if (known_.size() == kMostNamesRemembered) known_.clear();
  std::int64_t id = 0;
  if (find_.with(name).step()) {
    id = find_.integer(0);
    find_.reset();
  } else {
    insert_.with(name).run();
    id = sql_.last_row_id();
  }
  known_.emplace(name, id);
  return id;
}

GameWriter::GameWriter(Change& change)
    : change_(change),
      sql_(change.sql()),
      players_(sql_, "player",
               "SELECT player_id FROM alias WHERE name = ?1 UNION ALL SELECT id FROM player WHERE name = ?1"),
      events_(sql_, "event", "SELECT id FROM event WHERE name = ?1"),
      next_number_(next_game_number(sql_)) {}

GameWriter::~GameWriter() { use_triggers(true); }

// A game after the last has nothing derived from it to drop, and the trigger would double the cost of adding it.
void GameWriter::use_triggers(bool on) {
  if (triggers_ == on) return;
  triggers_ = on;
  sql_.use_triggers(on);
}

Statement& GameWriter::insertion(std::size_t count, bool narrow) {
  if (const auto found = insertions_.find({count, narrow}); found != insertions_.end()) return found->second;
  // OR ROLLBACK needs no statement journal, and a failure ends the transaction anyway.
  std::string sql = fmt::format("INSERT OR ROLLBACK INTO game (source_id, id, {}{}) VALUES ", kNarrowColumns,
                                narrow ? "" : kOtherColumns);
  for (std::size_t i = 0; i < count; ++i) {
    // The first row is given its id, and SQLite counts on from there.
    sql += fmt::format("{},{}{})", i == 0 ? "(?1,?2" : ",(?1,NULL", kNarrowValues, narrow ? "" : kOtherValues);
  }
  return insertions_.try_emplace({count, narrow}, sql_, sql).first->second;
}

std::int64_t GameWriter::id_of(const RuleSet& rules) {
  return rule_set_ids_.find_or_make(rules, [&] {
    const std::optional<std::int64_t> id = find_rule_set(sql_, rules);
    return id ? *id : save_rule_set(sql_, rules);
  });
}

StoredGame GameWriter::bind(Statement& statement, int& parameter, const Rows& rows, const Rows::Row& row, bool narrow) {
  const std::optional<std::int64_t> south = players_.id_of(rows.text(row, Rows::south));
  const std::optional<std::int64_t> north = players_.id_of(rows.text(row, Rows::north));
  const std::optional<std::int64_t> event = events_.id_of(rows.text(row, Rows::event));
  const StoredGame game{.id = 0,
                        .rule_set_id = id_of(row.rules),
                        .south_id = south.value_or(0),
                        .north_id = north.value_or(0),
                        .event_id = event.value_or(0),
                        .date = row.date,
                        .result = row.result,
                        .played_out = row.played_out,
                        .score = row.score,
                        .termination = rows.text(row, Rows::termination),
                        .set_up = rows.text(row, Rows::start),
                        .letters = rows.text(row, Rows::moves),
                        .rating = StatedRatings::in(rows.text(row, Rows::tags)).mean()};
  const auto next = [&parameter] { return ++parameter; };
  statement.bind(next(), game.rule_set_id);
  statement.bind(next(), south);
  statement.bind(next(), north);
  statement.bind(next(), row.date != 0 ? std::optional(row.date) : std::nullopt);
  statement.bind(next(), static_cast<int>(row.result));
  statement.bind(next(), row.played_out);
  statement.bind(next(), row.score ? std::optional(row.score->south) : std::nullopt);
  statement.bind(next(), row.score ? std::optional(row.score->north) : std::nullopt);
  statement.bind_borrowed(next(), rows.text(row, Rows::moves));
  if (narrow) return game;
  statement.bind(next(), event);
  for (int column = Rows::round; column < Rows::kTexts; ++column) {
    const std::string_view text = rows.text(row, static_cast<Rows::Text>(column));
    if (text.empty()) {
      statement.bind(next(), std::nullopt);
    } else {
      statement.bind_borrowed(next(), text);
    }
  }
  return game;
}

void GameWriter::save_numbering() const { sql_.run("UPDATE numbering SET last_game = ?", next_number_ - 1); }

std::int64_t GameWriter::append(const Rows& rows, std::int64_t source) {
  if (next_number_ >= kLargestId) {
    throw Error(say("{0} has a game with the id {1}, which leaves none for more games", sql_.name(), next_number_ - 1));
  }
  if (rows.size() >= kRowsWorthRecompiling) use_triggers(false);
  const std::int64_t first_number = next_number_;
  for (std::size_t first = 0; first < rows.size();) {
    const std::size_t end = first + (rows.size() - first >= kRowsAtOnce ? kRowsAtOnce : 1);
    bool narrow = true;
    for (std::size_t i = first; i < end; ++i) narrow = narrow && rows[i].is_narrow();
    Statement& statement = insertion(end - first, narrow).with(source, next_number_);
    int parameter = 2;  // the source and the number are bound
    for (std::size_t i = first; i < end; ++i) {
      StoredGame game = bind(statement, parameter, rows, rows[i], narrow);
      game.id = next_number_++;
      if (index_appender_) index_appender_->add(rows[i].rules, game);
    }
    const Change::Unnoted unnoted(change_);
    statement.run();
    first = end;
  }
  save_numbering();
  return first_number;
}

std::int64_t GameWriter::append_deleted() {
  ++next_number_;
  save_numbering();
  return next_number_ - 1;
}

void GameWriter::restore(std::int64_t number, const Record& record, std::int64_t source) {
  use_triggers(true);
  one_row_.clear();
  one_row_.add(record);
  Statement& statement = insertion(1, false).with(source, number);
  int parameter = 2;  // the source and the number are bound
  bind(statement, parameter, one_row_, one_row_[0], false);
  statement.run();
  change_.write_notes_if_many();
}

void GameWriter::replace(std::int64_t number, const Record& record) {
  use_triggers(true);
  one_row_.clear();
  one_row_.add(record);
  if (!update_) {
    update_.emplace(sql_, fmt::format("UPDATE game SET ({}{}) = ({}{}) WHERE id = ?", kNarrowColumns, kOtherColumns,
                                      kNarrowValues, kOtherValues));
  }
  int parameter = 0;
  bind(*update_, parameter, one_row_, one_row_[0], false);
  update_->bind(parameter + 1, number);
  update_->run();
  change_.write_notes_if_many();
}

void GameWriter::erase(std::span<const std::int64_t> games) {
  use_triggers(true);
  Statement erase(sql_, "DELETE FROM game WHERE id = ?");
  for (const std::int64_t game : games) {
    erase.with(game).run();
    change_.write_notes_if_many();
  }
}

}  // namespace pitlog
