#include "pitlog/support/spawn.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cassert>
#include <cerrno>
#include <csignal>

namespace pitlog {
namespace {

constexpr int kCannotRun = 127;  // as a shell has it

// The child's side of the fork. If the program cannot be run, errno is written to `failure`; otherwise exec closes it.
// Between fork and exec, in a program with threads, only system calls are safe.
[[noreturn]] void exec_in_child(char* const* arguments, Attachment attachment, const std::array<int, 3>& standard,
                                int failure, pid_t parent) {
  if (attachment == Attachment::detached) ::setsid();
  if (attachment == Attachment::bound) {
    ::setpgid(0, 0);
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  }
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGXFSZ, SIG_DFL);
  for (int i = 0; i < 3; ++i) ::dup2(standard[i], i);
  // A parent that died before the prctl above would never set off the signal.
  if (::getppid() == parent) ::execvp(arguments[0], arguments);
  const int cause = errno;
  [[maybe_unused]] const auto written = ::write(failure, &cause, sizeof cause);
  ::_exit(kCannotRun);
}

}  // namespace

Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error("make", "a pipe");
  read = File(ends[0], "a pipe");
  write = File(ends[1], "a pipe");
}

// Not posix_spawn, which cannot bind a child's life to ours.
pid_t spawn(const std::vector<std::string>& command, Attachment attachment, const std::array<int, 3>& standard) {
  assert(!command.empty());
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  Pipe failure;
  const pid_t parent = ::getpid();
  const pid_t child = ::fork();
  if (child < 0) throw_system_error("run", command[0]);
  if (child == 0) exec_in_child(arguments.data(), attachment, standard, failure.write.descriptor(), parent);
  failure.write = File();
  int cause = 0;
  if (::read(failure.read.descriptor(), &cause, sizeof cause) <= 0) return child;
  ::waitpid(child, nullptr, 0);
  errno = cause;
  throw_system_error("run", command[0]);
}

bool succeeds(pid_t child) {
  int status = -1;
  while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

}  // namespace pitlog
