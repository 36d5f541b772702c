// Zeroed memory for tables that are read at random. It asks for huge pages, which spare most address translations,
// and takes no memory until it is touched.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <new>
#include <span>

namespace pitlog {

template <class Item>
class LargeArray {
 public:
  explicit LargeArray(std::size_t size) {
    void* memory = ::mmap(nullptr, size * sizeof(Item), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();  // NOLINT(performance-no-int-to-ptr): the C library's macro
    ::madvise(memory, size * sizeof(Item), MADV_HUGEPAGE);
    items = {static_cast<Item*>(memory), size};
  }
  LargeArray(const LargeArray&) = delete;
  LargeArray& operator=(const LargeArray&) = delete;
  ~LargeArray() { ::munmap(items.data(), items.size_bytes()); }

  std::span<Item> items;
};

}  // namespace pitlog
