// The half of compression.h that reads.
#define ZLIB_CONST

#include <bzlib.h>
#include <lzma.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <array>
#include <new>

#include "pitlog/support/compression.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

constexpr std::size_t kPackedBlock = std::size_t{1} << 16;
constexpr int kAnyGzipWindow = MAX_WBITS + 16;  // the largest window, with a gzip header

class Decompressor : public Stream {
 public:
  Decompressor(std::unique_ptr<Stream> source, std::string_view name) : source_(std::move(source)), name_(name) {}

  std::size_t read(char* buffer, std::size_t size) final {
    for (;;) {
      if (!damage_.empty()) throw DamagedStream(say("the {0} data is damaged: {1}", name_, damage_));
      if (waiting_.empty()) waiting_ = {block_.data(), source_->read(block_.data(), block_.size())};
      const bool ended = waiting_.empty();
      if (between_frames_) {
        if (ended) return 0;
        // Tapes and archivers fill the last block up with zeros.
        waiting_.remove_prefix(std::min(waiting_.find_first_not_of('\0'), waiting_.size()));
        if (waiting_.empty()) continue;
      }
      const std::size_t made = step(buffer, size);
      if (made > 0) return made;
      if (ended && !between_frames_) throw DamagedStream(say("the {0} data is cut off", name_));
    }
  }

 protected:
  /// Takes from `waiting_`, and sets `between_frames_` and `damage_`.
  virtual std::size_t step(char* buffer, std::size_t size) = 0;

  std::string_view waiting_;
  bool between_frames_ = true;
  std::string damage_;

 private:
  std::unique_ptr<Stream> source_;
  std::string_view name_;
  std::array<char, kPackedBlock> block_{};
};

class GzipReader final : public Decompressor {
 public:
  explicit GzipReader(std::unique_ptr<Stream> source) : Decompressor(std::move(source), "gzip") {
    if (inflateInit2(&state_, kAnyGzipWindow) != Z_OK) throw std::bad_alloc();
  }
  ~GzipReader() override { inflateEnd(&state_); }

 private:
  std::size_t step(char* buffer, std::size_t size) override {
    state_.next_in = reinterpret_cast<const Bytef*>(waiting_.data());
    state_.avail_in = static_cast<uInt>(waiting_.size());
    state_.next_out = reinterpret_cast<Bytef*>(buffer);
    state_.avail_out = static_cast<uInt>(size);
    const int status = inflate(&state_, Z_NO_FLUSH);
    waiting_.remove_prefix(waiting_.size() - state_.avail_in);
    between_frames_ = status == Z_STREAM_END;
    if (between_frames_) {
      inflateReset(&state_);  // joined files are one file
    } else if (status != Z_OK && status != Z_BUF_ERROR) {
      damage_ = state_.msg != nullptr ? state_.msg : zError(status);
    }
    return size - state_.avail_out;
  }

  z_stream state_{};
};

class ZstdReader final : public Decompressor {
 public:
  explicit ZstdReader(std::unique_ptr<Stream> source) : Decompressor(std::move(source), "zstd") {
    if (!state_) throw std::bad_alloc();
    // `zstd --long` writes windows that a reader refuses unless it is told otherwise.
    ZSTD_DCtx_setParameter(state_.get(), ZSTD_d_windowLogMax, ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
  }

 private:
  std::size_t step(char* buffer, std::size_t size) override {
    ZSTD_inBuffer in{waiting_.data(), waiting_.size(), 0};
    ZSTD_outBuffer out{buffer, size, 0};
    const std::size_t status = ZSTD_decompressStream(state_.get(), &out, &in);
    waiting_.remove_prefix(in.pos);
    between_frames_ = status == 0;
    if (ZSTD_getErrorCode(status) == ZSTD_error_memory_allocation) throw std::bad_alloc();
    if (ZSTD_getErrorCode(status) == ZSTD_error_dictionary_wrong) {
      throw Error(say("this zstd data was packed with a dictionary; unpack it with `zstd -d -D DICTIONARY`"));
    }
    if (ZSTD_isError(status) != 0) damage_ = ZSTD_getErrorName(status);
    return out.pos;
  }

  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> state_{ZSTD_createDCtx(), &ZSTD_freeDCtx};
};

class Bzip2Reader final : public Decompressor {
 public:
  explicit Bzip2Reader(std::unique_ptr<Stream> source) : Decompressor(std::move(source), "bzip2") {}
  ~Bzip2Reader() override { BZ2_bzDecompressEnd(&state_); }

 private:
  std::size_t step(char* buffer, std::size_t size) override {
    if (between_frames_ && BZ2_bzDecompressInit(&state_, 0, 0) != BZ_OK) throw std::bad_alloc();
    state_.next_in = const_cast<char*>(waiting_.data());
    state_.avail_in = static_cast<unsigned>(waiting_.size());
    state_.next_out = buffer;
    state_.avail_out = static_cast<unsigned>(size);
    const int status = BZ2_bzDecompress(&state_);
    if (status == BZ_MEM_ERROR) throw std::bad_alloc();
    waiting_.remove_prefix(waiting_.size() - state_.avail_in);
    between_frames_ = status == BZ_STREAM_END;
    if (between_frames_) BZ2_bzDecompressEnd(&state_);
    if (status < BZ_OK) damage_ = say("a block fails its checks");
    return size - state_.avail_out;
  }

  bz_stream state_{};
};

class XzReader final : public Decompressor {
 public:
  explicit XzReader(std::unique_ptr<Stream> source) : Decompressor(std::move(source), "xz") {}
  ~XzReader() override { lzma_end(&state_); }

 private:
  std::size_t step(char* buffer, std::size_t size) override {
    if (between_frames_ && lzma_stream_decoder(&state_, UINT64_MAX, 0) != LZMA_OK) throw std::bad_alloc();
    state_.next_in = reinterpret_cast<const std::uint8_t*>(waiting_.data());
    state_.avail_in = waiting_.size();
    state_.next_out = reinterpret_cast<std::uint8_t*>(buffer);
    state_.avail_out = size;
    const lzma_ret status = lzma_code(&state_, LZMA_RUN);
    if (status == LZMA_MEM_ERROR) throw std::bad_alloc();
    waiting_.remove_prefix(waiting_.size() - state_.avail_in);
    between_frames_ = status == LZMA_STREAM_END;
    if (!between_frames_ && status != LZMA_OK && status != LZMA_BUF_ERROR) damage_ = say("a block fails its checks");
    return size - state_.avail_out;
  }

  lzma_stream state_{};
};

}  // namespace

Compression compression_of(Stream& stream) {
  std::string head;
  read_up_to(stream, head, 5);
  if (head.starts_with("\x1F\x8B")) return Compression::gzip;
  // pzstd begins with a frame that readers skip.
  if (head.starts_with("\x28\xB5\x2F\xFD") || head.find("\x2A\x4D\x18") == 1) return Compression::zstd;
  if (head.starts_with("\xFD"
                       "7zXZ"))
    return Compression::xz;
  // The size of its blocks follows, and then the mark of a block or of the end.
  const bool is_bzip2 = head.size() > 4 && head.starts_with("BZh") && (head[4] == '\x31' || head[4] == '\x17');
  return is_bzip2 ? Compression::bzip2 : Compression::none;
}

std::unique_ptr<Stream> decompressed(std::unique_ptr<Stream> source, Compression kind) {
  if (kind == Compression::gzip) return std::make_unique<GzipReader>(std::move(source));
  if (kind == Compression::zstd) return std::make_unique<ZstdReader>(std::move(source));
  if (kind == Compression::bzip2) return std::make_unique<Bzip2Reader>(std::move(source));
  if (kind == Compression::xz) return std::make_unique<XzReader>(std::move(source));
  return source;
}

}  // namespace pitlog
