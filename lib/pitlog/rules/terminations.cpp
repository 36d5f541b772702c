#include "pitlog/rules/terminations.h"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "pitlog/support/ascii.h"

namespace pitlog {
namespace {

enum class Origin {
  stated,   // by the record, and taken on trust
  checked,  // against the moves, and written into the record
  implied,  // for a record with no tag, in statistics
};

struct Entry {
  std::string_view tag;
  Origin origin;
  std::string_view phrase;
};

// In the order of Termination.
constexpr auto kTerminations = std::to_array<Entry>({
    {"resign", Origin::stated, message("by resignation")},
    {"time", Origin::stated, message("on time")},
    {"forfeit", Origin::stated, message("by forfeit")},
    {"agreement", Origin::stated, message("by agreement")},
    {"adjudication", Origin::stated, message("by adjudication")},
    {"majority", Origin::checked, message("with more than half of the seeds")},
    {"repetition", Origin::checked, message("by repetition")},
    {"played out", Origin::implied, message("played out")},
    {"unfinished", Origin::implied, message("unfinished")},
    {"unexplained", Origin::implied, message("unexplained")},
});
static_assert(kTerminations.size() == static_cast<std::size_t>(Termination::unexplained) + 1);

// A tag with one of these in it is a reason to stop, and is kept as it is written. They cover the PGN standard's
// (section 9.8.1), and what match runners and sites write: "illegal move", "stalled connection", "Ann won by
// resignation".
constexpr auto kOtherReasons =
    std::to_array<std::string_view>({"abandon", "adjudic", "agree", "crash", "death", "disconnect", "emergency",
                                     "illegal", "infraction", "invalid", "resign", "stall", "time"});
constexpr auto kNoShows = std::to_array<std::string_view>({"forfeit", "default", "no-show", "no show", "walkover"});

bool mentions(std::string_view tag, std::span<const std::string_view> words) {
  const std::string lower = ascii_lower(tag);
  return std::ranges::any_of(words, [&](std::string_view word) { return lower.find(word) != std::string::npos; });
}

}  // namespace

std::string_view to_string(Termination termination) {
  return kTerminations.at(static_cast<std::size_t>(termination)).tag;
}

bool is_no_show(std::string_view tag) { return mentions(tag, kNoShows) && !equals_lower(tag, "time forfeit"); }

bool explains_early_stop(std::string_view tag) {
  return !tag.empty() && (mentions(tag, kOtherReasons) || mentions(tag, kNoShows));
}

bool is_own_reason(std::string_view tag) {
  return std::ranges::any_of(kTerminations, [tag](const Entry& entry) {
    return entry.origin == Origin::stated && equals_lower(tag, entry.tag);
  });
}

std::string list_reasons_to_stop() {
  std::vector<std::string> tags;
  for (const Entry& entry : kTerminations) {
    if (entry.origin == Origin::stated) tags.emplace_back(entry.tag);
  }
  return list_in_words(tags);
}

bool follows_from_moves(std::string_view tag) {
  const auto entry = std::ranges::find(kTerminations, tag, &Entry::tag);
  return entry != kTerminations.end() && entry->origin == Origin::checked;
}

std::string describe_termination(std::string_view tag) {
  if (tag == kAbandoned) return say("abandoned");
  const auto entry = std::ranges::find(kTerminations, tag, &Entry::tag);
  return std::string(entry == kTerminations.end() ? tag : translate(entry->phrase));
}

}  // namespace pitlog
