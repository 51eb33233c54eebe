// A project of the LDtk editor, or one of its level files. Every call throws Error.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/json/value.hpp"
#include "formats/legend.hpp"

namespace carom::ldtk {

/// Of one file. Its outline takes up to twelve times as much.
inline constexpr std::size_t max_file_bytes = std::size_t{1} << 28;

/// `json` starts at the first key of the file's object.
[[nodiscard]] bool is_ldtk(std::string_view json, const std::filesystem::path& file);
[[nodiscard]] bool has_ldtk_extension(const std::filesystem::path& file);

struct Document {
  Document(Excerpt whole, std::string name);
  explicit Document(const std::filesystem::path& path);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  Excerpt text;
  std::string file;
  Source source;
  JsonOutline outline;
  JsonValue root;
};

/// Nothing if the member is missing or null.
[[nodiscard]] std::optional<JsonValue> find(const JsonValue& object, std::string_view key);
[[nodiscard]] JsonValue get(const JsonValue& object, std::string_view key);
/// Each of these is empty if the member is missing or null.
[[nodiscard]] std::vector<JsonValue> list(const JsonValue& object, std::string_view key);
[[nodiscard]] std::string text(const JsonValue& object, std::string_view key);

/// The path that a project writes in UTF-8, from the folder that holds the project.
[[nodiscard]] std::filesystem::path resolve(const std::filesystem::path& project,
                                            const std::string& reference);

struct LevelEntry {
  /// It has no layers if the level is in a file of its own.
  JsonValue json;
  std::string name;
  TextPosition begin;
  /// Empty if the level is inside the project.
  std::filesystem::path file;
};

/// It does not change once it is made, so its levels may be read on many threads.
class Project {
 public:
  Project(Excerpt whole, std::string name, const ReadOptions& options);

  [[nodiscard]] const Document& document() const { return document_; }
  /// That of document(), unless that is a level file.
  [[nodiscard]] const std::string& project_file() const { return definitions().file; }
  [[nodiscard]] std::span<const LevelEntry> levels() const { return levels_; }
  /// The project of a level file, the files of levels, and the pictures of tilesets.
  [[nodiscard]] std::vector<std::filesystem::path> parts() const;

  /// Whether to read a layer of IntGrid values or of entities.
  [[nodiscard]] bool reads(const JsonValue& layer) const;
  /// The name, which may be empty, of each value of an IntGrid layer.
  [[nodiscard]] const std::map<std::int64_t, std::string>& values(const JsonValue& layer) const;
  [[nodiscard]] std::optional<Meaning> of_value(const JsonValue& layer, std::int64_t value) const;
  /// `label` is what the entity's own fields call it.
  [[nodiscard]] std::optional<Meaning> of_entity(const JsonValue& layer, const JsonValue& entity,
                                                 const std::string& label) const;
  /// A cell with no value in any layer.
  [[nodiscard]] Tile of_empty() const { return empty_; }

 private:
  [[nodiscard]] const Document& definitions() const { return owner_ ? *owner_ : document_; }
  [[nodiscard]] const Meaning* in_legend(std::span<const std::string> keys) const;
  /// Returns all that a legend could name.
  std::vector<std::string> read_definitions(const ReadOptions& options);
  void check_legend(const std::vector<std::string>& keys, const ReadOptions& options) const;
  void add_levels(const JsonValue& world, const std::string& prefix);

  Document document_;
  std::unique_ptr<const Document> owner_;
  Legend legend_;
  Tile empty_ = Tile::floor;
  /// By type, the layers that were asked for.
  std::map<std::string, std::vector<std::string>> chosen_;
  std::map<std::string, std::map<std::int64_t, std::string>> values_;
  std::vector<LevelEntry> levels_;
};

}  // namespace carom::ldtk
