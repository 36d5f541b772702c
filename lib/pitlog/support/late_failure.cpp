#include "pitlog/support/late_failure.h"

#include <mutex>
#include <utility>

namespace pitlog {
namespace {

std::mutex failure_guard;
std::optional<std::string> first;

}  // namespace

void note_late_failure(std::string cause) {
  const std::lock_guard lock(failure_guard);
  if (!first) first = std::move(cause);
}

std::optional<std::string> late_failure() {
  const std::lock_guard lock(failure_guard);
  return first;
}

}  // namespace pitlog
