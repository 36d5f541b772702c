#include "pitlog/support/text_edits.h"

namespace pitlog {

std::string apply_edits(std::string_view text, std::span<const TextEdit> edits, std::size_t base) {
  std::string changed;
  std::size_t done = 0;
  for (const TextEdit& edit : edits) {
    changed.append(text.substr(done, edit.at - base - done)).append(edit.text);
    done = edit.at - base + edit.size;
  }
  return changed.append(text.substr(done));
}

}  // namespace pitlog
