#include "pitlog/serve/faults.h"

#include "pitlog/records/codes.h"
#include "pitlog/render/web_games.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog::serve {
namespace {

constexpr std::size_t kFaultsOfEachKind = 50;

// The field of a form that it is about, as far as that can be told.
std::string field_at_fault(const Diagnostic& fault) {
  const auto is = [&](Code code) { return fault.code == info_of(code).name; };
  if (fault.path.starts_with("--")) return fault.path.substr(2);  // see `game_from_moves`
  if (is(Code::bad_date) || is(Code::ambiguous_date)) return "date";
  if (is(Code::score_mismatch)) return "score";
  if (is(Code::result_mismatch)) return "result";
  return fault.ply > 0 ? "moves" : "";
}

std::string place_in_file(const Diagnostic& fault) {
  std::string place = fault.cell;
  if (place.empty() && fault.line > 0) place = say("line {0}", fault.line);
  const std::string game = game_and_ply_of(fault);
  return place.empty() || game.empty() ? place + game : place + ", " + game;
}

void write_fault(JsonWriter& json, const Diagnostic& fault) {
  const std::string_view excerpt = fault.excerpt;
  json.begin_object().field("is_error", fault.severity == Severity::error).field("message", fault.message);
  json.array("hints", fault.hints).field("field", field_at_fault(fault)).field("place", place_in_file(fault));
  json.field("ply", fault.ply);
  json.field("before", printable(excerpt.substr(0, fault.excerpt_fault)));
  json.field("from", printable(excerpt.substr(std::min(fault.excerpt_fault, excerpt.size()))));
  if (fault.board) write_board(json.field("rules", fault.board->rules().name()).key("board"), *fault.board);
  json.end_object();
}

}  // namespace

Report Faults::report() {
  return [this](const Diagnostic& diagnostic) {
    std::vector<Diagnostic>& kept = diagnostic.severity == Severity::error ? errors_ : warnings_;
    if (kept.size() < kFaultsOfEachKind) {
      kept.push_back(diagnostic);
    } else {
      ++omitted_;
    }
  };
}

void Faults::write(JsonWriter& json) const {
  json.key("faults").begin_array();
  for (const Diagnostic& fault : errors_) write_fault(json, fault);
  for (const Diagnostic& fault : warnings_) write_fault(json, fault);
  json.end_array().field("omitted", omitted_);
}

Refused not_valid(const Faults& faults) {
  return {Status::at_fault, say("Nothing is stored yet."), [&](JsonWriter& json) { faults.write(json); }};
}

Refused fault_in_field(const std::string& field, std::string message) {
  Diagnostic diagnostic;
  diagnostic.path = "--" + field;
  diagnostic.message = std::move(message);
  Faults faults;
  faults.report()(diagnostic);
  return not_valid(faults);
}

}  // namespace pitlog::serve
