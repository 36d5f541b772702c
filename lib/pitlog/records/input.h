// A file or a pipe that can be read from its start any number of times, by several threads.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "pitlog/support/compression.h"
#include "pitlog/support/file.h"
#include "pitlog/support/stream.h"

namespace pitlog {

/// Some questions, such as the order of day and month, are settled by the whole file, so reading may start over.
/// What a pipe has given is therefore kept: the first few megabytes in memory, the rest in a scratch file.
class Input {
 public:
  /// "-" is standard input. Throws Error.
  explicit Input(const std::string& path) : Input(File::open_to_read(path)) {}
  explicit Input(File file);
  static std::unique_ptr<Input> from_bytes(std::string bytes);

  /// The bytes as they are. No stream may outlive this.
  [[nodiscard]] std::unique_ptr<Stream> stream();
  [[nodiscard]] Compression compression() { return compression_of(*stream()); }
  /// The bytes, decompressed if they need it.
  [[nodiscard]] std::unique_ptr<Stream> content() { return decompressed(stream(), compression()); }
  std::size_t read_at(std::uint64_t offset, char* buffer, std::size_t size);

  /// From now on a file ends where it ended when it was opened, so that it reads the same while it grows.
  void ignore_growth() { ignores_growth_ = true; }

  /// From now on a pipe is read once, as it comes, and only its start is kept. Its streams pause a few times a second.
  void follow_live() { live_ = !size_; }
  [[nodiscard]] bool is_live() const { return live_; }
  bool pauses_at(std::uint64_t offset);
  /// The start of a live pipe, as far as it has come.
  [[nodiscard]] std::unique_ptr<Input> arrived();

  /// Unknown for a pipe.
  [[nodiscard]] std::optional<std::uint64_t> size() const { return size_; }
  /// Where the latest read ended.
  [[nodiscard]] std::uint64_t position() const { return position_; }

 private:
  Input() = default;
  std::size_t read_kept(std::uint64_t offset, char* buffer, std::size_t size);

  File file_;
  std::optional<std::uint64_t> size_;
  bool ignores_growth_ = false;
  bool live_ = false;
  std::atomic<std::uint64_t> position_{0};
  std::mutex pipe_;         // guards the members below
  std::string head_;        // the first bytes of the pipe
  File rest_;               // those after them, unless it is live
  std::uint64_t kept_ = 0;  // how many the pipe has given
  bool ended_ = false;
};

}  // namespace pitlog
