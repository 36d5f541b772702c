// A question to a database: its options, the work, and its answer for people and as JSON.
//
// Each file in questions/ defines one, in the function `make_NAME_question`, and the build lists them. It is then the
// command `pitlog stats NAME`, the route `api/stats/NAME` and Python's `Database.stats(NAME)`, with the same options.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "pitlog/queries/selection.h"
#include "pitlog/render/page.h"
#include "pitlog/support/json_writer.h"
#include "pitlog/support/options.h"

namespace pitlog {

class Question {
 public:
  Question(const Question&) = delete;
  Question& operator=(const Question&) = delete;
  virtual ~Question() = default;

  /// Works out the answer, once the options are set. `sql` must last until that is shown or written.
  void ask(const Connection& sql) { answer(sql, selection.resolve(sql)); }
  virtual void show(Page& page) const = 0;
  virtual void write(JsonWriter& json) const = 0;

  /// Whether the answer means that the command has failed.
  [[nodiscard]] virtual bool finds_fault() const { return false; }
  /// Such a question takes all cores and much memory, so the server lets them take turns.
  [[nodiscard]] virtual bool reads_every_game() const { return true; }
  /// Otherwise the command takes a database that is not there yet for an empty one.
  [[nodiscard]] virtual bool needs_database() const { return true; }

  const std::string name;
  const std::string summary;
  const std::vector<std::string> examples;
  Selection selection;
  /// Those of `selection`, and those that a question's constructor adds.
  Options options;
  /// Those of the command.
  std::vector<std::string> formats{"text", "json", "csv", "markdown"};
  /// The one that the answer is wanted in.
  std::string format = "json";

 protected:
  Question(std::string its_name, std::string_view its_summary, std::vector<std::string> its_examples);

  /// `filter` gives the games that are selected.
  virtual void answer(const Connection& sql, const Filter& filter) = 0;
};

/// A new one of each.
std::vector<std::unique_ptr<Question>> all_questions();
/// With its options set. Throws Error.
std::unique_ptr<Question> make_question(std::string_view name, const Flags& given = {});

}  // namespace pitlog
