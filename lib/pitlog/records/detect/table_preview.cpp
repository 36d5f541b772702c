#include "pitlog/records/detect/table_preview.h"

#include <algorithm>

#include "pitlog/records/formats/csv_cells.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

using PreviewRow = std::vector<std::string>;

constexpr std::size_t kBytesToPreview = std::size_t{64} << 10;
constexpr std::size_t kRowsToChooseHeader = 10;
constexpr std::size_t kRowsInPreview = 4;
constexpr std::size_t kColumnsInPreview = 50;

std::vector<PreviewRow> first_rows(std::string_view head, char separator) {
  std::vector<PreviewRow> rows;
  CsvRow row;
  std::string storage;
  for (std::size_t at = 0; at < head.size() && rows.size() < kRowsToChooseHeader + kRowsInPreview; at = row.end) {
    split_row(head, at, separator, row);
    if (row.is_filler()) continue;
    PreviewRow& cells = rows.emplace_back();
    for (const Span& cell : std::span(row.cells).first(std::min(row.cells.size(), kColumnsInPreview))) {
      cells.push_back(printable(trim_unicode(cell_text(head, cell, storage))));
    }
  }
  return rows;
}

std::ptrdiff_t filled_cells(const PreviewRow& row) { return std::ssize(row) - std::ranges::count(row, ""); }

}  // namespace

std::vector<std::vector<std::string>> preview_table(const Log& log) {
  const std::string head = log.head(kBytesToPreview);
  const std::optional<Recognition> recognition = log.recognition();
  if (recognition && recognition->format != Format::csv) return {};
  std::vector<PreviewRow> best;
  for (const char separator : {',', ';', '\t', '|'}) {
    std::vector<PreviewRow> rows = first_rows(head, separator);
    const auto candidates = std::span(rows).first(std::min(rows.size(), kRowsToChooseHeader));
    rows.erase(rows.begin(),
               rows.begin() + (std::ranges::max_element(candidates, {}, filled_cells) - candidates.begin()));
    const std::ptrdiff_t fewest_to_win = best.empty() ? 2 : filled_cells(best[0]) + 1;
    if (!rows.empty() && filled_cells(rows[0]) >= fewest_to_win) best = std::move(rows);
  }
  best.resize(std::min(best.size(), kRowsInPreview));
  return best;
}

}  // namespace pitlog
