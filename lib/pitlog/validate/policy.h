// What a project may ask of its records beyond their being legal.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "pitlog/inputs/settings.h"
#include "pitlog/support/digest.h"

namespace pitlog {

/// The diagnostics for --require-finished, --require-rules and --require-tag.
std::vector<Diagnostic> breaches_of(const Settings& settings, const Record& record);

/// For --no-duplicates, across all the files of a run.
class DuplicateFinder {
 public:
  void enter(const std::string& path) { paths_.push_back(path); }
  /// A diagnostic if the game has come before.
  std::optional<Diagnostic> add(const Digest& digest, std::uint64_t game);

 private:
  struct Place {
    std::size_t file;  // in paths_
    std::uint64_t game;
  };

  std::vector<std::string> paths_;
  std::unordered_map<Digest, Place, DigestHash> first_seen_;
};

}  // namespace pitlog
