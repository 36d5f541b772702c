// All the cores, and memory in huge pages.
#pragma once

#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <future>
#include <new>
#include <thread>
#include <vector>

namespace proof {

/// Calls `work` with each number below `jobs`. If that throws, no more jobs are begun, and this throws the same.
template <class Work>
void on_all_cores(std::size_t jobs, const Work& work) {
  std::atomic<std::size_t> next = 0;
  const auto take_jobs = [&] {
    try {
      for (std::size_t job = next++; job < jobs; job = next++) work(job);
    } catch (...) {
      next = jobs;
      throw;
    }
  };
  std::vector<std::future<void>> cores(std::max(std::thread::hardware_concurrency(), 1U));
  for (auto& core : cores) core = std::async(std::launch::async, take_jobs);
  for (auto& core : cores) core.get();
}

/// Its items begin as zeros.
template <class Item>
class HugeArray {
 public:
  explicit HugeArray(std::size_t size)
      : size_(size), start_(mmap(nullptr, bytes(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) {
    if (start_ == MAP_FAILED) throw std::bad_alloc();
    madvise(start_, bytes(), MADV_HUGEPAGE);
  }
  HugeArray(const HugeArray&) = delete;
  HugeArray& operator=(const HugeArray&) = delete;
  ~HugeArray() { munmap(start_, bytes()); }

  [[nodiscard]] std::size_t size() const { return size_; }
  Item& operator[](std::size_t index) const { return static_cast<Item*>(start_)[index]; }

 private:
  [[nodiscard]] std::size_t bytes() const { return size_ * sizeof(Item); }

  std::size_t size_;
  void* start_;
};

}  // namespace proof
