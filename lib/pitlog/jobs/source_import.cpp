#include "pitlog/jobs/source_import.h"

#include <utility>

#include "pitlog/store/records.h"

namespace pitlog {

void PreparedGames::clear() {
  rows.clear();
  in_sequence.clear();
  as_stored.clear();
}

Uniqueness::Uniqueness(const Connection& sql, bool wanted) : wanted_(wanted), aliases_(load_aliases(sql)) {
  if (!wanted) return;
  Fingerprinter fingerprinter;
  for_each_record(sql, {}, [&](const Record& record, std::int64_t /*id*/) {
    stored_.insert(fingerprinter.of_game(record));
    return true;
  });
}

std::string_view Uniqueness::stored_name(std::string_view name) const {
  const auto alias = aliases_.empty() ? aliases_.end() : aliases_.find(std::string(name));
  return alias == aliases_.end() ? name : alias->second;
}

Digest Uniqueness::digest_as_stored(const Record& record, const Digest& digest, Fingerprinter& fingerprinter) const {
  if (stored_name(record.south) == record.south && stored_name(record.north) == record.north) return digest;
  Record renamed = record;
  renamed.south = stored_name(record.south);
  renamed.north = stored_name(record.north);
  return fingerprinter.of_game(renamed);
}

SourceImport::SourceImport(const Connection& sql, const std::optional<std::string>& path, bool regardless,
                           Uniqueness& uniqueness)
    : sql_(sql), regardless_(regardless), uniqueness_(uniqueness) {
  known_.path = path;
  if (path && !regardless) known_ = latest_source_at(sql, *path).value_or(known_);
  source_ = known_;
  sql.execute("SAVEPOINT source");
  writer_.emplace(sql);
}

void SourceImport::prepare(const Record& record, PreparedGames& games) const {
  const Digest digest = games.fingerprinter.of_game(record);
  games.rows.add(record);
  games.in_sequence.push_back(games.fingerprinter.with_notes(digest, record));
  if (uniqueness_.wanted())
    games.as_stored.push_back(uniqueness_.digest_as_stored(record, digest, games.fingerprinter));
}

void SourceImport::take(const PreparedGames& games) {
  chosen_.clear();
  for (std::uint32_t i = 0; i < games.rows.size(); ++i) {
    digest_before_last_ = std::exchange(digest_, digest_.then(games.in_sequence[i]));
    if (++games_ == known_.games) meet_last_known(games.rows, i);
    if (games_ <= known_.games || changed_) continue;
    source_.last_game_id.reset();
    if (!uniqueness_.wanted() || uniqueness_.is_new(games.as_stored[i])) chosen_.push_back(i);
  }
  if (chosen_.empty()) return;
  if (source_.id == 0) save_source(sql_, source_);
  const std::int64_t last = writer_->append(games.rows, chosen_, source_.id);
  if (chosen_.back() + 1 == games.rows.size()) source_.last_game_id = last;
  imported_ += chosen_.size();
}

void SourceImport::meet_last_known(const Rows& rows, std::size_t index) {
  if (digest_.text() == known_.digest) return;
  const bool same_so_far = digest_before_last_.text() == known_.digest_before_last && known_.last_game_id;
  const auto stored = same_so_far ? load_record(sql_, *known_.last_game_id) : std::nullopt;
  changed_ = !stored || !completes(*stored, rows, rows[index]);
  if (changed_) return;
  writer_->replace(*known_.last_game_id, rows, index);
  ++imported_;
}

// Whether the stored game is what is left of `row` when its text is cut off somewhere.
bool SourceImport::completes(const Record& stored, const Rows& rows, const Rows::Row& row) const {
  Rows old_rows;
  old_rows.add(stored);
  const Rows::Row& old = old_rows[0];
  if (old.played_out || old.rules != row.rules || (old.date != 0 && old.date != row.date) ||
      (old.result != Result::unfinished && old.result != row.result) || (old.score && old.score != row.score)) {
    return false;
  }
  for (int each = 0; each < Rows::kTexts; ++each) {
    const auto column = static_cast<Rows::Text>(each);
    std::string_view before = old_rows.text(old, column);
    const std::string_view now =
        column <= Rows::north ? uniqueness_.stored_name(rows.text(row, column)) : rows.text(row, column);
    if (before.empty() || (column == Rows::termination && (before == "majority" || before == "repetition"))) continue;
    // JSON grows before its closing brace, and the last move may have been the 1 of a 12.
    const bool grows = column == Rows::moves || column >= Rows::tags;
    if (column >= Rows::tags || (column == Rows::moves && old.rules.game() == Game::kalah && old.rules.pits() > 9))
      before.remove_suffix(1);
    if (grows ? !now.starts_with(before) : now != before) return false;
  }
  return true;
}

bool SourceImport::finish() {
  writer_->finish_index();
  writer_.reset();
  changed_ = changed_ || games_ < known_.games;
  const std::string digest = digest_.text();
  const auto original = regardless_ || games_ == 0 ? std::nullopt : source_with_digest(sql_, digest);
  if (original) {
    sql_.execute("ROLLBACK TO source");
    imported_ = 0;
    // The copy is remembered, so that it too may grow.
    source_ = known_;
    if (changed_) source_.id = 0;
    source_.copy_of = original;
    source_.last_game_id = sql_.number("SELECT last_game_id FROM source WHERE id = ?", *original);
  } else if (changed_) {
    return false;
  }
  if (games_ > 0 && digest != known_.digest && (source_.path || !original)) {
    source_.games = games_;
    source_.digest = digest;
    source_.digest_before_last = digest_before_last_.text();
    save_source(sql_, source_);
  }
  sql_.execute("RELEASE source");
  return true;
}

}  // namespace pitlog
