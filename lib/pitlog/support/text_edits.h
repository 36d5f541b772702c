// Changes to a text, given by their places in it.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace pitlog {

/// Puts `text` in place of `size` bytes at `at`. Lists of edits are in order and do not overlap.
struct TextEdit {
  std::size_t at;
  std::size_t size;
  std::string text;
};

/// `text` begins at offset `base`.
std::string apply_edits(std::string_view text, std::span<const TextEdit> edits, std::size_t base = 0);

}  // namespace pitlog
