// Where games came from: a log, a pipe, or a run of `pitlog record`.
//
// Several sources may have supplied one game, as a log and its copy do (supply.h). One of them owns it: that is the one
// that the column `source` and the filter --source go by.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pitlog/store/supply.h"

namespace pitlog {

/// The text of a log's last record. If the log was still being written, the whole record begins with that text.
struct Tail {
  std::size_t size = 0;
  Fingerprint digest = 0;

  static Tail of(std::string_view record);
  /// Whether `record` is this text and more.
  [[nodiscard]] bool is_start_of(std::string_view record) const;
  friend bool operator==(const Tail&, const Tail&) = default;
};

/// Tells whether a log repeats itself: more than one in twenty of its games was played in it before. That share is also
/// about the chance that its players' next game is one of its own (the Good-Turing estimate).
class RepeatCounter {
 public:
  void add(std::span<const Outline> records);
  [[nodiscard]] bool repeats() const { return 20 * (records_ - plays_.size()) > records_; }

 private:
  std::size_t records_ = 0;
  DigestSet plays_;
};

bool repeats_itself(std::span<const Outline> log);

struct Source {
  std::int64_t id = kNoSource;      ///< until it is saved
  std::optional<std::string> path;  ///< absolute, or kUploadPrefix and the name that a browser gave
  bool recorded = false;
  bool repeats = false;
  std::set<std::string> tagged;  ///< the parts that `import --tag` has set in its games
  std::optional<Tail> tail;
  std::size_t games = 0;  ///< the length of its supply

  /// For messages: its path, or what it was instead.
  [[nodiscard]] std::string name() const;
  /// Whether it was a file, and no file has that path now.
  [[nodiscard]] bool has_moved() const;
};

constexpr std::string_view kUploadPrefix = "upload:";
/// The name under which a file is a source. A pipe has none.
std::optional<std::string> source_path(const std::string& path);

class SourceReader {
 public:
  explicit SourceReader(const Connection& sql);
  std::optional<Source> find(std::int64_t id);

 private:
  Statement row_;
};

/// Gives a source that has no id one.
void save_source(const Connection& sql, Source& source);
/// Adds records at the end of its supply, and saves it.
void extend_source(const Connection& sql, Source& source, std::span<const Outline> records,
                   std::span<const std::int64_t> games);

/// Oldest first.
std::vector<std::int64_t> all_sources(const Connection& sql);

}  // namespace pitlog
