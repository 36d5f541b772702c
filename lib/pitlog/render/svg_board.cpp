#include "pitlog/render/svg_board.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "pitlog/render/markup.h"
#include "pitlog/rules/board_view.h"
#include "pitlog/rules/dispatch.h"
#include "pitlog/rules/phrases.h"

namespace pitlog {
namespace {

constexpr std::string_view kStyle =
    "<style>.board{font-family:system-ui,sans-serif;text-anchor:middle}.board .wood{fill:#c8975a}"
    ".board .hole{fill:#6b4423}.board .seed{fill:#f0dcae}.board .off{visibility:hidden}"
    ".board .count{fill:#fff;font-size:22px;font-weight:600}.board .label{fill:#3d2710;font-size:14px}"
    ".board .south .ball{fill:#c8372d;stroke:#f6d9d0;stroke-width:1.5}.board .north .ball{fill:#f6f1e4}"
    ".board .ball{fill:none}.board .home{fill:#0002}.board .south .pit,.board .north .pit{fill:#1f5f7a}"
    ".board .mark,.board .south .count,.board .north .count{display:none}"
    ".board .south .mark,.board .north .mark{display:inline;fill:none;stroke:#fff;stroke-width:6;stroke-linecap:round}"
    "</style>";

// What is drawn on the bare wood.
struct Drawing {
  int width;
  int height;
  std::string shapes;
};

// `text` is ours, and needs no escaping.
std::string svg_label(int x, int y, std::string_view text) {
  return fmt::format(R"(<text class="label" x="{}" y="{}">{}</text>)", x, y, text);
}

std::string svg_place(std::string_view name, std::optional<Side> owner, int x, int y, std::string_view shapes) {
  return fmt::format(R"svg(<g data-place="{}" class="{}" transform="translate({} {})">{}</g>)svg", name,
                     owner ? to_string(*owner) : "", x, y, shapes);
}

std::string svg_count(int seeds) { return fmt::format(R"(<text class="count" y="8">{}</text>)", seeds); }

std::string svg_pit(int seeds) {
  constexpr int kSeedsDrawn = 16;
  std::string svg = R"(<circle class="hole pit" r="32"/>)";
  for (int i = 0; i < kSeedsDrawn; ++i) {
    const double angle = 2 * std::numbers::pi * i / kSeedsDrawn;
    svg += fmt::format(R"(<circle class="seed{}" cx="{:.1f}" cy="{:.1f}" r="4"/>)", i < seeds ? "" : " off",
                       24 * std::sin(angle), -24 * std::cos(angle));
  }
  return svg + svg_count(seeds);
}

Drawing drawing_of_pits(const BoardView& board, Side nearest) {
  constexpr int kPitStep = 76;
  const std::string store = R"(<rect class="hole" x="-32" y="-70" width="64" height="140" rx="32"/>)";
  const int pits = board.columns();
  std::string svg;
  for (const Side side : {Side::south, Side::north}) {
    const bool is_near = side == nearest;
    const auto x_of = [&](int pit) { return 46 + kPitStep * (is_near ? pit : pits + 1 - pit); };
    const int pit_y = is_near ? 140 : 64;
    const int label_y = is_near ? 193 : 22;
    for (int pit = 1; pit <= pits; ++pit) {
      const auto& [seeds, owner] = board.at(side, pit - 1);
      svg += svg_place(place_of_pit({side, pit}), owner, x_of(pit), pit_y, svg_pit(seeds));
      svg += svg_label(x_of(pit), label_y, pit_name(board.rules, {side, pit}));
    }
    svg += svg_place(place_of_pit({side, 0}), {}, x_of(pits + 1), 102, store + svg_count(board.stores->of(side)));
    svg += svg_label(x_of(pits + 1), label_y, side_name(side));
  }
  return {92 + kPitStep * (pits + 1), 204, svg};
}

// The seeds lie in pairs from the player's edge, so that an odd one shows. `down` is 1 in the near row, or else -1.
std::string svg_long_pit(int seeds, int down) {
  constexpr int kSeedsDrawn = 12;
  std::string svg =
      fmt::format(R"(<rect class="hole pit" x="-28" y="{}" width="56" height="130" rx="22"/>)", down > 0 ? -24 : -106);
  for (int i = 0; i < kSeedsDrawn; ++i) {
    svg += fmt::format(R"(<circle class="seed{}" cx="{}" cy="{}" r="6"/>)", i < seeds ? "" : " off",
                       i % 2 == 0 ? -7 : 7, down * (93 - 13 * (i / 2)));
  }
  return svg + R"(<path class="mark" d="M-12-12l24 24m0-24l-24 24"/>)" + svg_count(seeds);
}

// The stores are two troughs, and each lies along the other side's row.
Drawing drawing_with_stores_between(const BoardView& board, Side nearest) {
  constexpr int kPitStep = 62;
  constexpr int kMiddle = 216;
  const int pits = board.columns();
  const int width = 20 + kPitStep * pits;
  const std::string trough =
      fmt::format(R"(<rect class="hole" x="{}" y="-20" width="{}" height="40" rx="20"/>)", 90 - width / 2, width - 103);
  std::string svg;
  for (const Side side : {Side::south, Side::north}) {
    const int down = side == nearest ? 1 : -1;
    for (int pit = 1; pit <= pits; ++pit) {
      const auto& [seeds, owner] = board.at(side, pit - 1);
      const int x = width / 2 + down * kPitStep * (2 * pit - pits - 1) / 2;
      svg += svg_place(place_of_pit({side, pit}), owner, x, kMiddle + down * 78, svg_long_pit(seeds, down));
      svg += svg_label(x, kMiddle + 6 + down * 199, pit_name(board.rules, {side, pit}));
    }
    const int store_y = kMiddle - down * 24;
    svg += svg_place(place_of_pit({side, 0}), {}, width / 2, store_y, trough + svg_count(board.stores->of(side)));
    svg += svg_label(48, store_y + 6, side_name(side));
  }
  return {width, 2 * kMiddle, svg};
}

constexpr int kCellStep = 50;
constexpr int kHomeWidth = 48;

struct Spot {
  int x;
  int y;
};

// Where things go on a board of balls.
struct CellLayout {
  int columns;
  bool is_upright;
  bool is_turned;

  [[nodiscard]] Spot of_cell(Cell cell) const {
    if (is_turned) cell = {columns - 1 - cell.column, 1 - cell.row};
    if (is_upright) return {102 - kCellStep * cell.row, kCellStep * (columns - cell.column) - 16};
    return {55 + kCellStep * cell.column, 90 - kCellStep * cell.row};
  }
  [[nodiscard]] Spot of_row_label(int row) const {
    const Spot first = of_cell({is_turned ? columns - 1 : 0, row});
    return is_upright ? Spot{first.x, first.y + 44} : Spot{16, first.y + 5};
  }
  [[nodiscard]] Spot of_column_label(int column) const {
    const Spot cell = of_cell({column, 0});
    return is_upright ? Spot{15, cell.y + 5} : Spot{cell.x, 133};
  }
};

// A band under the cells from `first` to `last`.
std::string draw_home(Spot first, Spot last) {
  return fmt::format(R"(<rect class="home" x="{}" y="{}" width="{}" height="{}" rx="{}"/>)",
                     std::min(first.x, last.x) - kHomeWidth / 2, std::min(first.y, last.y) - kHomeWidth / 2,
                     std::abs(last.x - first.x) + kHomeWidth, std::abs(last.y - first.y) + kHomeWidth, kHomeWidth / 2);
}

// Each side's home is half of its row.
Drawing drawing_of_cells(const BoardView& board, Facing facing) {
  constexpr std::string_view kCell = R"(<circle class="hole" r="22"/><circle class="ball" r="17"/>)";
  const CellLayout layout{board.columns(), facing.is_upright, facing.nearest == Side::north};
  const int half = board.columns() / 2;
  std::string svg;
  const auto label = [&](Spot spot, const std::string& text) { svg += svg_label(spot.x, spot.y, text); };
  for (int row = 0; row < 2; ++row) {
    svg += draw_home(layout.of_cell({row * half, row}), layout.of_cell({row * half + half - 1, row}));
    label(layout.of_row_label(row), std::to_string(row + 1));
    for (int column = 0; column < board.columns(); ++column) {
      const Cell cell{column, row};
      const Spot spot = layout.of_cell(cell);
      svg += svg_place(to_string(cell), board.rows[row][column].owner, spot.x, spot.y, kCell);
      if (row == 0) label(layout.of_column_label(column), std::string(1, static_cast<char>('a' + column)));
    }
  }
  const int length = kCellStep * board.columns();
  return facing.is_upright ? Drawing{136, length + 38, svg} : Drawing{length + 46, 144, svg};
}

Drawing drawing_of(const BoardView& board, Facing facing) {
  if (!board.stores) return drawing_of_cells(board, facing);
  return facts_of(board.rules).has_stores_between_rows ? drawing_with_stores_between(board, facing.nearest)
                                                       : drawing_of_pits(board, facing.nearest);
}

}  // namespace

std::string draw_svg(const Position& position, Facing facing) {
  const BoardView board(position);
  const Drawing drawing = drawing_of(board, facing);
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" class="board" viewBox="0 0 {0} {1}"><title>{2}</title>{3})"
      R"(<rect class="wood" width="{0}" height="{1}" rx="24"/>{4}</svg>)",
      drawing.width, drawing.height, markup_text(position.rules().name() + ": " + position.text()), kStyle,
      drawing.shapes);
}

std::string place_of_pit(Pit pit) { return fmt::format("{}{}", to_string(pit.row)[0], pit.number); }

}  // namespace pitlog
