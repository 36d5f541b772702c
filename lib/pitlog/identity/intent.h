// What the user has said of the logs.
#pragma once

#include <string_view>
#include <vector>

#include "pitlog/identity/matching.h"
#include "pitlog/records/parts.h"

namespace pitlog {

/// Each but the first is a flag of that name.
enum class Meaning {
  none,
  keep_both,  ///< whatever pitlog would ask about is another game
  update,     ///< it is an edit
  replace,    ///< likewise, and a log takes the place of whatever its path held
  add,        ///< a log is new, whatever it resembles
  unique,     ///< a game equal to any stored one is that game
};

/// Such as "keep-both".
std::string_view to_string(Meaning meaning);
/// Empty text is none. Throws Error.
Meaning parse_meaning(std::string_view name);

struct Intent {
  Meaning meaning = Meaning::none;
  bool restore = false;  ///< deleted games come back
  Parts tags{};          ///< for the games that are stored

  [[nodiscard]] Leaning leaning() const;
  /// Throws Error if the game then has too many.
  void set_tags(Record& game) const;
};

/// The parts that --tag sets. Throws Error for one that the moves depend on, or a value that cannot be stored.
Parts check_import_tags(const std::vector<Tag>& tags);

}  // namespace pitlog
