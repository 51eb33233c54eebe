// One level of an LDtk project: reading it, and writing edits back. Every call throws Error.
#pragma once

#include "formats/ldtk/project.hpp"
#include "formats/patch.hpp"

namespace carom::ldtk {

struct IntGrid {
  JsonValue json;
  /// In reading order, with 0 for none.
  std::vector<std::int64_t> cells;
  /// Of each value in use, but for those that mean `ignore`.
  std::map<std::int64_t, Meaning> meanings;
};

class OpenLevel {
 public:
  /// `file` stands in for the level's own file, if it has one.
  OpenLevel(const Project& project, std::size_t index, std::unique_ptr<const Document> file = {});

  [[nodiscard]] Level level(const ReadOptions& options) const;

  /// That which holds the layers.
  [[nodiscard]] const Document& document() const { return file_ ? *file_ : project_.document(); }
  /// Those that lie on the board's grid, from the top down. There is at least one.
  [[nodiscard]] const std::vector<IntGrid>& grids() const { return grids_; }
  /// Whether rules have drawn art from the values.
  [[nodiscard]] bool has_auto_tiles() const;

 private:
  void add_grid(const JsonValue& layer, std::vector<std::string>& unknown);
  void keep_one_grid();

  const Project& project_;
  const LevelEntry& entry_;
  std::unique_ptr<const Document> file_;
  JsonValue json_;
  std::vector<IntGrid> grids_;
};

/// The project with only the IntGrid values of edited cells changed, and with its relative paths
/// made to work from `target`. An empty `target` is standard output.
[[nodiscard]] Patch patch(const Project& project, std::string_view original,
                          const ReadOptions& options, std::span<const Level> levels,
                          const std::filesystem::path& target);

}  // namespace carom::ldtk
