#include "pitlog/play/keyboard.h"

#include <array>

#include "pitlog/records/limits.h"
#include "pitlog/support/unicode.h"

namespace pitlog {

std::optional<std::string> Keyboard::read_line() {
  constexpr std::size_t kBytesAtOnce = 4096;
  std::array<char, kBytesAtOnce> buffer{};
  while (unread_.find('\n') == std::string::npos && unread_.size() < limits::kQuotedBytes) {
    const std::size_t got = file_.read(buffer.data(), buffer.size());
    if (got == 0) break;
    unread_.append(buffer.data(), got);
  }
  if (unread_.empty()) return std::nullopt;
  const std::size_t line_end = unread_.find('\n');
  const std::size_t size = line_end == std::string::npos ? unread_.size() : line_end + 1;
  std::string line(trim_unicode(std::string_view(unread_).substr(0, size)));
  unread_.erase(0, size);
  return line;
}

}  // namespace pitlog
