// A child process that is spoken to a line at a time, and that cannot outlive us or hang us.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <csignal>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "pitlog/support/file.h"

namespace pitlog {

/// Splits at spaces, keeping what is in quotes or after a backslash together. Nothing is expanded. Throws Error.
std::vector<std::string> split_command(std::string_view command);

class Process {
 public:
  using Clock = std::chrono::steady_clock;
  static constexpr std::size_t kLongestLine = 4096;

  /// `on_error_output` gets what the process writes to its standard error. Throws Error if it cannot be started.
  Process(const std::vector<std::string>& command, std::function<void(std::string_view)> on_error_output);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  /// Closes its input, gives it a moment, and kills it and its process group.
  ~Process();

  /// Never waits. A line that the process will not take is lost, and its answer will then not come.
  void send(std::string_view line) const;

  /// Waits until it has read all that was sent, or has written or ended, but not past `deadline`.
  void await_reading(Clock::time_point deadline);

  enum class Status { line, ended, timed_out, flooded };
  Status receive(Clock::time_point deadline, std::string& line);
  /// Whether it has written something that was not received yet.
  bool has_more();
  /// Passes on what is waiting in its standard error.
  void read_pending_errors();
  /// After Status::ended: "exited with status 1", "was killed by signal 11".
  [[nodiscard]] std::string how_it_ended() const;

 private:
  /// Waits at most this long for the process to write to either stream, and takes what there is.
  void read_available(int milliseconds);
  [[nodiscard]] bool await_exit(siginfo_t& info) const;

  pid_t id_ = 0;
  File input_;
  File output_;
  File errors_;
  std::string unread_;
  std::function<void(std::string_view)> on_error_output_;
};

}  // namespace pitlog
