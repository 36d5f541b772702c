#include "pitlog/records/raw_record.h"

#include <algorithm>
#include <cassert>

#include "pitlog/records/spelling.h"
#include "pitlog/rules/terminations.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {

std::string RawPly::text() const {
  std::string text = token.text();
  if ((claims & kMarks) != 0) text += 'X';
  if ((claims & kStore) != 0) text += '(' + std::to_string(seeds) + ')';
  if ((claims & kTakes) != 0) text += '+' + std::to_string(seeds);
  return text;
}

void RawRecord::reset(std::size_t at) {
  begin = static_cast<Offset>(at);
  end = begin;
  tag_slot = kNowhere;
  fields_.fill({});
  tags.clear();
  if (!tag_names_.empty()) tag_names_.clear();
  plies.clear();
  turns.clear();
  skimmed.clear();
  notes.clear();
  boards.clear();
  marker = {};
  notation.reset();
  loose_boards = false;
  has_remarks = false;
  turned = false;
  kept_.clear();
  forget_findings();
}

RawRecord RawRecord::detached() const {
  assert(skimmed.size == 0);
  RawRecord copy;
  const auto own = [&copy](Span span) {
    if (!span.text.empty()) span.text = copy.keep(std::string(span.text));
    return span;
  };
  std::ranges::transform(fields_, copy.fields_.begin(), own);
  copy.plies = plies;
  for (const RawBoard& board : boards) copy.boards.push_back({board.ply, own(board.position)});
  copy.marker = own(marker);
  copy.notation = notation;
  copy.loose_boards = loose_boards;
  copy.has_remarks = has_remarks;
  return copy;
}

bool RawRecord::tells_of_a_game() const {
  return ply_count() != 0 || !boards.empty() || !marker.text.empty() || !(*this)[Field::result].text.empty() ||
         !(*this)[Field::score].text.empty();
}

bool RawRecord::names_a_pairing() const {
  const auto has = [this](Field field) { return !trim_unicode((*this)[field].text).empty(); };
  return has(Field::round) && has(Field::south) && has(Field::north);
}

void RawRecord::add_board(std::size_t ply, const Span& position) {
  if (boards.size() <= limits::kPlies) {
    boards.push_back({ply, position});
  } else {
    fail_on_plies(position.at);
  }
}

void RawRecord::forget_findings() {
  findings.clear();
  failed_ = false;
}

void RawRecord::set_again(Field field, std::string_view text, Offset at) {
  if (!text.empty()) warn_of_duplicate(to_string(field), (*this)[field], {text, at});
}

void RawRecord::warn_of_duplicate(std::string_view name, const Span& first, const Span& second) {
  warn(Code::duplicate_tag, second.at,
       say("{0} is given twice; {1} is kept and {2} is not", quote(name), quote(first.text), quote(second.text)));
}

// A few tags are quicker to search than to hash.
bool RawRecord::may_have_tag(std::string_view name) {
  constexpr std::size_t kFewTags = 32;
  if (tags.size() <= kFewTags) return true;
  if (tag_names_.size() != tags.size()) {
    tag_names_.clear();
    for (const RawTag& tag : tags) tag_names_.insert(tag.name);
  }
  return tag_names_.contains(name);
}

void RawRecord::add_other_tag(std::string_view name, std::string_view text, Offset at, Offset its_end) {
  const Span value{text, at, its_end};
  if (failed_) return;
  const auto twin = may_have_tag(name) ? std::ranges::find(tags, name, &RawTag::name) : tags.end();
  if (twin != tags.end()) {
    warn_of_duplicate(name, twin->value, value);
    return;
  }
  if (tags.size() == limits::kTags) {
    fail(Code::limit, value.at, say("a record may have at most {0} tags", limits::kTags));
    return;
  }
  tags.push_back({name, value});
  if (!tag_names_.empty()) tag_names_.insert(name);
}

bool RawRecord::has_tag(std::string_view name) const {
  if (const auto field = field_named(name)) return (*this)[*field].at != kNowhere;
  return std::any_of(tags.begin(), tags.end(), [name](const RawTag& tag) { return tag.name == name; });
}

void RawRecord::read_absences() {
  for (const Field side : {Field::south, Field::north}) {
    if (means_nobody(trim_unicode((*this)[side].text))) (*this)[side].text = {};
  }
  std::string_view& result = (*this)[Field::result].text;
  const auto forfeit = result.empty() || parse_result_figures(result) ? std::nullopt : parse_forfeit(result);
  if (!forfeit) return;
  result = to_string(*forfeit);
  std::string_view& termination = (*this)[Field::termination].text;
  if (termination.empty())
    termination = *forfeit == Result::unfinished ? kDoubleForfeit : to_string(Termination::forfeit);
}

void RawRecord::add_note(std::size_t ply, std::string_view text, bool is_annotation, std::size_t at) {
  constexpr std::size_t kMostNotes = 4 * limits::kPlies;
  if (notes.size() < kMostNotes) {
    notes.push_back({ply, text, is_annotation});
  } else if (!failed_) {
    fail(Code::limit, at, say("a record may have at most {0} comments", kMostNotes));
  }
}

void RawRecord::fail_on_plies(std::size_t at) {
  if (!failed_) fail(Code::limit, at, say("a record may have at most {0} plies", limits::kPlies));
}

void RawRecord::fail(Code code, std::size_t at, std::string message, std::size_t ply) {
  if (failed_) return;
  failed_ = true;
  findings.push_back({static_cast<Offset>(at), make_diagnostic(code, std::move(message), ply)});
}

void RawRecord::warn(Code code, std::size_t at, std::string message) {
  if (findings.size() == limits::kTags) {
    fail(Code::limit, at, say("a record may repeat its tags at most {0} times", limits::kTags));
  }
  if (!failed_) findings.push_back({static_cast<Offset>(at), make_diagnostic(code, std::move(message))});
}

}  // namespace pitlog
