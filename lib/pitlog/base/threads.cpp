#include "pitlog/base/threads.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "pitlog/base/interrupt.h"

namespace pitlog {
namespace {

// Piece n lives in slot n % slots, which is free again once piece n is delivered.
class Conveyor {
 public:
  Conveyor(int threads, const OrderedSteps& steps) : steps_(steps), slots_(slot_count(threads)) {
    for (int i = 0; i < threads; ++i) workers_.emplace_back([this] { serve(); });
  }
  Conveyor(const Conveyor&) = delete;
  Conveyor& operator=(const Conveyor&) = delete;
  ~Conveyor() {
    update([&] { stopped_ = true; });
    for (std::thread& worker : workers_) worker.join();
  }

  void deliver_all() {
    for (std::size_t index = 0;; index = (index + 1) % slots_.size()) {
      Slot& slot = slots_[index];
      wait([&] { return slot.ready; });
      if (slot.error) std::rethrow_exception(slot.error);
      throw_if_interrupted();
      if (slot.last || !steps_.deliver(index)) return;
      update([&] {
        slot.ready = false;
        ++delivered_;
      });
    }
  }

 private:
  struct Slot {
    bool ready = false;
    bool last = false;
    std::exception_ptr error;
  };

  template <class Change>
  void update(Change change) {
    {
      const std::lock_guard lock(state_);
      change();
    }
    changed_.notify_all();
  }

  template <class Condition>
  bool wait(Condition condition) {
    std::unique_lock lock(state_);
    changed_.wait(lock, [&] { return stopped_ || condition(); });
    return !stopped_;
  }

  void serve() {
    for (;;) {
      std::unique_lock turn(filling_);
      if (drained_ || !wait([&] { return filled_ - delivered_ < slots_.size(); })) return;
      const std::size_t index = filled_++ % slots_.size();
      Slot done;
      done.ready = true;
      try {
        drained_ = true;  // and so it stays if `fill` throws
        drained_ = done.last = !steps_.fill(index);
        turn.unlock();
        if (!done.last) steps_.work(index);
      } catch (...) {
        done.error = std::current_exception();
      }
      update([&] { slots_[index] = std::move(done); });
    }
  }

  const OrderedSteps& steps_;
  std::mutex filling_;  // guards filled_ and drained_
  std::size_t filled_ = 0;
  bool drained_ = false;
  std::mutex state_;  // guards slots_, delivered_ and stopped_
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

std::size_t slot_count(int threads) { return threads <= 1 ? 1 : 4 * static_cast<std::size_t>(threads); }

void run_in_order(int threads, const OrderedSteps& steps) {
  if (threads > 1) {
    Conveyor(threads, steps).deliver_all();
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
  std::vector<std::thread> helpers;
  for (std::size_t i = 1; i < std::min<std::size_t>(threads, count); ++i) helpers.emplace_back(serve);
  serve();
  for (std::thread& helper : helpers) helper.join();
  if (error) std::rethrow_exception(error);
}

}  // namespace pitlog
