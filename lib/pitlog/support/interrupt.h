// Ctrl-C as a request: long work looks at it between steps and unwinds, so that files and databases stay whole.
#pragma once

#include <atomic>
#include <utility>

#include "pitlog/support/error.h"

namespace pitlog {

class Interrupted : public Error {
 public:
  Interrupted() : Error("interrupted") {}
};

/// From now on SIGINT, SIGTERM and SIGHUP set the flag.
void catch_interrupts();
/// For a program that handles signals itself, as Python does: it asks one piece of work to stop, and no other.
using StopRequest = std::atomic<bool>;
/// The calling thread's work is interrupted once `request` is set. It may be null.
void heed(const StopRequest* request);
const StopRequest* heeded_request();
/// `work`, for another thread, which then stops when this one does.
template <class Work>
auto as_part_of_this_work(Work work) {
  return [request = heeded_request(), work = std::move(work)]() mutable {
    heed(request);
    return work();
  };
}

bool interrupted();
/// While one lives, an interrupt is not heeded, so that what is finished can be stored.
struct FinishingUp {
  FinishingUp();
  FinishingUp(const FinishingUp&) = delete;
  FinishingUp& operator=(const FinishingUp&) = delete;
  ~FinishingUp();
};

/// Throws Interrupted.
void throw_if_interrupted();

}  // namespace pitlog
