// Imports a file that a browser sends. The page first has it rehearsed, and shows its table.
#include <array>

#include "pitlog/identity/import.h"
#include "pitlog/identity/import_view.h"
#include "pitlog/records/detect/table_preview.h"
#include "pitlog/records/workbooks/workbook.h"
#include "pitlog/serve/faults.h"
#include "pitlog/serve/limits.h"
#include "pitlog/serve/routes.h"
#include "pitlog/support/counts.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog::serve {
namespace {

// An import holds the database until it ends, and a small archive can hold any number of games.
void refuse_if_huge_unpacked(const std::string& upload) {
  const std::unique_ptr<Input> input = Input::from_bytes(upload);
  const std::unique_ptr<Stream> content = input->content();
  std::string buffer(std::size_t{1} << 20, '\0');
  std::size_t size = 0;
  try {
    while (const std::size_t got = content->read(buffer.data(), buffer.size())) {
      size += got;
      if (size > kLargestUnpackedUpload) break;
    }
  } catch (const DamagedStream&) {
    // The import will say where.
  }
  if (size <= kLargestUnpackedUpload) return;
  throw Refused(Status::too_large, say("unpacked, the file has more than {0} MiB; `pitlog import` takes any size",
                                       kLargestUnpackedUpload >> 20));
}

// `column-moves=Partie` is the setting `column` with `moves=Partie`.
Settings settings_of_upload(const Request& request) {
  constexpr std::string_view kColumn = "column-";
  Settings settings;
  for (const char* key : {"rules", "date-order", "sheet", "encoding", "notation", "first", "from", "results"}) {
    if (const auto value = request.find(key)) settings.set(key, *value);
  }
  for (const auto& [name, value] : request.parameters) {
    if (name.starts_with(kColumn)) settings.set("column", name.substr(kColumn.size()) + '=' + value);
  }
  return settings;
}

ImportOptions options_of_import(const Request& request) {
  ImportOptions options;
  options.dry_run = request.find("rehearse").has_value();
  options.skip_invalid = request.find("skip-invalid").has_value();
  options.intent.restore = request.find("restore").has_value();
  options.intent.meaning = parse_meaning(request.text("meaning"));
  options.command = "serve: import " + shell_word(printable(request.required("name")));
  return options;
}

Refused has_faults(const ImportCounts& counts, const Faults& faults) {
  const auto write_details = [&](JsonWriter& json) {
    json.field("valid", counts.read - counts.rejected);
    faults.write(json);
  };
  const std::string reason = counts.read == 0 ? say("Nothing imported.")
                                              : say("Nothing imported: {0} of {1} at fault.",
                                                    with_commas(counts.rejected), count_of(counts.read, nouns::kGames));
  return {Status::at_fault, reason, write_details};
}

Refused in_doubt(const LogAccount& log) {
  const ImportQuestion asked = question_about(log);
  std::vector<Offer> offers;
  for (const auto& [words, meaning] : asked.offers)
    offers.push_back({words, {"meaning", std::string(to_string(meaning))}});
  return question_with(asked.text, offers);
}

// `name` is only a name: it is for messages, and tells the format and which upload this is a version of.
void page_import(Site& site, const Request& request, JsonWriter& json) {
  refuse_if_huge_unpacked(*request.upload);
  const Settings settings = settings_of_upload(request);
  Inputs inputs;
  inputs.files.push_back({printable(request.required("name")), &settings, /*is_database=*/false, request.upload});
  Faults faults;
  Database database = Database::open_to_write(site.database);
  const ImportAccount account = import_logs(database, inputs, options_of_import(request), faults.report());
  if (account.outcome == ImportAccount::Outcome::refused) throw in_doubt(account.logs.at(0));
  if (account.outcome == ImportAccount::Outcome::at_fault) throw has_faults(account.counts, faults);

  std::string notes = import_notes(account, nullptr);
  for (const auto& [name, known] : account.namesakes) {
    notes += say("The new player {0} differs from {1} only in case, ё or spacing.\n", quote(name), quote(known));
  }
  const ImportCounts& counts = account.counts;
  json.begin_object().field("notes", notes).field("added", counts.imported).field("changed", counts.changed);
  json.field("deleted", counts.deleted);
  json.field("summary", count_of(counts.read, nouns::kGames) + " (" + import_tally(account) + ")");
  faults.write(json);
  json.end_object();
}

// What cannot be shown is left out, since the import says why.
void page_preview(Site& /*site*/, const Request& request, JsonWriter& json) {
  const Log log(Input::from_bytes(*request.upload), request.required("name"), settings_of_upload(request).read);
  std::vector<std::string> sheets;
  std::vector<std::vector<std::string>> rows;
  try {
    if (log.is_workbook()) sheets = sheet_names(*request.upload);
    rows = preview_table(log);
  } catch (const NotALog&) {
    rows.clear();
  }
  json.begin_object().array("sheets", sheets).key("rows").begin_array();
  for (const std::vector<std::string>& row : rows) {
    json.begin_array();
    for (const std::string& cell : row) json.value(cell);
    json.end_array();
  }
  json.end_array().end_object();
}

}  // namespace

std::span<const Route> importing_routes() {
  using enum Route::Kind;
  constexpr std::string_view kParameters =
      "name rehearse meaning skip-invalid restore rules date-order sheet encoding notation first from results "
      "column-south column-north column-result column-score column-moves column-move column-date column-event "
      "column-round";
  static constexpr auto kRoutes = std::to_array<Route>({
      {"/page/import", upload, kParameters, page_import},
      {"/page/preview", upload, kParameters, page_preview},
  });
  return kRoutes;
}

}  // namespace pitlog::serve
