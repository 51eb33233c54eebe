#include "formats/patch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "carom/names.hpp"
#include "formats/cell_meanings.hpp"
#include "formats/format.hpp"
#include "formats/grid/rows.hpp"
#include "formats/ldtk/level.hpp"
#include "formats/splitter.hpp"
#include "formats/tiled/tiled.hpp"
#include "model/tiles.hpp"
#include "support/ascii.hpp"

namespace carom {
namespace {

namespace fs = std::filesystem;
using Kind = Portion::Kind;

/// One level of the original, and where each of its cells is written.
struct Traced {
  Traced(Portion found, const fs::path& file, const ReadOptions& options)
      : portion(std::move(found)), level(portion.parse(file.string(), options, &trace)) {}

  [[nodiscard]] bool is_tiled() const { return trace.grid.rows.empty(); }

  /// The symbols that the grid was read with.
  [[nodiscard]] const SymbolTable& symbols() const {
    return trace.grid.base == BaseLegend::carom ? *trace.symbols : SymbolTable::of(trace.grid.base);
  }

  Portion portion;
  GridTrace trace;
  Level level;
};

bool content_has_format(const Traced& first, std::string_view text, bool is_pack, Format format) {
  const GridText& grid = first.trace.grid;
  if (first.portion.kind == Kind::json) {
    const bool is_list = trim(text).starts_with('[');
    const bool is_bare = is_list || trim(text).starts_with('{');
    if (format == Format::json) return is_bare && (is_list || !is_pack);
    return format == Format::json_lines && is_bare && !is_list &&
           !contains(first.portion.excerpt.text, '\n');
  }
  if (first.portion.kind != Kind::text) return false;
  if (format == Format::text) return true;
  if (first.portion.shape.is_list || grid.syntax != CellSyntax::separated) return false;
  return format == Format::tsv ? grid.separator == '\t'
                               : format == Format::csv && contains(",;", grid.separator);
}

bool keeps_format(const Traced& first, std::string_view text, bool is_pack, const fs::path& from,
                  const fs::path& to) {
  if (to.empty() || same_extension(from, to)) return true;
  const std::optional<Format> format = to.has_extension() ? format_of(to) : Format::text;
  if (first.portion.kind == Kind::moving_ai) return format == Format::moving_ai;
  if (first.portion.kind == Kind::sokoban) return format == Format::sokoban;
  if (first.is_tiled()) return format == Format::tmx || format == Format::tmj;
  if (from.has_extension()) return format && format == format_of(from);
  return format && content_has_format(first, text, is_pack, *format);
}

/// Text to put in place of a part of the original.
struct Change {
  std::string_view old_text;
  std::string new_text;
};

/// The symbol that the original has for a tile of the edited board.
std::optional<std::string> symbol_in(const Traced& old, const Board& board, Tile tile) {
  if (auto symbol = old.symbols().symbol_for(meaning_of(board, tile))) return symbol;
  if (!old.trace.grid.has_tiles) return std::nullopt;
  // The `tiles` of JSON are in the legend by their rows.
  for (std::size_t row = tile_count(); row < old.level.board.tile_kinds(); ++row) {
    const auto own = static_cast<Tile>(row);
    if (plays_alike(old.level.board, own, board, tile)) return old.symbols().symbol_for({own});
  }
  return std::nullopt;
}

/// False if the original's legend cannot show the tiles.
bool change_tiles(const Traced& old, const Board& board, std::vector<Change>& changes) {
  const GridText& grid = old.trace.grid;
  std::string before;
  std::string after;
  std::map<std::pair<Tile, Tile>, bool> alike;
  const auto is_same = [&](Cell at) {
    const auto [entry, is_new] = alike.try_emplace({old.level.board.tile(at), board.tile(at)});
    const auto [was, is] = entry->first;
    if (is_new) entry->second = plays_alike(old.level.board, was, board, is);
    return entry->second;
  };
  for (std::int32_t row = 0; row < board.rows(); ++row) {
    before.clear();
    after.clear();
    append_row(before, old.level.board, row);
    append_row(after, board, row);
    if (before == after && !contains(after, unlisted_symbol)) continue;
    CellScanner cell(grid, grid.rows[static_cast<std::size_t>(row)]);
    for (std::int32_t col = 0; col < board.cols() && cell.next(); ++col) {
      if (is_same({row, col})) continue;
      std::optional<std::string> symbol = symbol_in(old, board, board.tile({row, col}));
      if (!symbol) return false;
      changes.push_back({cell.raw(), *std::move(symbol)});
    }
  }
  return true;
}

/// Such a level has the map's land as its walls, and writing those would drown the map.
bool starts_on_water(const Traced& old, const Level& level) {
  return old.portion.kind == Kind::moving_ai && std::ranges::any_of(level.pieces, [&](auto& piece) {
           return old.level.board.tile(piece.at) != Tile::floor &&
                  old.trace.grid.rows[piece.at.row][piece.at.col] == 'W';
         });
}

/// Puts the settings above a text level's grid, so that it plays as it was edited to.
void change_settings(const Traced& old, const Settings& settings, std::vector<Change>& changes) {
  const std::string_view text = old.portion.excerpt.text;
  const std::size_t first_row = between(begin_of(text), begin_of(old.trace.grid.rows[0])).size();
  const std::size_t body =
      std::min(old.portion.shape.body, text.substr(0, first_row).rfind('\n') + 1);
  for (std::string_view rest = text.substr(0, body); !rest.empty();) {
    const std::string_view whole = take_line(rest);
    const std::optional<KeyLine> line = split_key(trim(whole));
    if (!line || std::ranges::count(setting_keys, line->key) == 0) continue;
    const std::optional<std::string> value = settings.get(line->key);
    const std::optional<std::string> old_value = old.level.settings.get(line->key);
    // A title may start with a key, as "Push: the first room" does.
    const bool is_title = classify(whole, old.symbols()) != LineKind::key;
    if (value && value != old_value && !is_title) changes.push_back({line->value, *value});
  }
  std::string lines;
  for (const std::string_view key : setting_keys) {
    const std::optional<std::string> value = settings.get(key);
    if (!value || old.level.settings.get(key)) continue;
    lines.append(key).append(": ").append(*value).append(contains(text, '\r') ? "\r\n" : "\n");
  }
  changes.push_back({text.substr(body, 0), std::move(lines)});
}

/// A repair may restate the par in a generated name, and record it in the meta.
/// Says whether the text then has the level's name and meta.
bool change_records(const Traced& old, const Level& level, std::vector<Change>& changes) {
  const std::string_view text = old.portion.excerpt.text;
  const auto restate = [&](const std::string& was, const std::string& is,
                           std::string_view opening) {
    const std::size_t at = text.find(was);
    if (was == is || at == npos || !was.starts_with(opening) || !is.starts_with(opening))
      return was == is;
    changes.push_back({text.substr(at, was.size()), is});
    return true;
  };
  const bool is_plain = level.name.find_first_of("\"\\\n") == npos;
  return (is_plain ? restate(old.level.name, level.name, "Level ")
                   : old.level.name == level.name) &&
         restate(old.level.meta, level.meta, R"({")");
}

/// Rewrites the grids of a text, level by level.
class GridPatcher {
 public:
  explicit GridPatcher(std::string_view text) : rest_(text) {}

  /// Returns why the level cannot be patched, or nothing.
  std::string_view add(const Traced& old, const Level& level) {
    const Level& before = old.level;
    const bool is_json = old.portion.kind == Kind::json;
    // A map holds no start, goal or rules. Those of `level` came from the caller, and stay there.
    const bool is_map = !is_json && before.pieces.empty() && before.goals.empty();
    const bool same_settings = before.settings == level.settings;
    const bool takes_settings =
        !is_map && old.portion.kind == Kind::text && !old.portion.shape.is_list;
    std::vector<Change> changes;
    if (takes_settings && !same_settings) change_settings(old, level.settings, changes);
    const bool has_records = change_records(old, level, changes);

    std::string_view obstacle;
    if (old.portion.excerpt.owner != nullptr || old.is_tiled()) {
      return "its text cannot be changed in place";
    }
    if (level.board.rows() != before.board.rows() || level.board.cols() != before.board.cols()) {
      obstacle = "its size has changed";
    } else if (!is_map && (before.pieces != level.pieces || before.goals != level.goals)) {
      obstacle = "its start or goal has moved";
    } else if (!std::ranges::is_permutation(before.blocks, level.blocks) ||
               !std::ranges::is_permutation(before.targets, level.targets)) {
      obstacle = "a block or a target has moved";
    } else if (starts_on_water(old, level)) {
      obstacle = "it was edited on its water";
    } else if (!change_tiles(old, level.board, changes)) {
      obstacle = "its legend has no symbol for a new tile";
    }
    if (is_json && (!obstacle.empty() || !same_settings || !has_records)) {
      changes = {{old.portion.excerpt.text, to_json(level)}};
      note("JSON that cannot show the result in its own layout and legend is written afresh");
    } else if (!obstacle.empty()) {
      return obstacle;
    } else if (!is_map && !takes_settings && !same_settings) {
      note("its format has no place for settings; give the same flags when you read it");
    }
    // Insertions at one place keep their order.
    std::multimap<const char*, const Change*> ordered;
    for (const Change& change : changes)
      ordered.emplace_hint(ordered.end(), begin_of(change.old_text), &change);
    for (const auto& [begin, change] : ordered) {
      out_.append(begin_of(rest_), begin).append(change->new_text);
      rest_ = between(end_of(change->old_text), end_of(rest_));
    }
    holds_.push_back(is_map                      ? Holds::board
                     : is_json || takes_settings ? Holds::all
                                                 : Holds::all_but_settings);
    return {};
  }

  Patch finish(std::span<const Level> levels, const fs::path& from, const ReadOptions& options) && {
    out_.append(rest_);
    if (reads_back(levels, from, options)) return {std::move(out_), "", std::move(notes_)};
    return {.obstacle = "with the edits in its own legend and layout, it would read differently"};
  }

 private:
  enum class Holds : std::uint8_t { board, all_but_settings, all };

  void note(std::string_view text) {
    if (std::ranges::count(notes_, text) == 0) notes_.emplace_back(text);
  }

  [[nodiscard]] bool reads_back(std::span<const Level> levels, const fs::path& from,
                                const ReadOptions& options) const {
    try {
      Splitter splitter(Input(out_, from.string()), options);
      for (std::size_t index = 0; index < levels.size(); ++index) {
        const std::optional<Portion> portion = splitter.next();
        if (!portion) return false;
        Level reread = portion->parse(from.string(), options);
        const Level& level = levels[index];
        if (holds_[index] == Holds::all_but_settings) reread.settings = level.settings;
        if (holds_[index] == Holds::board ? reread.board != level.board : reread != level)
          return false;
      }
      return !splitter.next();
    } catch (const Error&) {
      return false;
    }
  }

  std::string_view rest_;
  std::string out_;
  std::vector<Holds> holds_;
  std::vector<std::string> notes_;
};

}  // namespace

bool same_extension(const fs::path& a, const fs::path& b) {
  return a.has_extension() &&
         lower_case(a.extension().string()) == lower_case(b.extension().string());
}

Patch patch_levels(std::string original, const fs::path& from, const ReadOptions& options,
                   std::span<const Level> levels, const fs::path& to) {
  original = to_utf8(std::move(original), from.string());
  const ReadOptions quiet{options.legend, options.layers};
  Splitter splitter(Input(original, from.string()), quiet);
  Portion first = *splitter.next();
  if (first.kind == Kind::ldtk) {
    const bool is_ldtk = to.empty() || same_extension(from, to) || ldtk::has_ldtk_extension(to);
    return is_ldtk ? ldtk::patch(*first.project, original, quiet, levels, to) : Patch{};
  }
  Traced old(std::move(first), from, quiet);
  if (old.portion.kind == Kind::game_id) return {.obstacle = "a game ID cannot hold edits"};
  if (!keeps_format(old, original, levels.size() > 1, from, to)) return {};

#if CAROM_CODECS
  if (old.is_tiled() && levels.size() == 1) {
    // Asked for the other syntax, patch() refuses, where a new map would lose the art.
    const std::optional<Format> format = format_of(to);
    const bool is_xml =
        format == Format::tmx || (format != Format::tmj && trim(original).starts_with('<'));
    std::string map = tiled::patch(original, from, quiet, levels[0], to.empty() ? from : to,
                                   is_xml ? tiled::Syntax::xml : tiled::Syntax::json);
    const std::string& name = levels[0].name;
    const std::size_t at = map.find('"' + old.level.name + '"');
    if (at != npos && old.level.name.starts_with("Level ") && name.starts_with("Level ") &&
        name.find_first_of("\"\\\n<&") == npos) {
      map.replace(at + 1, old.level.name.size(), name);
    }
    if (old.level.meta == levels[0].meta) return {std::move(map)};
    return {std::move(map), "", {"its meta is left as it was"}};
  }
#endif
  GridPatcher patcher(original);
  for (std::size_t index = 0; index < levels.size(); ++index) {
    if (const std::string_view obstacle = patcher.add(old, levels[index]); !obstacle.empty()) {
      return {.obstacle = fmt::format("the level at line {} cannot be patched, since {}",
                                      old.portion.excerpt.begin.line, obstacle)};
    }
    std::optional<Portion> next = splitter.next();
    if (next.has_value() != (index + 1 < levels.size())) {
      return {.obstacle = "the input holds another number of levels"};
    }
    if (next) old = Traced(*std::move(next), from, quiet);
  }
  return std::move(patcher).finish(levels, from, quiet);
}

}  // namespace carom
