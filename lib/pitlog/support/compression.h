// gzip, zstd, bzip2 and xz are read by content. The first two are written, by a file name's extension.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "pitlog/support/stream.h"

namespace pitlog {

enum class Compression { none, gzip, zstd, bzip2, xz };

/// By the first bytes, which it reads.
Compression compression_of(Stream& stream);
Compression compression_named_by(std::string_view path);
/// In lower case, with its dot, and not counting that of a compression: ".pgn" for "games.PGN.gz".
std::string content_extension(std::string_view path);

std::unique_ptr<Stream> decompressed(std::unique_ptr<Stream> source, Compression kind);

/// One zstd frame with a checksum, made for speed. Any thread.
std::string pack_block(std::span<const std::uint8_t> bytes);
/// False unless `packed` is a sound frame that fills `out` exactly. Any thread.
bool unpack_block(std::string_view packed, std::span<std::uint8_t> out);

class Compressor {
 public:
  /// Null for Compression::none. Throws Error for one that is only read.
  static std::unique_ptr<Compressor> create(Compression kind);
  virtual ~Compressor() = default;
  /// The next compressed bytes. The call that has `last` set ends the stream.
  virtual std::string compress(std::string_view bytes, bool last) = 0;
};

}  // namespace pitlog
