// UTF-8 from escapes and from other encodings.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace carom {

[[nodiscard]] bool is_utf8(std::string_view text);

/// Removes the backslash escape that starts `text`, and appends what it stands for.
/// One that JSON does not have stands for its second character.
void take_escape(std::string_view& text, std::string& out);
[[nodiscard]] std::string unescape(std::string_view text);

/// Turns a stream in UTF-16, in UTF-32, or with lines that end in CR alone, into UTF-8 with LF.
class Recoder {
 public:
  Recoder() = default;
  /// Chooses by the first bytes of the stream.
  explicit Recoder(std::string_view head);

  [[nodiscard]] bool is_needed() const { return unit_size_ > 1 || ends_lines_with_cr_; }
  /// Keeps the bytes of an unfinished character for the next call.
  [[nodiscard]] std::string recode(std::string_view bytes);
  [[nodiscard]] bool is_inside_character() const { return !rest_.empty(); }

 private:
  [[nodiscard]] char32_t unit_at(std::size_t offset) const;

  std::size_t unit_size_ = 1;
  bool big_endian_ = false;
  bool ends_lines_with_cr_ = false;
  bool after_cr_ = false;
  std::string rest_;
};

}  // namespace carom
