// Work on several cores whose results arrive in order, so that output never depends on the number of threads.
#pragma once

#include <cstddef>
#include <functional>

namespace pitlog {

/// `wanted`, or the cores that this process may use if that is 0.
int thread_count(int wanted);

/// The steps of run_in_order. Each gets the number of the slot that holds its piece of work.
struct OrderedSteps {
  std::function<bool(std::size_t)> fill;     ///< one thread at a time, in order; false when there is no more
  std::function<void(std::size_t)> work;     ///< any thread
  std::function<bool(std::size_t)> deliver;  ///< the calling thread, in the order of `fill`; false to stop
};

/// How many slots run_in_order uses.
std::size_t slot_count(int threads);

/// Takes each piece of work through `fill`, `work` and `deliver`. The caller keeps the pieces, in an array of
/// slot_count(threads); a slot is filled again only after it was delivered, so the steps need no locks for it.
/// An exception from a step is thrown here, after the pieces before it were delivered. Honours interrupts.
void run_in_order(int threads, const OrderedSteps& steps);

/// Calls `work` once for each number below `count`, in no order, and waits for all.
void for_each_parallel(int threads, std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace pitlog
