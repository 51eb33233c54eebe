#include "formats/source.hpp"

#include <fmt/format.h>
#include <utf8/checked.h>

#include <algorithm>
#include <charconv>

#include "support/ascii.hpp"
#include "support/text.hpp"

namespace carom {

std::int64_t count_characters(std::string_view utf8) {
  return std::ranges::count_if(
      utf8, [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80; });
}

bool is_spreadsheet_error(std::string_view cell) {
  return cell.size() > 3 && cell[0] == '#' && std::ranges::none_of(cell, is_lower) &&
         (contains("!?", cell.back()) || cell == "#N/A");
}

void take_escape(std::string_view& text, std::string& out) {
  std::u16string units;
  // A second escape belongs to the first if that is the high half of a surrogate pair.
  while (text.size() >= 6 && text.starts_with("\\u") &&
         (units.empty() || (units.size() == 1 && units[0] >> 10U == 0x36))) {
    std::uint16_t unit = 0;
    if (std::from_chars(&text[2], &text[5] + 1, unit, 16).ptr != &text[5] + 1) break;
    units += static_cast<char16_t>(unit);
    text.remove_prefix(6);
  }
  try {
    out += utf8::utf16to8(units);
  } catch (const utf8::exception&) {
    out += "\uFFFD";
  }
  if (!units.empty()) return;
  if (text.size() > 1) text.remove_prefix(1);
  const std::size_t control = std::string_view("bfnrt").find(text.front());
  out += control == std::string_view::npos ? text.front() : "\b\f\n\r\t"[control];
  text.remove_prefix(1);
}

std::string unescape(std::string_view text) {
  std::string out;
  for (std::size_t escape = 0; (escape = text.find('\\')) != std::string_view::npos;) {
    out += text.substr(0, escape);
    text.remove_prefix(escape);
    take_escape(text, out);
  }
  out += text;
  return out;
}

void TextPosition::advance_over(std::string_view text) {
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    text.remove_prefix(end + 1);
    ++line;
    column = 1;
  }
  column += count_characters(text);
}

Location Source::locate(const char* at) const {
  TextPosition position = begin;
  position.advance_over(between(begin_of(text), at));
  return {std::string(file), position.line, position.column};
}

void Source::fail(const char* at, std::string message) const {
  throw Error(std::move(message), locate(at));
}

void Source::note(const char* at, std::string_view message) const {
  if (options != nullptr && options->note) options->note(locate(at), message);
}

std::int64_t version_in(std::string_view value) {
  return parse_integer(value.substr(0, value.size() - (value.ends_with(".0") ? 2 : 0))).value_or(0);
}

void check_version(const Source& source, std::string_view version) {
  if (version_in(version) >= 1 && version_in(version) <= format_version) return;
  const std::string_view whole =
      version.ends_with(".0") ? version.substr(0, version.size() - 2) : version;
  if (only_digits(whole) && !whole.starts_with('0')) {
    source.fail(
        begin_of(version),
        fmt::format("format version {} is newer than this Carom, which reads up to version {}; "
                    "upgrade Carom",
                    printable(whole.substr(0, 20)), format_version));
  }
  source.fail(begin_of(version),
              fmt::format("'carom' is the format version, and must be 1 or {}, not {}",
                          format_version, quote(version)));
}

}  // namespace carom
