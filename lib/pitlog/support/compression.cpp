#include "pitlog/support/compression.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <array>
#include <new>
#include <span>
#include <utility>

#include "pitlog/support/ascii.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

constexpr std::size_t kBlock = std::size_t{1} << 16;
constexpr int kGzipMemoryLevel = 8;   // zlib's default
constexpr int kGzipWindow = 15 + 16;  // the largest window, with a gzip header

class GzipWriter final : public Compressor {
 public:
  GzipWriter() {
    if (deflateInit2(&state_, Z_DEFAULT_COMPRESSION, Z_DEFLATED, kGzipWindow, kGzipMemoryLevel, Z_DEFAULT_STRATEGY) !=
        Z_OK) {
      throw std::bad_alloc();
    }
  }
  ~GzipWriter() override { deflateEnd(&state_); }

  std::string compress(std::string_view bytes, bool last) override {
    std::string packed;
    state_.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    state_.avail_in = static_cast<uInt>(bytes.size());
    do {
      packed.resize(packed.size() + kBlock);
      state_.next_out = reinterpret_cast<Bytef*>(packed.data() + packed.size() - kBlock);
      state_.avail_out = kBlock;
      deflate(&state_, last ? Z_FINISH : Z_NO_FLUSH);
      packed.resize(packed.size() - state_.avail_out);
    } while (state_.avail_out == 0);
    return packed;
  }

 private:
  z_stream state_{};
};

class ZstdWriter final : public Compressor {
 public:
  ZstdWriter() {
    if (!state_) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(state_.get(), ZSTD_c_checksumFlag, 1);
  }

  std::string compress(std::string_view bytes, bool last) override {
    std::string packed;
    ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
    for (;;) {
      packed.resize(packed.size() + kBlock);
      ZSTD_outBuffer out{packed.data(), packed.size(), packed.size() - kBlock};
      const std::size_t left = ZSTD_compressStream2(state_.get(), &out, &in, last ? ZSTD_e_end : ZSTD_e_continue);
      if (ZSTD_isError(left) != 0) throw Error(say("cannot compress: {0}", ZSTD_getErrorName(left)));
      packed.resize(out.pos);
      const bool done = last ? left == 0 : in.pos == in.size;
      if (done) return packed;
    }
  }

 private:
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> state_{ZSTD_createCCtx(), &ZSTD_freeCCtx};
};

}  // namespace

Compression compression_named_by(std::string_view path) {
  const std::string lower = ascii_lower(path);
  if (lower.ends_with(".gz")) return Compression::gzip;
  if (lower.ends_with(".bz2")) return Compression::bzip2;
  if (lower.ends_with(".xz")) return Compression::xz;
  return lower.ends_with(".zst") || lower.ends_with(".zstd") ? Compression::zstd : Compression::none;
}

std::string content_extension(std::string_view path) {
  if (compression_named_by(path) != Compression::none) path = path.substr(0, path.rfind('.'));
  const std::size_t dot = path.find_last_of("./");
  return dot == std::string_view::npos || path[dot] == '/' ? "" : ascii_lower(path.substr(dot));
}

std::string pack_block(std::span<const std::uint8_t> bytes) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> state{ZSTD_createCCtx(), &ZSTD_freeCCtx};
  if (!state) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(state.get(), ZSTD_c_checksumFlag, 1);
  ZSTD_CCtx_setParameter(state.get(), ZSTD_c_compressionLevel, 1);
  std::string packed(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size = ZSTD_compress2(state.get(), packed.data(), packed.size(), bytes.data(), bytes.size());
  if (ZSTD_isError(size) != 0) throw Error(say("cannot compress: {0}", ZSTD_getErrorName(size)));
  return packed.substr(0, size);
}

bool unpack_block(std::string_view packed, std::span<std::uint8_t> out) {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> state{ZSTD_createDCtx(), &ZSTD_freeDCtx};
  if (!state) throw std::bad_alloc();
  return ZSTD_decompressDCtx(state.get(), out.data(), out.size(), packed.data(), packed.size()) == out.size();
}

std::unique_ptr<Compressor> Compressor::create(Compression kind) {
  if (kind == Compression::gzip) return std::make_unique<GzipWriter>();
  if (kind == Compression::zstd) return std::make_unique<ZstdWriter>();
  if (kind != Compression::none) throw Error(say("bzip2 and xz are read, but not written; use .gz or .zst"));
  return nullptr;
}

}  // namespace pitlog
