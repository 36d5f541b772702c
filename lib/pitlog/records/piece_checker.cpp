#include "pitlog/records/piece_checker.h"

#include <span>
#include <utility>
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

constexpr int kGroup = 32;  // as many as the widest lanes hold

}  // namespace

PieceChecker::PieceChecker(std::unique_ptr<Reader> reader, Context& context, const ReadOptions& options,
                           bool needs_games)
    : reader_(std::move(reader)),
      checker_(context, options.check),
      own_names_(options.own_names),
      owner_(options.owner),
      results_(options.results),
      skims_(options.skim && options.check.first == First::south && reader_->can_reread()),
      needs_games_(needs_games),
      waiting_(skims_ ? kGroup : 1) {}

void PieceChecker::check(const Piece& piece, bool clean, const Visit& visit) {
  reader_->open(piece.text(), piece.from);
  count_ = 0;
  doubts_ = 0;
  for (;;) {
    RawRecord& raw = waiting_[count_];
    // Where skimming keeps failing, as with set-up positions, the rest of the piece is read once.
    raw.may_skim = skims_ && doubts_ < kGroup;
    if (!next_record(*reader_, piece.text(), clean, results_, raw)) break;
    ++count_;
    // Records wait only to be replayed together, so a group begins with a skimmed one.
    if (count_ == waiting_.size() || waiting_[0].skimmed.size == 0) settle(piece.text(), clean, visit);
  }
  settle(piece.text(), clean, visit);
}

Record* PieceChecker::named_record() {
  if (!owner_) return &record_;
  for (std::string* name : {&record_.south, &record_.north}) {
    if (std::ranges::count(own_names_, fold_case(*name)) == 0) continue;
    *name = owner_->name;
    owner_->is_found = true;
  }
  return &record_;
}

void PieceChecker::settle(std::string_view text, bool clean, const Visit& visit) {
  const std::span<RawRecord> group(waiting_.data(), count_);
  count_ = 0;
  if (!group.empty() && group[0].skimmed.size != 0) checker_.replay_skimmed(group);
  for (RawRecord& raw : group) {
    if (!needs_games_ && is_plainly_valid(raw)) {
      doubts_ = 0;
      visit(raw, true, nullptr);
      continue;
    }
    if (raw.skimmed.size != 0) {
      if (checker_.confirm_skimmed(raw, record_)) {
        doubts_ = 0;
        visit(raw, true, named_record());
        continue;
      }
      ++doubts_;
      read_in_full(text, clean, raw);
    }
    const bool valid = checker_.check(raw, record_);
    visit(raw, valid, valid ? named_record() : nullptr);
  }
}

void PieceChecker::read_in_full(std::string_view text, bool clean, RawRecord& raw) {
  const std::size_t resume = reader_->offset();
  reader_->open(text, raw.begin);
  raw.may_skim = false;
  next_record(*reader_, text, clean, results_, raw);
  reader_->open(text, resume);
}

}  // namespace pitlog
