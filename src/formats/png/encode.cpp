#include <algorithm>
#include <new>
#include <vector>

#include "formats/png/codec.hpp"
#include "formats/png/guard.hpp"

namespace carom::png {
namespace {

class Encoder {
 public:
  Encoder()
      : png_(png_create_write_struct(PNG_LIBPNG_VER_STRING, &guard_, Guard::on_error,
                                     [](png_structp, png_const_charp) {})),
        info_(png_create_info_struct(png_)) {}
  ~Encoder() { png_destroy_write_struct(&png_, &info_); }
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;

  std::string run(int width, int height, Pixels pixels, const RowPainter& paint, Labels labels) {
    if (!info_) throw std::bad_alloc();
    std::vector<png_text> texts;
    for (auto& [keyword, text] : labels) {
      // libpng copies the keyword and does not change it.
      texts.push_back({PNG_ITXT_COMPRESSION_NONE, const_cast<char*>(keyword.c_str()), text.data()});
    }
    const bool bits = pixels == Pixels::white_bits;
    guard_.run(png_, [&] {
      png_set_write_fn(png_, &bytes_, on_write, [](png_structp) {});
      png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
      png_set_IHDR(png_, info_, width, height, bits ? 1 : 8,
                   bits ? PNG_COLOR_TYPE_GRAY : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                   PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
      png_set_text(png_, info_, texts.data(), static_cast<int>(texts.size()));
      png_write_info(png_, info_);
      png_set_packswap(png_);
    });
    std::vector<std::uint8_t> row(png_get_rowbytes(png_, info_));
    for (int y = 0; y < height; ++y) {
      std::ranges::fill(row, 0);
      paint(y, row);
      guard_.run(png_, [&] { png_write_row(png_, row.data()); });
    }
    guard_.run(png_, [this] { png_write_end(png_, nullptr); });
    return std::move(bytes_);
  }

 private:
  static void on_write(png_structp png, png_bytep data, std::size_t size) {
    bool appended = true;
    try {
      static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<char*>(data), size);
    } catch (const std::bad_alloc&) {
      appended = false;
    }
    if (!appended) png_error(png, "out of memory");
  }

  Guard guard_{"cannot write the PNG file: ", {}};
  png_structp png_;
  png_infop info_;
  std::string bytes_;
};

}  // namespace

std::string encode(int width, int height, Pixels pixels, const RowPainter& paint,
                   const Labels& labels) {
  return Encoder().run(width, height, pixels, paint, labels);
}

}  // namespace carom::png
