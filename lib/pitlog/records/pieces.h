// Cuts a file into pieces of UTF-8 text that each hold whole records.
//
// About `piece_size` bytes are read, and the format's reader names a late place in them where a record surely begins.
// The text before that cut is the piece, and the rest is carried over to start the next one. With a game a line:
//
//   read "3 6 1\n2 5\n4 1"   ->   piece "3 6 1\n2 5\n", carried "4 1"
//
// If there is no such place, twice as much is read, and so on up to limits::kPendingBytes.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pitlog/records/input.h"
#include "pitlog/records/read_options.h"
#include "pitlog/support/encoding.h"

namespace pitlog {

class Piece {
 public:
  [[nodiscard]] std::string_view text() const { return {bytes_.data(), size_}; }

  /// Where the text starts in the decoded file.
  std::uint64_t offset = 0;
  /// Where the first record starts in the text.
  std::size_t from = 0;
  /// Why the file cannot be read past this piece.
  std::optional<Finding> last_fault;

 private:
  friend class Pieces;
  std::vector<char> bytes_;
  std::size_t size_ = 0;
};

class Pieces {
 public:
  /// `extension` helps where the content leaves the format open. Throws NotALog.
  Pieces(Input& input, const ReadOptions& options, std::string_view extension);

  [[nodiscard]] const Recognition& recognition() const { return recognition_; }
  [[nodiscard]] const Decoder& decoder() const { return decoder_; }
  [[nodiscard]] bool sequential() const { return cutter_->sequential(); }
  [[nodiscard]] std::string remark() const { return cutter_->remark(); }
  /// Whether there is anything after the header but blanks and the punctuation of an empty list.
  [[nodiscard]] bool has_content() const;
  [[nodiscard]] std::unique_ptr<Reader> make_reader() const;

  /// False when there is no more. A piece of a live log may be empty.
  bool next(Piece& piece);

 private:
  void fill(Piece& piece, std::size_t size);
  std::size_t fill_to_cut(Piece& piece);

  const ReadOptions& options_;
  Decoder decoder_;
  std::string head_;  // the start of the file, which shows its format
  Recognition recognition_{};
  std::unique_ptr<Reader> cutter_;
  std::string carried_;       // decoded, but in no piece yet
  std::uint64_t offset_ = 0;  // of the next piece
  std::string damage_;        // why the compressed data ended early
  bool paused_ = false;       // a live log has no more for the moment
  bool ended_ = false;        // the decoder has no more, though `carried_` may
  bool finished_ = false;     // the last piece is cut
};

/// Reads the next record, holds it to the size limit and to UTF-8, and puts a result in place of a word for one.
/// `clean` says that all of the text is UTF-8.
bool next_record(Reader& reader, std::string_view text, bool clean, const ResultWords& words, RawRecord& record);

}  // namespace pitlog
