// Where results go: standard output or a file. A write that fails is an error, never a short file.
#pragma once

#include <fmt/format.h>

#include <memory>
#include <string>
#include <string_view>

#include "pitlog/support/compression.h"
#include "pitlog/support/file.h"

namespace pitlog {

class Output {
 public:
  static constexpr const char* kStandardError = "/dev/stderr";

  /// "-" is standard output. A file is compressed as its extension says, and appears only at `finish`.
  explicit Output(const std::string& path = "-") : Output(path, compression_named_by(path)) {}
  Output(const std::string& path, Compression compression);

  void write(std::string_view text);
  template <class... Values>
  void print(fmt::format_string<Values...> pattern, Values&&... values) {
    write(fmt::format(pattern, std::forward<Values>(values)...));
  }
  void flush();
  void finish();

  [[nodiscard]] bool is_terminal() const;
  /// On a terminal that has colours, unless NO_COLOR is set.
  [[nodiscard]] bool wants_colour() const;

 private:
  void drain(bool last);

  File standard_;
  std::unique_ptr<AtomicFile> named_;
  std::unique_ptr<Compressor> compressor_;
  std::string waiting_;
};

}  // namespace pitlog
