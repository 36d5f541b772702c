// What keeps going wrong in a player's games.
#include "pitlog/queries/question.h"
#include "pitlog/render/mistakes_view.h"
#include "pitlog/store/names.h"
#include "pitlog/support/progress.h"

namespace pitlog {
namespace {

class MistakesQuestion final : public Question {
 public:
  MistakesQuestion()
      : Question("mistakes", message("Kinds of mistake, habits, the worst plies and the trend, in graded games"),
                 {"pitlog stats mistakes club.db --player Ann",
                  "pitlog stats mistakes bots.db --player Mine --top 50 --format positions > hard.txt"}) {
    formats.emplace_back("positions");
    options.number("--top", "So many of the worst plies, and of the recurring ones (default: 5)", 0, INT32_MAX, top_);
    options.text("--by", "KEY", "Part the games by event, opening or a tag's name (default: month)", key_);
  }

  void show(Page& page) const override {
    if (format == "positions") return list_worst_positions(page, *table_);
    if (format == "csv") return page.main_table(mistakes_as_csv(*table_));
    show_mistakes(page, *table_, player_ || key_);
  }
  void write(JsonWriter& json) const override { write_mistakes(json, *table_, player_); }

 private:
  void answer(const Connection& sql, const Filter& filter) override {
    table_ = mistake_table(sql, filter, key_ ? GameGroups(*key_) : GameGroups(), top_);
    if (const std::optional<std::string> subject = filter.subject()) player_ = player_name(sql, *subject);
    // CSV and a list have no place for a remark.
    if (table_->ungraded > 0 && (format == "csv" || format == "positions")) notify(remark_on_ungraded(*table_));
  }

  std::size_t top_ = 5;
  std::optional<std::string> key_;
  std::optional<std::string> player_;
  std::optional<MistakeTable> table_;
};

}  // namespace

std::unique_ptr<Question> make_mistakes_question() { return std::make_unique<MistakesQuestion>(); }

}  // namespace pitlog
