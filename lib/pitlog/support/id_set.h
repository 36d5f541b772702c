// A set of row ids. They come in long runs, so each 64 neighbours share one word of bits.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>

namespace pitlog {

class IdSet {
 public:
  static IdSet of(std::span<const std::int64_t> ids) {
    IdSet set;
    for (const std::int64_t id : ids) set.insert(id);
    return set;
  }

  /// False if it was there already.
  bool insert(std::int64_t id) {
    std::uint64_t& word = words_[id >> 6];
    const bool is_new = (word & bit_of(id)) == 0;
    word |= bit_of(id);
    return is_new;
  }

  void merge(const IdSet& more) {
    for (const auto& [index, word] : more.words_) words_[index] |= word;
  }

  [[nodiscard]] bool empty() const { return words_.empty(); }
  [[nodiscard]] bool contains(std::int64_t id) const {
    const auto word = words_.find(id >> 6);
    return word != words_.end() && (word->second & bit_of(id)) != 0;
  }

 private:
  static std::uint64_t bit_of(std::int64_t id) { return std::uint64_t{1} << (id & 63); }

  std::unordered_map<std::int64_t, std::uint64_t> words_;
};

}  // namespace pitlog
