#include "pitlog/jobs/import.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "pitlog/jobs/source_import.h"
#include "pitlog/store/index/segments.h"
#include "pitlog/store/names.h"

namespace pitlog {
namespace {

class ImportBatch final : public Batch {
 public:
  ImportBatch(SourceImport& source, const bool& failed) : source_(source), failed_(failed) {}

  void add(const CheckedGame& game) override { source_.prepare(game.record, games_); }

  bool deliver(const Delivery& /*delivery*/) override {
    if (!failed_) source_.take(games_);
    games_.clear();
    return true;
  }

 private:
  SourceImport& source_;
  const bool& failed_;
  PreparedGames games_;
};

}  // namespace

ImportCounts import_logs(Database& database, const Inputs& inputs, const ImportOptions& options, const Report& report) {
  Database::Transaction transaction(database);
  const Connection& sql = database.sql();
  ImportCounts counts;
  for (const InputFile& file : inputs.files) {
    if (file.is_database) throw Error(fmt::format("{} is a database; `pitlog db merge` joins databases", file.path));
    if (const auto path = source_path(file.path); options.replace && path && latest_source_at(sql, *path)) {
      counts.replaced += drop_sources_at(sql, *path);
    }
  }
  Uniqueness uniqueness(sql, options.unique);
  bool failed = false;  // from then on the files are only read, to list their faults
  for (const InputFile& file : inputs.files) {
    Log log(file.path, file.settings->read);
    SourceImport source(sql, source_path(file.path), options.add, uniqueness);
    if (options.index) source.index_meanwhile(file.settings->read.threads);
    const LogSummary summary =
        log.read([&] { return std::make_unique<ImportBatch>(source, failed); },
                 [&](const Diagnostic& diagnostic) {
                   const auto& ignored = file.settings->ignored_codes;
                   const bool error = diagnostic.severity == Severity::error;
                   failed = failed || (error && !options.skip_invalid);
                   if (error || std::find(ignored.begin(), ignored.end(), diagnostic.code) == ignored.end())
                     report(diagnostic);
                 });
    tell_detected_rules(log);
    counts.read += summary.games;
    counts.rejected += summary.games - summary.valid;
    if (failed) continue;
    if (!source.finish()) {
      throw Error(
          fmt::format("{} has changed since it was imported, and not only by growing; nothing is stored. "
                      "Pass --replace to drop its old games, or --add to keep both",
                      file.path));
    }
    counts.imported += source.imported();
    counts.duplicates += summary.valid - source.imported();
  }
  if (failed) return {counts.read, 0, 0, counts.rejected, 0, false};
  if (counts.replaced > 0) drop_unused_names(sql);
  if (options.index) index::update(sql, inputs.files.empty() ? 0 : inputs.files[0].settings->read.threads);
  transaction.commit();
  counts.stored = true;
  return counts;
}

}  // namespace pitlog
