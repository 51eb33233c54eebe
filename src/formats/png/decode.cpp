#include <fmt/format.h>

#include <array>
#include <bit>
#include <cstring>
#include <limits>
#include <new>
#include <vector>

#include "formats/png/codec.hpp"
#include "formats/png/guard.hpp"

namespace carom::png {
namespace {

using picture::Bitmap;
using picture::ToneFilter;

/// No deflate stream holds more than this many bytes for each of its own.
constexpr std::int64_t max_deflate_ratio = 1032;
/// Only a blank picture comes closer to that. It is not worth seconds to find out that it is.
constexpr std::int64_t max_ratio_if_huge = 1000;
constexpr std::int64_t huge_bytes = max_decoded_bytes / 4;
constexpr int max_labels = 64;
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

/// Only an iTXt chunk holds UTF-8. The older kinds hold Latin-1.
std::string utf8_of(const png_text& label) {
  if (label.compression >= PNG_ITXT_COMPRESSION_NONE) return label.text;
  std::string text;
  for (const unsigned char byte : std::string_view(label.text)) {
    if (byte >= 0x80) text += static_cast<char>(0xC0U | byte >> 6U);
    text += static_cast<char>(byte >= 0x80 ? byte & 0xBFU : byte);
  }
  return text;
}

class Decoder {
 public:
  Decoder(std::string_view bytes, const Location& where)
      : unread_(bytes),
        where_(where),
        guard_("the PNG file is damaged: ", where),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, &guard_, Guard::on_error, on_warning)),
        info_(png_create_info_struct(png_)) {}
  ~Decoder() { png_destroy_read_struct(&png_, &info_, nullptr); }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;

  Bitmap run(ToneFilter& filter, Labels& labels) {
    if (!info_) throw std::bad_alloc();
    read_header();
    choose_transforms();
    Bitmap picked(width_, height_);
    if (png_get_interlace_type(png_, info_) == PNG_INTERLACE_NONE) {
      for (int y = 0; y < height_; ++y) read_row(filter, width_, picked.add_row());
    } else {
      read_interlaced(filter, picked);
    }
    read_labels(labels);
    return picked;
  }

 private:
  static void on_warning(png_structp png, png_const_charp message) {
    // libpng would drop the rest, and leave part of a maze.
    if (std::strstr(message, "Too much image data")) png_error(png, too_much_data);
  }

  static void on_read(png_structp png, png_bytep out, std::size_t size) {
    auto& self = *static_cast<Decoder*>(png_get_io_ptr(png));
    if (size > self.unread_.size()) png_error(png, "it ends too soon");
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
      png_set_chunk_cache_max(png_, max_labels);
#ifdef PNG_IGNORE_ADLER32
      // Each chunk has a checksum of its own.
      png_set_option(png_, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
      const std::array<png_byte, 25> wanted{"gAMA\0sRGB\0tEXt\0zTXt\0iTXt"};
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_AS_DEFAULT, wanted.data(), 5);
      png_read_info(png_, info_);
    });
    width_ = static_cast<int>(png_get_image_width(png_, info_));
    height_ = static_cast<int>(png_get_image_height(png_, info_));
    picture::check_size(width_, height_, where_);

    stored_row_bytes_ = png_get_rowbytes(png_, info_);
    const std::int64_t bytes = static_cast<std::int64_t>(stored_row_bytes_) * height_;
    const bool is_huge = bytes > huge_bytes && bytes <= max_decoded_bytes;
    if (is_huge && unread_.rfind("IEND") == std::string_view::npos) {
      throw Error("the PNG file is damaged: it ends too soon", where_);
    }
    if (bytes > (is_huge ? max_ratio_if_huge : max_deflate_ratio) *
                    static_cast<std::int64_t>(unread_.size())) {
      throw Error(fmt::format("the header promises {} by {} pixels, more than the file can hold; "
                              "it is damaged or blank",
                              width_, height_),
                  where_);
    }
    if (bytes > max_decoded_bytes) {
      throw Error(fmt::format("the pixels take {} bytes, and the limit is {}; scale the picture "
                              "down, or save it in black and white",
                              bytes, max_decoded_bytes),
                  where_);
    }
  }

  /// Rows come as bits or bytes that index a palette, which grey has too, or else as RGBA.
  void choose_transforms() {
    const int colour_type = png_get_color_type(png_, info_);
    const bool has_palette = colour_type == PNG_COLOR_TYPE_PALETTE;
    const bool is_grey =
        colour_type == PNG_COLOR_TYPE_GRAY && png_get_valid(png_, info_, PNG_INFO_tRNS) == 0;
    has_bits_ = (has_palette || is_grey) && png_get_bit_depth(png_, info_) == 1;
    guard_.run(png_, [&] {
      double gamma = 0;
      if (png_get_gAMA(png_, info_, &gamma) != 0) png_set_gamma(png_, PNG_DEFAULT_sRGB, gamma);
      png_set_strip_16(png_);
      if (!has_bits_) has_palette ? png_set_packing(png_) : png_set_expand(png_);
      if (!has_palette && !is_grey) {
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
      }
      png_read_update_info(png_, info_);
    });
    row_.resize(png_get_rowbytes(png_, info_) + sizeof(std::uint64_t));
    if (has_palette || is_grey) palette_.assign(256, picture::tone_of(255, 255, 255));
    for (int grey = 0; is_grey && grey < (has_bits_ ? 1 : 256); ++grey) {
      palette_[grey] = picture::tone_of(grey, grey, grey);
    }
    png_colorp colours = nullptr;
    int colour_count = 0;
    if (has_palette) png_get_PLTE(png_, info_, &colours, &colour_count);
    png_bytep alphas = nullptr;
    int alpha_count = 0;
    png_get_tRNS(png_, info_, &alphas, &alpha_count, nullptr);
    for (int i = 0; i < colour_count; ++i) {
      const auto [red, green, blue] = colours[i];
      palette_[i] = picture::tone_of(red, green, blue, i < alpha_count ? alphas[i] : 255);
    }
  }

  void read_labels(Labels& labels) {
    allowance_ = unread_.size();
    // The pixels are whole even if what follows them is damaged.
    try {
      guard_.run(png_, [this] { png_read_end(png_, info_); });
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
    }
    png_textp texts = nullptr;
    const int count = png_get_text(png_, info_, &texts, nullptr);
    for (const png_text& label : std::span(texts, count)) labels.emplace(label.key, utf8_of(label));
  }

  void read_row(ToneFilter& filter, std::size_t count, std::span<std::uint64_t> out) {
    // After the last row libpng inflates whatever is left, which must not be without end.
    allowance_ = 2 * stored_row_bytes_ + (std::size_t{1} << 17);
    guard_.run(png_, [this] { png_read_row(png_, row_.data(), nullptr); });
    if (!has_bits_) {
      filter.apply(std::span(row_).first(palette_.empty() ? 4 * count : count), palette_, out);
      return;
    }
    // Of two colours, neither is a mark or mid-grey, so they need no counting.
    const std::uint64_t if_zero = filter.picks[palette_[0]] != 0 ? ~std::uint64_t{0} : 0;
    const std::uint64_t if_one = filter.picks[palette_[1]] != 0 ? ~std::uint64_t{0} : 0;
    const std::size_t words = (count + 63) / 64;
    const std::uint8_t* bytes = row_.data();
    for (std::size_t i = 0; i < words; ++i) {
      out[i] = (load_pixels(bytes + 8 * i) & (if_zero ^ if_one)) ^ if_zero;
    }
    out[words - 1] &= ~std::uint64_t{0} >> (words * 64 - count);
  }

  void read_interlaced(ToneFilter& filter, Bitmap& picked) {
    std::vector<std::uint64_t> bits((width_ + 63) / 64);
    for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; ++pass) {
      const int count = PNG_PASS_COLS(width_, pass);
      if (count == 0) continue;
      for (int y = PNG_PASS_START_ROW(pass); y < height_; y += PNG_PASS_ROW_OFFSET(pass)) {
        read_row(filter, count, bits);
        while (picked.height() <= y) picked.add_row();
        for (int first = 0; first < count; first += 64) {
          for (std::uint64_t word = bits[first / 64]; word != 0; word &= word - 1) {
            picked.darken(PNG_COL_FROM_PASS_COL(first + std::countr_zero(word), pass), y);
          }
        }
      }
    }
  }

  std::string_view unread_;
  std::size_t allowance_ = std::numeric_limits<std::size_t>::max();
  Location where_;
  Guard guard_;
  png_structp png_;
  png_infop info_;
  int width_ = 0;
  int height_ = 0;
  std::size_t stored_row_bytes_ = 0;
  bool has_bits_ = false;
  std::vector<picture::Tone> palette_;
  std::vector<std::uint8_t> row_;
};

}  // namespace

Bitmap decode(std::string_view bytes, const Location& where, ToneFilter& filter, Labels& labels) {
  return Decoder(bytes, where).run(filter, labels);
}

}  // namespace carom::png
