// Takes in one source's sequence of games, and works out which of them are new.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "pitlog/records/fingerprint.h"
#include "pitlog/store/game_writer.h"
#include "pitlog/store/sources.h"

namespace pitlog {

struct PreparedGames {
  Rows rows;
  std::vector<Digest> in_sequence;  ///< of all that each game holds
  std::vector<Digest> as_stored;    ///< of its rules, tags and moves, if uniqueness is asked for
  Fingerprinter fingerprinter;

  void clear();
};

/// Which games are stored already, for --unique.
class Uniqueness {
 public:
  Uniqueness(const Connection& sql, bool wanted);

  [[nodiscard]] bool wanted() const { return wanted_; }
  [[nodiscard]] std::string_view stored_name(std::string_view name) const;
  /// Any thread. `digest` is that of the record as it was read.
  [[nodiscard]] Digest digest_as_stored(const Record& record, const Digest& digest, Fingerprinter& fingerprinter) const;
  bool is_new(const Digest& digest) { return stored_.insert(digest); }

 private:
  bool wanted_;
  std::map<std::string, std::string> aliases_;
  DigestSet stored_;
};

/// Within a transaction. Games are stored as they come, and taken back if the whole sequence turns out to be known.
class SourceImport {
 public:
  /// With `regardless`, nothing that was imported before counts.
  SourceImport(const Connection& sql, const std::optional<std::string>& path, bool regardless, Uniqueness& uniqueness);

  /// Spares reading a long sequence back to index it. Before `take`.
  void index_meanwhile(int threads) { writer_->index_while_appending(threads); }
  /// Any thread.
  void prepare(const Record& record, PreparedGames& games) const;
  /// In the order of the sequence.
  void take(const PreparedGames& games);
  /// False if the path had another sequence before, which this one does not go on from.
  bool finish();

  [[nodiscard]] std::uint64_t imported() const { return imported_; }

 private:
  void meet_last_known(const Rows& rows, std::size_t index);
  [[nodiscard]] bool completes(const Record& stored, const Rows& rows, const Rows::Row& row) const;

  const Connection& sql_;
  bool regardless_;
  Uniqueness& uniqueness_;
  Source known_;  // as it was stored; with id 0 if it is new
  Source source_;
  std::optional<GameWriter> writer_;
  Digest digest_;
  Digest digest_before_last_;
  std::uint64_t games_ = 0;
  std::uint64_t imported_ = 0;
  bool changed_ = false;
  std::vector<std::uint32_t> chosen_;
};

}  // namespace pitlog
