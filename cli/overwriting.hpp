// Keeps a command's output from replacing what the command reads.
#pragma once

#include <span>
#include <string>

#include "input.hpp"

namespace carom::cli {

/// Whether two names lead to one file, which need not exist yet. "-" is no file.
[[nodiscard]] bool same_file(const std::string& first, const std::string& second);

/// Throws Error if the file could not be written. It leaves nothing behind.
void check_can_write(const std::string& file);

/// Whether `target` is one of the files, or the file that standard input comes from for "-".
[[nodiscard]] bool is_among(const std::string& target, std::span<const std::string> files);

/// Throws Error if `target` is the list of queries, the map of a scenario among the files, or a
/// tileset, template or image of a Tiled map among them.
void check_spares_side_files(const std::string& target, const InputFlags& input);

/// Whether `target` is an input that holds more than its level: a picture or a Tiled map.
[[nodiscard]] bool is_input_with_art(const std::string& target, const InputFlags& input);

}  // namespace carom::cli
