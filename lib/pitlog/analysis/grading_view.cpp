#include "pitlog/analysis/grading_view.h"

#include "pitlog/render/grade_view.h"
#include "pitlog/support/counts.h"
#include "pitlog/support/messages.h"

namespace pitlog {

void show_grading(Page& page, const GradingCounts& counts) {
  std::string text = say("{0}, {1} graded now", count_of(counts.games, nouns::kGames), with_commas(counts.graded));
  if (counts.improved > 0) text += say(", {0} improved", with_commas(counts.improved));
  const PlyCounts& proved = counts.proved;
  const PlyCounts& estimated = counts.estimated;
  text += say(". {0} proved: {1}, and {2} changed the outcome.", count_of(proved.plies, nouns::kPlies),
              count_of(proved.mistakes, nouns::kMistakes), with_commas(proved.decisive));
  page.remark(text);
  if (estimated.plies > 0) {
    page.remark(say("{0} only estimated: ~{1}, and ~{2} changed the outcome.{3}",
                    count_of(estimated.plies, nouns::kPlies), count_of(estimated.mistakes, nouns::kMistakes),
                    with_commas(estimated.decisive),
                    counts.improvable > 0 ? say(" Run this again to improve them.") : ""));
  }
  if (!counts.only_game) return;
  const std::string loss = losing_move_text(*counts.only_game, page.style());
  if (!loss.empty()) page.picture(loss);
}

void write_grading(JsonWriter& json, const GradingCounts& counts) {
  json.begin_object();
  json.field("games", counts.games).field("graded", counts.graded);
  json.field("plies", counts.proved.plies).field("mistakes", counts.proved.mistakes);
  json.field("decisive", counts.proved.decisive).field("improved", counts.improved);
  json.field("estimated_plies", counts.estimated.plies).field("estimated_mistakes", counts.estimated.mistakes);
  json.field("estimated_decisive", counts.estimated.decisive).end_object();
}

}  // namespace pitlog
