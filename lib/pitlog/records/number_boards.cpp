#include "pitlog/records/number_boards.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cassert>

#include "pitlog/games/sowing_text.h"
#include "pitlog/support/error.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

constexpr std::array<std::string_view, 6> kPartNames{"S", "Sr", "s", "N", "Nr", "n"};
constexpr std::size_t kFewestNumbers = 4;

// Python prints `array([4, 4])` and `np.int64(4)`, and R prints `c(4, 4)`. The length of such a name, or 0.
std::size_t length_of_call(std::string_view text) {
  constexpr std::string_view kOfNames = "abcdefghijklmnopqrstuvwxyz0123456789._";
  const std::size_t end = text.find_first_not_of(kOfNames);
  return end < text.size() && text[end] == '(' && !is_digit(text[0]) ? end : 0;
}

// Whether `position` shows the seeds as they are before the first ply, which no ply leaves as they were.
bool is_start_of(const RawRecord& record, std::string_view position) {
  const SowingText board = SowingText::read(position).value();
  if (const std::string_view text = trim(record[Field::position].text); !text.empty()) {
    const std::optional<SowingText> set_up = SowingText::read(text);
    return set_up && set_up->pits == board.pits && set_up->stores == board.stores;
  }
  const std::vector<std::string_view>& row = board.pits[0];
  const bool is_level = row == board.pits[1] && std::ranges::count(row, row[0]) == std::ssize(row);
  return is_level && board.stores[0] == "0" && board.stores[1] == "0";
}

// False if `board` is no list, or cannot be a board.
bool spell_out(Span& board, const BoardOrder& order, RawRecord& record) {
  const auto numbers = board_numbers(board.text);
  if (!numbers) return false;
  if (numbers->size() % 2 != 0) {
    record.fail(Code::syntax, board.at,
                say("this board has {0} numbers; give each side's pits and store, and nothing else", numbers->size()));
    return false;
  }
  board.text = record.keep(order.spell(*numbers) + " s");
  return true;
}

}  // namespace

BoardOrder BoardOrder::parse(std::string_view text) {
  std::vector<Part> parts;
  std::string initials;
  for (const std::string_view word : split(text, ',')) {
    const auto found = std::ranges::find(kPartNames, trim(word));
    initials += found == kPartNames.end() ? '?' : found->front();
    parts.push_back(static_cast<Part>(found - kPartNames.begin()));
  }
  std::ranges::sort(initials);
  if (initials != "NSns") {
    throw Error(
        say("{0} is no order of a board; list the rows S and N and the stores s and n, as in S,s,N,n, with Sr or Nr "
            "for a row that is reversed",
            quote(text)));
  }
  BoardOrder order;
  std::ranges::copy(parts, order.parts_.begin());
  return order;
}

// Where both fit, as they do when either side may begin, an order with South's row first must win.
std::span<const BoardOrder> BoardOrder::usual() {
  static const std::array orders{
      parse("S,s,N,n"),  parse("n,S,s,N"),  parse("S,N,s,n"),  parse("s,S,n,N"),  parse("s,n,S,N"),
      parse("S,s,Nr,n"), parse("S,Nr,s,n"), parse("n,S,Nr,s"), parse("S,s,n,Nr"), parse("N,n,S,s"),
      parse("n,Nr,S,s"), parse("Nr,n,s,S"), parse("Nr,n,S,s"), parse("Nr,S,n,s"), parse("Nr,S,s,n"),
  };
  return orders;
}

std::string BoardOrder::name() const {
  std::vector<std::string_view> names;
  names.reserve(parts_.size());
  for (const Part part : parts_) names.push_back(kPartNames.at(static_cast<std::size_t>(part)));
  return fmt::format("{}", fmt::join(names, ","));
}

std::string BoardOrder::spell(const std::vector<int>& numbers) const {
  assert(numbers.size() >= kFewestNumbers && numbers.size() % 2 == 0);
  const std::ptrdiff_t pits = std::ssize(numbers) / 2 - 1;
  std::array<std::vector<int>, 2> rows;
  std::array<int, 2> stores{};
  auto next = numbers.begin();
  for (const Part part : parts_) {
    const std::size_t side = part < Part::north ? 0 : 1;
    if (part == Part::south_store || part == Part::north_store) {
      stores.at(side) = *next++;
      continue;
    }
    rows.at(side).assign(next, next + pits);
    next += pits;
    if (part == Part::south_reversed || part == Part::north_reversed) std::ranges::reverse(rows.at(side));
  }
  return fmt::format("{}/{} {}-{}", fmt::join(rows[0], ","), fmt::join(rows[1], ","), stores[0], stores[1]);
}

std::optional<std::vector<int>> board_numbers(std::string_view text) {
  constexpr std::string_view kPunctuation = "[](){},;:|/";
  const bool names_mover = text.ends_with('s') || text.ends_with('n');  // as a position does
  if (names_mover) return std::nullopt;
  std::vector<int> numbers;
  while (!text.empty()) {
    std::size_t length = 1;
    if (is_digit(text[0])) {
      length = std::min(text.find_first_not_of("0123456789"), text.size());
      const auto number = parse_count(text.substr(0, length));
      if (!number) return std::nullopt;
      numbers.push_back(*number);
      if (text.substr(length).starts_with('.')) length = std::min(text.find_first_not_of('0', length + 1), text.size());
      const bool has_fraction = length < text.size() && is_digit(text[length]);
      if (has_fraction) return std::nullopt;
    } else if (text[0] == '"' || text[0] == '\'') {
      length = text.find(text[0], 1) + 1;  // a key
    } else if (!is_space(text[0]) && kPunctuation.find(text[0]) == std::string_view::npos) {
      length = length_of_call(text);
    }
    if (length == 0) return std::nullopt;
    text.remove_prefix(length);
  }
  if (numbers.size() < kFewestNumbers) return std::nullopt;
  return numbers;
}

std::optional<std::vector<int>> first_number_board(const RawRecord& record) {
  if (auto numbers = board_numbers(record[Field::position].text)) return numbers;
  for (const RawBoard& board : record.boards) {
    if (auto numbers = board_numbers(board.position.text)) return numbers;
  }
  return std::nullopt;
}

void spell_out_boards(RawRecord& record, const BoardOrder& order) {
  spell_out(record[Field::position], order, record);
  bool come_before_moves = false;
  for (RawBoard& board : record.boards) {
    const bool is_list = spell_out(board.position, order, record);
    if (is_list && &board == record.boards.data()) {
      come_before_moves = board.ply == 1 && is_start_of(record, board.position.text);
    }
    if (come_before_moves) --board.ply;
    if (!is_list) continue;
    record.loose_boards = true;
    // The last board may come twice, before the sweep and after it.
    if (board.ply == record.ply_count() + 1) --board.ply;
  }
}

}  // namespace pitlog
