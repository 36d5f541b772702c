// Keeps a run of bytes in rows that each fill one SQLite page, so that any stretch of it is a few page reads.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "pitlog/store/sqlite.h"

namespace pitlog::index {

struct Pages {
  std::int64_t first = 0;
  std::int64_t count = 0;
};

Pages write_pages(const Connection& sql, std::string_view bytes);

/// With a spare word after them, so that a whole word can be loaded from any of them.
class PaddedBytes {
 public:
  static constexpr std::size_t kSpare = sizeof(std::uint64_t);

  PaddedBytes() = default;
  explicit PaddedBytes(std::string bytes) : bytes_(std::move(bytes)) { bytes_.append(kSpare, '\0'); }
  [[nodiscard]] std::string_view view() const { return {bytes_.data(), bytes_.size() - kSpare}; }

 private:
  std::string bytes_ = std::string(kSpare, '\0');
};

class PageReader {
 public:
  explicit PageReader(const Connection& sql);

  /// `size` bytes from `offset` of the run. Throws DamagedDatabase if a page is missing or has changed.
  PaddedBytes read(Pages pages, std::size_t offset, std::size_t size);

 private:
  const Connection& sql_;
  Statement rows_;
};

}  // namespace pitlog::index
