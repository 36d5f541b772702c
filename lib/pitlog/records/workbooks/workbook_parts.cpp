#include "pitlog/records/workbooks/workbook_parts.h"

#include <fmt/format.h>
#include <minizip/unzip.h>

#include <cstdio>

#include "pitlog/records/formats/reader.h"
#include "pitlog/records/spelling.h"
#include "pitlog/support/interrupt.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

[[noreturn]] void fail_on_damage(std::string_view cause) {
  throw UnreadableLog(say("this workbook cannot be opened: {0}", cause));
}

[[noreturn]] void fail_on_size() {
  throw UnreadableLog(say("a workbook may hold at most {0} MiB; save the sheet as CSV", limits::kWorkbookBytes >> 20));
}

template <class Named>
void drop_prefix(Named named) {
  const std::string_view name = named.name();
  const std::size_t colon = name.find(':');
  if (colon != std::string_view::npos) named.set_name(std::string(name.substr(colon + 1)).c_str());
}

struct PrefixDropper : pugi::xml_tree_walker {
  bool for_each(pugi::xml_node& node) override {
    drop_prefix(node);
    for (const pugi::xml_attribute attribute : node.attributes()) drop_prefix(attribute);
    return true;
  }
};

}  // namespace

Archive::Archive(std::string_view bytes) : zip_(nullptr, &unzClose) {
  if (bytes.size() >= limits::kWorkbookBytes) fail_on_size();
  zlib_filefunc64_def files{};
  fill_fopen64_filefunc(&files);
  files.zopen64_file = [](void* /*opaque*/, const void* memory, int /*mode*/) -> void* {
    const auto& file = *static_cast<const std::string_view*>(memory);
    return ::fmemopen(const_cast<char*>(file.data()), file.size(), "rb");
  };
  zip_.reset(unzOpen2_64(&bytes, &files));
  if (!zip_) fail_on_damage(say("its zip archive is cut off or damaged"));
}

bool Archive::has(const std::string& part) const {
  constexpr int kInAnyCase = 2;
  return unzLocateFile(zip_.get(), part.c_str(), kInAnyCase) == UNZ_OK;
}

pugi::xml_document Archive::xml(const std::string& part) const {
  unz_file_info64 facts{};
  if (!has(part) || unzGetCurrentFileInfo64(zip_.get(), &facts, nullptr, 0, nullptr, 0, nullptr, 0) != UNZ_OK) {
    fail_on_damage(say("it has no {0}", part));
  }
  if (facts.uncompressed_size > limits::kWorkbookBytes) fail_on_size();
  std::string text(facts.uncompressed_size, '\0');
  // Closing compares the checksum.
  const bool is_whole =
      unzOpenCurrentFile(zip_.get()) == UNZ_OK &&
      unzReadCurrentFile(zip_.get(), text.data(), static_cast<unsigned>(text.size())) == std::ssize(text) &&
      unzCloseCurrentFile(zip_.get()) == UNZ_OK;
  if (!is_whole) fail_on_damage(say("{0} is damaged", part));

  pugi::xml_document document;
  if (!document.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata)) {
    fail_on_damage(say("{0} is not XML", part));
  }
  PrefixDropper dropper;
  document.traverse(dropper);
  return document;
}

Grid::Cell Grid::error(std::string_view code) {
  return {std::string(is_spreadsheet_error(code) ? code : "#ERROR!"), true};
}

void Grid::set(Place place, const Cell& cell) {
  constexpr std::size_t kBytesOfCell = 64;
  if (cell.text.empty()) return;
  throw_if_interrupted();
  *used_ += kBytesOfCell + cell.text.size();
  if (*used_ > limits::kWorkbookBytes || place.row >= kMostRows || place.column >= kMostColumns) fail_on_size();
  cells_.emplace_hint(cells_.end(), place, cell);
}

void Grid::merge(Place first, Place last) {
  if (last.column < first.column) return;
  const auto top = cells_.find(first);
  const Cell shown = top == cells_.end() ? Cell() : top->second;
  for (auto next = cells_.lower_bound({first.row, 0}); next != cells_.end() && next->first.row <= last.row;) {
    const std::uint32_t row = next->first.row;
    cells_.erase(cells_.lower_bound({row, first.column}), cells_.upper_bound({row, last.column}));
    next = cells_.lower_bound({row + 1, 0});
    const bool has_other_cells = cells_.lower_bound({row, 0}) != next;
    if (row == first.row || has_other_cells) set({row, first.column}, shown);
  }
}

std::string number_text(double number) { return fmt::format("{:.15g}", number); }

std::string duration_text(std::chrono::seconds time) {
  const std::chrono::hh_mm_ss parts(time);
  return fmt::format("{}{}:{:02}:{:02}", parts.is_negative() ? "-" : "", parts.hours().count(), parts.minutes().count(),
                     parts.seconds().count());
}

}  // namespace pitlog
