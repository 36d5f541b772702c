// Bytes that are read in order, whatever gives them: a file, a decompressor, a decoder.
#pragma once

#include <cstddef>
#include <string>

#include "pitlog/support/error.h"

namespace pitlog {

class Stream {
 public:
  static constexpr std::size_t kSmallestRead = 16;

  virtual ~Stream() = default;
  /// Fills some of `buffer`, whose `size` is at least kSmallestRead. Returns 0 only at the end.
  virtual std::size_t read(char* buffer, std::size_t size) = 0;
  /// Whether the bytes are live and none have come for the moment: it is time to deal with those that have.
  virtual bool pauses() { return false; }
};

/// Appends from `stream` until `text` has `size` bytes or more, or has some and the stream pauses.
/// False if the stream ended first.
bool read_up_to(Stream& stream, std::string& text, std::size_t size);

/// Thrown by a stream whose compressed bytes are damaged or cut off, once it has given all that it could.
class DamagedStream : public Error {
 public:
  using Error::Error;
};

}  // namespace pitlog
