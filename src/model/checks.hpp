// The parts of validate(), for readers that know where in a file each thing stands.
// Each throws Error with no location.
#pragma once

#include <cstddef>
#include <map>
#include <string_view>
#include <vector>

#include "carom/error.hpp"
#include "carom/level.hpp"

namespace carom {

/// An Error about one cell, which a reader can look up in its file.
struct CellError : Error {
  CellError(Cell cell, std::string message) : Error(std::move(message)), at(cell) {}

  Cell at;
};

void check_piece_name(std::string_view name);

/// Checks that a piece could stand on the cell. `what` is as in "the source".
void check_standing(const Board& board, Cell at, std::string_view what);

/// `what` is as in "a query".
void check_one_piece(const Level& level, std::string_view what);

/// Checks a piece against the board and against the pieces before it.
void check_piece(const Level& level, std::size_t index);

/// A goal for a named piece needs that piece.
void check_goal(const Level& level, const Goal& goal);

/// Checks a block or a target against the board, the pieces and those before it.
void check_block(const Level& level, std::size_t index);
void check_target(const Level& level, std::size_t index);

/// Checks that the `after` of one of the board's tiles names a tile that it may become.
void check_after(const Board& board, Tile tile);

/// The cells of each portal, by its name. Throws Error unless each has two. O(cells).
[[nodiscard]] std::map<std::string_view, std::vector<Cell>> portals_of(const Board& board);
/// Checks that a key or a switch can work each door. O(rows of the table).
void check_doors(const Board& board);

/// Every `after`, door, block and target. Throws CellError for all but an `after`.
void check_layout(const Level& level);
/// That, and the combinations that are refused.
void check_mechanics(const Level& level);

/// Checks that the rules suit the pieces and the board.
void check_rules(const Level& level);

/// The first that holds the tile or may come to. There must be one.
[[nodiscard]] Cell first_cell_with(const Board& board, Tile wanted);

}  // namespace carom
