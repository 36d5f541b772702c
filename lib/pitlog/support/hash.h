// The hash of positions. Stored position indexes depend on it: a change needs a new index version.
#pragma once

#include <cstdint>

namespace pitlog {

/// Folds the 128-bit product of two words, so that every input bit reaches every output bit.
constexpr std::uint64_t hash_words(std::uint64_t a, std::uint64_t b) {
  __extension__ using Wide = unsigned __int128;
  const Wide product = static_cast<Wide>(a ^ 0x9E3779B97F4A7C15U) * (b ^ 0xC2B2AE3D27D4EB4FU);
  return (static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64)) * 0xD6E8FEB86659FD93U;
}

}  // namespace pitlog
