#include "pitlog/queries/question.h"

#include "pitlog/queries/list.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/error.h"
#include "pitlog/support/unicode.h"

namespace pitlog {

Question::Question(std::string its_name, std::string_view its_summary, std::vector<std::string> its_examples)
    : name(std::move(its_name)), summary(its_summary), examples(std::move(its_examples)) {
  selection.add_options(options);
}

std::vector<std::unique_ptr<Question>> all_questions() {
  std::vector<std::unique_ptr<Question>> questions;
  questions.reserve(kQuestionMakers.size());
  for (const auto make : kQuestionMakers) questions.push_back(make());
  return questions;
}

std::unique_ptr<Question> make_question(std::string_view name, const Flags& given) {
  std::vector<std::string> names;
  for (std::unique_ptr<Question>& question : all_questions()) {
    names.push_back(question->name);
    if (question->name != name) continue;
    question->options.read(given);
    return std::move(question);
  }
  throw Error(say("there is no question {0}; use {1}", quote(name), list_in_words(names)));
}

}  // namespace pitlog
