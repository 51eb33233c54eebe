// Writes edited levels back in the shape of the file that they came from.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "carom/formats.hpp"

namespace carom {

struct Patch {
  /// Unset if the levels must be written afresh.
  std::optional<std::string> bytes;
  /// Why, unless the target just has another format.
  std::string obstacle;
  /// What `bytes` does not keep.
  std::vector<std::string> notes;
  /// Other files to write with it, and their bytes.
  std::vector<std::pair<std::filesystem::path, std::string>> side_files;
};

/// `original` is the text of `from`, and `levels` are all that it holds, in order, with tiles
/// changed. A `from` with no extension has the format of its content, and an empty `to` takes any
/// format but PNG. Throws Error if the original is bad, or is a Tiled map or an LDtk project that
/// cannot be patched.
[[nodiscard]] Patch patch_levels(std::string original, const std::filesystem::path& from,
                                 const ReadOptions& options, std::span<const Level> levels,
                                 const std::filesystem::path& to);

[[nodiscard]] bool same_extension(const std::filesystem::path& a, const std::filesystem::path& b);

}  // namespace carom
