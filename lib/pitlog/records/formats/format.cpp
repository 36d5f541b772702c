#include "pitlog/records/formats/format.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cassert>

#include "pitlog/records/formats/csv_header.h"
#include "pitlog/records/formats/foreign.h"
#include "pitlog/records/formats/lines.h"
#include "pitlog/records/formats/pgn_marks.h"
#include "pitlog/records/read_options.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

constexpr std::size_t kGlanceBytes = 512;
constexpr std::size_t kTrialBytes = 8192;  // read as moves, to see whether they are

void refuse_binary(std::string_view head) {
  constexpr auto kOtherFiles = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"PK\x03\x04", message("this is a workbook or a zip archive; save the sheet as CSV, or unpack the archive")},
      {kParquetMagic, message("this is Parquet, which is read only as a whole file and not compressed again")},
      {"SQLite format 3", message("this is a database, not a game log")},
      {"version https://git-lfs",
       message("this is only Git LFS's pointer to a file; fetch the file with `git lfs pull`")},
  });
  for (const auto& [start, complaint] : kOtherFiles) {
    if (head.starts_with(start)) throw UnreadableLog(say(complaint));
  }
  // A few stray control characters do not make a file binary: it takes more than 8, and more than one byte in 16.
  const std::string_view start = head.substr(0, kGlanceBytes);
  const auto controls = std::count_if(start.begin(), start.end(), [](char c) { return is_control(c) && !is_space(c); });
  if (controls > 8 && static_cast<std::size_t>(controls) * 16 > start.size())
    throw UnreadableLog(say("this is not a text file; if it is an archive, unpack it"));
}

// ";;" is no remark, but a row of empty cells.
bool starts_remark(std::string_view text) {
  return text.starts_with('#') || text.starts_with('%') || text.starts_with("//") || text.starts_with("```") ||
         (text.starts_with(';') && !text.starts_with(";;"));
}

// Past the remarks that a file may begin with.
std::size_t first_content(std::string_view head) {
  std::size_t at = skip_blanks(head, 0);
  while (starts_remark(head.substr(at))) at = skip_blanks(head, line_end(head, at));
  return at;
}

// Whether `{"key":`, `{}`, `[]` or an array of such objects begins here. PGN may begin with a bracket too.
bool is_json_at(std::string_view head, std::size_t at) {
  const bool array = head.substr(at).starts_with('[');
  if (array) at = skip_blanks(head, at + 1);
  if (!head.substr(at).starts_with('{')) return array && head.substr(at).starts_with(']');
  at = skip_blanks(head, at + 1);
  if (!head.substr(at).starts_with('"')) return head.substr(at).starts_with('}');
  at = head.find('"', at + 1);
  return at == npos || head.substr(skip_blanks(head, at + 1)).starts_with(':');
}

bool has_tag_line(std::string_view head) {
  for (std::size_t at = head.find('['); at != npos; at = head.find('[', at + 1)) {
    if (starts_line(head, at) && is_tag_at(head, at) && head[at + 1] != '"') return true;
  }
  return false;
}

bool has_mankalah_start(std::string_view head) {
  const std::size_t at = head.find("START;");
  const std::string_view rest = at == npos ? "" : line_at(head, at);
  return rest.size() <= 12 && (rest.starts_with("START;South") || rest.starts_with("START;North"));
}

// Moves with no tags are a game a line, unless turn numbers run on from one line to the next, or the file is a sheet of
// Toguz Kumalak, with a pair of moves on each line.
std::optional<Recognition> recognise_moves(std::string_view head, std::string_view extension) {
  const std::string padded = std::string(head.substr(0, kTrialBytes)) + std::string(kTextPadding, '\0');
  const auto reader = make_text_reader();
  reader->open({padded.data(), padded.size() - kTextPadding}, 0);
  int sound = 0;
  int lone_plies = 0;
  int lines = 0;
  bool long_line = false;
  bool wrapped = false;
  bool has_only_pairs = true;
  RawRecord record;
  while (reader->next(record)) {
    if (!record.failed() && !record.plies.empty()) ++sound;
    if (record.plies.size() > 1) long_line = true;
    if (record.plies.size() == 1 && record.marker.text.empty()) ++lone_plies;
    if (lines > 0 && !record.turns.empty() && record.turns[0].number > 1) wrapped = true;
    const bool is_pair = record.plies.size() <= 2 && (record.plies.empty() || record.plies[0].token.has_landing());
    has_only_pairs = has_only_pairs && is_pair;
    ++lines;
  }
  if (sound == 0 || sound * 2 < lines) return std::nullopt;
  if (has_only_pairs && long_line && sound > 1 && !wrapped) return Recognition{Format::plies, extension == ".txt"};
  if (lone_plies > 1 && !long_line && !wrapped) {
    throw NotALog(say(
        "each line has one move; pass --from plies if they make up longer games, or --from text if each is a game"));
  }
  return Recognition{wrapped ? Format::pgn : Format::text, long_line && (extension == ".txt" || extension == ".log")};
}

std::optional<Recognition> recognise_foreign(std::string_view head, std::string_view content) {
  if (content.starts_with("game: ") || content.starts_with("[Meta]")) {
    const std::string_view start = head.substr(0, kGlanceBytes);
    return Recognition{Format::openspiel, contains(start, "mancala") || contains(start, "oware")};
  }
  if (content.starts_with("game=") && contains(line_at(content, 0), ".lud")) {
    return Recognition{Format::ludii, contains(line_at(content, 0), "Kalah.lud")};
  }
  if (content.starts_with("history=0:")) return Recognition{Format::openspiel, false};
  return std::nullopt;
}

Recognition recognise_json(std::string_view head) {
  const std::string lower = ascii_lower(head);
  const bool has_moves = contains(lower, "\"moves\"");
  if (!has_moves && contains(head, "\"open_spiel") &&
      (contains(head, "\"steps\"") || contains(head, "\"configuration\""))) {
    return {Format::kaggle, contains(head, "mancala")};
  }
  // The record schema mentions every key, but is no record.
  const bool has_result =
      contains(lower, "\"south\"") && (contains(lower, "\"result\"") || contains(lower, "\"winner\""));
  return {Format::jsonl, (has_moves || has_result) && !contains(head, "\"$schema\"")};
}

}  // namespace

Format parse_format(std::string_view name) {
  for (std::size_t i = 0; i < kFormatNames.size(); ++i) {
    if (equals_lower(name, kFormatNames.at(i))) return static_cast<Format>(i);
  }
  if (const auto format = format_of_extension('.' + ascii_lower(name))) return *format;
  throw Error(
      say("there is no format {0}; use one of {1}", quote(name), fmt::to_string(fmt::join(kFormatNames, ", "))));
}

std::optional<Format> format_of_extension(std::string_view extension) {
  if (extension == ".pgn" || extension == ".ogn") return Format::pgn;
  if (extension == ".jsonl" || extension == ".json" || extension == ".ndjson") return Format::jsonl;
  if (extension == ".csv" || extension == ".tsv" || extension == ".xlsx" || extension == ".ods") return Format::csv;
  return std::nullopt;
}

// From the surest sign to the weakest: how the content begins, what comes later, the extension, a trial reading.
Recognition recognise(std::string_view head, std::string_view extension, const ColumnNames& columns) {
  refuse_binary(head);
  const std::size_t first = first_content(head);
  const auto named = format_of_extension(extension);
  if (first == head.size() && !contains(head, ",")) return {Format::pgn, false};
  if (const auto foreign = recognise_foreign(head, head.substr(first))) return *foreign;
  if (is_json_at(head, first)) return recognise_json(head);
  if (is_tag_at(head, first) && head[first + 1] != '"') return {Format::pgn, true};
  if (named == Format::pgn && has_tag_line(head)) return {Format::pgn, true};
  if (has_mankalah_start(head)) {
    return {Format::mankalah, extension == ".txt" || extension == ".log" || head.substr(first).starts_with("START;")};
  }
  if (has_mankalah_engine_move(head)) return {Format::mankalah, extension == ".txt" || extension == ".log"};
  // It does not say which game it is of.
  if (has_alphazero_game(head)) return {Format::openspiel, false};
  if (find_csv_header(head, columns)) return {Format::csv, named == Format::csv || extension == ".txt"};
  if (has_tag_line(head)) return {Format::pgn, extension == ".txt" || extension == ".log"};
  if (named == Format::pgn) return {Format::pgn, true};
  if (named == Format::jsonl) return recognise_json(head);
  if (named) return {*named, false};
  if (const auto moves = recognise_moves(head, extension)) return *moves;
  if (contains(line_at(head, first), ",") || contains(line_at(head, first), ";")) return {Format::csv, false};
  throw NotALog(say("{0} begins no kind of game log that pitlog knows; name the format with --from",
                    quote(line_at(head, first))));
}

std::unique_ptr<Reader> make_reader(Format format, std::string_view head, const ReadOptions& options) {
  switch (format) {
    case Format::pgn:
      return make_pgn_reader(options);
    case Format::jsonl:
      if (auto reader = make_json_plies_reader(head, options)) return reader;
      return make_json_reader(head, options);
    case Format::csv:
      return make_csv_reader(head, options);
    case Format::text:
      return make_text_reader();
    case Format::openspiel:
      return make_openspiel_reader(head, options);
    case Format::kaggle:
      return make_kaggle_reader(head);
    case Format::ludii:
      return make_ludii_reader();
    case Format::mankalah:
      return has_mankalah_engine_move(head) ? make_mankalah_engine_reader() : make_mankalah_reader();
    case Format::plies:
      return make_plies_reader(head);
    case Format::prose:
      assert(options.extra.make_prose_reader != nullptr);
      return options.extra.make_prose_reader(options);
  }
  return nullptr;
}

}  // namespace pitlog
