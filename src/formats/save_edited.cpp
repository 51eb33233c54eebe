// Writes an edited level back in the shape of the file that it came from.
#include <algorithm>

#include "carom/formats.hpp"
#include "formats/ascii.hpp"
#include "formats/atomic_file.hpp"
#include "formats/format.hpp"
#include "formats/grid/rows.hpp"
#include "formats/splitter.hpp"
#include "formats/tiled/tiled.hpp"
#include "model/names.hpp"

namespace carom {
namespace {

namespace fs = std::filesystem;
using Kind = Portion::Kind;

/// A file with one level, and where in it each cell is written.
struct Original {
  Original(const fs::path& file, ReadOptions read_options)
      : options(std::move(read_options)), bytes(read_file(file)) {
    options.note = nullptr;
    const std::string name = file.string();
    if (Recoder recoder(bytes); recoder.is_needed()) bytes = recoder.recode(bytes);
    Splitter splitter(Input(bytes, name), options);
    portion = *splitter.next();
    is_pack = splitter.next().has_value();
    // Input works in place on text that needs no recoding, so the trace points into `bytes`.
    is_in_place = portion.excerpt.owner == nullptr;
    if (!is_pack) level = portion.parse(name, options, &trace);
  }

  [[nodiscard]] bool is_tiled() const { return trace.grid.rows.empty(); }

  /// The symbols that the grid was read with.
  [[nodiscard]] const SymbolTable& symbols() const {
    return trace.grid.base == BaseLegend::carom ? *trace.symbols : SymbolTable::of(trace.grid.base);
  }

  ReadOptions options;
  std::string bytes;
  Portion portion;
  bool is_pack = false;
  bool is_in_place = false;
  Level level;
  GridTrace trace;
};

bool keeps_format(const Original& original, const fs::path& from, const fs::path& to) {
  if (lower_case(from.extension().string()) == lower_case(to.extension().string())) return true;
  const std::optional<Format> format = format_of(to);
  if (original.portion.kind == Kind::moving_ai) return format == Format::moving_ai;
  return original.is_tiled() && (format == Format::tmx || format == Format::tmj);
}

/// The original with the tiles of `board`, unless its legend or layout cannot show them.
std::optional<std::string> with_tiles(const Original& original, const Board& board) {
  const Grid& grid = original.trace.grid;
  std::string out;
  const char* copied = begin_of(original.bytes);
  std::string before;
  std::string after;
  for (std::int32_t row = 0; row < board.rows(); ++row) {
    before.clear();
    after.clear();
    append_row(before, original.level.board, row);
    append_row(after, board, row);
    if (before == after) continue;
    CellScanner cell(grid, grid.rows[static_cast<std::size_t>(row)]);
    for (std::int32_t col = 0; col < board.cols() && cell.next(); ++col) {
      if (before[static_cast<std::size_t>(col)] == after[static_cast<std::size_t>(col)]) continue;
      const std::optional<std::string> symbol =
          original.symbols().symbol_for(board.tile({row, col}));
      if (!symbol) return std::nullopt;
      out.append(copied, begin_of(cell.raw())).append(*symbol);
      copied = end_of(cell.raw());
    }
  }
  return out.append(copied, end_of(original.bytes));
}

/// Puts the settings that a text lacks above its level, so that it plays as it was edited to.
void add_settings(std::string& text, const Original& original, const Settings& settings) {
  std::string lines;
  for (const std::string_view key : setting_keys) {
    const std::optional<std::string> value = settings.get(key);
    if (!value || original.level.settings.get(key)) continue;
    lines.append(key).append(": ").append(*value).append(contains(text, '\r') ? "\r\n" : "\n");
  }
  text.insert(between(begin_of(original.bytes), begin_of(original.portion.excerpt.text)).size(),
              lines);
}

std::optional<std::string> patch_grid(const Original& original, const Level& level) {
  if (!original.is_in_place || level.board.rows() != original.level.board.rows() ||
      level.board.cols() != original.level.board.cols()) {
    return std::nullopt;
  }
  std::optional<std::string> text = with_tiles(original, level.board);
  if (!text) return std::nullopt;
  // A map holds no start, goal or rules. Those of `level` came from the caller, and stay there.
  const bool is_map = original.portion.kind != Kind::json && original.level.pieces.empty() &&
                      original.level.goals.empty();
  if (!is_map && original.portion.kind == Kind::text) add_settings(*text, original, level.settings);
  try {
    const Level reread = parse(*text, original.options);
    if (is_map ? reread.board == level.board : reread == level) return text;
  } catch (const Error&) {
    return std::nullopt;
  }
  return std::nullopt;
}

std::optional<std::string> patch(const Level& level, const fs::path& from, const fs::path& to,
                                 const ReadOptions& options) {
  std::error_code unknown;
  if (!fs::is_regular_file(from, unknown) || format_of(from) == Format::png) return std::nullopt;
  const Original original(from, options);
  if (original.is_pack && fs::equivalent(from, to, unknown)) {
    throw Error("saving one level here would lose the others of the pack; name another file",
                {to.string()});
  }
  if (original.is_pack || original.portion.kind == Kind::png || !keeps_format(original, from, to)) {
    return std::nullopt;
  }
#if CAROM_CODECS
  if (original.is_tiled()) {
    // Asked for the other syntax, patch() refuses, where a new map would lose the art.
    const std::optional<Format> format = format_of(to);
    const bool is_xml =
        format == Format::tmx || (format != Format::tmj && trim(original.bytes).starts_with('<'));
    return tiled::patch(original.bytes, from, original.options, level, to,
                        is_xml ? tiled::Syntax::xml : tiled::Syntax::json);
  }
#endif
  return patch_grid(original, level);
}

}  // namespace

void save_edited(const Level& level, const fs::path& original, const fs::path& file,
                 const ReadOptions& options) {
  if (const std::optional<std::string> patched = patch(level, original, file, options)) {
    write_file(file, *patched);
  } else {
    save(level, file);
  }
}

}  // namespace carom
