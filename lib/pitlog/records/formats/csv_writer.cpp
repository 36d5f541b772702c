#include "pitlog/records/formats/csv_writer.h"

#include <fmt/format.h>

#include "pitlog/records/date.h"
#include "pitlog/records/formats/csv_cells.h"
#include "pitlog/records/formats/csv_header.h"
#include "pitlog/records/formats/notes_json.h"
#include "pitlog/records/formats/writers.h"
#include "pitlog/support/error.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

constexpr std::array<std::string_view, 7> kOptionalColumns{"position", "event",       "round",      "termination",
                                                           "comments", "annotations", kLastingIdKey};

std::array<std::string, 7> optional_cells(const Record& record) {
  return {record.set_up ? record.set_up->text() : "",
          record.event,
          record.round,
          record.termination,
          notes_to_json(record.notes, false),
          notes_to_json(record.notes, true),
          lasting_id_text(record.pitlog_id)};
}

}  // namespace

void CsvWriter::survey(const Record& record) {
  const auto cells = optional_cells(record);
  for (std::size_t i = 0; i < cells.size(); ++i) used_.at(i) |= !cells.at(i).empty();
  for (const Tag& tag : record.tags) add_tag(tag.name);
}

void CsvWriter::merge(const CsvWriter& later) {
  for (std::size_t i = 0; i < used_.size(); ++i) used_.at(i) |= later.used_.at(i);
  for (const std::string& name : later.tags_) add_tag(name);
}

void CsvWriter::add_tag(const std::string& name) {
  if (places_.try_emplace(name, tags_.size()).second) tags_.push_back(name);
  if (tags_.size() > limits::kTags) {
    throw Error(fmt::format("the games have more than {} kinds of tag, too many for CSV; use jsonl", limits::kTags));
  }
}

void CsvWriter::append_text(std::string& out, std::string_view text) const {
  out += ',';
  if (!text.empty()) append_text_cell(out, text, style_.for_spreadsheets);
}

// Excel makes a date of 1-0 or 12-10, but leaves them alone with an en dash.
void CsvWriter::append_figures(std::string& out, std::string_view text) const {
  out += ',';
  for (const char c : text) out += c == '-' && style_.for_spreadsheets ? "–" : std::string_view(&c, 1);
}

void CsvWriter::write_header(std::string& out) const {
  if (style_.for_spreadsheets) out += kByteOrderMark;
  out += "rules,date,south,north,result,score,moves";
  for (std::size_t i = 0; i < used_.size(); ++i) {
    if (used_.at(i)) append_text(out, kOptionalColumns.at(i));
  }
  for (const std::string& name : tags_) append_text(out, header_for_tag(name));
  out += '\n';
}

void CsvWriter::write(std::string& out, const Record& record) const {
  append_cell(out, record.rules.name());
  out.append(",").append(to_string(record.date));
  append_text(out, record.south);
  append_text(out, record.north);
  append_figures(out, to_string(record.result));
  append_figures(out, record.score ? to_string(*record.score) : "");
  out += ',';
  append_plies(out, record, style_.notation);
  const auto cells = optional_cells(record);
  for (std::size_t i = 0; i < used_.size(); ++i) {
    if (used_.at(i)) append_text(out, cells.at(i));
  }
  std::vector<const std::string*> values(tags_.size());
  for (const Tag& tag : record.tags) values[places_.at(tag.name)] = &tag.value;
  for (const std::string* value : values) {
    append_text(out, value == nullptr ? std::string_view() : *value);
    if (value != nullptr && value->empty()) append_guarded_cell(out, "");
  }
  out += '\n';
}

}  // namespace pitlog
