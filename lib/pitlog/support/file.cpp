#include "pitlog/support/file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <fnmatch.h>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "pitlog/support/error.h"
#include "pitlog/support/interrupt.h"
#include "pitlog/support/late_failure.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

constexpr std::chrono::milliseconds kPollTime{100};

struct stat status_of(const File& file) {
  struct stat status {};
  if (::fstat(file.descriptor(), &status) != 0) throw_system_error("read", file.name());
  return status;
}

}  // namespace

void throw_system_error(std::string_view action, std::string_view name) {
  throw Error(say("cannot {0} {1}: {2}", say(action), name, std::generic_category().message(errno)));
}

bool matches_glob(const std::string& glob, const std::string& path) {
  return ::fnmatch(glob.c_str(), path.c_str(), FNM_PATHNAME) == 0;
}

File File::open_to_read(const std::string& path) {
  const bool standard = path == "-";
  File file(standard ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC),
            standard ? say("standard input") : path);
  if (!file.is_open()) throw_system_error("open", file.name());
  if (S_ISDIR(status_of(file).st_mode)) throw Error(say("cannot read {0}: it is a folder", path));
  return file;
}

File File::scratch() {
  const char* folder = std::getenv("TMPDIR");
  std::string path = fmt::format("{}/pitlog-XXXXXX", folder != nullptr && *folder != 0 ? folder : "/tmp");
  const int descriptor = ::mkostemp(path.data(), O_CLOEXEC);
  if (descriptor < 0) throw_system_error("create", path);
  ::unlink(path.c_str());
  return {descriptor, path};
}

File& File::operator=(File&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  std::swap(name_, other.name_);
  return *this;
}

File::~File() {
  if (is_open()) ::close(descriptor_);
}

bool File::is_regular() const { return S_ISREG(status_of(*this).st_mode); }

std::uint64_t File::size() const { return static_cast<std::uint64_t>(status_of(*this).st_size); }

bool File::becomes_readable_within(std::chrono::milliseconds time) const {
  pollfd wait{descriptor_, POLLIN, 0};
  return ::poll(&wait, 1, static_cast<int>(time.count())) > 0;
}

std::size_t File::read(char* buffer, std::size_t size) const {
  for (;;) {
    throw_if_interrupted();
    if (!becomes_readable_within(kPollTime)) continue;
    const ssize_t got = ::read(descriptor_, buffer, size);
    if (got >= 0) return static_cast<std::size_t>(got);
    if (errno != EINTR && errno != EAGAIN) throw_system_error("read", name_);
  }
}

std::size_t File::read_at(std::uint64_t offset, char* buffer, std::size_t size) const {
  for (;;) {
    const ssize_t got = ::pread(descriptor_, buffer, size, static_cast<off_t>(offset));
    if (got >= 0) return static_cast<std::size_t>(got);
    if (errno != EINTR) throw_system_error("read", name_);
  }
}

void File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t put = ::write(descriptor_, bytes.data(), bytes.size());
    if (put >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(put));
    } else if (errno == EAGAIN) {
      pollfd wait{descriptor_, POLLOUT, 0};
      ::poll(&wait, 1, static_cast<int>(kPollTime.count()));
    } else if (errno != EINTR) {
      throw_system_error("write to", name_);
    }
  }
}

void File::sync() const {
  if (::fsync(descriptor_) != 0) throw_system_error("write to", name_);
}

AtomicFile::AtomicFile(const std::string& path) {
  struct stat old {};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    file_ = File(::open(path.c_str(), O_WRONLY | O_CLOEXEC), path);
  } else {
    // Replace what a link points to, not the link.
    target_ = exists ? std::filesystem::canonical(path).string() : path;
    const std::filesystem::path target(target_);
    draft_ = target.parent_path() / fmt::format(".{}.{}.tmp", target.filename().string(), ::getpid());
    ::unlink(draft_.c_str());
    file_ = File(::open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666), path);
    if (exists && file_.is_open()) ::fchmod(file_.descriptor(), old.st_mode & 0777);
  }
  if (!file_.is_open()) throw_system_error("write to", path);
}

AtomicFile::~AtomicFile() {
  if (!draft_.empty()) ::unlink(draft_.c_str());
}

void AtomicFile::commit_unsynced() {
  if (draft_.empty()) return;
  if (::rename(draft_.c_str(), target_.c_str()) != 0) throw_system_error("replace", target_);
  draft_.clear();
}

void AtomicFile::commit() {
  if (draft_.empty()) return;
  file_.sync();
  commit_unsynced();
  // Some file systems cannot sync a folder at all.
  const std::string folder = std::filesystem::absolute(target_).parent_path();
  const File listing(::open(folder.c_str(), O_RDONLY | O_CLOEXEC), folder);
  if (listing.is_open() && ::fsync(listing.descriptor()) != 0 && errno != EINVAL && errno != ENOTSUP) {
    note_late_failure(say("cannot write to {0}: {1}", folder, std::generic_category().message(errno)));
  }
}

}  // namespace pitlog
