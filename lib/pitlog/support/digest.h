// 128-bit digests (XXH3), for telling whether two games or two files are the same.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace pitlog {

struct Digest {
  std::uint64_t high = 0;
  std::uint64_t low = 0;

  static Digest of(std::string_view bytes);
  /// The digest of a sequence, from the digest of the sequence so far (this) and that of its next item.
  [[nodiscard]] Digest then(const Digest& next) const;
  /// 32 hexadecimal digits.
  [[nodiscard]] std::string text() const;

  friend bool operator==(const Digest&, const Digest&) = default;
};

struct DigestHash {
  std::size_t operator()(const Digest& digest) const { return digest.low; }
};

/// A set in one flat array: millions of digests cost a third of what a node each would.
class DigestSet {
 public:
  /// False if it was there already.
  bool insert(Digest digest);
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  void grow();

  std::vector<Digest> slots_ = std::vector<Digest>(1024);  // a power of two, probed one after another
  std::size_t size_ = 0;
};

}  // namespace pitlog
