// How the sowing games write a position: "4,4,0,5,5,5/4,4,4,4,4,4 1-0 s". What a part means is for the game to say.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pitlog {

/// Its parts are views of the text, and South's come first.
struct SowingText {
  std::array<std::vector<std::string_view>, 2> pits;
  std::array<std::string_view, 2> stores;
  std::string_view mover;   ///< as it is written, or empty
  std::string_view remark;  ///< a word after that, such as "pie"

  /// Nothing unless it has two rows and two stores.
  static std::optional<SowingText> read(std::string_view text);

  /// Whether `mover` is "s", "n", or "-" for a game that is over.
  [[nodiscard]] bool has_mover() const { return mover == "s" || mover == "n" || mover == "-"; }
  [[nodiscard]] std::string text() const;
};

/// With the sides exchanged. Text that is no such position stays as it is.
std::string turned_sowing_text(std::string_view text);

}  // namespace pitlog
