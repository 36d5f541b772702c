#include "pitlog/render/page.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "pitlog/records/formats/csv_cells.h"
#include "pitlog/render/markup.h"
#include "pitlog/support/counts.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

std::string markdown_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (std::string_view("\\`*_[]<>|&~#$").find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

// People are spared the columns that are for CSV, and those that are empty throughout.
std::vector<std::size_t> columns_for_people(const Table& table) {
  std::vector<std::size_t> shown;
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    const bool used = std::ranges::any_of(table.rows, [i](const auto& row) { return !row[i].shown.empty(); });
    if (used && table.columns[i].kind != TableColumn::csv_only) shown.push_back(i);
  }
  return shown;
}

// A cell that is far wider than most of its column does not count: it pushes only its own row out of line.
std::size_t width_of_column(std::vector<std::size_t> widths) {
  constexpr std::size_t kAlwaysAllowed = 40;
  if (std::ranges::max(widths) <= kAlwaysAllowed) return std::ranges::max(widths);
  std::erase(widths, 0);
  std::ranges::sort(widths);
  const std::size_t median = widths[(widths.size() - 1) / 2];
  return *(std::ranges::upper_bound(widths, std::max(kAlwaysAllowed, 2 * median)) - 1);
}

}  // namespace

TableCell TableCell::text(std::string_view text) {
  TableCell cell{printable(text), {}, {}};
  if (!text.empty()) append_guarded_cell(cell.raw, cell.shown);
  return cell;
}

TableCell TableCell::count(std::uint64_t number) { return {with_commas(number), std::to_string(number), {}}; }

TableCell TableCell::number(std::optional<double> number, int decimals, bool with_sign) {
  constexpr int kCsvDecimals = 4;
  if (!number) return {};
  const double no_minus_zero = *number + 0.0;
  TableCell cell;
  cell.shown = with_sign ? fmt::format("{:+.{}f}", no_minus_zero, decimals) : fmt::format("{:.{}f}", *number, decimals);
  cell.raw = fmt::format("{:.{}f}", no_minus_zero, decimals == 0 ? 0 : kCsvDecimals);
  return cell;
}

TableCell TableCell::percent(std::optional<double> share) {
  return share ? TableCell{fmt::format("{:.1f}%", *share * 100), fmt::format("{:.4f}", *share), {}} : TableCell{};
}

std::string repeat(std::string_view text, std::size_t times) {
  std::string repeated;
  for (std::size_t i = 0; i < times; ++i) repeated += text;
  return repeated;
}

void Page::begin_block() {
  if (!out_.empty()) out_ += '\n';
}

void Page::heading(std::string_view text) {
  if (format_ == PageFormat::csv) return;
  begin_block();
  if (format_ == PageFormat::text) out_ += style_.paint(printable(text), Colour::bold);
  if (format_ == PageFormat::markdown) out_ += "## " + markdown_text(printable(text));
  if (format_ == PageFormat::html) out_ += fmt::format("<h2>{}</h2>", markup_text(text));
  out_ += '\n';
}

void Page::remark(std::string_view text) {
  if (format_ == PageFormat::csv) return;
  begin_block();
  if (format_ == PageFormat::text) out_ += printable(text);
  if (format_ == PageFormat::markdown) out_ += markdown_text(printable(text));
  if (format_ == PageFormat::html) out_ += fmt::format("<p>{}</p>", markup_text(text));
  out_ += '\n';
}

void Page::picture(std::string_view lines) {
  if (format_ == PageFormat::csv) return;
  begin_block();
  if (format_ == PageFormat::text) out_ += lines;
  if (format_ == PageFormat::markdown) out_ += fmt::format("```\n{}```\n", lines);
  if (format_ != PageFormat::html) return;
  out_ += "<pre>";
  for (const std::string_view line : split(lines, '\n')) out_ += markup_text(line) + '\n';
  out_ += "</pre>\n";
}

void Page::main_table(const Table& table) {
  if (format_ == PageFormat::csv) {
    write_csv(table);
  } else {
    side_table(table);
  }
}

void Page::side_table(const Table& table) {
  if (format_ == PageFormat::csv || table.rows.empty()) return;
  const std::vector<std::size_t> shown = columns_for_people(table);
  begin_block();
  if (format_ == PageFormat::text) write_aligned(table, shown);
  if (format_ == PageFormat::markdown) write_markdown(table, shown);
  if (format_ == PageFormat::html) write_html(table, shown);
}

void Page::write_csv(const Table& table) {
  const auto write_row = [&](const std::vector<TableCell>& row) {
    assert(row.size() == table.columns.size());
    std::string_view separator;
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
      if (table.columns[i].kind == TableColumn::picture) continue;
      out_.append(separator).append(row[i].raw);
      separator = ",";
    }
    out_ += '\n';
  };
  if (out_.empty()) {
    std::vector<TableCell> header;
    header.reserve(table.columns.size());
    for (const TableColumn& column : table.columns) header.push_back(TableCell::text(column.name));
    write_row(header);
  }
  for (const auto& row : table.rows) write_row(row);
}

void Page::write_aligned(const Table& table, const std::vector<std::size_t>& columns) {
  std::vector<TableCell> header;
  for (const TableColumn& column : table.columns) {
    header.push_back({printable(column.name), {}, style_.paint(printable(column.name), Colour::dim)});
  }
  std::vector<const std::vector<TableCell>*> rows{&header};
  for (const auto& row : table.rows) rows.push_back(&row);

  std::vector<std::vector<std::size_t>> cell_widths(table.columns.size(), std::vector<std::size_t>(rows.size()));
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (const std::size_t i : columns) cell_widths[i][row] = display_width((*rows[row])[i].shown);
  }
  std::vector<std::size_t> widths(table.columns.size());
  for (const std::size_t i : columns) widths[i] = width_of_column(cell_widths[i]);

  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (const std::size_t i : columns) {
      const TableCell& cell = (*rows[row])[i];
      const std::size_t gap = widths[i] - std::min(widths[i], cell_widths[i][row]);
      const std::size_t gap_before = table.columns[i].kind == TableColumn::number ? gap : 0;
      out_.append(gap_before + (i == columns[0] ? 0 : 2), ' ');
      out_.append(cell.painted.empty() ? cell.shown : cell.painted).append(gap - gap_before, ' ');
    }
    out_.erase(out_.find_last_not_of(' ') + 1);
    out_ += '\n';
  }
}

void Page::write_markdown(const Table& table, const std::vector<std::size_t>& columns) {
  for (const std::size_t i : columns) out_ += "| " + markdown_text(printable(table.columns[i].name)) + ' ';
  out_ += "|\n";
  for (const std::size_t i : columns) out_ += table.columns[i].kind == TableColumn::number ? "|---:" : "|---";
  out_ += "|\n";
  for (const auto& row : table.rows) {
    for (const std::size_t i : columns) out_ += "| " + markdown_text(row[i].shown) + ' ';
    out_ += "|\n";
  }
}

// The first column of text heads its row. The classes are those of web/page.css.
void Page::write_html(const Table& table, const std::vector<std::size_t>& columns) {
  const auto first_text =
      std::ranges::find(columns, TableColumn::text, [&](std::size_t i) { return table.columns[i].kind; });
  const std::size_t heads = first_text == columns.end() ? SIZE_MAX : *first_text;
  out_ += R"(<div class="scroll" tabindex="0"><table><thead><tr>)";
  for (const std::size_t i : columns) {
    out_ += fmt::format(R"(<th scope="col"{}>{}</th>)", i == heads ? R"( class="name")" : "",
                        markup_text(table.columns[i].name));
  }
  out_ += "</tr></thead><tbody>\n";
  for (const auto& row : table.rows) {
    out_ += "<tr>";
    for (const std::size_t i : columns) {
      const std::string text = markup_text(row[i].shown);
      out_ +=
          i == heads ? fmt::format(R"(<th scope="row" class="name">{}</th>)", text) : fmt::format("<td>{}</td>", text);
    }
    out_ += "</tr>\n";
  }
  out_ += "</tbody></table></div>\n";
}

}  // namespace pitlog
