#include "pitlog/store/index/pages.h"

#include <algorithm>
#include <cstring>

#include "pitlog/support/digest.h"
#include "pitlog/support/messages.h"

namespace pitlog::index {
namespace {

// With its checksum and the record's header, the most that a page of 4096 bytes holds without overflowing.
constexpr std::size_t kPageBytes = 4048;
constexpr std::size_t kChecksumBytes = 8;

// It includes the id, so that a sound page in the wrong place fails too.
std::uint64_t checksum(std::string_view bytes, std::int64_t id) {
  return Digest::of(bytes).low + static_cast<std::uint64_t>(id);
}

}  // namespace

Pages write_pages(const Connection& sql, std::string_view bytes) {
  Pages pages{sql.number("SELECT max(id) FROM index_page").value_or(0) + 1, 0};
  Statement insert(sql, "INSERT INTO index_page (id, bytes) VALUES (?, ?)");
  std::string page;
  for (std::size_t at = 0; at < bytes.size(); at += kPageBytes) {
    const std::int64_t id = pages.first + pages.count;
    ++pages.count;
    page = bytes.substr(at, kPageBytes);
    const std::uint64_t sum = checksum(page, id);
    page.append(reinterpret_cast<const char*>(&sum), kChecksumBytes);
    insert.with(id, Blob{page}).run();
  }
  return pages;
}

PageReader::PageReader(const Connection& sql)
    : sql_(sql), rows_(sql, "SELECT bytes FROM index_page WHERE id >= ? ORDER BY id") {
  // Few pages are read twice, and touching fresh memory for each would take longer than the reading.
  if (sql.number("PRAGMA query_only") == 1) sql.execute("PRAGMA cache_size = 64");
}

PaddedBytes PageReader::read(Pages pages, std::size_t offset, std::size_t size) {
  constexpr std::size_t kMostReserved = std::size_t{32} << 20;  // the size may be forged
  std::string out;
  out.reserve(std::min(size, kMostReserved) + PaddedBytes::kSpare);
  std::int64_t id = pages.first + static_cast<std::int64_t>(offset / kPageBytes);
  rows_.with(id);
  offset %= kPageBytes;
  while (size > 0) {
    std::string_view page;
    if (id < pages.first + pages.count && rows_.step()) page = rows_.text(0);
    std::uint64_t sum = 0;
    if (page.size() > kChecksumBytes) {
      page.remove_suffix(kChecksumBytes);
      std::memcpy(&sum, page.data() + page.size(), kChecksumBytes);
    }
    if (offset >= page.size() || sum != checksum(page, id)) {
      sql_.fail_on_damage(say("a page of the position index is lost or changed"));
    }
    page = page.substr(offset, size);
    out += page;
    size -= page.size();
    offset = 0;
    ++id;
  }
  rows_.reset();
  return PaddedBytes(std::move(out));
}

}  // namespace pitlog::index
