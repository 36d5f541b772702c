// How text for people is shown: with or without colour.
#pragma once

#include <string>
#include <string_view>

namespace pitlog {

/// The values are the terminal's codes.
enum class Colour { bold = 1, dim = 2, red = 31, green = 32, yellow = 33, blue = 34, cyan = 36 };

struct Style {
  bool colour = false;

  [[nodiscard]] std::string paint(std::string_view text, Colour code) const {
    if (!colour || text.empty()) return std::string(text);
    return "\x1b[" + std::to_string(static_cast<int>(code)) + 'm' + std::string(text) + "\x1b[0m";
  }
};

}  // namespace pitlog
