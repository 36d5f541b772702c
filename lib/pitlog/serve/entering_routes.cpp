// Games that were played elsewhere: entering one, correcting one, grading one, and importing a file of them.
#include <algorithm>
#include <array>

#include "pitlog/identity/correction.h"
#include "pitlog/identity/import.h"
#include "pitlog/identity/import_view.h"
#include "pitlog/play/recording.h"
#include "pitlog/records/typed_game.h"
#include "pitlog/serve/faults.h"
#include "pitlog/serve/limits.h"
#include "pitlog/serve/routes.h"
#include "pitlog/support/counts.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog::serve {
namespace {

Refused not_valid(const Faults& faults) {
  return {Status::at_fault, say("Nothing is stored yet."), [&](JsonWriter& json) { faults.write(json); }};
}

// The parameters but these, which are then all parts of a game.
std::vector<Tag> parts_besides(std::initializer_list<std::string_view> others, const Request& request) {
  std::vector<Tag> parts = request.parameters;
  std::erase_if(parts, [&](const Tag& part) { return std::ranges::count(others, part.name) > 0; });
  return parts;
}

Refused question(const std::string& text, const std::vector<ImportOffer>& offers) {
  const auto write_offers = [&](JsonWriter& json) {
    json.key("offers").begin_array();
    for (const auto& [words, meaning] : offers) {
      json.begin_object().field("words", words).field("meaning", to_string(meaning)).end_object();
    }
    json.end_array();
  };
  return {Status::conflict, text, write_offers};
}

void page_enter(Site& site, const Request& request, JsonWriter& json) {
  Faults faults;
  const std::optional<Record> game =
      game_from_moves(request.text("moves"), parts_besides({"moves", "meaning"}, request), {}, faults.report());
  if (!game) throw not_valid(faults);
  if (game->plies.empty() && game->result == Result::unfinished)
    throw Error(say("Give the result, the score or the moves."));
  Database database = Database::open_to_write(site.database);
  const bool is_another = parse_meaning(request.text("meaning")) == Meaning::add;
  const EnteredGame entered = enter_game(database, "serve: enter a game", *game, is_another);
  if (!entered.is_new) {
    throw question(say("Game {0} says just the same, and nothing is stored.", entered.id),
                   {{say("They played again: save it as another game"), Meaning::add}});
  }
  json.begin_object().field("game", entered.id);
  faults.write(json);
  json.end_object();
}

void page_correct(Site& site, const Request& request, JsonWriter& json) {
  const std::int64_t id = request.game_id();
  Faults faults;
  Database database = Database::open_to_write(site.database);
  const std::string command = "serve: correct game " + std::to_string(id);
  if (!set_parts(database, command, id, parts_besides({"game"}, request), faults.report()).valid)
    throw not_valid(faults);
  json.begin_object().field("game", id);
  faults.write(json);
  json.end_object();
}

void page_grade(Site& site, const Request& request, JsonWriter& json) {
  Database database = Database::open_to_write(site.database);
  site.engine.grade(database, request.game_id());
  json.begin_object().end_object();
}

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

ImportOptions options_of_import(const Request& request) {
  ImportOptions options;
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

// `name` is only a name: it is for messages, and tells the format and which upload this is a version of.
void page_import(Site& site, const Request& request, JsonWriter& json) {
  refuse_if_huge_unpacked(*request.upload);
  Settings settings;
  for (const char* key : {"rules", "date-order", "sheet"}) {
    if (const auto value = request.find(key)) settings.set(key, *value);
  }
  Inputs inputs;
  inputs.files.push_back({printable(request.required("name")), &settings, /*is_database=*/false, request.upload});
  Faults faults;
  Database database = Database::open_to_write(site.database);
  const ImportAccount account = import_logs(database, inputs, options_of_import(request), faults.report());
  if (account.outcome == ImportAccount::Outcome::refused) {
    const ImportQuestion asked = question_about(account.logs.at(0));
    throw question(asked.text, asked.offers);
  }
  if (account.outcome == ImportAccount::Outcome::at_fault) throw has_faults(account.counts, faults);

  std::string notes = import_notes(account, nullptr);
  for (const auto& [name, known] : account.namesakes) {
    notes += say("The new player {0} differs from {1} only in case, ё or spacing.\n", quote(name), quote(known));
  }
  json.begin_object().field("notes", notes).field("deleted", account.counts.deleted);
  json.field("summary", say("Read {0}: {1}.", count_of(account.counts.read, nouns::kGames), import_tally(account)));
  faults.write(json);
  json.end_object();
}

}  // namespace

std::span<const Route> entering_routes() {
  using enum Route::Kind;
  static constexpr auto kRoutes = std::to_array<Route>({
      {"/page/enter", change, "rules south north date event round result score termination moves meaning", page_enter},
      {"/page/correct", change, "game rules south north date event round result score termination moves", page_correct},
      {"/page/grade", change, "game", page_grade},
      {"/page/import", upload, "name rules date-order sheet meaning skip-invalid restore", page_import},
  });
  return kRoutes;
}

}  // namespace pitlog::serve
