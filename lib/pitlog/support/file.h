// An open file descriptor, whose failures become errors that name the file.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace pitlog {

/// Throws Error: "cannot `action` `name`: " and what errno says.
[[noreturn]] void throw_system_error(std::string_view action, std::string_view name);

/// As in a shell, a `*` stays within one folder.
bool matches_glob(const std::string& glob, const std::string& path);

class File {
 public:
  File() = default;
  /// Takes `descriptor` over.
  File(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {}
  /// "-" is standard input.
  static File open_to_read(const std::string& path);
  /// A file with no name in the temporary folder, which vanishes when it is closed.
  static File scratch();

  File(File&& other) noexcept { *this = std::move(other); }
  File& operator=(File&& other) noexcept;
  ~File();

  [[nodiscard]] bool is_open() const { return descriptor_ >= 0; }
  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool is_regular() const;
  [[nodiscard]] std::uint64_t size() const;

  /// Whether `read` would then have bytes or the end to give.
  [[nodiscard]] bool becomes_readable_within(std::chrono::milliseconds time) const;
  /// Both return 0 only at the end. `read` waits for a pipe, but not past an interrupt.
  std::size_t read(char* buffer, std::size_t size) const;
  std::size_t read_at(std::uint64_t offset, char* buffer, std::size_t size) const;
  void write(std::string_view bytes) const;
  void sync() const;

 private:
  int descriptor_ = -1;
  std::string name_;
};

/// A file that appears under its name whole or not at all. A device or a pipe is written in place.
class AtomicFile {
 public:
  explicit AtomicFile(const std::string& path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  [[nodiscard]] const File& file() const { return file_; }
  /// Where the bytes are until `commit`.
  [[nodiscard]] const std::string& draft_path() const { return draft_; }
  void commit();
  /// For a file that can be made again: after a power cut it may have any content.
  void commit_unsynced();

 private:
  std::string target_;
  std::string draft_;
  File file_;
};

}  // namespace pitlog
