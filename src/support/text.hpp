// Users' text, made safe to show.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace carom {

/// The length of the well-formed UTF-8 character that starts `text`, or 0.
[[nodiscard]] std::size_t utf8_length(std::string_view text);

/// Valid UTF-8 on one line: control characters and stray bytes become escapes such as \x1b.
[[nodiscard]] std::string printable(std::string_view text);

/// For a message: printable, cut short if it is long, and in single quotes.
[[nodiscard]] std::string quote(std::string_view text);

/// Appends a JSON string. Stray bytes become U+FFFD.
void append_json_string(std::string& out, std::string_view text);

/// "1 move", "2 moves"
[[nodiscard]] std::string counted(std::int64_t count, std::string_view noun);

/// The whole of `text` as a decimal integer, if it is one and fits.
[[nodiscard]] std::optional<std::int64_t> parse_integer(std::string_view text);
/// The whole of `text` as a finite decimal number, whatever the locale.
[[nodiscard]] std::optional<double> parse_real(std::string_view text);

}  // namespace carom
