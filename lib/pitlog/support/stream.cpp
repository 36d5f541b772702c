#include "pitlog/support/stream.h"

#include <algorithm>

namespace pitlog {

bool read_up_to(Stream& stream, std::string& text, std::size_t size) {
  constexpr std::size_t kLargestRead = std::size_t{64} << 10;
  while (text.size() < size && (text.empty() || !stream.pauses())) {
    const std::size_t had = text.size();
    text.resize(had + std::clamp(size - had, Stream::kSmallestRead, kLargestRead));
    std::size_t got = 0;
    try {
      got = stream.read(text.data() + had, text.size() - had);
    } catch (...) {
      text.resize(had);
      throw;
    }
    text.resize(had + got);
    if (got == 0) return false;
  }
  return true;
}

}  // namespace pitlog
