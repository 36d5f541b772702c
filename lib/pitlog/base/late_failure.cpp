#include "pitlog/base/late_failure.h"

#include <mutex>
#include <utility>

namespace pitlog {
namespace {

std::mutex guard;
std::optional<std::string> first;

}  // namespace

void note_late_failure(std::string cause) {
  const std::lock_guard lock(guard);
  if (!first) first = std::move(cause);
}

std::optional<std::string> late_failure() {
  const std::lock_guard lock(guard);
  return first;
}

}  // namespace pitlog
