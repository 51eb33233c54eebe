#include "judge/scanner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <limits>
#include <utility>

#include "support/ascii.hpp"
#include "support/platform.hpp"
#include "support/text.hpp"

namespace carom::judge {
namespace {

constexpr std::size_t buffer_bytes = std::size_t{64} << 10U;
/// Text copied from a web page often has these for spaces.
constexpr std::string_view no_break_space = "\xC2\xA0";

}  // namespace

Scanner::Scanner(int descriptor)
    : descriptor_(descriptor),
      buffer_(buffer_bytes),
      size_(platform::file_size(descriptor).value_or(0)) {}

void Scanner::refill(std::size_t wanted) {
  while (window_.size() < wanted && descriptor_ >= 0) {
    const std::size_t kept = window_.size();
    if (kept > 0) std::memmove(buffer_.data(), window_.data(), kept);
    const std::int64_t got = platform::read_some(descriptor_, std::span(buffer_).subspan(kept));
    if (got < 0) fail({}, fmt::format("cannot read: {}", std::strerror(errno)));
    if (got == 0) descriptor_ = -1;
    window_ = {buffer_.data(), kept + static_cast<std::size_t>(got)};
  }
}

std::optional<Scanner::Bookmark> Scanner::bookmark() const {
  const std::int64_t position = size_ > 0 && descriptor_ >= 0 ? platform::tell(descriptor_) : -1;
  if (position < 0) return std::nullopt;
  return Bookmark{descriptor_, position - std::ssize(window_)};
}

void Scanner::resume(Bookmark from, std::int64_t bytes, std::int64_t lines) {
  if (!platform::seek(from.descriptor, from.position + bytes)) {
    fail({}, fmt::format("cannot read: {}", std::strerror(errno)));
  }
  window_ = {};
  offset_ += bytes;
  line_ += lines;
  if (lines > 0) line_start_ = offset_;
}

bool Scanner::accept(std::string_view text) {
  // The first byte alone settles most calls, without waiting for input that may be slow to come.
  if (!window().starts_with(text.front()) || !window(text.size()).starts_with(text)) return false;
  advance(text.size());
  return true;
}

void Scanner::skip_byte_order_mark() {
  if (accept("\xFF\xFE") || accept("\xFE\xFF")) {
    fail({1, 1}, "the input is UTF-16; save it as UTF-8");
  }
  if (accept("\xEF\xBB\xBF")) line_start_ = offset_;
}

void Scanner::skip_blanks() {
  while (true) {
    const int byte = peek();
    if (byte == ' ' || byte == '\t' || byte == '\r') {
      advance();
    } else if (byte < 0x80 || !accept(no_break_space)) {
      return;
    }
  }
}

void Scanner::skip_space() {
  for (skip_blanks(); accept('\n'); skip_blanks()) {
    ++line_;
    line_start_ = offset_;
  }
}

std::int64_t Scanner::number(std::string_view what) {
  if (!is_digit(static_cast<char>(peek()))) expected(fmt::format("a whole number for {}", what));
  const TextPlace start = place();
  std::int64_t value = 0;
  for (; is_digit(static_cast<char>(peek())); advance()) {
    if (value >= std::numeric_limits<std::int64_t>::max() / 10) {
      fail(start, fmt::format("the number for {} is too large", what));
    }
    value = value * 10 + (peek() - '0');
  }
  return value;
}

std::string Scanner::next_in_words() {
  if (at_end()) return "the end of the input";
  if (peek() == '\n' || peek() == '\r') return "the end of the line";
  const std::string_view next = window(peek() < 0x80 ? 1 : 4);
  return quote(next.substr(0, std::max<std::size_t>(utf8_length(next), 1)));
}

void Scanner::expected(std::string_view what) {
  fail(place(), fmt::format("expected {}, but found {}", what, next_in_words()));
}

void fail(TextPlace place, std::string message) {
  throw Error(std::move(message), {"<stdin>", place.line, place.column});
}

}  // namespace carom::judge
