#include "pitlog/records/pieces.h"

#include <algorithm>
#include <cstring>

#include "pitlog/support/interrupt.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

constexpr std::size_t kHeadBytes = std::size_t{64} << 10;

std::string too_large() { return say("a record may have at most {0} MiB", limits::kRecordBytes >> 20); }

// A project's patterns are not meant for those of its files that have a format of their own.
bool has_patterns_for(std::string_view extension, const ReadOptions& options) {
  return !options.patterns.empty() && !format_of_extension(extension);
}

bool has_line_of_content(std::string_view text) {
  const std::vector<std::string_view> lines = split(text, '\n');
  return std::any_of(lines.begin(), lines.end() - 1, [](std::string_view line) {
    line = trim_unicode(line);
    return line.size() > 1 && std::string_view("#%;").find(line[0]) == std::string_view::npos;
  });
}

}  // namespace

Pieces::Pieces(Input& input, const ReadOptions& options, std::string_view extension)
    : options_(options), decoder_(input.content(), options.encoding) {
  try {
    // A live log may pause anywhere, and its format shows only in whole lines.
    do {
      throw_if_interrupted();
      ended_ = !read_up_to(decoder_, carried_, kHeadBytes);
    } while (!ended_ && carried_.size() < kHeadBytes && !has_line_of_content(carried_));
  } catch (const DamagedStream& error) {
    damage_ = error.what();
    ended_ = true;
  }
  head_ = carried_.substr(0, kHeadBytes);
  mend_line_ends(head_.data(), head_.size());
  if (options.format) {
    recognition_ = {*options.format, true};
  } else if (has_patterns_for(extension, options)) {
    recognition_ = {Format::prose, false};
  } else {
    recognition_ = recognise(head_, extension, options.columns);
  }
  recognition_.sure = recognition_.sure || !damage_.empty();
  cutter_ = make_reader();
}

std::unique_ptr<Reader> Pieces::make_reader() const {
  return pitlog::make_reader(recognition_.format, head_, options_);
}

bool Pieces::has_content() const {
  std::string rest = head_.substr(cutter_->header_size());
  std::erase_if(rest, [](char c) { return std::string_view("[]{},;").find(c) != std::string_view::npos; });
  return !trim_unicode(rest).empty();
}

void Pieces::fill(Piece& piece, std::size_t size) {
  const std::size_t room = size + Stream::kSmallestRead + kTextPadding;
  if (piece.bytes_.size() < room) piece.bytes_.resize(room);
  const std::size_t taken = carried_.copy(piece.bytes_.data() + piece.size_, size - piece.size_);
  carried_.erase(0, taken);
  piece.size_ += taken;
  try {
    while (!ended_ && piece.size_ < size) {
      paused_ = decoder_.pauses();
      if (paused_) return;
      const std::size_t wanted = std::max(size - piece.size_, Stream::kSmallestRead);
      const std::size_t got = decoder_.read(piece.bytes_.data() + piece.size_, wanted);
      piece.size_ += got;
      ended_ = got == 0;
    }
  } catch (const DamagedStream& error) {
    damage_ = error.what();
    ended_ = true;
  }
}

// Reads until the text can be cut, and returns where.
std::size_t Pieces::fill_to_cut(Piece& piece) {
  std::size_t size = piece.from + options_.piece_size;
  for (;;) {
    fill(piece, size);
    finished_ = ended_ && carried_.empty();
    // An LF may yet follow a last CR.
    const std::size_t settled = piece.size_ - (!finished_ && piece.text().ends_with('\r') ? 1 : 0);
    mend_line_ends(piece.bytes_.data(), settled);
    if (finished_ && damage_.empty()) return settled;

    const std::string_view text = piece.text().substr(0, settled);
    const std::size_t cut = piece.from + cutter_->cut(text.substr(std::min(piece.from, settled)));
    // What has come of a live log is dealt with now, though it be no record at all.
    if (paused_) return cutter_->ends_with_whole_record(text) ? settled : cut;
    if (finished_) {
      piece.last_fault = {static_cast<Offset>(cut), make_diagnostic(Code::encoding, damage_)};
      return cut;
    }
    if (cut > piece.from) return cut;
    if (piece.size_ >= limits::kPendingBytes) {
      piece.last_fault = {static_cast<Offset>(cut),
                          make_diagnostic(Code::limit, too_large() + say("; the rest is not read"))};
      finished_ = true;
      return cut;
    }
    size = 2 * piece.size_;
  }
}

bool Pieces::next(Piece& piece) {
  if (finished_) return false;
  piece.size_ = 0;
  piece.offset = offset_;
  piece.from = offset_ == 0 ? cutter_->header_size() : 0;
  piece.last_fault.reset();
  paused_ = false;
  const bool grew_for_huge_record = piece.bytes_.size() > 4 * options_.piece_size + 4096;
  if (grew_for_huge_record) piece.bytes_ = std::vector<char>();
  const std::size_t cut = fill_to_cut(piece);
  if (!finished_) carried_.insert(0, piece.text().substr(cut));
  piece.size_ = cut;
  std::memset(piece.bytes_.data() + cut, 0, kTextPadding);
  offset_ += cut;
  return true;
}

bool next_record(Reader& reader, std::string_view text, bool clean, const ResultWords& words, RawRecord& record) {
  if (!reader.next(record)) return false;
  if (!words.empty()) {
    if (const auto result = words.meaning_of(record[Field::result].text))
      record[Field::result].text = to_string(*result);
  }
  record.read_absences();
  const std::string_view source = text.substr(record.begin, record.end - record.begin);
  if (source.size() > limits::kRecordBytes) {
    record.forget_findings();
    record.fail(Code::limit, record.begin, too_large());
    return true;
  }
  const std::size_t bad = clean ? std::string_view::npos : find_invalid_utf8(source);
  if (bad < source.size()) {
    record.forget_findings();
    record.fail(Code::encoding, record.begin + bad,
                say("this is not text in the encoding of the rest of the file; save it as UTF-8, or pass --encoding"));
  }
  return true;
}

}  // namespace pitlog
