// The stored matches, or the results by opening or by version.
#include "pitlog/queries/question.h"
#include "pitlog/render/match_table_view.h"

namespace pitlog {
namespace {

class MatchesQuestion final : public Question {
 public:
  MatchesQuestion()
      : Question("matches", message("Each match with its bots, clocks and verdict; or results by opening or version"),
                 {"pitlog stats matches bots.db", "pitlog stats matches bots.db --player Mine --by opening"}) {
    options.option("--by", "KEY", "Part the games by opening, event, month or a tag's name, and not by match",
                   [this](const std::string& key) { groups_.emplace(key); });
  }

  void show(Page& page) const override {
    format == "csv" ? page.main_table(match_table_as_csv(table_, groups_)) : show_match_table(page, table_, groups_);
  }
  void write(JsonWriter& json) const override { write_match_table(json, table_, groups_.has_value()); }

 private:
  void answer(const Connection& sql, const Filter& filter) override { table_ = match_table(sql, filter, groups_); }

  std::optional<GameGroups> groups_;
  std::vector<MatchGroup> table_;
};

}  // namespace

std::unique_ptr<Question> make_matches_question() { return std::make_unique<MatchesQuestion>(); }

}  // namespace pitlog
