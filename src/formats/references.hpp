// What would be lost with a level file, or with the files that it names. A file that cannot be
// read has nothing to report here: reading its levels gives the error.
#pragma once

#include <filesystem>
#include <vector>

namespace carom {

/// The map of a scenario, or the other files of a Tiled map or an LDtk project. They are looked
/// for beside `name`, which differs from `file` for standard input.
[[nodiscard]] std::vector<std::filesystem::path> files_used_by(const std::filesystem::path& file,
                                                               const std::filesystem::path& name);

/// Whether the file is a picture, a Tiled map or an LDtk file.
[[nodiscard]] bool holds_art(const std::filesystem::path& file);
[[nodiscard]] bool is_tiled_map(const std::filesystem::path& file);

}  // namespace carom
