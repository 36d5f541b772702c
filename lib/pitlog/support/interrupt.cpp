#include "pitlog/support/interrupt.h"

#include <atomic>
#include <csignal>

namespace pitlog {
namespace {

std::atomic<bool> requested{false};
std::atomic<int> finishing{0};
thread_local const StopRequest* own_request = nullptr;

extern "C" void on_signal(int /*signal*/) { requested.store(true, std::memory_order_relaxed); }

}  // namespace

void catch_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action {};
    ::sigaction(signal, nullptr, &action);
    if (signal == SIGHUP && action.sa_handler == SIG_IGN) continue;  // under nohup
    action.sa_handler = on_signal;
    action.sa_flags = SA_RESETHAND;  // a second one ends the program at once
    ::sigaction(signal, &action, nullptr);
  }
}

void heed(const StopRequest* request) { own_request = request; }

const StopRequest* heeded_request() { return own_request; }

bool interrupted() {
  const bool is_requested = requested.load(std::memory_order_relaxed) || (own_request != nullptr && *own_request);
  return is_requested && finishing == 0;
}

FinishingUp::FinishingUp() { ++finishing; }
FinishingUp::~FinishingUp() { --finishing; }

void throw_if_interrupted() {
  if (interrupted()) throw Interrupted();
}

}  // namespace pitlog
