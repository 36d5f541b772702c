// Reads and checks the records of one piece.
//
// Most games of a large log are valid and plainly written. Their moves are skimmed and replayed many at a time, which
// can only ever say that all is well. A game that this leaves in doubt is read again in full, for its diagnostics.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "pitlog/records/pieces.h"

namespace pitlog {

class PieceChecker {
 public:
  /// Gets each record in order, with its findings, whether it is valid, and if so the game, unless none is needed.
  using Visit = std::function<void(RawRecord&, bool, const Record*)>;

  PieceChecker(std::unique_ptr<Reader> reader, Context& context, const ReadOptions& options, bool needs_games);

  /// `clean` says that all of the text is UTF-8.
  void check(const Piece& piece, bool clean, const Visit& visit);
  /// Of the game being visited.
  [[nodiscard]] const Verdict& verdict() const { return checker_.verdict(); }

 private:
  void settle(std::string_view text, bool clean, const Visit& visit);
  /// `record_`, which is valid, with the owner's name.
  Record* named_record();
  void read_in_full(std::string_view text, bool clean, RawRecord& raw);

  std::unique_ptr<Reader> reader_;
  Checker checker_;
  std::vector<std::string> own_names_;
  std::shared_ptr<Owner> owner_;
  const ResultWords& results_;
  bool skims_;
  bool needs_games_;
  int doubts_ = 0;  // skimmed games in a row that had to be read again
  std::vector<RawRecord> waiting_;
  std::size_t count_ = 0;  // how many of `waiting_` are read and not yet visited
  Record record_;
};

}  // namespace pitlog
