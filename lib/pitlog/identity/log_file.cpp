#include "pitlog/identity/log_file.h"

#include <cassert>

#include "pitlog/records/locator.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

std::string_view text_of(const CheckedGame& game) {
  return game.text.substr(game.raw.begin, game.raw.end - game.raw.begin);
}

class RecordBatch final : public Batch {
 public:
  explicit RecordBatch(const TakeRecords& take) : take_(take) {}

  void add(const CheckedGame& game) override {
    lines_ += count_lines(game.text.substr(counted_, game.raw.begin - counted_));
    counted_ = game.raw.begin;
    last_text_ = text_of(game);
    piece_ = game.text;
    // Those of the last piece are overwritten, which keeps their memory.
    if (size_ == records_.size()) records_.emplace_back();
    IncomingRecord& added = records_[size_++];
    added.place.is_row = trim(last_text_).find('\n') == npos;
    added.place.number = added.place.is_row ? lines_ + 1 : game.number;
    added.record = game.record;
    added.text = last_text_;
  }

  bool deliver(const Delivery& delivery) override {
    const std::span records(records_.data(), std::exchange(size_, 0));
    for (IncomingRecord& each : records)
      each.place.number += each.place.is_row ? delivery.lines_before : delivery.games_before;
    lines_ = 0;
    counted_ = 0;
    return take_(records, delivery, records.empty() ? std::nullopt : tail_of(last_text_, piece_));
  }

 private:
  const TakeRecords& take_;
  std::vector<IncomingRecord> records_;
  std::size_t size_ = 0;
  std::size_t lines_ = 0;    // in the piece before `counted_`
  std::size_t counted_ = 0;  // an offset in the piece
  std::string_view last_text_;
  std::string_view piece_;
};

// What the first reading makes of one piece, on a reading thread, so that the one thread that writes has little to do.
struct OutlinedPiece {
  Outlines outlines;
  std::vector<Digest> digests;
  Rows rows;
  std::optional<Tail> tail;
};

class OutliningBatch final : public Batch {
 public:
  using Take = std::function<void(const OutlinedPiece&)>;
  OutliningBatch(const Aliases& aliases, const Intent& intent, const Take& take)
      : outliner_(aliases), intent_(intent), take_(take) {}

  void add(const CheckedGame& game) override {
    last_text_ = text_of(game);
    text_ = game.text;
    piece_.digests.push_back(outliner_.add(game.record, piece_.outlines));
    if (intent_.tags.empty()) {
      piece_.rows.add(game.record);
      return;
    }
    tagged_ = game.record;
    intent_.set_tags(tagged_);
    piece_.rows.add(tagged_);
  }

  bool deliver(const Delivery& /*delivery*/) override {
    if (piece_.rows.size() == 0) return true;
    piece_.tail = tail_of(last_text_, text_);
    take_(piece_);
    piece_.outlines.keep_first(0);
    piece_.digests.clear();
    piece_.rows.clear();
    return true;
  }

 private:
  Outliner outliner_;
  const Intent& intent_;
  const Take& take_;
  OutlinedPiece piece_;
  Record tagged_;
  std::string_view last_text_;
  std::string_view text_;
};

}  // namespace

std::optional<Tail> tail_of(std::string_view record, std::string_view piece) {
  const std::string_view trimmed = trim(record);
  const std::string_view after = piece.substr(static_cast<std::size_t>(trimmed.data() + trimmed.size() - piece.data()));
  const bool is_whole_line = trimmed.find('\n') == npos && after.find('\n') != npos;
  if (is_whole_line) return std::nullopt;
  return Tail::of(record);
}

LogSummary read_records(Log& log, const TakeRecords& take, const Report& report) {
  return log.read([&] { return std::make_unique<RecordBatch>(take); }, report);
}

LogFile::LogFile(std::string its_name, const ReadOptions& options, const std::string* upload)
    : log_(upload != nullptr ? Input::from_bytes(*upload) : std::make_unique<Input>(its_name), its_name, options) {
  log_.input().ignore_growth();
  name = std::move(its_name);
  source.path = upload != nullptr ? std::string(kUploadPrefix) + name : source_path(name);
  // Each sheet is a log of its own, as if the workbook were a folder.
  if (source.path && !options.sheet.empty() && log_.is_workbook()) source.path->append("/").append(options.sheet);
}

LogSummary LogFile::read(const Connection& sql, const Aliases& aliases, const Intent& intent,
                         const std::function<void(const Rows&)>& take, const Report& report) {
  assert(outlines.size() == 0);
  SealFinder seals(sql);
  const OutliningBatch::Take take_piece = [&](const OutlinedPiece& piece) {
    outlines.append(piece.outlines);
    for (const Digest& digest : piece.digests) seals.add(digest);
    source.tail = piece.tail;
    take(piece.rows);
  };
  LogSummary summary = log_.read([&] { return std::make_unique<OutliningBatch>(aliases, intent, take_piece); }, report);
  seal = seals.found();
  source.repeats = repeats_itself(outlines.records);
  return summary;
}

void LogFile::visit(std::span<const std::size_t> positions, const Visitor& visitor) {
  assert(std::ranges::is_sorted(positions));
  if (positions.empty()) return;
  const auto fail = [&] {
    throw Error(say("{0} was changed while it was being imported; nothing is stored. Import it again", name));
  };
  Fingerprinter fingerprinter;
  std::size_t first = 0;  // the position of the piece's first record
  const auto take = [&](std::span<IncomingRecord> records, const Delivery& /*delivery*/,
                        const std::optional<Tail>& /*tail*/) {
    for (; !positions.empty() && positions[0] < first + records.size(); positions = positions.subspan(1)) {
      IncomingRecord& each = records[positions[0] - first];
      each.position = positions[0];
      if (fingerprinter.fingerprint(each.record) != outlines.records[each.position].fingerprint) fail();
      visitor(each);
    }
    first += records.size();
    return !positions.empty();
  };
  read_records(log_, take, [](const Diagnostic& /*told at the first reading*/) {});
  if (!positions.empty()) fail();
}

}  // namespace pitlog
