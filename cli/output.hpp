// Standard output and standard error.
#pragma once

#include <optional>
#include <string_view>

#include "carom/error.hpp"

namespace carom::cli {

/// Standard output cannot be written. main() ends the program with the right code.
struct OutputFailed {
  int error_number;
};

/// Buffered. Throws OutputFailed.
void print(std::string_view text);
void flush_output();

/// One line on standard error, from any thread, with control characters escaped.
void print_note(std::string_view text);
void print_error(const Error& error);

/// Whether standard error is a terminal that can show a progress line.
[[nodiscard]] bool can_show_progress();
/// Replaces the progress line. Whatever is printed next wipes it.
void show_progress(std::string_view text);

/// Whether standard output is a terminal that wants colour.
[[nodiscard]] bool use_colour();
/// The width of standard output in characters, if it is a terminal.
[[nodiscard]] std::optional<int> terminal_width();

}  // namespace carom::cli
