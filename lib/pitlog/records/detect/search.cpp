#include "pitlog/records/detect/search.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>
#include <tuple>

#include "pitlog/records/check/claims.h"
#include "pitlog/records/detect/guesses.h"
#include "pitlog/records/formats/csv_header.h"
#include "pitlog/records/formats/lines.h"
#include "pitlog/support/compression.h"
#include "pitlog/support/encoding.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

constexpr std::size_t kQuickHeadBytes = std::size_t{128} << 10;
constexpr std::size_t kThoroughHeadBytes = std::size_t{2} << 20;
constexpr std::size_t kLongestLine = 1000;  // that a cut can make into a record of its own

// The start of a log, which is read many times.
struct Head {
  std::string name;
  std::string text;
  bool is_cut;

  // A last record that may be cut off is left out, unless it is the only one.
  void scan(const ReadOptions& options, const std::function<bool(RawRecord&)>& visit) const {
    ReadOptions as_text = options;
    as_text.encoding = "utf-8";
    as_text.piece_size = 2 * text.size() + 1;  // one piece, so that offsets are those of `text`
    bool has_visited = false;
    Log(Input::from_bytes(text), name, as_text).scan([&](RawRecord& record) {
      const bool reaches_cut = is_cut && has_visited && record.end + kLongestLine > text.size();
      has_visited = true;
      return !reaches_cut && visit(record);
    });
  }
};

// Removes a result that cannot be read, in its place or as a tag that JSON kept, and returns it.
std::string take_result_word(RawRecord& record) {
  std::string_view word = record[Field::result].text;
  for (const RawTag& tag : record.tags) {
    const std::optional<KnownName> name = known_name(tag.name);
    const bool is_result = name && name->role == Role::field && name->field == Field::result && !tag.is_literal;
    if (word.empty() && is_result) word = tag.value.text;
  }
  word = trim_unicode(word);
  if (word.empty() || result_from(word, record)) return "";
  record[Field::result] = {};
  return ResultWords::comparable(word);
}

Result before_turning(Result result, bool turned) {
  if (!turned || result == Result::draw) return result;
  return result == Result::south_wins ? Result::north_wins : Result::south_wins;
}

// Learns the log's words for results from the games that are played out.
void find_result_words(const Head& head, FoundSettings& found) {
  std::map<std::string, std::set<Result>> meanings;
  FileContext context(found.options, [&](const auto& visit) { head.scan(found.options, visit); });
  Checker checker(context, {.hints = false, .first = found.options.check.first});
  Record game;
  head.scan(found.options, [&](RawRecord& record) {
    const std::string word = take_result_word(record);
    if (word.empty()) return true;
    std::set<Result>& seen = meanings[word];
    if (checker.check(record, game) && game.result != Result::unfinished)
      seen.insert(before_turning(game.result, record.turned));
    return true;
  });
  if (meanings.empty()) return;

  std::array<std::string, 3> words;
  for (const auto& [word, results] : meanings) {
    // The numbers of Result are 1 to 3 in the order of the words.
    std::string* const slot = results.size() == 1 ? &words.at(static_cast<std::size_t>(*results.begin()) - 1) : nullptr;
    if (slot == nullptr || !slot->empty() || contains(word, ",")) {
      found.doubts.push_back(say("what the result {0} means", quote(word)));
      return;
    }
    *slot = word;
  }
  found.options.results = ResultWords::parse(fmt::format("{}", fmt::join(words, ",")));
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words.at(i).empty())
      found.doubts.push_back(say("its word for {0}, which no game shows", to_string(static_cast<Result>(i + 1))));
  }
}

// The first games under one layout.
struct Reading {
  ReadOptions options;
  bool ignores_boards = false;
  std::vector<RawRecord> sample;
  std::size_t plies = 0;
  bool has_boards = false;
  bool is_guess = false;
};

// Nothing if most of the records cannot be read.
std::optional<Reading> read_under(const Head& head, ReadOptions options, const Layout& layout) {
  if (layout.format) options.format = layout.format;
  for (const auto& [role, name] : layout.columns) options.columns[role] = name;
  if (!layout.patterns.empty()) options.patterns = layout.patterns;
  Reading reading{std::move(options), layout.ignores_boards, {}};
  std::size_t failures = 0;
  try {
    reading.sample = take_sample([&](const auto& visit) {
      head.scan(reading.options, [&](RawRecord& record) {
        if (record.failed()) ++failures;
        take_result_word(record);
        return visit(record);
      });
    });
  } catch (const NotALog&) {
    return std::nullopt;
  }
  for (const RawRecord& record : reading.sample) {
    reading.plies += std::max(record.plies.size(), record.boards.size());
    reading.has_boards = reading.has_boards || !record.boards.empty();
  }
  // A guess that makes a game of each ply explains nothing.
  reading.is_guess = layout.format || !layout.columns.empty() || !layout.patterns.empty();
  if (reading.sample.size() <= failures || (reading.is_guess && reading.plies < 2 * reading.sample.size()))
    return std::nullopt;
  return reading;
}

std::vector<Layout> guess_layouts(const Head& head) {
  const std::string_view content = std::string_view(head.text).substr(skip_blanks(head.text, 0));
  const bool is_json =
      content.starts_with('{') || (content.starts_with('[') && trim(content.substr(1)).starts_with('{'));
  if (is_json) return guess_json_layouts(head.text);
  std::vector<Layout> layouts = guess_table_layouts(head.text);
  if (format_of_extension(content_extension(head.name))) return layouts;
  const std::vector<Layout> prose = guess_prose_layouts(head.text);
  layouts.insert(layouts.end(), prose.begin(), prose.end());
  return layouts;
}

struct Trial {
  const Reading* reading;
  std::vector<ConventionFit> fits;

  [[nodiscard]] bool ends_every_game() const { return fits[0].endings == reading->sample.size(); }
  [[nodiscard]] bool is_borne_out() const {
    return !is_too_short(reading->sample) && (fits[0].endings > 0 || reading->has_boards);
  }
  // The bits of evidence beyond those that the search itself would turn up by luck. It has a few choices of layout,
  // notation, first side and preset, and many more with each option that is changed.
  [[nodiscard]] double surplus() const {
    constexpr double kBitsOfSearch = 10;
    constexpr double kBitsOfChoice = 4;
    const ConventionFit& fit = fits[0];
    const Conventions given = reading->options.conventions();
    const bool has_rules = fit.detection.fitting.empty() || fit.detection.fitting[0] == reading->options.rules;
    const std::array choices{reading->is_guess, fit.conventions.notation != given.notation,
                             fit.conventions.first != given.first};
    const auto count = static_cast<std::size_t>(std::ranges::count(choices, true)) + (has_rules ? 0 : fit.departures());
    return fit.evidence - (has_rules && count == 0 ? 0 : kBitsOfSearch + kBitsOfChoice * static_cast<double>(count));
  }
  // More is better.
  [[nodiscard]] auto merit() const { return std::tuple(reading->has_boards, fits[0].endings > 0, surplus()); }
};

Premises premises_of(const ReadOptions& options, bool any_size) {
  const std::optional<First> first =
      options.check.first == First::south ? std::nullopt : std::optional(options.check.first);
  return {options.rules, options.notation, options.board_order, first, any_size};
}

void try_reading(const Reading& reading, const Premises& premises, std::optional<Trial>& best) {
  Trial trial{&reading, best_fits(reading.sample, premises)};
  if (!trial.fits.empty() && trial.surplus() >= 0 && (!best || trial.merit() > best->merit())) best = std::move(trial);
}

// The premises that the user gave are dropped only if nothing fits them.
std::optional<Trial> best_trial(const std::vector<Reading>& readings, const ReadOptions& given, Effort effort) {
  std::optional<Trial> best;
  const auto try_all = [&](const Premises& premises) {
    for (const Reading& reading : readings) {
      const bool cannot_do_better = best && best->ends_every_game() && best->reading->has_boards >= reading.has_boards;
      if (!cannot_do_better) try_reading(reading, premises, best);
    }
  };
  try_all(premises_of(given, /*any_size=*/false));
  if (!best && given.rules && (given.notation || given.board_order)) try_all({given.rules, {}, {}, {}, false});
  if (!best && (given.rules || given.notation || given.board_order)) try_all({});
  const bool is_settled =
      best && (best->ends_every_game() || best->is_borne_out() || is_too_short(best->reading->sample));
  if (effort == Effort::thorough && !is_settled) try_all(premises_of(given, /*any_size=*/true));
  return best;
}

FoundSettings settings_from(const Trial& trial, const Head& head) {
  const Reading& reading = *trial.reading;
  const ConventionFit& fit = trial.fits[0];
  FoundSettings found{reading.options, reading.sample.size(), trial.is_borne_out(), fit.detection, {}, fit.rival};
  ReadOptions& options = found.options;
  options.detect_rules = false;
  if (!fit.detection.fitting.empty()) options.rules = fit.detection.fitting[0];
  options.notation = fit.conventions.notation;
  options.board_order = fit.conventions.board_order;
  options.check.first = fit.conventions.first;
  find_result_words(head, found);

  for (std::size_t i = 1; i < trial.fits.size(); ++i) {
    found.doubts.push_back(
        say("whether its notation is {0}, which gives other games", to_string(trial.fits[i].conventions.notation)));
  }
  if (fit.rival)
    found.doubts.push_back(say("whether South began under {0}, which gives other winners", fit.rival->name()));
  if (reading.ignores_boards)
    found.doubts.emplace_back(say("how to read its boards, which do not follow from the moves and are left unchecked"));
  if (!found.is_convincing)
    found.doubts.emplace_back(say("much at all, since it has few moves, or no ending and no board to test them by"));
  return found;
}

// For a log of results, whose column of moves, if it has one, only counts them.
std::optional<FoundSettings> settings_for_results(const Head& head, const ReadOptions& given) {
  bool has_results = false;
  bool has_counts = false;
  bool has_moves = false;
  bool lacks_rules = false;
  try {
    head.scan(given, [&](const RawRecord& record) {
      if (record.failed()) return true;
      const bool has_result = !record[Field::result].text.empty() || !record[Field::score].text.empty();
      const bool is_count =
          has_result && record.plies.size() == 1 && record.plies[0].token.code() > 2 * Move::kMaxPit + 1;
      has_results = has_results || has_result;
      lacks_rules = lacks_rules || record[Field::rules].text.empty();
      has_counts = has_counts || (is_count && record.plies[0].token.is_number());
      has_moves = record.plies.size() > 1 || !record.boards.empty();
      return !has_moves;
    });
  } catch (const NotALog&) {
    return std::nullopt;
  }
  if (has_moves || !has_results) return std::nullopt;
  FoundSettings found{given, 0, false, {}, {}};
  if (lacks_rules && !given.rules) {
    found.options.rules = RuleSet();
    found.doubts.push_back(say("its rules, since it has no moves to test them by; {0} is a guess", RuleSet().name()));
  }
  if (has_counts) found.options.columns["moves"] = "";
  try {
    find_result_words(head, found);
  } catch (const NotALog&) {
    return std::nullopt;  // without that column, nothing shows that it is a table of games
  }
  return found;
}

}  // namespace

std::optional<FoundSettings> find_settings(const Log& log, Effort effort) {
  const std::size_t size = effort == Effort::quick ? kQuickHeadBytes : kThoroughHeadBytes;
  Head head{log.name(), "", false};
  try {
    head.text = log.head(size);
  } catch (const NotALog&) {
    return std::nullopt;
  }
  head.is_cut = head.text.size() >= size;
  mend_line_ends(head.text.data(), head.text.size());

  // A log that reads as it is has the right layout, unless it has boards in a place of its own, or a pattern is
  // missing.
  std::vector<Reading> readings;
  if (auto as_given = read_under(head, log.options(), {})) readings.push_back(std::move(*as_given));
  const bool reads_as_given =
      !readings.empty() && log.options().patterns.empty() && readings[0].plies >= 2 * readings[0].sample.size();
  const bool needs_guesses = !reads_as_given || (effort == Effort::thorough && !readings[0].has_boards);
  for (const Layout& layout : needs_guesses ? guess_layouts(head) : std::vector<Layout>()) {
    std::optional<Reading> reading = read_under(head, log.options(), layout);
    if (reading && (!reads_as_given || reading->has_boards)) readings.push_back(std::move(*reading));
  }
  const std::optional<Trial> best = best_trial(readings, log.options(), effort);
  if (best) return settings_from(*best, head);
  return effort == Effort::thorough ? settings_for_results(head, log.options()) : std::nullopt;
}

Flags flags_for(const ReadOptions& options) {
  constexpr std::array<const char*, 3> kDateOrders{"dmy", "mdy", "ymd"};
  const Conventions conventions = options.conventions();
  Flags flags;
  if (options.rules) flags.emplace_back("rules", options.rules->name());
  if (options.format) flags.emplace_back("from", to_string(*options.format));
  if (!options.encoding.empty()) flags.emplace_back("encoding", options.encoding);
  if (!options.sheet.empty()) flags.emplace_back("sheet", options.sheet);
  if (options.date_order)
    flags.emplace_back("date-order", kDateOrders.at(static_cast<std::size_t>(*options.date_order)));
  if (conventions.notation != Notation::pits) flags.emplace_back("notation", to_string(conventions.notation));
  if (conventions.first != First::south) flags.emplace_back("first", to_string(conventions.first));
  if (conventions.board_order != BoardOrder()) flags.emplace_back("board-order", conventions.board_order.name());
  if (!options.results.empty()) flags.emplace_back("results", options.results.text());
  for (const auto& [role, name] : options.columns) flags.emplace_back("column", fmt::format("{}={}", role, name));
  for (const auto& [role, regex] : options.patterns) flags.emplace_back("pattern", fmt::format("{}={}", role, regex));
  return flags;
}

}  // namespace pitlog
