#include "pitlog/support/output.h"

#include <fcntl.h>
#include <unistd.h>

#include "pitlog/support/messages.h"
#include "pitlog/support/terminal.h"

namespace pitlog {
namespace {

constexpr std::size_t kBufferBytes = std::size_t{64} << 10;

// The copy never takes the number of a standard stream that is closed.
int duplicate(int descriptor) { return ::fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1); }

}  // namespace

Output::Output(const std::string& path, Compression compression) : compressor_(Compressor::create(compression)) {
  // These may lead to a file that the shell has open, which must not be replaced.
  if (path == kStandardError) {
    standard_ = File(duplicate(STDERR_FILENO), say("standard error"));
  } else if (path == "-" || path == "/dev/stdout") {
    standard_ = File(duplicate(STDOUT_FILENO), say("standard output"));
  } else {
    named_ = std::make_unique<AtomicFile>(path);
  }
}

void Output::write(std::string_view text) {
  waiting_ += text;
  if (waiting_.size() >= kBufferBytes) flush();
}

void Output::flush() { drain(false); }

void Output::finish() {
  drain(true);
  if (named_) named_->commit();
}

void Output::drain(bool last) {
  if (!named_) wipe_progress_bar();
  const File& file = named_ ? named_->file() : standard_;
  if (compressor_) waiting_ = compressor_->compress(waiting_, last);
  file.write(waiting_);
  waiting_.clear();
}

bool Output::is_terminal() const { return ::isatty(standard_.descriptor()) != 0; }

bool Output::wants_colour() const { return pitlog::wants_colour(standard_.descriptor()); }

}  // namespace pitlog
