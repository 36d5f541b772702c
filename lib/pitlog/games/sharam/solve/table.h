// The table of Po Sharam while it is being made. A byte a position would be 2.5 GB, but most lines are nearly all
// draws, so a line is kept compressed unless it is busy and there is room for it.
#pragma once

#include <atomic>
#include <span>
#include <string>
#include <vector>

#include "pitlog/support/compression.h"

namespace pitlog {

class SharamTable {
 public:
  /// Lines that are not compressed take at most `room` bytes.
  SharamTable(std::size_t lines, std::size_t line_size, std::size_t room)
      : lines_(lines), line_size_(line_size), plain_lines_left_(static_cast<std::int64_t>(room / line_size)) {}

  /// Calls `change` with the line's bytes. One thread at a time for each line.
  template <class Change>
  void edit(std::size_t index, Change change) {
    Line& line = lines_[index];
    if (!line.plain.empty()) {
      change(std::span(line.plain));
      return;
    }
    thread_local std::vector<std::uint8_t> bytes;
    bytes.assign(line_size_, 0);
    if (!line.packed.empty()) unpack_block(line.packed, bytes);
    change(std::span(bytes));
    std::string packed = pack_block(bytes);
    const bool is_busy = packed.size() > line_size_ / kQuietCompression;
    if (is_busy && claim_plain_line()) {
      line.plain = bytes;
      packed = std::string();
    }
    line.packed.swap(packed);
  }

  [[nodiscard]] std::string packed(std::size_t index) const {
    const Line& line = lines_[index];
    if (!line.packed.empty()) return line.packed;
    return pack_block(line.plain.empty() ? std::vector<std::uint8_t>(line_size_) : line.plain);
  }

 private:
  static constexpr std::size_t kQuietCompression = 32;  // a line that shrinks less than this many times is busy

  // At most one of the two is set. With neither, the line is all zeros.
  struct Line {
    std::vector<std::uint8_t> plain;
    std::string packed;
  };

  bool claim_plain_line() { return plain_lines_left_.fetch_sub(1) > 0; }

  std::vector<Line> lines_;
  std::size_t line_size_;
  std::atomic<std::int64_t> plain_lines_left_;
};

}  // namespace pitlog
