#include <fmt/core.h>

#include <array>
#include <bit>
#include <cstring>
#include <limits>
#include <new>
#include <vector>

#include "formats/png/codec.hpp"
#include "formats/png/guard.hpp"
#include "formats/png/measure.hpp"

namespace carom::png {
namespace {

using picture::Bitmap;

/// No deflate stream holds more than this many bytes for each of its own.
constexpr std::int64_t max_deflate_ratio = 1032;
/// Fewer bytes of pixels than this are decoded in a moment, so they are not measured first.
constexpr std::int64_t least_measured_bytes = std::int64_t{1} << 25;
/// With less compression than this, measuring would take about as long as decoding.
constexpr std::int64_t least_measured_ratio = 32;
constexpr const char* damaged = "the PNG file is damaged: ";
constexpr const char* cut_short = "it ends too soon";
constexpr const char* too_much_data = "it holds more pixels than its header says";

/// Eight bytes of a one-bit row as a word, the leftmost pixel lowest.
std::uint64_t load_pixels(const std::uint8_t* bytes) {
  std::uint64_t word = 0;
  if constexpr (std::endian::native == std::endian::little) {
    std::memcpy(&word, bytes, sizeof word);
  } else {
    for (int i = 7; i >= 0; --i) word = word << 8U | bytes[i];
  }
  word = (word & 0x0F0F0F0F0F0F0F0FU) << 4U | (word >> 4U & 0x0F0F0F0F0F0F0F0FU);
  word = (word & 0x3333333333333333U) << 2U | (word >> 2U & 0x3333333333333333U);
  return (word & 0x5555555555555555U) << 1U | (word >> 1U & 0x5555555555555555U);
}

class Decoder {
 public:
  Decoder(std::string_view bytes, const Location& where)
      : file_(bytes),
        unread_(bytes),
        where_(where),
        guard_(damaged, where),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, &guard_, Guard::on_error, on_warning)),
        info_(png_create_info_struct(png_)) {}
  ~Decoder() { png_destroy_read_struct(&png_, &info_, nullptr); }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;

  Decoded run() {
    if (!info_) throw std::bad_alloc();
    read_header();
    choose_layout();
    Decoded decoded{Bitmap(width_, height_), labels()};
    if (png_get_interlace_type(png_, info_) == PNG_INTERLACE_NONE) {
      for (int y = 0; y < height_; ++y) read_row(decoded.dark, width_, decoded.dark.add_row());
    } else {
      read_interlaced(decoded.dark);
    }
    return decoded;
  }

 private:
  enum class Layout : std::uint8_t { bits, indices, rgba };

  static void on_warning(png_structp png, png_const_charp message) {
    // libpng would drop the rest, and leave part of a maze.
    if (std::strstr(message, "Too much image data")) png_error(png, too_much_data);
  }

  static void on_read(png_structp png, png_bytep out, std::size_t size) {
    auto& self = *static_cast<Decoder*>(png_get_io_ptr(png));
    if (size > self.unread_.size()) png_error(png, cut_short);
    if (size > self.allowance_) png_error(png, too_much_data);
    std::memcpy(out, self.unread_.data(), size);
    self.unread_.remove_prefix(size);
    self.allowance_ -= size;
  }

  void read_header() {
    guard_.run(png_, [this] {
      png_set_read_fn(png_, this, on_read);
      png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
      png_set_chunk_malloc_max(png_, 2 * max_label_bytes);
      // No chunk but the pixels is inflated. Labels are kept as they are.
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
      const std::array<png_byte, 5> label_chunk{"iTXt"};
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_ALWAYS, label_chunk.data(), 1);
      png_read_info(png_, info_);
    });
    width_ = static_cast<int>(png_get_image_width(png_, info_));
    height_ = static_cast<int>(png_get_image_height(png_, info_));
    picture::check_size(width_, height_, where_);

    stored_row_bytes_ = png_get_rowbytes(png_, info_);
    const std::int64_t bytes = static_cast<std::int64_t>(stored_row_bytes_) * height_;
    if (bytes > max_deflate_ratio * static_cast<std::int64_t>(unread_.size())) {
      throw Error(fmt::format("the header promises {} by {} pixels, more than the file can hold",
                              width_, height_),
                  where_);
    }
    if (bytes > max_decoded_bytes) {
      throw Error(fmt::format("the pixels take {} bytes, and the limit is {}; scale the picture "
                              "down, or save it in black and white",
                              bytes, max_decoded_bytes),
                  where_);
    }
    if (bytes >= least_measured_bytes) measure();
  }

  void measure() const {
    const auto refuse = [this](const char* cause) {
      throw Error(damaged + std::string(cause), where_);
    };
    if (is_cut_short(file_)) refuse(cut_short);
    const std::int64_t promised = promised_bytes();
    if (promised < least_measured_ratio * std::ssize(file_)) return;
    const std::int64_t held = inflated_size(file_);
    if (held < promised) refuse("it holds fewer pixels than its header says");
    if (held > promised) refuse(too_much_data);
  }

  /// Each row starts with a byte that names its filter.
  [[nodiscard]] std::int64_t promised_bytes() const {
    const std::int64_t pixel_bits =
        std::int64_t{png_get_bit_depth(png_, info_)} * png_get_channels(png_, info_);
    const auto bytes_of = [&](std::int64_t cols, std::int64_t rows) {
      return cols == 0 ? 0 : rows * (1 + (cols * pixel_bits + 7) / 8);
    };
    if (png_get_interlace_type(png_, info_) == PNG_INTERLACE_NONE) return bytes_of(width_, height_);
    std::int64_t bytes = 0;
    for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; ++pass) {
      bytes += bytes_of(PNG_PASS_COLS(width_, pass), PNG_PASS_ROWS(height_, pass));
    }
    return bytes;
  }

  void choose_layout() {
    const int depth = png_get_bit_depth(png_, info_);
    const int colour_type = png_get_color_type(png_, info_);
    if (colour_type == PNG_COLOR_TYPE_PALETTE) {
      shade_palette();
    } else if (colour_type == PNG_COLOR_TYPE_GRAY && depth <= 8) {
      shade_greys((1U << depth) - 1);
    } else {
      layout_ = Layout::rgba;
    }
    if (depth == 1) layout_ = Layout::bits;
    guard_.run(png_, [this] {
      if (layout_ == Layout::indices) png_set_packing(png_);
      if (layout_ == Layout::rgba) {
        png_set_expand(png_);
        png_set_strip_16(png_);
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
      }
      png_read_update_info(png_, info_);
    });
    row_.resize(png_get_rowbytes(png_, info_) + sizeof(std::uint64_t));
  }

  void shade_palette() {
    greys_.fill(255);
    png_colorp colours = nullptr;
    int colour_count = 0;
    png_get_PLTE(png_, info_, &colours, &colour_count);
    png_bytep alphas = nullptr;
    int alpha_count = 0;
    png_get_tRNS(png_, info_, &alphas, &alpha_count, nullptr);
    for (int i = 0; i < colour_count; ++i) {
      const unsigned alpha = i < alpha_count ? alphas[i] : 255;
      greys_[i] = picture::grey_of(colours[i].red, colours[i].green, colours[i].blue, alpha);
    }
  }

  void shade_greys(unsigned white) {
    for (unsigned value = 0; value <= white; ++value) greys_[value] = 255 * value / white;
    png_color_16p clear = nullptr;
    if (png_get_tRNS(png_, info_, nullptr, nullptr, &clear) != 0) {
      greys_[clear->gray & white] = 255;
    }
  }

  [[nodiscard]] Labels labels() const {
    png_unknown_chunkp chunks = nullptr;
    const int count = png_get_unknown_chunks(png_, info_, &chunks);
    Labels found;
    for (const png_unknown_chunk& chunk : std::span(chunks, count)) {
      // The keyword is followed by its end, no compression (twice), no language, no translation.
      constexpr std::string_view plain("\0\0\0\0\0", 5);
      const std::string_view data(reinterpret_cast<const char*>(chunk.data), chunk.size);
      const std::size_t end = data.find('\0');
      if (end != std::string_view::npos && data.substr(end).starts_with(plain)) {
        found.emplace(data.substr(0, end), data.substr(end + plain.size()));
      }
    }
    return found;
  }

  void read_row(Bitmap& dark, std::size_t count, std::span<std::uint64_t> out) {
    // After the last row libpng inflates whatever is left, which must not be without end.
    allowance_ = 2 * stored_row_bytes_ + (std::size_t{1} << 17);
    guard_.run(png_, [this] { png_read_row(png_, row_.data(), nullptr); });
    if (layout_ == Layout::rgba) {
      dark.mark_row(count, out, picture::rgba_greys(row_.data()));
    } else if (layout_ == Layout::indices) {
      dark.mark_row(count, out, [this](std::size_t x) { return greys_[row_[x]]; });
    } else {
      const bool zero_is_dark = picture::is_dark(greys_[0]);
      const std::uint64_t if_zero = zero_is_dark ? ~std::uint64_t{0} : 0;
      const std::uint64_t flip =
          zero_is_dark != picture::is_dark(greys_[1]) ? ~std::uint64_t{0} : 0;
      const std::size_t words = (count + 63) / 64;
      const std::uint8_t* bytes = row_.data();
      for (std::size_t i = 0; i < words; ++i)
        out[i] = (load_pixels(bytes + 8 * i) & flip) ^ if_zero;
      out[words - 1] &= ~std::uint64_t{0} >> (words * 64 - count);
    }
  }

  void read_interlaced(Bitmap& dark) {
    std::vector<std::uint64_t> bits((width_ + 63) / 64);
    for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; ++pass) {
      const int count = PNG_PASS_COLS(width_, pass);
      if (count == 0) continue;
      for (int y = PNG_PASS_START_ROW(pass); y < height_; y += PNG_PASS_ROW_OFFSET(pass)) {
        read_row(dark, count, bits);
        while (dark.height() <= y) dark.add_row();
        for (int first = 0; first < count; first += 64) {
          for (std::uint64_t word = bits[first / 64]; word != 0; word &= word - 1) {
            dark.darken(PNG_COL_FROM_PASS_COL(first + std::countr_zero(word), pass), y);
          }
        }
      }
    }
  }

  std::string_view file_;
  std::string_view unread_;
  std::size_t allowance_ = std::numeric_limits<std::size_t>::max();
  Location where_;
  Guard guard_;
  png_structp png_;
  png_infop info_;
  int width_ = 0;
  int height_ = 0;
  std::size_t stored_row_bytes_ = 0;
  Layout layout_ = Layout::indices;
  std::array<std::uint8_t, 256> greys_{};
  std::vector<std::uint8_t> row_;
};

}  // namespace

Decoded decode(std::string_view bytes, const Location& where) {
  return Decoder(bytes, where).run();
}

}  // namespace carom::png
