// What a format's reader provides.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "pitlog/records/raw_record.h"
#include "pitlog/support/error.h"

namespace pitlog {

/// Readers may look this many bytes past the end of their text.
constexpr std::size_t kTextPadding = 64;

/// The start of a file is not that of a game log.
class NotALog : public Error {
 public:
  using Error::Error;
};

/// What may well be a game log, but cannot be opened as it is.
class UnreadableLog : public NotALog {
 public:
  using NotALog::NotALog;
};

/// Reads records from a piece of a file. A piece holds whole records, so that each thread can have a reader.
class Reader {
 public:
  virtual ~Reader() = default;

  /// How much of the start of the file is a header, which `open` must be told to skip.
  [[nodiscard]] virtual std::size_t header_size() const { return 0; }
  /// What the user should know of how the whole file is read, or nothing.
  [[nodiscard]] virtual std::string remark() const { return ""; }
  /// Whether one reader must see all the pieces, in order.
  [[nodiscard]] virtual bool sequential() const { return false; }
  /// Whether a record stays whole while later ones are read, and comes again after `open` at its `begin`.
  [[nodiscard]] virtual bool can_reread() const { return false; }
  /// A late offset at which a record begins whatever text comes after `text`, or 0 if there is none.
  /// A record begins at the start of `text`.
  virtual std::size_t cut(std::string_view text) = 0;

  /// Whether the last record of `text` is finished, although `cut` must allow that more of it may come.
  [[nodiscard]] virtual bool ends_with_whole_record(std::string_view /*text*/) const { return false; }

  /// `text` is followed by kTextPadding readable bytes.
  void open(std::string_view text, std::size_t from) {
    text_ = text;
    at_ = from;
  }
  [[nodiscard]] std::size_t offset() const { return at_; }
  /// False at the end of the piece. A record that cannot be read is still a record, which has `failed()`.
  virtual bool next(RawRecord& record) = 0;

 protected:
  std::string_view text_;
  std::size_t at_ = 0;
};

/// From a role to a header or a path, as `--column moves=Partie` gives it. An empty one gives the role to nothing.
using ColumnNames = std::map<std::string, std::string>;

struct ReadOptions;

// `head` is the start of the file. These throw NotALog if it cannot be of that format. `options` outlives the reader.
std::unique_ptr<Reader> make_pgn_reader(const ReadOptions& options);
std::unique_ptr<Reader> make_json_reader(std::string_view head, const ReadOptions& options);
/// Null unless each object is a ply.
std::unique_ptr<Reader> make_json_plies_reader(std::string_view head, const ReadOptions& options);
std::unique_ptr<Reader> make_csv_reader(std::string_view head, const ReadOptions& options);
std::unique_ptr<Reader> make_plies_reader(std::string_view head);
std::unique_ptr<Reader> make_text_reader();
std::unique_ptr<Reader> make_openspiel_reader(std::string_view head, const ReadOptions& options);
std::unique_ptr<Reader> make_kaggle_reader(std::string_view head);
std::unique_ptr<Reader> make_ludii_reader();
std::unique_ptr<Reader> make_mankalah_reader();
std::unique_ptr<Reader> make_mankalah_engine_reader();

}  // namespace pitlog
