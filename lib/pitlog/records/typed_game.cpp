#include "pitlog/records/typed_game.h"

#include "pitlog/records/file_context.h"
#include "pitlog/records/formats/movetext.h"
#include "pitlog/records/locator.h"
#include "pitlog/records/position_spec.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

// A tag from a flag is in no text. It gets an offset that no text reaches, counted back from the last one, so that a
// finding there can be traced to its flag.
Offset offset_of_tag(Offset index) { return kNowhere - 1 - index; }
std::size_t tag_at_offset(Offset offset) { return kNowhere - 1 - offset; }

// Whoever types a score beside the moves wants it checked. If the moves stop short of it, some are missing.
bool reaches_its_score(const Record& record, RawRecord& raw) {
  if (record.plies.empty() || !record.score) return true;
  const std::optional<Score> stores = record.position_after(record.plies.size()).score();
  if (!stores || stores == record.score) return true;
  raw.forget_findings();
  raw.fail(Code::score_mismatch, raw[Field::score].at,
           say("the moves stop at {0}, short of the score {1}; add the rest, or leave --score out", to_string(*stores),
               to_string(*record.score)));
  return false;
}

}  // namespace

std::optional<Record> game_from_moves(const std::string& moves, const std::vector<Tag>& tags, ReadOptions options,
                                      const Report& report) {
  RawRecord raw;
  for (Offset i = 0; i < tags.size(); ++i) {
    raw.set_tag(tags[i].name, {tags[i].value, offset_of_tag(i)});
    if (find_invalid_utf8(tags[i].value) != std::string_view::npos) {
      raw.fail(Code::encoding, offset_of_tag(i), say("this is not UTF-8"));
    }
  }
  if (find_invalid_utf8(moves) < moves.size())
    raw.fail(Code::encoding, find_invalid_utf8(moves), say("this is not UTF-8"));
  read_moves(moves, 0, raw);
  raw.read_absences();
  if (!options.rules) options.rules = PositionSpec{"", moves}.usual_rules();
  options.detect_rules = false;
  raw.notation = options.notation.value_or(Notation::pits);
  FileContext context(options, [](const auto& /*visit*/) {});
  Record record;
  const bool valid = Checker(context, options.check).check(raw, record) && reaches_its_score(record, raw);
  Locator locator;
  locator.enter(moves);
  for (Finding& finding : raw.findings) {
    Diagnostic& diagnostic = finding.diagnostic;
    const std::size_t tag = tag_at_offset(finding.at);
    diagnostic.path = tag < tags.size() ? "--" + tags[tag].name : "--moves";
    diagnostic.game = 1;
    if (diagnostic.path == "--moves") locator.locate(finding.at, diagnostic);
    report(diagnostic);
  }
  return valid ? std::optional(std::move(record)) : std::nullopt;
}

}  // namespace pitlog
