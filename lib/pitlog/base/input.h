// A file or a pipe that can be read from its start any number of times, by several threads.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "pitlog/base/error.h"
#include "pitlog/base/file.h"

namespace pitlog {

/// Bytes in order.
class Stream {
 public:
  virtual ~Stream() = default;
  /// Fills some of `buffer`, whose `size` is at least 16. Returns 0 only at the end.
  virtual std::size_t read(char* buffer, std::size_t size) = 0;
};

/// Appends from `stream` until `text` has `size` bytes or more. False if the stream ended first.
bool read_up_to(Stream& stream, std::string& text, std::size_t size);

/// Some questions, such as the order of day and month, are settled by the whole file, so reading may start over.
/// What a pipe has given is therefore kept: the first few megabytes in memory, the rest in a scratch file.
class Input {
 public:
  /// "-" is standard input. Throws Error.
  explicit Input(const std::string& path);
  static std::unique_ptr<Input> from_bytes(std::string bytes);

  /// The stream must not outlive this.
  [[nodiscard]] std::unique_ptr<Stream> stream();
  std::size_t read_at(std::uint64_t offset, char* buffer, std::size_t size);

  /// Unknown for a pipe.
  [[nodiscard]] std::optional<std::uint64_t> size() const { return size_; }
  /// Where the latest read ended.
  [[nodiscard]] std::uint64_t position() const { return position_; }

 private:
  Input() = default;
  std::size_t read_kept(std::uint64_t offset, char* buffer, std::size_t size);

  File file_;
  std::optional<std::uint64_t> size_;
  std::atomic<std::uint64_t> position_{0};
  std::mutex pipe_;  // guards the members below
  std::string head_;
  File rest_;
  std::uint64_t kept_ = 0;
  bool ended_ = false;
};

}  // namespace pitlog
