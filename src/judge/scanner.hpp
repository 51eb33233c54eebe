// Text from a file descriptor or from memory, with the line and column of each byte.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carom/error.hpp"

namespace carom::judge {

struct TextPlace {
  std::int64_t line = 0;
  std::int64_t column = 0;
};

/// Holds only a small window of its input, which stays in the processor's cache.
class Scanner {
 public:
  static constexpr int end_of_input = -1;

  explicit Scanner(int descriptor);
  /// The text must outlive the scanner.
  explicit Scanner(std::string_view text) : window_(text), size_(std::ssize(text)) {}
  Scanner(const Scanner&) = delete;
  Scanner& operator=(const Scanner&) = delete;

  /// The bytes at hand: at least `wanted`, unless the input ends first.
  [[nodiscard]] std::string_view window(std::size_t wanted = 1) {
    if (window_.size() < wanted) refill(wanted);
    return window_;
  }
  [[nodiscard]] int peek() {
    return window().empty() ? end_of_input : static_cast<unsigned char>(window_.front());
  }
  [[nodiscard]] bool at_end() { return peek() == end_of_input; }
  [[nodiscard]] bool at_line_end() { return peek() == '\n' || at_end(); }

  /// Passes bytes that are in the window. None may be a line break.
  void advance(std::size_t count = 1) {
    window_.remove_prefix(count);
    offset_ += static_cast<std::int64_t>(count);
  }
  /// Passes bytes of the window that make up whole lines.
  void advance_lines(std::size_t count, std::int64_t lines) {
    advance(count);
    line_ += lines;
    if (lines > 0) line_start_ = offset_;
  }
  bool accept(char byte) {
    if (peek() != byte) return false;
    advance();
    return true;
  }
  bool accept(std::string_view text);

  /// Throws Error for text that is marked as UTF-16.
  void skip_byte_order_mark();
  /// Passes spaces, tabs and carriage returns.
  void skip_blanks();
  /// Passes line breaks too.
  void skip_space();

  /// Reads a whole number, 0 or more. `what` names it in an error.
  std::int64_t number(std::string_view what);

  /// Whether the input is known to hold this many more bytes. That of a pipe never is.
  [[nodiscard]] bool surely_holds(std::int64_t bytes) const { return bytes <= size_ - offset_; }

  /// A place in a file, for platform::read_at().
  struct Bookmark {
    int descriptor;
    std::int64_t position;
  };
  /// Of the next byte. Nothing unless the input is a file.
  [[nodiscard]] std::optional<Bookmark> bookmark() const;
  /// Goes on after others have read from the latest bookmark, past so many whole lines.
  void resume(Bookmark from, std::int64_t bytes, std::int64_t lines);

  [[nodiscard]] TextPlace place() const { return {line_, offset_ - line_start_ + 1}; }
  /// What comes next, for a message: "'x'", "the end of the line" or "the end of the input".
  [[nodiscard]] std::string next_in_words();
  /// Throws "expected WHAT, but found ...".
  [[noreturn]] void expected(std::string_view what);

 private:
  void refill(std::size_t wanted);

  /// -1 once nothing is left to read.
  int descriptor_ = -1;
  std::vector<char> buffer_;
  std::string_view window_;
  std::int64_t size_ = 0;
  std::int64_t offset_ = 0;
  std::int64_t line_ = 1;
  std::int64_t line_start_ = 0;
};

/// Throws Error, placed in standard input.
[[noreturn]] void fail(TextPlace place, std::string message);

}  // namespace carom::judge
