#include "pitlog/solve/mapped_table.h"

#include <sys/mman.h>

#include <algorithm>
#include <filesystem>
#include <vector>

#include "pitlog/solve/cache.h"
#include "pitlog/support/digest.h"
#include "pitlog/support/interrupt.h"
#include "pitlog/support/threads.h"

namespace pitlog {
namespace {

constexpr std::size_t kSliceBytes = std::size_t{8} << 20;  // of the work between two looks for an interrupt

// It follows the table in the file, and covers the name too, so that a renamed table is not believed.
std::string checksum_of_table(const std::string& name, std::string_view table) {
  std::vector<Digest> slices((table.size() + kSliceBytes - 1) / kSliceBytes);
  for_each_parallel(thread_count(0), slices.size(),
                    [&](std::size_t i) { slices[i] = Digest::of(table.substr(i * kSliceBytes, kSliceBytes)); });
  Digest sum = Digest::of(name);
  for (const Digest& slice : slices) sum = sum.then(slice);
  return sum.text();
}

}  // namespace

std::shared_ptr<const std::int8_t> map_table(const std::string& name, std::size_t size) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(cache_path(name), ignored)) return nullptr;
  const File file = File::open_to_read(cache_path(name));
  const std::size_t length = file.size();
  if (length <= size) return nullptr;
  void* memory = ::mmap(nullptr, length, PROT_READ, MAP_SHARED, file.descriptor(), 0);
  if (memory == MAP_FAILED) return nullptr;  // NOLINT(performance-no-int-to-ptr): the C library's macro
  const auto unmap = [memory, length](const std::int8_t* /*table*/) { ::munmap(memory, length); };
  std::shared_ptr<const std::int8_t> table(static_cast<const std::int8_t*>(memory), unmap);
  const std::string_view content(static_cast<const char*>(memory), length);
  if (content.substr(size) != checksum_of_table(name, content.substr(0, size))) return nullptr;
  return table;
}

bool keep_table(const std::string& name, std::span<const std::int8_t> bytes) {
  const std::string_view table(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  return write_to_cache(name, [&](const File& file) {
    for (std::size_t done = 0; done < table.size(); done += kSliceBytes) {
      throw_if_interrupted();
      file.write(table.substr(done, kSliceBytes));
    }
    file.write(checksum_of_table(name, table));
  });
}

}  // namespace pitlog
