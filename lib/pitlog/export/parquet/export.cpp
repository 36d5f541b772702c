#include "pitlog/export/parquet/export.h"

#include <vector>

#include "pitlog/export/game_table.h"
#include "pitlog/export/parquet/table_writer.h"
#include "pitlog/export/ply_table.h"
#include "pitlog/support/threads.h"

namespace pitlog {
namespace {

template <class Table>
void write_table(GamesToExport& games, const Table& table, Output& out) {
  const auto writer = ParquetWriter::create(table.columns(), [&](std::string_view bytes) { out.write(bytes); });
  std::vector<TableRows> parts(slot_count(thread_count(0)), no_rows(table.columns()));
  ExportSteps steps;
  steps.work = [&](const ExportedGame& game, std::size_t slot) { table.add(game, parts[slot]); };
  steps.deliver = [&](std::size_t slot) {
    writer->add(parts[slot]);
    for (ColumnCells& cells : parts[slot]) cells.clear();
  };
  games.for_each(steps);
  writer->finish();
}

}  // namespace

void export_parquet(const Connection& sql, const Filter& filter, const ExportOptions& options, Output& out) {
  require_parquet("use --to csv --plain");
  if (out.is_terminal()) throw Error("Parquet is not text; name a file with -o");
  GamesToExport games(sql, filter, options);
  if (options.plies) {
    write_table(games, PlyTable(games.survey_plies(), PlyTable::Layout::parquet, options.numbering()), out);
  } else {
    write_table(games, GameTable(options.numbering()), out);
  }
}

}  // namespace pitlog
