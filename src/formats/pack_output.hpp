// Where a pack goes: into one file, or into a file for each level.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "carom/formats.hpp"
#include "formats/pack_writer.hpp"
#include "support/file_batch.hpp"

namespace carom {

/// A Tiled map whose tilesets and decoration the levels that were made from it keep.
struct RoomArt {
  /// Nothing unless the file is a Tiled map. `options.note` is told if a level cannot keep the art.
  [[nodiscard]] static std::optional<RoomArt> of(const std::filesystem::path& file,
                                                 ReadOptions options);

  std::filesystem::path file;
  ReadOptions options;
  std::string text;
  Format format = Format::tmx;
};

/// The pack appears whole at commit(), or not at all. Every call throws Error if it fails.
class PackOutput {
 public:
  /// `target` is a file, a folder, or a pattern that holds {n}, {nnn} or {name}. Without `format`,
  /// the extension names it, and a folder takes `for_folder`.
  explicit PackOutput(const std::string& target, std::optional<Format> format = {},
                      Format for_folder = Format::text);

  [[nodiscard]] Format format() const { return format_; }
  [[nodiscard]] bool has_file_for_each() const { return !single_; }
  [[nodiscard]] std::int64_t levels() const { return levels_; }

  void add(const Level& level, const std::optional<RoomArt>& room = {});
  /// Takes the result of encode(), which may have run on another thread, and the level's name.
  void add_encoded(std::string_view bytes, std::string_view name);
  /// Returns a warning, or nothing.
  std::string commit();

  /// Sees each level's own file before it is written, and may throw.
  std::function<void(const std::string&)> check;

 private:
  [[nodiscard]] std::filesystem::path next_file(std::string_view name) const;

  std::string pattern_;
  Format format_;
  std::optional<PackWriter> single_;
  FileBatch batch_;
  std::int64_t levels_ = 0;
};

}  // namespace carom
