#include <fmt/format.h>

#include <algorithm>

#include "carom/names.hpp"
#include "formats/ldtk/level.hpp"
#include "model/tiles.hpp"
#include "support/path.hpp"
#include "support/text.hpp"

namespace carom::ldtk {
namespace {

namespace fs = std::filesystem;

/// New text for some values of one document, by where each begins.
using Changes = std::map<const char*, std::pair<std::size_t, std::string>>;

void change(Changes& changes, const JsonValue& value, std::string json) {
  changes[value.place()] = {value.text().size(), std::move(json)};
}

void change_path(Changes& changes, const JsonValue& value, const fs::path& path) {
  const std::u8string text = path.generic_u8string();
  std::string json;
  append_json_string(json, std::string(text.begin(), text.end()));
  change(changes, value, std::move(json));
}

std::string changed(std::string_view text, const Changes& changes) {
  std::string out;
  const char* done = begin_of(text);
  for (const auto& [place, with] : changes) {
    out.append(done, place).append(with.second);
    done = place + with.first;
  }
  return out.append(done, end_of(text));
}

fs::path folder_of(const fs::path& file) {
  return fs::absolute(file).lexically_normal().parent_path();
}

/// Makes each relative path of a project that moves name the same file as before.
struct PathMover {
  enum class Inside : std::uint8_t { other, path_field, path };

  void visit(const JsonValue& json, Inside inside = Inside::other) {
    if (*json.place() == '[') {
      json.items("", [&](const JsonValue& item) { visit(item, inside); });
    } else if (*json.place() == '{') {
      const std::optional<JsonValue> type = find(json, "__type");
      const bool has_paths =
          inside == Inside::path_field || (type && type->text().find("FilePath") != npos);
      json.members("", [&](const JsonValue& name, const JsonValue& value) {
        const std::string_view key = name.raw_string("");
        const bool is_path = key == "relPath" || key.ends_with("RelPath") ||
                             (has_paths && (key == "__value" || key == "params"));
        visit(value, is_path ? Inside::path : has_paths ? Inside::path_field : Inside::other);
      });
    } else if (inside == Inside::path && *json.place() == '"') {
      const std::string path = json.string();
      // Not an absolute path, a drive or a URL.
      if (path.empty() || path[0] == '/' || contains(path, ':')) return;
      change_path(changes, json, resolve(fs::absolute(project), path).lexically_proximate(folder));
    }
  }

  fs::path project;
  fs::path folder;
  Changes& changes;
};

class CellEditor {
 public:
  CellEditor(const Project& project, const OpenLevel& level, Changes& changes)
      : project_(project), grids_(level.grids()), changes_(changes) {
    for (const IntGrid& grid : grids_) {
      cells_.push_back(list(grid.json, "intGridCsv"));
      std::map<std::int64_t, std::int64_t>& uses = uses_.emplace_back();
      for (const std::int64_t value : grid.cells) ++uses[value];
    }
  }

  /// False if no value means the tile.
  bool make(std::size_t cell, Tile wanted) {
    // Best is to uncover the tile, and next to paint it as the level most often does.
    std::size_t layer = 0;
    while (layer < grids_.size() && !shows(layer, cell, wanted)) ++layer;
    std::optional<Paint> paint;
    if (layer == grids_.size()) {
      paint = commonest(wanted);
      const bool is_bare = wanted == project_.of_empty();
      if (!paint && !is_bare) return false;
      if (is_bare && paint && paint->uses <= uses_[paint->layer][0]) paint.reset();
    }
    for (std::size_t above = 0; above < (paint ? paint->layer : layer); ++above) {
      if (grids_[above].meanings.contains(grids_[above].cells[cell])) put(above, cell, 0);
    }
    if (paint) put(paint->layer, cell, paint->value);
    return true;
  }

 private:
  struct Paint {
    std::size_t layer;
    std::int64_t value;
    std::int64_t uses;
  };

  static bool means(const Meaning& meaning, Tile tile) {
    return meaning.is_plain_tile() && meaning.tile == tile;
  }

  [[nodiscard]] bool shows(std::size_t layer, std::size_t cell, Tile tile) const {
    const auto found = grids_[layer].meanings.find(grids_[layer].cells[cell]);
    return found != grids_[layer].meanings.end() && means(found->second, tile);
  }

  std::optional<Paint> commonest(Tile tile) {
    const auto [entry, is_new] = paints_.try_emplace(tile);
    std::optional<Paint>& best = entry->second;
    for (std::size_t layer = 0; is_new && layer < grids_.size(); ++layer) {
      for (const auto& [value, name] : project_.values(grids_[layer].json)) {
        const std::optional<Meaning> meaning = project_.of_value(grids_[layer].json, value);
        if (meaning && means(*meaning, tile) && (!best || uses_[layer][value] > best->uses)) {
          best = {layer, value, uses_[layer][value]};
        }
      }
    }
    return best;
  }

  void put(std::size_t layer, std::size_t cell, std::int64_t value) {
    change(changes_, cells_[layer][cell], std::to_string(value));
  }

  const Project& project_;
  const std::vector<IntGrid>& grids_;
  Changes& changes_;
  std::vector<std::vector<JsonValue>> cells_;
  std::vector<std::map<std::int64_t, std::int64_t>> uses_;
  std::map<Tile, std::optional<Paint>> paints_;
};

/// Returns whether any cell differs.
bool edit_cells(const Project& project, const OpenLevel& open, const Board& before,
                const Level& level, Changes& changes) {
  const Board& after = level.board;
  const auto fail = [&](const std::string& cause) {
    open.grids()[0].json.fail(fmt::format("cannot patch {}: {}", quote(level.name), cause));
  };
  if (before.rows() != after.rows() || before.cols() != after.cols()) fail("its size has changed");
  if (before == after) return false;
  CellEditor editor(project, open, changes);
  std::size_t cell = 0;
  for (Cell at; at.row < after.rows(); ++at.row) {
    for (at.col = 0; at.col < after.cols(); ++at.col, ++cell) {
      const Tile tile = after.tile(at);
      if (is_own(tile) || tile == before.tile(at) || editor.make(cell, tile)) continue;
      fail(fmt::format("no IntGrid value means {}; name one so, in LDtk or with --legend",
                       name_of(tile)));
    }
  }
  return true;
}

}  // namespace

Patch patch(const Project& project, std::string_view original, const ReadOptions& options,
            std::span<const Level> levels, const fs::path& target) {
  const Document& document = project.document();
  const std::span<const LevelEntry> entries = project.levels();
  if (levels.size() != entries.size()) {
    throw Error(fmt::format("the project has {}, so it cannot be patched with {}",
                            counted(std::ssize(entries), "level"), levels.size()),
                {document.file});
  }
  const fs::path from = to_path(document.file);
  const fs::path to = target.empty() ? from : target;
  std::error_code unknown;
  const bool is_in_place = fs::equivalent(from, to, unknown);
  // The paths in a level file are its project's, wherever the file is.
  const bool moves = project.project_file() == document.file && folder_of(to) != folder_of(from);
  const auto move_paths = [&](const Document& moved, Changes& changes) {
    if (moves) PathMover{from, folder_of(to), changes}.visit(moved.root);
  };

  Patch result;
  const auto note = [&](bool applies, const std::string& text) {
    if (applies && std::ranges::count(result.notes, text) == 0) result.notes.push_back(text);
  };
  Changes changes;
  move_paths(document, changes);
  std::vector<std::string> files(levels.size());
  for (std::size_t index = 0; index < levels.size(); ++index) {
    const OpenLevel open(project, index);
    const Level before = open.level(options);
    const Level& level = levels[index];
    const bool is_inside = entries[index].file.empty();
    Changes own;
    const bool is_edited =
        edit_cells(project, open, before.board, level, is_inside ? changes : own);
    note(is_edited && open.has_auto_tiles(),
         "the art of auto-layers is as it was; LDtk draws it again where you paint or change a "
         "rule");
    note(before.settings != level.settings || before.pieces != level.pieces ||
             before.goals != level.goals,
         "only IntGrid values are saved; give the same flags when you read it");
    if (is_inside) continue;
    if (target.empty()) {
      throw Error("this project keeps its levels in other files, so give -o a file",
                  {document.file});
    }
    move_paths(open.document(), own);
    files[index] = changed(open.document().text.text, own);
    // LDtk keeps NAME.ldtk's levels in the folder NAME.
    const fs::path beside = to.stem() / entries[index].file.filename();
    if (!is_in_place) {
      change_path(changes, get(entries[index].json, "externalRelPath"), beside);
      result.side_files.emplace_back(to.parent_path() / beside, files[index]);
    } else if (is_edited) {
      result.side_files.emplace_back(entries[index].file, files[index]);
    }
  }
  result.bytes = changed(original, changes);

  const Project patched(Input(*result.bytes, "").take_all(), document.file, options);
  for (std::size_t index = 0; index < levels.size(); ++index) {
    auto file = files[index].empty()
                    ? nullptr
                    : std::make_unique<const Document>(Excerpt{{}, files[index]}, document.file);
    if (OpenLevel(patched, index, std::move(file)).level(options).board == levels[index].board) {
      continue;
    }
    entries[index].json.fail(
        fmt::format("cannot patch {}: an edited cell is not an IntGrid value but an entity; paint "
                    "it as a value, or spare it with --keep",
                    quote(levels[index].name)));
  }
  return result;
}

}  // namespace carom::ldtk
