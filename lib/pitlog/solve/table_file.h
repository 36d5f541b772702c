// Solved tables in the user's cache folder: compressed blocks, each with a checksum, written whole or not at all.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pitlog/support/file.h"

namespace pitlog {

class TableFile {
 public:
  /// Nothing if it is missing or damaged, or is not of `blocks` blocks.
  static std::optional<TableFile> open(const std::string& name, std::size_t blocks);
  /// A cache that cannot be written is no failure: a notice says so, and the result is false.
  /// `pack` gives a block as pack_block makes it, on any thread.
  static bool write(const std::string& name, std::size_t blocks, const std::function<std::string(std::size_t)>& pack);

  /// False if the block is damaged, or is not the size of `out`. Any thread.
  [[nodiscard]] bool read(std::size_t block, std::span<std::uint8_t> out) const;

 private:
  File file_;
  std::vector<std::uint64_t> offsets_;
};

}  // namespace pitlog
