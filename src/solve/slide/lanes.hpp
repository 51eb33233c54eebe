// The rows or the columns of a board as bits, for finding where a slide is interrupted.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

namespace carom::slide {

/// Parallel lanes of equal length, end to end in one run of bits. A set bit is a mark: a cell where
/// a sliding piece has to look closer.
class Lanes {
 public:
  /// `words` holds `lanes * length` bits and one spare word.
  Lanes(std::vector<std::uint64_t> words, std::int32_t length)
      : words_(std::move(words)), length_(length) {}

  [[nodiscard]] std::int32_t length() const { return length_; }

  void set(std::int32_t lane, std::int32_t place, bool is_marked);

  /// The first mark after `place` in its lane, or length().
  [[gnu::always_inline]] std::int32_t next(std::int32_t lane, std::int32_t place) {
    const std::int64_t origin = std::int64_t{lane} * length_;
    const std::int64_t from = origin + place + 1;
    const std::uint64_t near = bytes_from(from >> 3) >> (from & 7);
    if (near != 0) [[likely]] {
      return std::min(place + 1 + std::countr_zero(near), length_);
    }
    const std::int64_t mark = scan_up(((from >> 3) + 8) >> 3, (origin + length_ - 1) >> 6);
    return static_cast<std::int32_t>(std::min<std::int64_t>(mark - origin, length_));
  }

  /// The last mark before `place` in its lane, or -1.
  [[gnu::always_inline]] std::int32_t previous(std::int32_t lane, std::int32_t place) {
    const std::int64_t origin = std::int64_t{lane} * length_;
    const std::int64_t from = origin + place;
    const std::int64_t byte = std::max<std::int64_t>((from >> 3) - 7, 0);
    const std::uint64_t near = bytes_from(byte) << 1U << (63 - (from - byte * 8));
    if (near != 0) [[likely]] {
      return std::max(place - 1 - std::countl_zero(near), -1);
    }
    const std::int64_t mark = scan_down((byte - 1) >> 3, origin >> 6);
    return static_cast<std::int32_t>(std::max<std::int64_t>(mark - origin, -1));
  }

 private:
  // Past this many empty words a scan jumps, so that the many slides along one very long lane do
  // not each pay for its length.
  static constexpr std::int64_t longest_scan = 64;

  /// Reading from a byte, not a word, shows at least 56 cells wherever the piece stands.
  [[nodiscard]] std::uint64_t bytes_from(std::int64_t byte) const {
    std::uint64_t bits = 0;
    std::memcpy(&bits, reinterpret_cast<const char*>(words_.data()) + byte, sizeof bits);
    return bits;
  }

  /// The first mark from `word` on, or some bit past the word `last`.
  [[gnu::noinline]] std::int64_t scan_up(std::int64_t word, std::int64_t last) {
    const std::int64_t near_end = std::min(last, word + longest_scan);
    for (; word <= near_end; ++word) {
      if (words_[word] != 0) return word * 64 + std::countr_zero(words_[word]);
    }
    return word > last ? word * 64 : jump_up(word);
  }

  /// The last mark up to `word`, or some bit before the word `first`.
  [[gnu::noinline]] std::int64_t scan_down(std::int64_t word, std::int64_t first) {
    const std::int64_t near_end = std::max(first, word - longest_scan);
    for (; word >= near_end; --word) {
      if (words_[word] != 0) return word * 64 + 63 - std::countl_zero(words_[word]);
    }
    return word < first ? word * 64 + 63 : jump_down(word);
  }

  std::int64_t jump_up(std::int64_t word);
  std::int64_t jump_down(std::int64_t word);
  const std::vector<std::int32_t>& marked_words();

  std::vector<std::uint64_t> words_;
  std::int32_t length_;
  /// The words that are not empty, between two sentinels. Listed at the first jump.
  std::vector<std::int32_t> marked_words_;
};

}  // namespace carom::slide
