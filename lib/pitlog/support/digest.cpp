#include "pitlog/support/digest.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <array>
#include <bit>
#include <utility>

namespace pitlog {

Digest Digest::of(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return {hash.high64, hash.low64};
}

Digest Digest::then(const Digest& next) const {
  static_assert(std::endian::native == std::endian::little, "stored digests are of little-endian words");
  const std::array<std::uint64_t, 4> words{high, low, next.high, next.low};
  return of({reinterpret_cast<const char*>(words.data()), sizeof words});
}

std::string Digest::text() const { return fmt::format("{:016x}{:016x}", high, low); }

void DigestSet::grow() {
  const std::vector<Digest> old = std::exchange(slots_, std::vector<Digest>(slots_.size() * 2));
  size_ = 0;
  for (const Digest& kept : old) {
    if (kept.high != 0) insert(kept);
  }
}

bool DigestSet::insert(Digest digest) {
  const bool three_quarters_full = size_ * 4 >= slots_.size() * 3;
  if (three_quarters_full) grow();
  digest.high |= 1;  // zero marks a free slot
  for (std::size_t at = digest.low;; ++at) {
    Digest& slot = slots_[at & (slots_.size() - 1)];
    if (slot == digest) return false;
    if (slot.high != 0) continue;
    slot = digest;
    ++size_;
    return true;
  }
}

}  // namespace pitlog
