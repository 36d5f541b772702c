// Feeds of the games of a log or of a database.
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "bindings.h"
#include "feed.h"
#include "pitlog/inputs/inputs.h"
#include "pitlog/queries/selection.h"
#include "pitlog/render/reporter.h"
#include "pitlog/store/database.h"
#include "pitlog/store/records.h"
#include "pitlog/support/threads.h"
#include "tables.h"

namespace pitlog::python {
namespace {

enum class Wanted { games, plies, game_table, ply_table, outlines, diagnostics };

void pack(Wanted wanted, const Record& game, std::int64_t number, Parcel& parcel) {
  if (wanted == Wanted::games) parcel.add_game(game, number);
  if (wanted == Wanted::plies) parcel.add_plies(game, number);
  if (wanted == Wanted::game_table) {
    if (!parcel.table) parcel.table = table_of_no_games();
    add_game_row(*parcel.table, game, number);
  }
  if (wanted == Wanted::ply_table) {
    if (!parcel.table) parcel.table = table_of_no_plies();
    add_ply_rows(*parcel.table, game, number);
  }
  if (wanted == Wanted::outlines) parcel.outlines.push_back({number, Fingerprinter().outline(game), game.pitlog_id});
}

class ParcelBatch final : public Batch {
 public:
  /// `diagnostics` are those that wait for the next parcel.
  ParcelBatch(Wanted wanted, Feed& feed, std::string& diagnostics)
      : wanted_(wanted), feed_(feed), diagnostics_(diagnostics) {}

  [[nodiscard]] bool needs_games() const override { return wanted_ != Wanted::diagnostics; }
  void add(const CheckedGame& game) override { pack(wanted_, game.record, game.number, parcel_); }
  bool deliver(const Delivery& delivery) override {
    parcel_.renumber(static_cast<std::int64_t>(delivery.games_before));
    parcel_.diagnostics = std::exchange(diagnostics_, {});
    feed_.put(std::exchange(parcel_, {}));
    return true;
  }

 private:
  Wanted wanted_;
  Feed& feed_;
  std::string& diagnostics_;
  Parcel parcel_;
};

void feed_from_log(const std::string& path, const Flags& flags, Wanted wanted, Feed& feed) {
  SettingsFinder settings(flags);
  Log log(path, settings.for_path(path).read);
  Parcel last;
  const auto keep = [&](const Diagnostic& diagnostic) { append_diagnostic(last.diagnostics, diagnostic); };
  log.read([&] { return std::make_unique<ParcelBatch>(wanted, feed, last.diagnostics); }, with_advice(log, keep));
  tell_detected_rules(log);
  feed.put(std::move(last));
}

// A stored game that is not valid is damage, and throws. So there are no diagnostics.
void feed_from_database(const std::string& path, const Flags& flags, Wanted wanted, Feed& feed) {
  Selection selection;
  Options options;
  selection.add_options(options);
  add_position_options(options, selection.reached);
  options.read(flags);
  const Database database = Database::open_to_read(path);
  std::vector<Parcel> slots(slot_count(thread_count(0)));
  RecordSteps steps;
  steps.work = [&](const Record& game, std::int64_t id, std::size_t slot) { pack(wanted, game, id, slots[slot]); };
  steps.deliver = [&](std::size_t slot) { feed.put(std::exchange(slots[slot], {})); };
  std::mutex guard;
  for_each_record_in_parallel(database.sql(), guard, selection.resolve(database.sql()), steps);
}

template <class Item>
py::bytes bytes_of(const std::vector<Item>& items) {
  return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)};
}

py::tuple next_parcel(Feed& feed) {
  std::optional<Parcel> parcel = feed.take();
  if (!parcel) throw py::stop_iteration();
  py::list runs;
  for (const PlyRun& run : parcel->runs) {
    runs.append(py::make_tuple(run.rules.name(), bytes_of(run.facts), bytes_of(run.boards)));
  }
  return py::make_tuple(parcel->numbers, py::bytes(parcel->games), runs, std::move(parcel->table),
                        bytes_of(parcel->outlines), py::bytes(parcel->diagnostics));
}

}  // namespace

void append_diagnostic(std::string& lines, const Diagnostic& diagnostic) {
  JsonWriter json(lines);
  write_diagnostic(json, diagnostic);
  lines += '\n';
}

void bind_reading(py::module_& module) {
  py::enum_<Wanted>(module, "Wanted")
      .value("games", Wanted::games)
      .value("plies", Wanted::plies)
      .value("game_table", Wanted::game_table)
      .value("ply_table", Wanted::ply_table)
      .value("outlines", Wanted::outlines)
      .value("diagnostics", Wanted::diagnostics);
  using OwnedFeed = std::unique_ptr<Feed, FeedDeleter>;
  py::class_<Feed, OwnedFeed>(module, "Feed")
      .def(py::init([](const std::string& path, const Flags& flags, Wanted wanted) {
        const auto produce = is_sqlite_file(path) ? feed_from_database : feed_from_log;
        return OwnedFeed(new Feed([=](Feed& feed) { produce(path, flags, wanted, feed); }));
      }))
      .def("__iter__", [](const py::object& self) { return self; })
      .def("__next__", &next_parcel);
  module.def("reading_options", [] {
    Flags unused;
    Options options;
    add_reading_options(options, unused);
    std::vector<std::string> flags;
    for (const Option& option : options.all) flags.push_back(option.flag());
    return flags;
  });
  module.def("is_log", [](const std::string& path, const Flags& flags) {
    SettingsFinder settings(flags);
    return !is_sqlite_file(path) && !find_inputs({path}, settings, /*only_logs=*/true).files.empty();
  });
  module.def("is_database", [](const std::string& path) { return is_sqlite_file(path); });
}

}  // namespace pitlog::python
