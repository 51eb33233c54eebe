#include "support/text.hpp"

#include <fmt/format.h>
#include <utf8/checked.h>
#include <utf8/unchecked.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include "support/ascii.hpp"

namespace carom {
namespace {

unsigned byte_at(std::string_view text, std::size_t index) {
  return static_cast<unsigned char>(text[index]);
}

/// The code point of one well-formed character.
unsigned code_point(std::string_view character) {
  return utf8::unchecked::peek_next(character.begin());
}

/// Control codes, line separators, and the marks that reorder the text around them.
bool acts_on_display(unsigned point) {
  return point < 0x20 || (point >= 0x7F && point <= 0x9F) || (point >= 0x2028 && point <= 0x202E) ||
         (point >= 0x2066 && point <= 0x2069) || point == 0xFFFE || point == 0xFFFF;
}

}  // namespace

std::size_t utf8_length(std::string_view text) {
  for (std::size_t length = 1; length <= 4 && length <= text.size(); ++length) {
    if (utf8::is_valid(text.substr(0, length))) return length;
  }
  return 0;
}

std::string printable(std::string_view text) {
  std::string shown;
  shown.reserve(text.size());
  while (!text.empty()) {
    const std::size_t length = utf8_length(text);
    const unsigned point = length == 0 ? byte_at(text, 0) : code_point(text.substr(0, length));
    if (length > 0 && !acts_on_display(point)) {
      shown += text.substr(0, length);
    } else if (length > 1) {
      shown += fmt::format("\\u{:04x}", point);
    } else {
      shown += fmt::format("\\x{:02x}", point);
    }
    text.remove_prefix(length == 0 ? 1 : length);
  }
  return shown;
}

std::string quote(std::string_view text) {
  constexpr int longest = 40;
  std::size_t end = 0;
  for (int count = 0; count < longest && end < text.size(); ++count) {
    const std::size_t length = utf8_length(text.substr(end));
    end += length == 0 ? 1 : length;
  }
  return fmt::format("'{}{}'", printable(text.substr(0, end)), end < text.size() ? "..." : "");
}

void append_json_string(std::string& out, std::string_view text) {
  out += '"';
  while (!text.empty()) {
    std::size_t plain = 0;
    while (plain < text.size() && byte_at(text, plain) - 0x20 < 0x7F - 0x20 && text[plain] != '"' &&
           text[plain] != '\\') {
      ++plain;
    }
    out += text.substr(0, plain);
    text.remove_prefix(plain);
    if (text.empty()) break;

    const std::size_t length = utf8_length(text);
    if (length == 0) {
      out += "\\ufffd";
    } else if (text[0] == '"' || text[0] == '\\') {
      out.append(1, '\\') += text[0];
    } else if (const unsigned point = code_point(text.substr(0, length)); acts_on_display(point)) {
      out += fmt::format("\\u{:04x}", point);
    } else {
      out += text.substr(0, length);
    }
    text.remove_prefix(length == 0 ? 1 : length);
  }
  out += '"';
}

std::string counted(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  std::int64_t value = 0;
  const auto [stop, problem] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (problem != std::errc{} || stop != text.data() + text.size()) return std::nullopt;
  return value;
}

std::optional<double> parse_real(std::string_view text) {
  if (const std::optional<std::int64_t> whole = parse_integer(text)) {
    return static_cast<double>(*whole);
  }
  // Apple's library has no from_chars() for a double.
  const double sign = text.starts_with('-') ? -1 : 1;
  const std::string word = lower_case(text.substr(sign < 0 ? 1 : 0));
  const std::size_t mark = std::min(word.find('e'), word.size());
  std::optional<std::int64_t> exponent = 0;
  if (mark < word.size())
    exponent = parse_integer(word.substr(mark + (word[mark + 1] == '+' ? 2 : 1)));
  std::string digits = word.substr(0, mark);
  // strtod() takes its decimal point from the locale, so it is given none.
  const std::size_t point = std::min(digits.find('.'), digits.size());
  digits.erase(point, 1);
  if (!exponent || !only_digits(digits)) return std::nullopt;
  constexpr std::int64_t far = std::int64_t{1} << 40U;
  digits += fmt::format(
      "e{}", std::clamp(*exponent, -far, far) - static_cast<std::int64_t>(digits.size() - point));
  const double number = std::strtod(digits.c_str(), nullptr);
  // Past the range of a double it would turn into 0 or infinity.
  const bool is_zero = digits[digits.find_first_not_of('0')] == 'e';
  if (std::isinf(number) || (number == 0 && !is_zero)) return std::nullopt;
  return sign * number;
}

}  // namespace carom
