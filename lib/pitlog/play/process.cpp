#include "pitlog/play/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <thread>
#include <utility>

#include "pitlog/support/ascii.h"
#include "pitlog/support/interrupt.h"
#include "pitlog/support/spawn.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

constexpr int kMillisecondsToExit = 200;
constexpr long kLongestPollMilliseconds = 50;  // so that Ctrl-C is heard

// The bytes that were written and are not read yet. Either end of the pipe will do.
int bytes_waiting_in(const File& pipe) {
  int count = 0;
  return ::ioctl(pipe.descriptor(), FIONREAD, &count) == 0 ? count : 0;
}

}  // namespace

std::vector<std::string> split_command(std::string_view command) {
  std::vector<std::string> words;
  char open_quote = 0;
  bool in_word = false;
  for (std::size_t at = 0; at < command.size(); ++at) {
    const char c = command[at];
    if (open_quote == 0 && is_space(c)) {
      in_word = false;
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    if (c == open_quote) {
      open_quote = 0;
    } else if (open_quote == 0 && (c == '"' || c == '\'')) {
      open_quote = c;
    } else if (c == '\\' && open_quote != '\'' && at + 1 < command.size()) {
      ++at;
      words.back() += command[at];
    } else {
      words.back() += c;
    }
  }
  if (open_quote != 0 || words.empty()) {
    throw Error(fmt::format("the command {} is empty or has a quote that never closes", quote(command)));
  }
  return words;
}

Process::Process(const std::vector<std::string>& command, std::function<void(std::string_view)> on_error_output)
    : on_error_output_(std::move(on_error_output)) {
  std::signal(SIGPIPE, SIG_IGN);  // writing to a process that has died must not end us
  Pipe input;
  Pipe output;
  Pipe errors;
  id_ = spawn(command, Attachment::bound,
              {input.read.descriptor(), output.write.descriptor(), errors.write.descriptor()});
  input_ = std::move(input.write);
  output_ = std::move(output.read);
  errors_ = std::move(errors.read);
  ::fcntl(input_.descriptor(), F_SETFL, O_NONBLOCK);
}

// It is not reaped here, so that its id cannot pass to another process before the group is killed.
bool Process::await_exit(siginfo_t& info) const {
  for (int waited = 0; waited < kMillisecondsToExit; ++waited) {
    info.si_pid = 0;
    if (::waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0) {
      return true;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return false;
}

Process::~Process() {
  input_ = File();
  siginfo_t info{};
  if (!await_exit(info)) ::kill(id_, SIGKILL);
  ::kill(-id_, SIGKILL);
  succeeds(id_);
}

void Process::send(std::string_view line) const {
  const std::string whole = std::string(line) + '\n';
  [[maybe_unused]] const auto written = ::write(input_.descriptor(), whole.data(), whole.size());
}

void Process::read_available(int milliseconds) {
  std::array<pollfd, 2> waits{{{errors_.descriptor(), POLLIN, 0}, {output_.descriptor(), POLLIN, 0}}};
  if (::poll(waits.data(), waits.size(), milliseconds) <= 0) return;
  for (const pollfd& wait : waits) {
    if (wait.revents == 0) continue;
    const bool is_output = wait.fd == output_.descriptor();
    File& file = is_output ? output_ : errors_;
    std::array<char, kLongestLine> buffer{};
    const std::string_view got(buffer.data(), file.read(buffer.data(), buffer.size()));
    if (got.empty()) file = File();
    if (is_output) {
      unread_ += got;
    } else {
      on_error_output_(got);
    }
  }
}

void Process::await_reading(Clock::time_point deadline) {
  while (bytes_waiting_in(input_) > 0 && unread_.empty() && output_.is_open() && Clock::now() < deadline) {
    throw_if_interrupted();
    read_available(1);
  }
}

void Process::read_pending_errors() {
  // No more than is there now: the process may be writing without end.
  const auto reads = static_cast<std::size_t>(bytes_waiting_in(errors_)) / kLongestLine + 1;
  for (std::size_t i = 0; i < reads; ++i) read_available(0);
}

Process::Status Process::receive(Clock::time_point deadline, std::string& line) {
  while (true) {
    throw_if_interrupted();
    const std::size_t end = unread_.find('\n');
    if (std::min(end, unread_.size()) > kLongestLine) return Status::flooded;
    if (end != std::string::npos) {
      line = trim(std::string_view(unread_).substr(0, end));
      unread_.erase(0, end + 1);
      return Status::line;
    }
    if (!output_.is_open()) return Status::ended;
    if (Clock::now() > deadline) return Status::timed_out;
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
    read_available(static_cast<int>(std::clamp<long>(left.count(), 0, kLongestPollMilliseconds)));
  }
}

bool Process::has_more() {
  read_available(0);
  return !unread_.empty();
}

std::string Process::how_it_ended() const {
  siginfo_t info{};
  if (!await_exit(info)) return "closed its output";
  return fmt::format("{} {}", info.si_code == CLD_EXITED ? "exited with status" : "was killed by signal",
                     info.si_status);
}

}  // namespace pitlog
