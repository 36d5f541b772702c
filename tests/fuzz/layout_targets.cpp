#include "fuzz/layout_targets.h"

#include <zlib.h>

#include <algorithm>
#include <cstdint>
#include <map>

#include "pitlog/inputs/settings.h"
#include "pitlog/records/detect/guesses.h"
#include "pitlog/records/formats/lists.h"
#include "pitlog/records/pieces.h"
#include "pitlog/records/prose/prose_reader.h"
#include "pitlog/records/workbooks/workbook_parts.h"
#include "support/reading.h"

namespace pitlog::testing {
namespace {

std::string little_endian(std::uint64_t number, int bytes) {
  std::string text;
  for (int i = 0; i < bytes; ++i) text += static_cast<char>(number >> 8 * i);
  return text;
}

// With nothing compressed, so that a fuzzer's bytes reach the XML whatever they are.
std::string zip_of(const std::map<std::string, std::string>& parts) {
  std::string files;
  std::string directory;
  for (const auto& [name, content] : parts) {
    const auto checksum = crc32_z(0, reinterpret_cast<const Bytef*>(content.data()), content.size());
    const std::string facts = little_endian(20, 2) + std::string(8, '\0') + little_endian(checksum, 4) +
                              little_endian(content.size(), 4) + little_endian(content.size(), 4) +
                              little_endian(name.size(), 4);
    directory.append("PK\1\2")
        .append(little_endian(20, 2))
        .append(facts)
        .append(10, '\0')
        .append(little_endian(files.size(), 4))
        .append(name);
    files.append("PK\3\4").append(facts).append(name).append(content);
  }
  return files + directory + "PK\5\6" + std::string(4, '\0') + little_endian(parts.size(), 2) +
         little_endian(parts.size(), 2) + little_endian(directory.size(), 4) + little_endian(files.size(), 4) +
         std::string(2, '\0');
}

// The input is the sheet, the styles and the strings at once: each reader looks for its own elements.
std::string try_workbook(bool is_xlsx, std::string_view input) {
  const std::string xml(input);
  const std::string bytes = is_xlsx
                                ? zip_of({{"xl/workbook.xml", R"(<w><sheets><sheet name="a" id="1"/></sheets></w>)"},
                                          {"xl/_rels/workbook.xml.rels", R"(<r><l Id="1" Target="styles.xml"/></r>)"},
                                          {"xl/styles.xml", xml},
                                          {"xl/sharedStrings.xml", xml}})
                                : zip_of({{"content.xml", xml}});
  std::size_t used = limits::kWorkbookBytes - 100'000;  // so that a cell which is repeated a million times fails soon
  try {
    const Archive archive(bytes);
    for (const Grid& grid : is_xlsx ? read_xlsx(archive, used) : read_ods(archive, used)) {
      for (const auto& [place, cell] : grid.cells()) {
        if (cell.text.empty() || place.row >= Grid::kMostRows || place.column >= Grid::kMostColumns)
          return "a cell is out of place";
      }
    }
  } catch (const NotALog&) {
    // A refusal is an answer.
  }
  return "";
}

std::string try_guesses(std::string_view input) {
  const std::string padded = std::string(input) + std::string(kTextPadding, '\0');
  const std::string_view head(padded.data(), input.size());
  for (const auto guess : {guess_json_layouts, guess_table_layouts, guess_prose_layouts}) {
    if (guess(head).size() > 5000) return "there are too many guesses";
  }
  return "";
}

std::string try_lists(std::string_view input) {
  RawRecord record;
  read_move_list({input, 0}, record);
  read_board_list({input, 0}, record);
  spell_out_boards(record, BoardOrder::usual()[input.size() % BoardOrder::usual().size()]);
  const auto is_inside = [&](const RawPly& ply) { return ply.at < input.size(); };
  return std::ranges::all_of(record.plies, is_inside) ? "" : "a ply is outside its list";
}

std::map<std::string, ReadOptions, std::less<>> reading_targets() {
  std::map<std::string, ReadOptions, std::less<>> targets;
  const auto add = [&](const char* name, Format format) -> ReadOptions& {
    ReadOptions& options = targets[name];
    options.format = format;
    options.rules = RuleSet();
    options.notation = Notation::pits;
    options.board_order = BoardOrder();
    options.extra = Settings().read.extra;
    options.check = {.hints = false, .first = First::either};
    return options;
  };
  add("standard", Format::pgn);
  add("plies", Format::plies);
  add("actions", Format::openspiel);
  add("engine", Format::mankalah);
  add("keys", Format::jsonl).results = ResultWords::parse("1,2,0");
  add("paths", Format::jsonl).columns = {
      {"moves", "history[].pit"}, {"positions", "history[].board"}, {"south", "names[0]"}};
  add("wrapped", Format::jsonl).columns = {{"game", "games[]"}};
  add("prose", Format::prose).patterns = {
      {"game", "^=== Game"}, {"move", R"(pit (\w+))"}, {"position", R"(\[.*\])"}, {"score", R"((\d+) to (\d+))"}};
  return targets;
}

// One reader and one checker, with none of the buffers and threads of a Log.
std::string try_reader(std::string_view input, const ReadOptions& options) {
  const std::string padded = std::string(input) + std::string(kTextPadding, '\0');
  const std::string_view text(padded.data(), input.size());
  static const std::unique_ptr<Reader> prose = make_prose_reader(reading_targets().at("prose"));  // slow to make
  try {
    const std::unique_ptr<Reader> made =
        options.format == Format::prose ? nullptr : make_reader(*options.format, text, options);
    Reader& reader = made ? *made : *prose;
    const std::size_t from = reader.header_size();
    if (reader.cut(text.substr(from)) > text.size() - from) return "a cut is past the end";
    FileContext context(options, [](const auto& /*visit*/) {});
    Checker checker(context, options.check);
    RawRecord raw;
    Record record;
    for (reader.open(text, from); next_record(reader, text, false, options.results, raw);) {
      if (!checker.check(raw, record) && raw.findings.empty()) return "a game is refused with no reason";
    }
  } catch (const NotALog&) {
    // A refusal is an answer.
  }
  return "";
}

}  // namespace

std::optional<std::string> try_layout(std::string_view target, std::string_view input) {
  if (target == "xlsx" || target == "ods") return try_workbook(target == "xlsx", input);
  if (target == "guesses") return try_guesses(input);
  if (target == "lists") return try_lists(input);
  static const auto targets = reading_targets();
  // "whole-plies" tries all that a Log promises, which takes many times longer than "plies".
  constexpr std::string_view kWhole = "whole-";
  const bool is_whole = target.starts_with(kWhole);
  const auto found = targets.find(target.substr(is_whole ? kWhole.size() : 0));
  if (found == targets.end()) return std::nullopt;
  return is_whole ? broken_promise(input, found->second) : try_reader(input, found->second);
}

}  // namespace pitlog::testing
