#include "formats/png/measure.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "formats/png/maze.hpp"

namespace carom::png {
namespace {

/// Calls `take` with the data of each chunk of pixels. False if no other chunk follows them.
template <class Take>
bool walk_pixel_chunks(std::string_view file, Take take) {
  constexpr std::size_t wrapping = 12;
  bool has_begun = false;
  for (file.remove_prefix(signature.size()); file.size() >= wrapping;) {
    std::size_t size = 0;
    for (const char byte : file.substr(0, 4)) size = size << 8U | static_cast<unsigned char>(byte);
    const bool holds_pixels = file.substr(4, 4) == "IDAT";
    if (has_begun && !holds_pixels) return true;
    if (size > file.size() - wrapping) break;
    if (holds_pixels) take(file.substr(8, size));
    has_begun = holds_pixels;
    file.remove_prefix(size + wrapping);
  }
  return false;
}

/// A canonical Huffman code.
struct Code {
  explicit Code(std::span<const int> lengths) {
    for (int length = 1; length < std::ssize(counts); ++length) {
      for (int symbol = 0; symbol < std::ssize(lengths); ++symbol) {
        if (lengths[symbol] != length) continue;
        ++counts[length];
        symbols.push_back(symbol);
      }
    }
  }

  std::array<int, 16> counts{};
  std::vector<int> symbols;
};

/// Follows a deflate stream (RFC 1951), and adds up its literals and the lengths of its matches.
class Counter {
 public:
  explicit Counter(std::string_view stream) : stream_(stream) {}

  std::int64_t run() {
    bits(16);  // The header of zlib.
    for (bool is_last = false; !is_last && is_sound_;) {
      is_last = bits(1) == 1;
      const int kind = bits(2);
      if (kind == 0) stored_block();
      if (kind == 1) fixed_block();
      if (kind == 2) dynamic_block();
      if (kind == 3) is_sound_ = false;
    }
    return total_;
  }

 private:
  static constexpr int end_of_block = 256;

  int bits(int count) {
    if (at_ + count > 8 * stream_.size()) is_sound_ = false;
    unsigned value = 0;
    for (int i = 0; i < count && is_sound_; ++i, ++at_) {
      value |= (static_cast<unsigned char>(stream_[at_ / 8]) >> at_ % 8 & 1U) << i;
    }
    return static_cast<int>(value);
  }

  int symbol(const Code& code) {
    int offset = 0;
    int passed = 0;
    for (const int count : std::span(code.counts).subspan(1)) {
      offset = 2 * offset + bits(1);
      if (offset < count) return code.symbols[passed + offset];
      offset -= count;
      passed += count;
    }
    is_sound_ = false;
    return 0;
  }

  void stored_block() {
    at_ = (at_ + 7) / 8 * 8;
    const int size = bits(16);
    at_ += 16 + 8 * static_cast<std::size_t>(size);
    total_ += size;
  }

  void fixed_block() {
    static const std::pair<Code, Code> codes = [] {
      std::vector<int> lengths(288, 8);
      std::fill(&lengths[144], &lengths[256], 9);
      std::fill(&lengths[256], &lengths[280], 7);
      return std::pair(Code(lengths), Code(std::vector<int>(30, 5)));
    }();
    coded_block(codes.first, codes.second);
  }

  void dynamic_block() {
    constexpr std::array order{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
    const int literals = 257 + bits(5);
    const int distances = 1 + bits(5);
    std::array<int, order.size()> code_lengths{};
    for (const int index : std::span(order).first(4 + bits(4))) code_lengths[index] = bits(3);
    const Code code(code_lengths);
    std::vector<int> lengths;
    while (std::ssize(lengths) < literals + distances) {
      const int next = symbol(code);
      const int previous = lengths.empty() ? 0 : lengths.back();
      if (next < 16) lengths.push_back(next);
      if (next == 16) lengths.insert(lengths.end(), 3 + bits(2), previous);
      if (next > 16) lengths.insert(lengths.end(), next == 17 ? 3 + bits(3) : 11 + bits(7), 0);
    }
    coded_block(Code(std::span(lengths).first(literals)),
                Code(std::span(lengths).subspan(literals, distances)));
  }

  void coded_block(const Code& literals, const Code& distances) {
    for (int next = symbol(literals); next != end_of_block && is_sound_; next = symbol(literals)) {
      if (next < end_of_block) {
        ++total_;
        continue;
      }
      const int rank = next - end_of_block - 1;
      const int extra = rank / 4 - 1;
      total_ += rank < 8     ? 3 + rank
                : rank >= 28 ? 258
                             : 3 + ((4 + rank % 4) << extra) + bits(extra);
      bits(std::max(0, symbol(distances) / 2 - 1));
    }
  }

  std::string_view stream_;
  /// In bits.
  std::size_t at_ = 0;
  std::int64_t total_ = 0;
  bool is_sound_ = true;
};

}  // namespace

bool is_cut_short(std::string_view file) {
  return !walk_pixel_chunks(file, [](std::string_view /*data*/) {});
}

std::int64_t inflated_size(std::string_view file) {
  std::string stream;
  walk_pixel_chunks(file, [&](std::string_view data) { stream += data; });
  return Counter(stream).run();
}

}  // namespace carom::png
