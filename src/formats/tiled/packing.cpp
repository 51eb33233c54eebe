#include "formats/tiled/packing.hpp"

#define ZLIB_CONST
#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <limits>
#include <memory>
#include <new>

#include "carom/error.hpp"

namespace carom::tiled {
namespace {

// What zlib adds to its window bits for each kind of header.
constexpr int gzip_header = 16;
constexpr int either_header = 32;

using Take = std::function<void(std::string_view)>;
using Buffer = std::array<char, piece_bytes>;

[[noreturn]] void throw_damaged(const char* cause) {
  throw Error(fmt::format("the compressed tiles are damaged: {}", cause));
}

z_stream zlib_stream(std::string_view input) {
  if (input.size() > std::numeric_limits<uInt>::max()) throw_damaged("there are too many");
  z_stream stream{};
  stream.next_in = reinterpret_cast<const Bytef*>(input.data());
  stream.avail_in = static_cast<uInt>(input.size());
  return stream;
}

void inflate_zlib(std::string_view bytes, const Take& take) {
  z_stream stream = zlib_stream(bytes);
  if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_streamp)> closer(&stream, inflateEnd);
  Buffer piece;
  for (int status = Z_OK; status != Z_STREAM_END;) {
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = piece.size();
    status = ::inflate(&stream, Z_NO_FLUSH);
    if (status != Z_STREAM_END && (status != Z_OK || stream.avail_out > 0)) {
      throw_damaged(stream.msg ? stream.msg : "they end too soon");
    }
    take({piece.data(), piece.size() - stream.avail_out});
  }
}

void inflate_zstd(std::string_view bytes, const Take& take) {
  const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(),
                                                                        ZSTD_freeDCtx);
  if (!context) throw std::bad_alloc();
  ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
  Buffer piece;
  for (std::size_t wanted = 1; wanted > 0;) {
    ZSTD_outBuffer out{piece.data(), piece.size(), 0};
    wanted = ZSTD_decompressStream(context.get(), &out, &in);
    if (ZSTD_isError(wanted)) throw_damaged(ZSTD_getErrorName(wanted));
    if (wanted > 0 && out.pos < out.size) throw_damaged("they end too soon");
    take({piece.data(), out.pos});
  }
}

std::string deflate_zlib(std::string_view bytes, int header) {
  z_stream stream = zlib_stream(bytes);
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + header, 8,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
  const std::unique_ptr<z_stream, int (*)(z_streamp)> closer(&stream, deflateEnd);
  std::string out(deflateBound(&stream, bytes.size()), '\0');
  stream.next_out = reinterpret_cast<Bytef*>(out.data());
  stream.avail_out = out.size();
  ::deflate(&stream, Z_FINISH);
  out.resize(stream.total_out);
  return out;
}

std::string deflate_zstd(std::string_view bytes) {
  std::string out(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size =
      ZSTD_compress(out.data(), out.size(), bytes.data(), bytes.size(), ZSTD_CLEVEL_DEFAULT);
  if (ZSTD_isError(size)) throw std::bad_alloc();
  out.resize(size);
  return out;
}

}  // namespace

void inflate(std::string_view bytes, Compression compression, const Take& take) {
  if (compression == Compression::none) {
    for (std::size_t at = 0; at < bytes.size(); at += piece_bytes)
      take(bytes.substr(at, piece_bytes));
  } else if (compression == Compression::zstd) {
    inflate_zstd(bytes, take);
  } else {
    inflate_zlib(bytes, take);
  }
}

std::string deflate(std::string_view bytes, Compression compression) {
  if (compression == Compression::none) return std::string(bytes);
  if (compression == Compression::zstd) return deflate_zstd(bytes);
  return deflate_zlib(bytes, compression == Compression::gzip ? gzip_header : 0);
}

}  // namespace carom::tiled
