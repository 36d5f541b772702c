// A text for the user to change in an editor.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace pitlog {

/// A file in a temporary folder of its own, which goes with this unless it is kept.
class Draft {
 public:
  Draft(std::string_view file_name, std::string_view text);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  [[nodiscard]] std::string path() const { return path_; }
  /// Runs $EDITOR, or else $VISUAL, and waits for it. Throws Error if there is none or it fails.
  void open_in_editor() const;
  /// Returns the path.
  std::string keep();

 private:
  std::filesystem::path path_;
  bool kept_ = false;
};

}  // namespace pitlog
