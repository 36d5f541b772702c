// Keeps a run of bytes in rows that each fill one SQLite page, so that any stretch of it is a few page reads.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "pitlog/store/sqlite.h"

namespace pitlog::index {

struct Pages {
  std::int64_t first = 0;
  std::int64_t count = 0;
};

Pages write_pages(const Connection& sql, std::string_view bytes);

class PageReader {
 public:
  explicit PageReader(const Connection& sql);

  /// Appends `size` bytes from `offset` of the run. Throws DamagedDatabase if a page is missing or has changed.
  void read(Pages pages, std::size_t offset, std::size_t size, std::string& out);

 private:
  const Connection& sql_;
  Statement rows_;
};

}  // namespace pitlog::index
