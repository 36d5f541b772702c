// What long work has to say on the way. The library prints none of it: a program that wants it sets a listener.
#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>

namespace pitlog {

struct ProgressReport {
  std::string_view label;
  std::string_view unit;  ///< what is counted, in the plural
  std::uint64_t count;
  double share;  ///< the part done, from 0 to 1, or negative if the end is not known
  std::chrono::duration<double> elapsed;
  std::string_view note;
};

/// Called from any thread.
class Listener {
 public:
  virtual ~Listener() = default;
  virtual void show_progress(const ProgressReport& report) = 0;
  /// The work that was last shown has ended.
  virtual void clear_progress() = 0;
  /// One line, which may hold users' text as it is.
  virtual void show_notice(std::string_view line) = 0;
};

/// Before any work starts. `listener` must outlive all of it.
void set_listener(Listener& listener);

/// Says something that does not stop the work, such as that it is waiting for a lock.
void notify(std::string_view line);

/// Reports on one piece of work: ten times a second at most, and only once it has taken a moment.
class Progress {
 public:
  Progress(std::string label, std::string unit);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// As in ProgressReport. Safe from any thread.
  void update(std::uint64_t count, double share, std::string_view note = {});

 private:
  using Clock = std::chrono::steady_clock;

  std::string label_;
  std::string unit_;
  Clock::time_point start_ = Clock::now();
  std::mutex guard_;  // of the members below
  Clock::time_point next_report_;
  bool has_reported_ = false;
};

}  // namespace pitlog
