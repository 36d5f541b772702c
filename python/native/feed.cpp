#include "feed.h"

#include <utility>

#include "pitlog/support/interrupt.h"
#include "worker.h"

namespace pitlog::python {
namespace {

constexpr std::size_t kMostParcelsWaiting = 2;

}  // namespace

Feed::Feed(std::function<void(Feed&)> produce)
    : producer_([this, produce = std::move(produce)] {
        heed(&stop_);
        std::exception_ptr failure;
        try {
          produce(*this);
        } catch (...) {
          failure = std::current_exception();
        }
        const std::lock_guard lock(guard_);
        failure_ = failure;
        has_ended_ = true;
        changed_.notify_all();
      }) {}

void Feed::put(Parcel parcel) {
  std::unique_lock lock(guard_);
  changed_.wait(lock, [&] { return queue_.size() < kMostParcelsWaiting || is_abandoned_; });
  if (is_abandoned_) throw Interrupted();
  queue_.push_back(std::move(parcel));
  changed_.notify_all();
}

std::optional<Parcel> Feed::take() {
  if (!is_of_this_process()) throw Error("this loop was begun by the parent process; begin another in this one");
  const auto wait = [&](std::chrono::milliseconds time) {
    std::unique_lock lock(guard_);
    return changed_.wait_for(lock, time, [&] { return !queue_.empty() || has_ended_; });
  };
  await_work(wait, stop_, [&] { abandon(); });
  const std::lock_guard lock(guard_);
  if (queue_.empty() && failure_) std::rethrow_exception(failure_);
  if (queue_.empty()) return std::nullopt;
  Parcel parcel = std::move(queue_.front());
  queue_.pop_front();
  changed_.notify_all();
  return parcel;
}

void Feed::abandon() {
  {
    const std::lock_guard lock(guard_);
    is_abandoned_ = true;
    changed_.notify_all();
  }
  if (producer_.joinable()) producer_.join();
}

}  // namespace pitlog::python
