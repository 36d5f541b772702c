#include "pitlog/solve/table_file.h"

#include <algorithm>
#include <filesystem>
#include <functional>
#include <utility>

#include "pitlog/solve/cache.h"
#include "pitlog/support/compression.h"
#include "pitlog/support/digest.h"
#include "pitlog/support/threads.h"

namespace pitlog {
namespace {

constexpr std::size_t kBlocksPerWrite = 128;

std::string_view bytes_of(const std::vector<std::uint64_t>& words) {
  return {reinterpret_cast<const char*>(words.data()), sizeof(std::uint64_t) * words.size()};
}

// After the blocks come their offsets, the offset of their end, and a checksum of those and of the file's name.
std::uint64_t checksum(const std::string& name, const std::vector<std::uint64_t>& offsets) {
  return Digest::of(name).then(Digest::of(bytes_of(offsets))).low;
}

void write_blocks(const std::string& name, const File& file, std::size_t blocks,
                  const std::function<std::string(std::size_t)>& pack) {
  std::vector<std::uint64_t> offsets{0};
  std::vector<std::string> packed;
  for (std::size_t first = 0; first < blocks; first += packed.size()) {
    packed.assign(std::min(blocks - first, kBlocksPerWrite), {});
    for_each_parallel(thread_count(0), packed.size(), [&](std::size_t i) { packed[i] = pack(first + i); });
    std::string run;
    for (const std::string& block : packed) {
      run += block;
      offsets.push_back(offsets.back() + block.size());
    }
    file.write(run);
  }
  offsets.push_back(checksum(name, offsets));
  file.write(bytes_of(offsets));
}

}  // namespace

std::optional<TableFile> TableFile::open(const std::string& name, std::size_t blocks) {
  const std::string path = cache_path(name);
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return std::nullopt;
  TableFile table;
  table.file_ = File::open_to_read(path);
  table.offsets_.resize(blocks + 2);  // with the end and the checksum
  const std::size_t size = bytes_of(table.offsets_).size();
  if (table.file_.size() < size) return std::nullopt;
  table.file_.read_at(table.file_.size() - size, reinterpret_cast<char*>(table.offsets_.data()), size);
  const std::uint64_t sum = table.offsets_.back();
  table.offsets_.pop_back();
  return sum == checksum(name, table.offsets_) ? std::optional(std::move(table)) : std::nullopt;
}

bool TableFile::write(const std::string& name, std::size_t blocks,
                      const std::function<std::string(std::size_t)>& pack) {
  return write_to_cache(name, [&](const File& file) { write_blocks(name, file, blocks, pack); });
}

bool TableFile::read(std::size_t block, std::span<std::uint8_t> out) const {
  std::string packed(offsets_.at(block + 1) - offsets_[block], '\0');
  return file_.read_at(offsets_[block], packed.data(), packed.size()) == packed.size() && unpack_block(packed, out);
}

}  // namespace pitlog
