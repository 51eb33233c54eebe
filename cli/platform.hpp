// What the command asks of the system, apart from `play` and `judge --test`, which need POSIX.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace carom::cli {

/// Each by its descriptor.
enum class Stream : std::uint8_t { input, output, errors };

/// Readies the standard streams to carry UTF-8 as it is, and returns the arguments in UTF-8.
[[nodiscard]] std::vector<std::string> start_process(int argc, char** argv);

/// Returns the error number, or 0.
int write_all(Stream stream, std::string_view text);
[[nodiscard]] bool is_terminal(Stream stream);
/// In characters, if it is a terminal.
[[nodiscard]] std::optional<int> width_of(Stream stream);

/// Ctrl-C calls `handler`, which may do only what a signal handler may.
void handle_interrupts(void (*handler)(int));

}  // namespace carom::cli
