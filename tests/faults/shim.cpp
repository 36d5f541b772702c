// Preloaded into a tool, this counts the calls that change files under one folder, and spoils one of them.
//
//   PITLOG_FAULT_FOLDER  the folder
//   PITLOG_FAULT_LOG     a file outside it, which gains a line for each such call
//   PITLOG_FAULT         "KIND N", to spoil call N, counted from 0:
//     kill   the process dies, halfway through the call if that is a write
//     power  the same, and each write that no sync has followed is lost or kept, by a choice that N seeds
//     once   the call fails with EIO
//     full   the call fails with ENOSPC, and so does every later write
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace {

std::string setting(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::string path_of(int descriptor) {
  std::array<char, PATH_MAX> path{};
  const ssize_t size = ::readlink(("/proc/self/fd/" + std::to_string(descriptor)).c_str(), path.data(), path.size());
  return {path.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
}

std::string path_of(const char* name) {
  std::array<char, PATH_MAX> folder{};
  return *name == '/' || ::getcwd(folder.data(), folder.size()) == nullptr ? name
                                                                           : std::string(folder.data()) + '/' + name;
}

struct stat status_of(int descriptor) {
  struct stat status {};
  ::fstat(descriptor, &status);
  return status;
}

class Disk {
 public:
  Disk() {
    const std::string fault = setting("PITLOG_FAULT");
    kind_ = fault.substr(0, fault.find(' '));
    if (!fault.empty()) spoiled_ = std::stol(fault.substr(kind_.size()));
  }

  // A negative `offset` is the file's own.
  ssize_t write(int descriptor, const void* bytes, std::size_t size, off_t offset) {
    const auto put = [&](std::size_t count) {
      return offset < 0 ? ::syscall(SYS_write, descriptor, bytes, count)
                        : ::syscall(SYS_pwrite64, descriptor, bytes, count, offset);
    };
    const std::string path = path_of(descriptor);
    if (!path.starts_with(folder_)) return put(size);
    const std::lock_guard lock(guard_);
    if (kind_ == "power") remember(descriptor, size, offset < 0 ? ::lseek(descriptor, 0, SEEK_CUR) : offset);
    if (calls_ == spoiled_ && is_deadly()) put(size / 2);
    return fails("write", path) ? -1 : put(size);
  }

  int sync(int descriptor) {
    const struct stat file = status_of(descriptor);
    if (fails_now(S_ISDIR(file.st_mode) ? "sync-folder" : "sync",
                  path_of(descriptor) + (S_ISDIR(file.st_mode) ? "/" : "")))
      return -1;
    const std::lock_guard lock(guard_);
    std::erase_if(unsynced_, [&](const Write& each) { return each.file == file.st_ino; });
    return 0;  // the real disk need not be troubled
  }

  bool fails_now(std::string_view call, const std::string& path) {
    const std::lock_guard lock(guard_);
    return path.starts_with(folder_) && fails(call, path);
  }

 private:
  struct Write {
    ino_t file;
    int descriptor;
    off_t offset;
    std::string before;
  };

  [[nodiscard]] bool is_deadly() const { return kind_ == "kill" || kind_ == "power"; }

  // What lay past the end of the file comes back as zeros.
  void remember(int descriptor, std::size_t size, off_t offset) {
    const ino_t file = status_of(descriptor).st_ino;
    auto own = std::find_if(descriptors_.begin(), descriptors_.end(),
                            [&](int each) { return status_of(each).st_ino == file; });
    // Never closed, since that would drop SQLite's locks.
    if (own == descriptors_.end())
      own = descriptors_.insert(own, ::open(path_of(descriptor).c_str(), O_RDWR | O_CLOEXEC));
    Write& write = unsynced_.emplace_back(Write{file, *own, offset, std::string(size, '\0')});
    ::syscall(SYS_pread64, *own, write.before.data(), size, offset);
  }

  bool fails(std::string_view call, const std::string& path) {
    const std::string line = std::string(call) + ' ' + path.substr(folder_.size()) + '\n';
    ::syscall(SYS_write, log_, line.data(), line.size());
    const long number = calls_++;
    if (number == spoiled_ && is_deadly()) die();
    if (number != spoiled_ && !(kind_ == "full" && number > spoiled_ && call == "write")) return false;
    errno = kind_ == "full" ? ENOSPC : EIO;
    return true;
  }

  void die() {
    std::mt19937 random(static_cast<unsigned>(spoiled_));
    const bool loses_all = spoiled_ % 2 == 0;
    std::reverse(unsynced_.begin(), unsynced_.end());
    for (const Write& write : unsynced_) {
      if (loses_all || random() % 2 == 0)
        ::syscall(SYS_pwrite64, write.descriptor, write.before.data(), write.before.size(), write.offset);
    }
    ::raise(SIGKILL);
  }

  std::string folder_ = setting("PITLOG_FAULT_FOLDER") + '/';
  int log_ = ::open(setting("PITLOG_FAULT_LOG").c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  std::string kind_;
  long spoiled_ = -1;
  std::mutex guard_;  // guards the members below
  long calls_ = 0;
  std::vector<Write> unsynced_;
  std::vector<int> descriptors_;
};

// It outlives every other static object, which may still write.
Disk& disk() {
  static auto* const one = new Disk;
  return *one;
}

}  // namespace

// The names that the linker sees are those of the C library.
ssize_t spoiled_write(int descriptor, const void* bytes, std::size_t size) asm("write");
ssize_t spoiled_pwrite(int descriptor, const void* bytes, std::size_t size, off_t offset) asm("pwrite64");
int spoiled_fsync(int descriptor) asm("fsync");
int spoiled_fdatasync(int descriptor) asm("fdatasync");
int spoiled_ftruncate(int descriptor, off_t size) asm("ftruncate64");
int spoiled_unlink(const char* path) asm("unlink");
int spoiled_rename(const char* from, const char* to) asm("rename");

ssize_t spoiled_write(int descriptor, const void* bytes, std::size_t size) {
  return disk().write(descriptor, bytes, size, -1);
}

ssize_t spoiled_pwrite(int descriptor, const void* bytes, std::size_t size, off_t offset) {
  return disk().write(descriptor, bytes, size, offset);
}

int spoiled_fsync(int descriptor) { return disk().sync(descriptor); }

int spoiled_fdatasync(int descriptor) { return disk().sync(descriptor); }

int spoiled_ftruncate(int descriptor, off_t size) {
  return disk().fails_now("truncate", path_of(descriptor))
             ? -1
             : static_cast<int>(::syscall(SYS_ftruncate, descriptor, size));
}

int spoiled_unlink(const char* path) {
  return disk().fails_now("unlink", path_of(path)) ? -1 : ::unlinkat(AT_FDCWD, path, 0);
}

int spoiled_rename(const char* from, const char* to) {
  return disk().fails_now("rename", path_of(to))
             ? -1
             : static_cast<int>(::syscall(SYS_renameat2, AT_FDCWD, from, AT_FDCWD, to, 0));
}
