#include "pitlog/records/check/claims.h"

#include "pitlog/records/spelling.h"
#include "pitlog/rules/terminations.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

void refuse(RawRecord& record, Field field, std::string_view text, std::string_view advice) {
  const std::string name = field == Field::result ? say("result") : say_as("of a game", "score");
  record.fail(Code::syntax, record[field].at,
              looks_like_spreadsheet_date(text) ? say("the {0} {1} looks as if a spreadsheet turned it into a date or "
                                                      "time; format the column as text and type it again",
                                                      name, quote(text))
                                                : say("{0} is not a {1}; {2}", quote(text), name, advice));
}

}  // namespace

// A column of winners holds names, and a player may be called North.
std::optional<Result> result_from(std::string_view text, const RawRecord& record) {
  if (const auto result = parse_result_figures(text)) return result;
  const std::string winner = fold_case(text);
  const bool south = winner == fold_case(trim_unicode(record[Field::south].text));
  const bool north = winner == fold_case(trim_unicode(record[Field::north].text));
  if (south != north) return win_for(south ? Side::south : Side::north);
  return parse_result(text);
}

std::optional<Claims> read_claims(RawRecord& record) {
  std::optional<Claims> read(std::in_place);
  Claims& claims = *read;
  if (const std::string_view text = trim_unicode(record[Field::result].text); !text.empty()) {
    std::optional<Result> result = parse_result_figures(text);  // inline, for the millions that are so
    if (!result) result = result_from(text, record);
    if (!result) {
      refuse(record, Field::result, text,
             say("write 1-0, 0-1, 1/2-1/2, * or the winner's name, or give the log's words with --results"));
    }
    claims.result = result.value_or(Result::unfinished);
  }
  const Result marked = record.marker.text.empty() ? Result::unfinished : *parse_result_figures(record.marker.text);
  if (claims.result == Result::unfinished) {
    claims.result = marked;
  } else if (marked != Result::unfinished && marked != claims.result) {
    record.fail(Code::result_mismatch, record[Field::result].at,
                say("the Result says {0}, but {1} follows the moves", to_string(claims.result), to_string(marked)));
  }
  claims.says_unfinished = claims.result == Result::unfinished &&
                           (!record.marker.text.empty() || !trim_unicode(record[Field::result].text).empty());

  if (const std::string_view text = trim_unicode(record[Field::score].text); !text.empty() && text != "?") {
    if (const std::optional<Score> score = parse_score(text)) {
      claims.score = Score{score->south, score->north};
    } else {
      refuse(record, Field::score, text, say("write South's store and North's, as in 28-20"));
    }
  }
  claims.has_reason = explains_early_stop(trim_unicode(record[Field::termination].text));
  if (record.failed()) read.reset();
  return read;
}

}  // namespace pitlog
