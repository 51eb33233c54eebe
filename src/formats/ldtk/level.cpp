#include "formats/ldtk/level.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <set>

#include "carom/names.hpp"
#include "formats/cell_meanings.hpp"
#include "model/checks.hpp"
#include "support/text.hpp"

namespace carom::ldtk {
namespace {

/// The cells that the entities of a level may cover, and the marks that it may have.
constexpr std::int64_t max_entity_cells = std::int64_t{1} << 26;
constexpr std::size_t max_marks = std::size_t{1} << 20;

double number_in(const JsonValue& json) {
  const std::optional<double> value = parse_real(json.text());
  if (!value || std::abs(*value) > 1e9) json.fail_expecting("a number up to 10^9");
  return *value;
}

/// Across, then down.
using Pair = std::array<double, 2>;

Pair pair_in(const JsonValue& object, std::string_view across, std::string_view down) {
  return {number_in(get(object, across)), number_in(get(object, down))};
}

Pair pair_in(const JsonValue& object, std::string_view key) {
  const std::vector<JsonValue> items = list(object, key);
  if (items.size() != 2) get(object, key).fail_expecting("[x, y]");
  return {number_in(items[0]), number_in(items[1])};
}

/// Where a layer's cells lie, in pixels.
struct Frame {
  explicit Frame(const JsonValue& layer)
      : size(number_in(get(layer, "__gridSize"))),
        offset(pair_in(layer, "__pxTotalOffsetX", "__pxTotalOffsetY")),
        cols(get(layer, "__cWid").integer()),
        rows(get(layer, "__cHei").integer()) {
    if (size < 1) layer.fail("the grid size of a layer must be at least 1");
  }
  friend bool operator==(const Frame&, const Frame&) = default;

  double size;
  Pair offset;
  std::int64_t cols;
  std::int64_t rows;
};

/// Calls `visit(name, value)` for each custom field that is set, with its name in lower case.
template <class Visit>
void for_each_field(const JsonValue& owner, const Visit& visit) {
  for (const JsonValue& field : list(owner, "fieldInstances")) {
    const std::optional<JsonValue> value = find(field, "__value");
    if (value) visit(lower_case(text(field, "__identifier")), *value);
  }
}

std::string label_of(const JsonValue& entity) {
  std::string label;
  for_each_field(entity, [&](const std::string& name, const JsonValue& value) {
    const bool is_label = name == "colour" || name == "color" || (name == "name" && label.empty());
    // LDtk writes a field of type Color as #RRGGBB.
    if (is_label && *value.place() == '"') std::erase(label = value.string(), '#');
  });
  return label;
}

/// What a piece picks up, pushes or is takes one cell, however large its picture.
bool takes_one_cell(const Meaning& meaning) {
  const auto is_item = [](const TileProperties& tile) {
    return tile.gem || !tile.key.empty() || !tile.toggle.empty() || !tile.portal.empty();
  };
  return !meaning.piece.empty() || meaning.block || meaning.slant || meaning.tile == Tile::gem ||
         std::ranges::any_of(meaning.own, is_item);
}

/// Paints the layers from the bottom up, so that the top one counts.
class Canvas {
 public:
  Canvas(const JsonValue& layer, Tile empty)
      : frame_(layer), tiles_(static_cast<std::size_t>(frame_.rows * frame_.cols), empty) {}

  void paint(const IntGrid& grid) {
    for (std::size_t cell = 0; cell < grid.cells.size(); ++cell) {
      const auto found = grid.meanings.find(grid.cells[cell]);
      if (found != grid.meanings.end()) put(std::int64_t(cell), found->second, grid.json);
    }
  }

  void paint(const JsonValue& layer, const JsonValue& entity, Meaning given) {
    const Meaning& meaning = meanings_.emplace_back(std::move(given));
    const Pair offset = Frame(layer).offset;
    const Pair at = pair_in(entity, "px");
    const Pair pivot = pair_in(entity, "__pivot");
    const Pair size = pair_in(entity, "width", "height");
    const auto cells_along = [&](std::size_t axis, std::int64_t count) {
      const double place = (at[axis] + offset[axis] - frame_.offset[axis]) / frame_.size;
      const double length = size[axis] / frame_.size;
      // The cells whose middles it covers, or else the one that LDtk snapped it to.
      const double extent = takes_one_cell(meaning) ? 1 : std::max(length, 1.0);
      const double begin = std::floor(place - pivot[axis] * extent + 0.5);
      const double end = std::floor(place + (1 - pivot[axis]) * extent + 0.5);
      const auto clip = [&](double line) {
        return static_cast<std::int64_t>(std::clamp(line, 0.0, static_cast<double>(count)));
      };
      return std::pair(clip(begin), clip(extent == 1 ? begin + 1 : end));
    };
    const auto [left, right] = cells_along(0, frame_.cols);
    const auto [top, bottom] = cells_along(1, frame_.rows);
    if ((left == right || top == bottom) && !meaning.is_plain_tile()) {
      entity.fail(fmt::format("this {} lies outside the level", to_string(meaning)));
    }
    covered_ += (right - left) * (bottom - top);
    if (covered_ > max_entity_cells) {
      entity.fail(fmt::format("the entities cover over {} cells, the limit", max_entity_cells));
    }
    for (std::int64_t row = top; row < bottom; ++row) {
      for (std::int64_t col = left; col < right; ++col)
        put(row * frame_.cols + col, meaning, entity);
    }
  }

  /// `level` has all but the board and what lies on it.
  Level finish(Level level) && {
    level.board = Board(frame_.rows, frame_.cols);
    own_tiles_.give_to(level.board);
    for (std::size_t cell = 0; cell < tiles_.size(); ++cell) {
      if (tiles_[cell] != Tile::floor)
        level.board.set_tile(cell_of(std::int64_t(cell)), tiles_[cell]);
    }
    // A goal may name any piece, so the pieces come first.
    for (const auto add : {add_piece, add_the_rest}) {
      for (const auto& [at, mark] : marks_) {
        placing(mark.source, [&, at = at, mark = mark] { add(level, at, *mark.meaning); });
      }
    }
    std::ranges::sort(level.pieces, {}, &Piece::name);
    return level;
  }

  /// Runs `action`, and places an Error that it throws.
  template <class Action>
  static void placing(const JsonValue& source, const Action& action) {
    try {
      action();
    } catch (const Error& error) {
      source.fail(error.message());
    }
  }

 private:
  struct Mark {
    const Meaning* meaning;
    JsonValue source;
  };

  [[nodiscard]] Cell cell_of(std::int64_t cell) const {
    return {static_cast<std::int32_t>(cell / frame_.cols),
            static_cast<std::int32_t>(cell % frame_.cols)};
  }

  void put(std::int64_t cell, const Meaning& meaning, const JsonValue& source) {
    if (meaning.has_marks()) {
      if (marks_.size() == max_marks) {
        source.fail(
            fmt::format("the level has over {} goals and other marks, the limit", max_marks));
      }
      marks_.emplace(cell_of(cell), Mark{&meaning, source});
    }
    // A start, a goal, a block or a target keeps the tile beneath it.
    if (meaning.has_marks() && meaning.tile == Tile::floor && meaning.own.empty()) return;
    placing(source, [&] { tiles_[static_cast<std::size_t>(cell)] = own_tiles_.tile_for(meaning); });
  }

  static void add_piece(Level& level, Cell at, const Meaning& meaning) {
    if (meaning.slant) level.board.set_deflector({at, *meaning.slant, meaning.colour});
    if (meaning.piece.empty()) return;
    if (std::ranges::count(level.pieces, meaning.piece, &Piece::name) > 0) {
      throw Error(
          "two starts have one name; give each a field 'name', or call them like Start_red");
    }
    level.pieces.push_back({at, meaning.piece});
    check_piece(level, level.pieces.size() - 1);
  }

  static void add_the_rest(Level& level, Cell at, const Meaning& meaning) {
    for (const std::string& piece : meaning.goals) {
      const Goal goal{at, piece};
      check_goal(level, goal);
      const auto here = std::ranges::lower_bound(level.goals, at, {}, &Goal::at);
      if (std::find(here, level.goals.end(), goal) == level.goals.end())
        level.goals.push_back(goal);
    }
    if (meaning.block) {
      level.blocks.push_back(at);
      check_block(level, level.blocks.size() - 1);
    }
    if (meaning.target) {
      level.targets.push_back(at);
      check_target(level, level.targets.size() - 1);
    }
  }

  Frame frame_;
  std::vector<Tile> tiles_;
  std::deque<Meaning> meanings_;
  OwnTiles own_tiles_;
  std::multimap<Cell, Mark> marks_;
  std::int64_t covered_ = 0;
};

std::unique_ptr<const Document> file_of(const LevelEntry& entry) {
  return entry.file.empty() ? nullptr : std::make_unique<const Document>(entry.file);
}

}  // namespace

OpenLevel::OpenLevel(const Project& project, std::size_t index,
                     std::unique_ptr<const Document> file)
    : project_(project),
      entry_(project.levels()[index]),
      file_(file ? std::move(file) : file_of(entry_)),
      json_(file_ ? file_->root : entry_.json) {
  std::vector<std::string> unknown;
  for (const JsonValue& layer : list(json_, "layerInstances")) {
    if (text(layer, "__type") == "IntGrid" && project.reads(layer)) add_grid(layer, unknown);
  }
  if (grids_.empty()) {
    json_.fail("this LDtk level has no IntGrid layer, and its other tiles are only art to Carom");
  }
  if (!unknown.empty()) {
    json_.fail(fmt::format(
        "these IntGrid values have no meaning: {0}; in LDtk, give them names such as wall or pit, "
        "or use --legend, as in '{1}=wall,other=floor'",
        printable(fmt::to_string(fmt::join(unknown, ", "))), printable(unknown[0])));
  }
  keep_one_grid();
}

void OpenLevel::add_grid(const JsonValue& layer, std::vector<std::string>& unknown) {
  const std::map<std::int64_t, std::string>& names = project_.values(layer);
  IntGrid& grid = grids_.emplace_back(IntGrid{layer});
  const JsonValue cells = get(layer, "intGridCsv");
  cells.items("a list", [&](const JsonValue& cell) { grid.cells.push_back(cell.integer()); });
  const Frame frame(layer);
  const auto is_side = [](std::int64_t side) { return side >= 1 && side <= max_board_side; };
  if (!is_side(frame.rows) || !is_side(frame.cols) ||
      frame.rows * frame.cols != std::ssize(grid.cells)) {
    cells.fail(fmt::format("the layer is {}x{}, but has {}", frame.rows, frame.cols,
                           counted(std::ssize(grid.cells), "value")));
  }
  for (const std::int64_t value : std::set(grid.cells.begin(), grid.cells.end())) {
    if (value == 0) continue;
    if (std::optional<Meaning> meaning = project_.of_value(layer, value)) {
      if (!meaning->ignore) grid.meanings.emplace(value, *std::move(meaning));
    } else if (unknown.size() < 20) {
      const auto name = names.find(value);
      unknown.push_back(name != names.end() && !name->second.empty()
                            ? name->second
                            : fmt::format("{}:{}", text(layer, "__identifier"), value));
    }
  }
}

void OpenLevel::keep_one_grid() {
  const auto is_used = [](const IntGrid& grid) { return !grid.meanings.empty(); };
  const auto used = std::ranges::find_if(grids_, is_used);
  const JsonValue first = (used == grids_.end() ? grids_.back() : *used).json;
  std::erase_if(grids_, [&](const IntGrid& grid) {
    if (Frame(grid.json) == Frame(first)) return false;
    if (!is_used(grid)) return true;
    grid.json.fail(fmt::format("the layers {} and {} lie on different grids; choose with --layer",
                               quote(text(first, "__identifier")),
                               quote(text(grid.json, "__identifier"))));
  });
}

bool OpenLevel::has_auto_tiles() const {
  return std::ranges::any_of(list(json_, "layerInstances"), [](const JsonValue& layer) {
    return !list(layer, "autoLayerTiles").empty();
  });
}

Level OpenLevel::level(const ReadOptions& options) const {
  Canvas canvas(grids_[0].json, project_.of_empty());
  std::set<std::string> left_out;
  std::vector<JsonValue> layers = list(json_, "layerInstances");
  std::ranges::reverse(layers);
  auto grid = grids_.rbegin();
  for (const JsonValue& layer : layers) {
    if (grid != grids_.rend() && grid->json.place() == layer.place()) canvas.paint(*grid++);
    if (!project_.reads(layer)) continue;
    for (const JsonValue& entity : list(layer, "entityInstances")) {
      std::optional<Meaning> meaning = project_.of_entity(layer, entity, label_of(entity));
      if (!meaning) left_out.insert(text(entity, "__identifier"));
      if (meaning && !meaning->ignore) canvas.paint(layer, entity, *std::move(meaning));
    }
  }
  if (!left_out.empty() && options.note) {
    options.note({project_.document().file},
                 fmt::format("left out the entities {}; --legend can say what they mean, as in "
                             "Player=start,Exit=goal,Lamp=ignore",
                             printable(fmt::to_string(fmt::join(left_out, ", ")))));
  }

  Level level{.name = entry_.name};
  for_each_field(json_, [&](const std::string& key, const JsonValue& value) {
    if (std::ranges::count(setting_keys, key) == 0) return;
    const std::string word = *value.place() == '"' ? value.string() : std::string(value.text());
    Canvas::placing(value, [&] { level.settings.set(key, lower_case(word)); });
  });
  return std::move(canvas).finish(std::move(level));
}

}  // namespace carom::ldtk
