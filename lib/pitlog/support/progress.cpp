#include "pitlog/support/progress.h"

#include <algorithm>
#include <utility>

namespace pitlog {
namespace {

constexpr std::chrono::milliseconds kBeforeFirstReport{400};
constexpr std::chrono::milliseconds kBetweenReports{100};

Listener* the_listener = nullptr;

}  // namespace

void set_listener(Listener& listener) { the_listener = &listener; }

void notify(std::string_view line) {
  if (the_listener != nullptr) the_listener->show_notice(line);
}

Progress::Progress(std::string label, std::string unit)
    : label_(std::move(label)), unit_(std::move(unit)), next_report_(start_ + kBeforeFirstReport) {}

Progress::~Progress() {
  if (has_reported_) the_listener->clear_progress();
}

void Progress::update(std::uint64_t count, double share, std::string_view note) {
  if (the_listener == nullptr) return;
  const std::lock_guard lock(guard_);
  const Clock::time_point now = Clock::now();
  if (now < next_report_) return;
  next_report_ = now + kBetweenReports;
  has_reported_ = true;
  the_listener->show_progress({label_, unit_, count, std::min(share, 1.0), now - start_, note});
}

}  // namespace pitlog
