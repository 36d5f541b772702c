#include "pitlog/support/threads.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "pitlog/support/interrupt.h"

namespace pitlog {
namespace {

// A ring of slots between the workers and the calling thread. Piece n lives in slot n % slots.
//
// A worker waits for its turn to fill and for the next slot to be free. It fills the slot, passes the turn on, works on
// the piece, and marks the slot ready. The calling thread goes round the ring: it waits until the next slot is ready,
// delivers it and frees it. So if pieces 1 and 2 are ready before piece 0, they wait in their slots, and the workers go
// on with 3 and 4 until the ring is full, which bounds the memory.
//
// The end of the input and an exception each take a slot too, so the caller meets them after all the earlier pieces.
class OrderedPipeline {
 public:
  OrderedPipeline(int threads, const OrderedSteps& steps) : steps_(steps), slots_(slot_count(threads)) {
    try {
      for (int i = 0; i < threads; ++i) workers_.emplace_back(as_part_of_this_work([this] { run_worker(); }));
    } catch (...) {
      stop();  // the system has no more threads
      throw;
    }
  }
  OrderedPipeline(const OrderedPipeline&) = delete;
  OrderedPipeline& operator=(const OrderedPipeline&) = delete;
  ~OrderedPipeline() { stop(); }

  void deliver_all() {
    for (std::size_t index = 0;; index = (index + 1) % slots_.size()) {
      Slot& slot = slots_[index];
      wait([&] { return slot.ready; });
      if (slot.error) std::rethrow_exception(slot.error);
      throw_if_interrupted();
      if (slot.past_end) return;
      if (!steps_.deliver(index)) return;
      update([&] {
        slot.ready = false;
        ++delivered_;
      });
    }
  }

 private:
  struct Slot {
    bool ready = false;
    bool past_end = false;  // `fill` found no more
    std::exception_ptr error;
  };

  void stop() {
    update([&] { stopped_ = true; });
    for (std::thread& worker : workers_) worker.join();
  }

  template <class Change>
  void update(Change change) {
    {
      const std::lock_guard lock(state_);
      change();
    }
    changed_.notify_all();
  }

  // False if the pipeline is stopped instead.
  template <class Condition>
  bool wait(Condition condition) {
    std::unique_lock lock(state_);
    changed_.wait(lock, [&] { return stopped_ || condition(); });
    return !stopped_;
  }

  void run_worker() {
    for (;;) {
      std::unique_lock turn(filling_);
      if (drained_) return;
      const auto has_free_slot = [&] { return filled_ - delivered_ < slots_.size(); };
      if (!wait(has_free_slot)) return;
      const std::size_t index = filled_ % slots_.size();
      ++filled_;
      Slot done;
      done.ready = true;
      try {
        drained_ = true;  // and so it stays if `fill` throws
        done.past_end = !steps_.fill(index);
        drained_ = done.past_end;
        turn.unlock();
        if (!done.past_end) steps_.work(index);
      } catch (...) {
        done.error = std::current_exception();
      }
      update([&] { slots_[index] = std::move(done); });
    }
  }

  const OrderedSteps& steps_;
  std::mutex filling_;  // guards filled_ and drained_
  std::size_t filled_ = 0;
  bool drained_ = false;  // `fill` must not be called again
  std::mutex state_;      // guards slots_, delivered_ and stopped_
  std::condition_variable changed_;
  std::vector<Slot> slots_;
  std::size_t delivered_ = 0;
  bool stopped_ = false;
  std::vector<std::thread> workers_;
};

}  // namespace

int thread_count(int wanted) {
  if (wanted > 0) return wanted;
  cpu_set_t allowed;
  if (::sched_getaffinity(0, sizeof allowed, &allowed) == 0) return std::max(1, CPU_COUNT(&allowed));
  return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

std::size_t slot_count(int threads) {
  constexpr std::size_t kSlotsPerThread = 4;  // so that one slow piece does not leave the other threads idle
  return threads <= 1 ? 1 : kSlotsPerThread * static_cast<std::size_t>(threads);
}

void run_in_order(int threads, const OrderedSteps& steps) {
  if (threads > 1) {
    OrderedPipeline(threads, steps).deliver_all();
    return;
  }
  while (steps.fill(0)) {
    steps.work(0);
    throw_if_interrupted();
    if (!steps.deliver(0)) return;
  }
}

void for_each_parallel(int threads, std::size_t count, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next{0};
  std::mutex guard;
  std::exception_ptr error;
  const auto serve = [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) {
        throw_if_interrupted();
        work(index);
      }
    } catch (...) {
      next = count;
      const std::lock_guard lock(guard);
      if (!error) error = std::current_exception();
    }
  };
  std::vector<std::jthread> helpers;
  for (std::size_t i = 1; i < std::min<std::size_t>(threads, count); ++i)
    helpers.emplace_back(as_part_of_this_work(serve));
  serve();
  for (std::jthread& helper : helpers) helper.join();
  if (error) std::rethrow_exception(error);
}

}  // namespace pitlog
