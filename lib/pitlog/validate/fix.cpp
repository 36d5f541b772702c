// A log is never written anew from its games, which would lose its layout. Instead:
//  1. It is read as usual, and each valid game gives small edits to the text, at the offsets that the reader noted.
//  2. The whole text is decoded, and the edits take on its line ends.
//  3. The edited text is read again, and replaces the file only if it holds the very same games.
#include "pitlog/validate/fix.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <memory>
#include <optional>
#include <utility>

#include "pitlog/records/fingerprint.h"
#include "pitlog/records/formats/lines.h"
#include "pitlog/support/encoding.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/output.h"

namespace pitlog {
namespace {

// Finds the edits for one game, with offsets into its piece and LF for a line end.
class Mender {
 public:
  Mender(Format format, const CheckedGame& game, std::vector<TextEdit>& edits)
      : format_(format),
        raw_(game.raw),
        record_(game.record),
        text_(game.text),
        unswept_(game.verdict.unswept),
        edits_(edits) {}

  void mend() {
    if (raw_.turned) return;  // its text has the sides the other way round
    renumber_turns();
    if (!record_.played_out) return;
    mend_result();
    const bool lacks_score = trim(raw_[Field::score].text).empty();
    if (record_.score && (unswept_ || lacks_score)) set(Field::score, to_string(*record_.score));
  }

 private:
  void renumber_turns() {
    for (const auto& [turn, number] : misnumbered_turns(raw_, record_.plies)) {
      const std::size_t digits = text_.find_first_not_of("0123456789", turn.at) - turn.at;
      edits_.push_back({turn.at, digits, std::to_string(number)});
    }
  }

  // A result has two places: a tag, and a marker after the moves. A "*" in either is replaced. One that is missing is
  // added only if the other does not state the result.
  void mend_result() {
    const std::string result(to_string(record_.result));
    const std::string_view tag = trim(raw_[Field::result].text);
    const std::string_view marker = raw_.marker.text;
    const bool stated = (!tag.empty() && tag != "*") || (!marker.empty() && marker != "*");
    if (marker == "*") edits_.push_back({raw_.marker.at, 1, result});
    if (tag == "*" || !stated) set(Field::result, result);
    const bool format_has_markers = format_ == Format::pgn || format_ == Format::text;
    if (!stated && marker.empty() && format_has_markers) append_marker(result);
  }

  // After a remark that runs to the end of its line, the marker would be part of the remark. PGN can have it on the
  // next line, and plain text goes without.
  void append_marker(const std::string& result) {
    const std::size_t end = end_of_text_before(raw_.end);
    const std::string_view last_line = line_at(text_, line_start(text_, end - 1));
    const bool may_have_remark = last_line.find_first_of(";%#]") != std::string_view::npos;
    if (!may_have_remark) {
      edits_.push_back({end, 0, ' ' + result});
    } else if (format_ == Format::pgn) {
      edits_.push_back({end, 0, '\n' + result});
    }
  }

  [[nodiscard]] std::size_t end_of_text_before(std::size_t offset) const {
    return text_.find_last_not_of(" \t\r\n", offset - 1) + 1;
  }

  // Replaces the field's value. If the record lacks the field, it is added where the format has room for one.
  void set(Field field, std::string value) {
    const Span& span = raw_[field];
    if (format_ == Format::pgn) value = '"' + value + '"';
    if (format_ == Format::jsonl) {
      value = field == Field::score ? fmt::format("[{},{}]", record_.score->south, record_.score->north)
                                    : '"' + value + '"';
    }
    if (span.at != kNowhere) {
      edits_.push_back({span.at, span.end - span.at, std::move(value)});
    } else if (format_ == Format::pgn) {
      const std::string tag = fmt::format("[{} {}]", to_string(field), value);
      const bool after_tag = raw_.tag_slot > raw_.begin && text_[raw_.tag_slot - 1] == ']';
      edits_.push_back({raw_.tag_slot, 0, after_tag ? '\n' + tag : tag + '\n'});
    } else if (format_ == Format::jsonl) {
      const std::size_t end = end_of_text_before(raw_.tag_slot);
      edits_.push_back({end, 0, fmt::format(R"(,"{}":{})", ascii_lower(to_string(field)), value)});
    }
  }

  Format format_;
  const RawRecord& raw_;
  const Record& record_;
  std::string_view text_;
  bool unswept_;
  std::vector<TextEdit>& edits_;
};

class FixBatch final : public Batch {
 public:
  FixBatch(Format format, std::vector<TextEdit>& all, std::uint64_t& games)
      : format_(format), all_(all), all_games_(games) {}

  void add(const CheckedGame& game) override {
    const std::size_t before = edits_.size();
    Mender(format_, game, edits_).mend();
    if (edits_.size() > before) ++games_;
  }

  bool deliver(const Delivery& delivery) override {
    for (TextEdit& edit : edits_) all_.push_back({delivery.offset + edit.at, edit.size, std::move(edit.text)});
    all_games_ += games_;
    edits_.clear();
    games_ = 0;
    return true;
  }

 private:
  Format format_;
  std::vector<TextEdit>& all_;
  std::uint64_t& all_games_;
  std::vector<TextEdit> edits_;
  std::uint64_t games_ = 0;
};

// A checked game has its result and final score filled in, so a right fix changes no game at all.
Digest digest_of_games(Log& log) {
  Fingerprinter fingerprinter;
  Digest digest;
  const LogSummary summary = log.for_each(
      [&](const Record& record, std::uint64_t /*number*/) {
        digest = digest.then(fingerprinter.with_notes(fingerprinter.of_game(record), record));
        return true;
      },
      [](const Diagnostic& /*diagnostic*/) {});
  return digest.then({summary.games, summary.valid});
}

std::string_view line_end_near(std::string_view text, std::size_t at) {
  std::size_t found = text.find_first_of("\r\n", at);
  if (found == std::string_view::npos) found = text.find_first_of("\r\n");
  if (found == std::string_view::npos || text[found] == '\n') return "\n";
  return text.substr(found).starts_with("\r\n") ? "\r\n" : "\r";
}

// An edit's text has at most one line end and one dash.
void match_style_of_file(std::vector<TextEdit>& edits, std::string_view text, Format format) {
  // A sheet that a spreadsheet saved will be opened by one, which would make a date of 1-0.
  const bool needs_en_dash = format == Format::csv && text.starts_with(kByteOrderMark);
  for (TextEdit& edit : edits) {
    const std::size_t line_break = edit.text.find('\n');
    if (line_break != std::string::npos) edit.text.replace(line_break, 1, line_end_near(text, edit.at));
    const std::size_t dash = edit.text.find('-');
    if (needs_en_dash && dash != std::string::npos) edit.text.replace(dash, 1, "–");
  }
}

bool can_be_mended(Format format) {
  return format == Format::pgn || format == Format::jsonl || format == Format::csv || format == Format::text;
}

}  // namespace

Fix::Fix(const InputFile& file) : file_(file), log_(file.path, file.settings->read) {
  std::error_code is_a_pipe;
  written_ = std::filesystem::last_write_time(file.path, is_a_pipe);
  const auto recognition = log_.recognition();
  std::optional<Format> format = log_.options().format;
  if (!format && recognition) format = recognition->format;
  if (!format || !can_be_mended(*format) || log_.is_workbook() || log_.is_parquet()) return;
  const auto make_batch = [&] { return std::make_unique<FixBatch>(*format, edits_, games_); };
  const LogSummary summary = log_.read(make_batch, [](const Diagnostic& /*diagnostic*/) {});
  encoding_ = summary.encoding;
  if (edits_.empty()) return;
  Decoder decoder(log_.input().content(), log_.options().encoding);
  try {
    read_up_to(decoder, text_, SIZE_MAX);
  } catch (const DamagedStream&) {
    edits_.clear();  // writing the sound part back would lose the rest
    games_ = 0;
  }
  std::stable_sort(edits_.begin(), edits_.end(), [](const TextEdit& a, const TextEdit& b) { return a.at < b.at; });
  match_style_of_file(edits_, text_, *format);
}

void Fix::apply() {
  if (edits_.empty()) return;
  std::string bytes = encode(apply_edits(text_, edits_), encoding_);
  Log mended(Input::from_bytes(bytes), file_.path, log_.options());
  if (digest_of_games(mended) != digest_of_games(log_)) {
    throw Error(say("{0} cannot be fixed without changing a game, so it is left as it is", file_.path));
  }
  Output out(file_.path, log_.input().compression());
  out.write(bytes);
  out.flush();
  if (std::filesystem::last_write_time(file_.path) != written_ ||
      std::filesystem::file_size(file_.path) != log_.input().size()) {
    throw Error(say("{0} was changed by another program meanwhile, so it is left as it is", file_.path));
  }
  out.finish();
}

}  // namespace pitlog
