#include "pitlog/records/log.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "pitlog/records/locator.h"
#include "pitlog/records/piece_checker.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/compression.h"
#include "pitlog/support/interrupt.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/progress.h"
#include "pitlog/support/threads.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

// A piece, and all that is needed to check it without touching another thread's memory.
struct Slot {
  Slot(std::unique_ptr<Reader> reader, std::unique_ptr<Batch> its_batch, Context& context, const ReadOptions& options)
      : batch(std::move(its_batch)), checker(std::move(reader), context, options, batch->needs_games()) {}

  std::unique_ptr<Batch> batch;
  PieceChecker checker;
  Piece piece;

  std::vector<Finding> findings;
  std::uint32_t games = 0;
  std::uint32_t valid = 0;
  std::size_t lines = 0;
  std::size_t first_non_ascii = 0;
  std::string guessed_encoding;
  std::optional<Finding> first_sowing;  // the first ply whose meaning depends on the file's notation

  void check() {
    const std::string_view text = piece.text();
    findings.clear();
    games = 0;
    valid = 0;
    first_sowing.reset();
    lines = count_lines(text);
    first_non_ascii = ascii_prefix(text);
    const bool clean = find_invalid_utf8(text.substr(first_non_ascii)) == std::string_view::npos;
    checker.check(piece, clean, [&](RawRecord& raw, bool is_valid, const Record* record) {
      ++games;
      valid += is_valid ? 1 : 0;
      if (record != nullptr) batch->add({raw, *record, checker.verdict(), games, text});
      // Only sowing games are ever valid without a record.
      if (is_valid && !first_sowing && !raw.notation && raw.ply_count() != 0 &&
          (record == nullptr || facts_of(record->rules).moves == MoveKind::sowing)) {
        first_sowing = {raw.place_of_first_ply(), {}};
        first_sowing->diagnostic.game = games;
      }
      for (Finding& finding : raw.findings) keep(std::move(finding));
    });
    if (piece.last_fault) {
      ++games;
      keep(*piece.last_fault);
    }
  }

  void keep(Finding finding) {
    finding.diagnostic.game = games;
    findings.push_back(std::move(finding));
  }
};

std::string_view word_around(std::string_view text, std::size_t at) {
  const auto is_letter = [](char c) {
    return static_cast<unsigned char>(c) > 127 || (ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z');
  };
  std::size_t begin = at;
  while (begin > 0 && is_letter(text[begin - 1])) --begin;
  std::size_t end = at;
  while (end < text.size() && is_letter(text[end])) ++end;
  return text.substr(begin, end - begin);
}

// Gives findings their place in the file, and reports them in order.
class FindingReporter {
 public:
  FindingReporter(const std::string& name, const Sheet* sheet, const Report& report)
      : name_(name), sheet_(sheet), report_(report) {}

  // What was guessed about the whole file is said once, where it first matters.
  void add_guesses(Slot& slot, std::optional<Notation> guessed_notation) {
    if (!told_encoding_ && !slot.guessed_encoding.empty() && slot.first_non_ascii < slot.piece.text().size()) {
      told_encoding_ = true;
      std::string text =
          say("the file is not UTF-8 and is read as {0}, which gives {1}; confirm with --encoding {2}, or name another",
              slot.guessed_encoding, quote(word_around(slot.piece.text(), slot.first_non_ascii)),
              fold_case(slot.guessed_encoding));
      slot.findings.push_back(
          {static_cast<Offset>(slot.first_non_ascii), make_diagnostic(Code::encoding_guessed, std::move(text))});
    }
    if (!told_notation_ && guessed_notation) {
      told_notation_ = true;
      Finding finding{slot.first_sowing->at,
                      make_diagnostic(Code::notation_guessed,
                                      say("the pits are read in the notation {0}; confirm with --notation {0}",
                                          to_string(*guessed_notation)))};
      finding.diagnostic.game = slot.first_sowing->diagnostic.game;
      slot.findings.push_back(std::move(finding));
    }
  }

  void tell(Slot& slot, std::uint64_t games_before) {
    std::stable_sort(slot.findings.begin(), slot.findings.end(),
                     [](const Finding& a, const Finding& b) { return a.at < b.at; });
    locator_.enter(slot.piece.text());
    for (Finding& finding : slot.findings) {
      Diagnostic& diagnostic = finding.diagnostic;
      diagnostic.path = name_;
      if (diagnostic.game != 0) diagnostic.game += games_before;
      locator_.locate(finding.at, diagnostic);
      if (sheet_ != nullptr) sheet_->locate(slot.piece.offset + finding.at, diagnostic);
      report_(diagnostic);
    }
    locator_.leave(slot.lines);
  }

 private:
  const std::string& name_;
  const Sheet* sheet_;
  const Report& report_;
  Locator locator_;
  bool told_encoding_ = false;
  bool told_notation_ = false;
};

class RecordBatch final : public Batch {
 public:
  explicit RecordBatch(const std::function<bool(Record&, std::uint64_t)>& visit) : visit_(visit) {}

  void add(const CheckedGame& game) override {
    if (size_ == games_.size()) games_.emplace_back();
    games_[size_].first = game.record;
    games_[size_].second = game.number;
    ++size_;
  }

  bool deliver(const Delivery& delivery) override {
    const std::size_t count = std::exchange(size_, 0);
    for (std::size_t i = 0; i < count; ++i) {
      if (!visit_(games_[i].first, delivery.games_before + games_[i].second)) return false;
    }
    return true;
  }

 private:
  const std::function<bool(Record&, std::uint64_t)>& visit_;
  std::vector<std::pair<Record, std::uint32_t>> games_;
  std::size_t size_ = 0;
};

}  // namespace

Log::Log(const std::string& path, ReadOptions options) : Log(std::make_unique<Input>(path), path, std::move(options)) {}

Log::Log(std::unique_ptr<Input> input, std::string name, ReadOptions options)
    : input_(std::move(input)),
      name_(std::move(name)),
      options_(std::move(options)),
      context_(options_, [this](const auto& visit) { scan(visit); }) {}

bool Log::begins_with(std::string_view magic) const {
  std::string start;
  read_up_to(*input_->stream(), start, magic.size());
  return !input_->is_live() && start.starts_with(magic);
}

bool Log::is_workbook() const { return options_.extra.read_sheet != nullptr && begins_with("PK\x03\x04"); }

bool Log::is_parquet() const { return options_.extra.read_parquet != nullptr && begins_with(kParquetMagic); }

Input& Log::text() const {
  if (!table_ && begins_with("\xD0\xCF\x11\xE0")) {
    throw UnreadableLog(say("this is an old .xls workbook, or one with a password; save it as .xlsx, with none"));
  }
  if (!table_ && is_workbook()) {
    std::string workbook;
    read_up_to(*input_->stream(), workbook, limits::kWorkbookBytes);
    sheet_ = options_.extra.read_sheet(workbook, options_);
    table_ = Input::from_bytes(std::move(sheet_->csv));
  }
  if (!table_ && is_parquet()) table_ = options_.extra.read_parquet(*input_);
  return table_ ? *table_ : *input_;
}

std::string Log::head(std::size_t size) const {
  std::string head;
  try {
    Decoder decoder(text().content(), options_.encoding);
    read_up_to(decoder, head, size);
  } catch (const DamagedStream&) {
    // Its sound part is all that there is.
  }
  return head;
}

std::optional<Recognition> Log::recognition() const {
  ReadOptions by_content = options_;
  by_content.format.reset();
  try {
    return Pieces(text(), by_content, content_extension(name_)).recognition();
  } catch (const UnreadableLog&) {
    return Recognition{Format::csv, format_of_extension(content_extension(name_)).has_value()};
  } catch (const NotALog&) {
    return std::nullopt;
  }
}

void Log::scan(const std::function<bool(RawRecord&)>& visit) const {
  // A live log may never end, so what it leaves unsaid is settled by what has come so far.
  const std::unique_ptr<Input> arrived = input_->is_live() ? input_->arrived() : nullptr;
  Pieces pieces(arrived ? *arrived : text(), options_, content_extension(name_));
  const auto reader = pieces.make_reader();
  RawRecord record;
  Piece piece;
  while (pieces.next(piece)) {
    reader->open(piece.text(), piece.from);
    while (next_record(*reader, piece.text(), false, options_.results, record)) {
      if (!visit(record)) return;
    }
    throw_if_interrupted();
  }
}

LogSummary Log::read(const MakeBatch& make_batch, const Report& report) {
  LogSummary summary;
  const auto tell_of_file = [&](Code code, std::string message) {
    Diagnostic diagnostic = make_diagnostic(code, std::move(message));
    diagnostic.path = name_;
    diagnostic.line = diagnostic.column = 1;
    report(diagnostic);
    if (diagnostic.severity == Severity::error) summary.readable = false;
  };
  std::optional<Pieces> pieces;
  try {
    pieces.emplace(text(), options_, content_extension(name_));
  } catch (const NotALog& error) {
    tell_of_file(Code::syntax, error.what());
    return summary;
  }
  if (std::string remark = pieces->remark(); !remark.empty()) tell_of_file(Code::not_checked, std::move(remark));

  const bool small = input_->size() && *input_->size() < options_.piece_size / 8;
  const int threads = pieces->sequential() || small || input_->is_live() ? 1 : thread_count(options_.threads);
  std::vector<std::optional<Slot>> slots(slot_count(threads));
  FindingReporter reporter(name_, sheet_ ? &*sheet_ : nullptr, report);
  Progress progress(name_.substr(name_.rfind('/') + 1), say("games"));
  std::uint64_t lines = 0;

  OrderedSteps steps;
  steps.fill = [&](std::size_t index) {
    auto& slot = slots[index];
    if (!slot) slot.emplace(pieces->make_reader(), make_batch(), context_, options_);
    const bool more = pieces->next(slot->piece);
    slot->guessed_encoding = pieces->decoder().guessed() ? pieces->decoder().encoding() : "";
    return more;
  };
  steps.work = [&](std::size_t index) { slots[index]->check(); };
  steps.deliver = [&](std::size_t index) {
    Slot& slot = *slots[index];
    const bool guessed = slot.first_sowing && !options_.notation && context_.notation().value != Notation::pits;
    reporter.add_guesses(slot, guessed ? context_.notation().value : std::nullopt);
    const bool go_on = slot.batch->deliver({summary.games, lines, slot.piece.offset, slot.findings});
    reporter.tell(slot, summary.games);
    lines += slot.lines;
    summary.games += slot.games;
    summary.valid += slot.valid;
    const Input& source = table_ ? *table_ : *input_;
    const auto size = static_cast<double>(source.size().value_or(0));
    progress.update(summary.games, size > 0 ? static_cast<double>(source.position()) / size : -1);
    return go_on;
  };
  run_in_order(threads, steps);
  const Format format = pieces->recognition().format;
  if (summary.games == 0 && pieces->has_content() && (options_.format || format == Format::prose)) {
    tell_of_file(Code::syntax, format == Format::prose
                                   ? say("no line has a move that --pattern finds")
                                   : say("read as {0}, this text has no game; leave --from out, or name another format",
                                         to_string(format)));
  }
  summary.encoding = pieces->decoder().encoding();
  return summary;
}

LogSummary Log::for_each(const std::function<bool(Record&, std::uint64_t)>& visit, const Report& report) {
  return read([&] { return std::make_unique<RecordBatch>(visit); }, report);
}

}  // namespace pitlog
