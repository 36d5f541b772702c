// The library pushes games, and a Python loop pulls them. A thread and a short queue join the two.
#pragma once

#include <unistd.h>

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include "parcels.h"
#include "pitlog/support/interrupt.h"

namespace pitlog::python {

class Feed {
 public:
  /// `produce` runs on the feed's thread, and calls `put`. It must not touch a Python object.
  explicit Feed(std::function<void(Feed&)> produce);
  Feed(const Feed&) = delete;
  Feed& operator=(const Feed&) = delete;
  ~Feed() { abandon(); }

  /// A child of fork has a copy of the feed, but not its thread. It may not use that copy, nor even destroy it.
  [[nodiscard]] bool is_of_this_process() const { return process_ == ::getpid(); }

  /// Waits while the queue is full. Throws Interrupted once nobody wants more.
  void put(Parcel parcel);
  /// With the GIL. Nothing at the end; then it throws what `produce` threw, if anything.
  std::optional<Parcel> take();

 private:
  void abandon();

  std::mutex guard_;  // of the members from here to `failure_`
  std::condition_variable changed_;
  std::deque<Parcel> queue_;
  bool is_abandoned_ = false;
  bool has_ended_ = false;
  std::exception_ptr failure_;
  StopRequest stop_{false};
  pid_t process_ = ::getpid();
  std::thread producer_;
};

struct FeedDeleter {
  void operator()(Feed* feed) const {
    if (feed->is_of_this_process()) delete feed;
  }
};

}  // namespace pitlog::python
