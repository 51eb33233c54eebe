#include <algorithm>
#include <bit>
#include <string>
#include <string_view>
#include <vector>

#include "carom/generate.hpp"
#include "carom/names.hpp"
#include "model/board_planes.hpp"
#include "model/features.hpp"
#include "model/geometry.hpp"
#include "model/terrain.hpp"
#include "model/tiles.hpp"

namespace carom {
namespace {

/// One of the eight rotations and reflections, as flips and then a transposition.
class Symmetry {
 public:
  Symmetry(unsigned number, std::int64_t rows, std::int64_t cols)
      : flips_rows_((number & 1U) != 0),
        flips_cols_((number & 2U) != 0),
        transposes_((number & 4U) != 0),
        rows_(rows),
        cols_(cols) {}

  /// The row-major index of a cell's image.
  [[nodiscard]] std::uint64_t index(std::int64_t row, std::int64_t col) const {
    if (flips_rows_) row = rows_ - 1 - row;
    if (flips_cols_) col = cols_ - 1 - col;
    return static_cast<std::uint64_t>(transposes_ ? col * rows_ + row : row * cols_ + col);
  }
  [[nodiscard]] bool mirrors_slants() const { return flips_rows_ != flips_cols_; }
  [[nodiscard]] Direction image(Direction way) const {
    if (is_vertical(way) ? flips_rows_ : flips_cols_) way = opposite(way);
    return transposes_ ? deflected(way, Slant::backslash) : way;
  }

 private:
  bool flips_rows_;
  bool flips_cols_;
  bool transposes_;
  std::int64_t rows_;
  std::int64_t cols_;
};

/// Something on a cell or between two.
struct Item {
  char kind;
  std::uint64_t index;
  std::string_view name;

  friend auto operator<=>(const Item&, const Item&) = default;
};

void append_number(std::string& key, std::uint64_t number) {
  for (; number >= 128; number /= 128) key += static_cast<char>(number % 128 + 128);
  key += static_cast<char>(number);
}

void append_tiles(std::string& key, const Board& board, Tile tile, const Symmetry& symmetry) {
  if (board.count(tile) == 0) return;
  key += static_cast<char>(tile);
  const std::size_t first = key.size();
  key.append(static_cast<std::size_t>((cell_count(board) + 7) / 8), '\0');
  for_each_cell_of(board, tile, [&](Spot spot) {
    const Cell at = cell_at(board, spot);
    const std::uint64_t bit = symmetry.index(at.row, at.col);
    char& byte = key[first + static_cast<std::size_t>(bit / 8)];
    byte = static_cast<char>(byte | 1 << bit % 8);
  });
}

/// What a tile does once it is turned with the board. Names go by their place in `names`.
void append_properties(std::string& key, const TileType& type, const Symmetry& symmetry,
                       std::vector<std::string>& names) {
  std::string ways(all_directions.size(), '\0');
  for (const Direction way : all_directions) {
    ways[static_cast<std::size_t>(symmetry.image(way))] =
        static_cast<char>(4 * static_cast<int>(type.entry(way)) +
                          static_cast<int>(symmetry.image(turned(way, type.turn))));
  }
  key += ways;
  for (const bool has : {type.stop, type.gem, type.breakable, type.door.starts_with('!')})
    key += has ? '1' : '0';
  key += static_cast<char>(type.blocks);
  const std::string portal = type.portal.empty() ? "" : ' ' + type.portal;
  for (const std::string& name : {type.key, type.toggle, std::string(type.door_name()), portal}) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
    append_number(key, static_cast<std::uint64_t>(std::ranges::find(names, name) - names.begin()));
  }
}

/// The tiles past the first five, by what they do at each stage.
void append_other_tiles(std::string& key, const Board& board, const Symmetry& symmetry) {
  std::vector<std::pair<std::uint64_t, Tile>> cells;
  for_each_tile_in_use(board, [&](Tile tile, const TileType& /*type*/) {
    if (tile <= Tile::pit) return;
    for_each_cell_of(board, tile, [&](Spot spot) {
      const Cell at = cell_at(board, spot);
      cells.emplace_back(symmetry.index(at.row, at.col), tile);
    });
  });
  std::ranges::sort(cells);
  std::vector<std::string> names{""};
  for (const auto& [index, tile] : cells) {
    key += '~';
    append_number(key, index);
    const std::vector<Tile> stages = stages_of(board, tile);
    append_number(key, stages.size());
    for (const Tile stage : stages) append_properties(key, type_of(board, stage), symmetry, names);
    // Stages may end in a cycle.
    const Tile again = type_of(board, stages.back()).becomes.value_or(stages.back());
    append_number(key,
                  static_cast<std::uint64_t>(std::ranges::find(stages, again) - stages.begin()));
  }
}

void append_costs(std::string& key, const Board& board, const Symmetry& symmetry) {
  std::vector<double> costs(static_cast<std::size_t>(cell_count(board)));
  for (Cell at; at.row < board.rows(); ++at.row) {
    for (at.col = 0; at.col < board.cols(); ++at.col)
      costs[symmetry.index(at.row, at.col)] = board.cost(at);
  }
  key += 'c';
  for (const double cost : costs) append_number(key, std::bit_cast<std::uint64_t>(cost));
}

/// Empty unless a goal or a deflector tells this piece from the others.
std::string_view role_of(const Level& level, const Piece& piece) {
  const auto wins = [&](const Goal& goal) { return goal.piece == piece.name; };
  const auto passes = [&](const Deflector& deflector) { return deflector.colour == piece.name; };
  const bool mentioned = std::ranges::any_of(level.goals, wins) ||
                         std::ranges::any_of(level.board.deflectors(), passes);
  return mentioned ? std::string_view(piece.name) : std::string_view();
}

std::vector<Item> items_of(const Level& level, std::span<const ThinWall> thin_walls,
                           unsigned number) {
  const std::int64_t rows = level.board.rows();
  const std::int64_t cols = level.board.cols();
  const Symmetry symmetry(number, rows, cols);
  const auto index = [&](Cell at) { return symmetry.index(at.row, at.col); };
  std::vector<Item> items;
  items.reserve(level.pieces.size() + level.goals.size());
  for (const Piece& piece : level.pieces) {
    items.push_back({'S', index(piece.at), role_of(level, piece)});
  }
  for (const Goal& goal : level.goals) {
    items.push_back({'G', index(goal.at), goal.piece == any_piece ? "" : goal.piece.c_str()});
  }
  for (const Cell at : level.blocks) items.push_back({'$', index(at), {}});
  for (const Cell at : level.targets) items.push_back({'T', index(at), {}});
  for (const Deflector& deflector : level.board.deflectors()) {
    const bool slash = (deflector.slant == Slant::slash) != symmetry.mirrors_slants();
    items.push_back({slash ? '/' : '\\', index(deflector.at), deflector.colour});
  }
  // On a grid twice as fine, each side of a cell is a point of its own.
  const Symmetry fine(number, 2 * rows + 1, 2 * cols + 1);
  for (const ThinWall& wall : thin_walls) {
    const Cell middle = neighbour({2 * wall.at.row + 1, 2 * wall.at.col + 1}, wall.side);
    items.push_back({'|', fine.index(middle.row, middle.col), {}});
  }
  std::ranges::sort(items, std::less<>());
  items.erase(std::ranges::unique(items).begin(), items.end());
  return items;
}

}  // namespace

std::string canonical_key(const Level& level) {
  const Board& board = level.board;
  const std::vector<ThinWall> thin_walls =
      has_thin_walls(board) ? board.thin_walls() : std::vector<ThinWall>();
  const bool has_costs = has_terrain(level) && features_of(board).has(Feature::costs);
  std::string least;
  std::string key;
  for (unsigned number = 0; number < 8; ++number) {
    const bool transposes = number >= 4;
    key.clear();
    append_number(key, transposes ? board.cols() : board.rows());
    append_number(key, transposes ? board.rows() : board.cols());
    const Symmetry symmetry(number, board.rows(), board.cols());
    for (const Tile tile : {Tile::wall, Tile::bedrock, Tile::rough, Tile::pit}) {
      append_tiles(key, board, tile, symmetry);
    }
    append_other_tiles(key, board, symmetry);
    if (has_costs) append_costs(key, board, symmetry);
    for (const Item& item : items_of(level, thin_walls, number)) {
      key += item.kind;
      append_number(key, item.index);
      append_number(key, item.name.size());
      key += item.name;
    }
    if (number == 0 || key < least) std::swap(key, least);
  }
  return least;
}

}  // namespace carom
