#include "model/checks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "carom/error.hpp"
#include "carom/names.hpp"
#include "model/game.hpp"
#include "model/geometry.hpp"
#include "model/terrain.hpp"
#include "model/tiles.hpp"
#include "support/text.hpp"

namespace carom {
namespace {

/// Why nothing can stand on this cell, or "" if something can.
std::string objection_to(const Board& board, Cell at, bool needs_floor = true) {
  if (!board.contains(at)) {
    return fmt::format("is outside the {}x{} board; a cell is [row, col], from 0", board.rows(),
                       board.cols());
  }
  if (!needs_floor) return "";
  const TileType& tile = type_at(board, at);
  if (!tile.can_hold()) return fmt::format("is on {}; move it to floor", tile.phrase);
  return board.deflector(at) != nullptr ? "is on a deflector; move it to floor" : "";
}

void check_in_list(const Board& board, std::span<const Cell> cells, std::size_t index,
                   std::string_view what) {
  const Cell at = cells[index];
  if (index >= max_blocks)
    throw CellError(at, fmt::format("a level holds at most {} {}s", max_blocks, what));
  if (const std::string why = objection_to(board, at); !why.empty()) {
    throw CellError(at, fmt::format("the {} at {} {}", what, to_string(at), why));
  }
  if (std::ranges::count(cells.first(index), at) > 0) {
    throw CellError(at, fmt::format("there are two {}s at {}; move one", what, to_string(at)));
  }
}

void check_combination(const Level& level) {
  const auto refuse_beyond = [&](Features allowed, std::string_view with, std::string_view why) {
    const std::string feature = unknown_feature(level, allowed);
    if (!feature.empty()) throw Error(fmt::format("{} cannot go with {}: {}", with, feature, why));
  };
  constexpr Features no_blocks = version_2.without(Features(Feature::blocks));
  const RuleSet rules(level.settings);
  if (rules.must_turn) {
    refuse_beyond(Features(version_1, Win::any, Push::shove), "must_turn",
                  "it is a rule of Ricochet Robots");
  }
  if (rules.rules == Rules::tilt) {
    refuse_beyond(
        Features(version_1_any_tiles, version_2_settings, Feature::many_pieces, Feature::targets),
        "tilt",
        "every piece moves at once, so there are no blocks, and tiles may have only enter and "
        "stop");
  }
  if (rules.rules == Rules::curling)
    refuse_beyond(no_blocks, "curling", "a piece breaks what it hits");
  if (!level.board.deflectors().empty())
    refuse_beyond(no_blocks, "deflectors", "use tiles with a turn");
}

}  // namespace

Cell first_cell_with(const Board& board, Tile wanted) {
  Spot first = no_spot;
  for_each_tile_in_use(board, [&](Tile tile, const TileType& /*type*/) {
    if (tile == Tile::floor || std::ranges::count(stages_of(board, tile), wanted) == 0) return;
    for_each_cell_of(board, tile, [&](Spot at) { first = std::min(first, at); });
  });
  return cell_at(board, first);
}

void check_block(const Level& level, std::size_t index) {
  check_in_list(level.board, level.blocks, index, "block");
  const auto piece = std::ranges::find(level.pieces, level.blocks[index], &Piece::at);
  if (piece == level.pieces.end()) return;
  throw CellError(piece->at, fmt::format("the block at {} is on the cell where {} starts; move one",
                                         to_string(piece->at), piece->name));
}

void check_target(const Level& level, std::size_t index) {
  check_in_list(level.board, level.targets, index, "target");
}

void check_after(const Board& board, Tile tile) {
  const TileType& type = type_of(board, tile);
  if (type.after.empty()) return;
  if (!type.becomes) {
    throw Error(
        fmt::format("{} has the after {}, which names no tile", type.phrase, quote(type.after)));
  }
  if (const TileType& next = type_of(board, *type.becomes); next.gem || !next.portal.empty()) {
    throw Error(fmt::format("{} has the after {}, but a cell cannot become a gem or a portal",
                            type.phrase, quote(type.after)));
  }
}

std::map<std::string_view, std::vector<Cell>> portals_of(const Board& board) {
  std::map<std::string_view, std::vector<Cell>> portals;
  for_each_tile_in_use(board, [&](Tile tile, const TileType& type) {
    if (type.portal.empty()) return;
    std::vector<Cell>& ends = portals[type.portal];
    for_each_cell_of(board, tile, [&](Spot at) {
      ends.push_back(cell_at(board, at));
      if (ends.size() <= 2) return;
      throw CellError(ends[2], fmt::format("the portal {} has a third end at {}; a portal has two",
                                           quote(type.portal), to_string(ends[2])));
    });
  });
  for (const auto& [name, ends] : portals) {
    if (ends.size() == 2) continue;
    throw CellError(ends[0], fmt::format("the portal {} at {} has only one end; add the other",
                                         quote(name), to_string(ends[0])));
  }
  return portals;
}

void check_doors(const Board& board) {
  Flags worked = 0;
  for_each_tile_in_play(
      board, [&](Tile /*tile*/, const TileType& type) { worked |= type.sets | type.flips; });
  for_each_tile_in_play(board, [&](Tile tile, const TileType& type) {
    if (((type.needs | type.forbids) & ~worked) == 0) return;
    const Cell at = first_cell_with(board, tile);
    throw CellError(at, fmt::format("the door at {} has no key or switch called {} on the board",
                                    to_string(at), quote(type.door_name())));
  });
}

void check_layout(const Level& level) {
  for (std::size_t row = 0; row < level.board.tile_kinds(); ++row)
    check_after(level.board, static_cast<Tile>(row));
  check_doors(level.board);
  for (std::size_t index = 0; index < level.blocks.size(); ++index) check_block(level, index);
  for (std::size_t index = 0; index < level.targets.size(); ++index) check_target(level, index);
  if (level.blocks.size() < level.targets.size()) {
    throw CellError(
        level.targets.back(),
        fmt::format("the level has {} but only {}; the last target is at {}",
                    counted(std::ssize(level.targets), "target"),
                    counted(std::ssize(level.blocks), "block"), to_string(level.targets.back())));
  }
}

void check_mechanics(const Level& level) {
  check_layout(level);
  check_combination(level);
}

void check_standing(const Board& board, Cell at, std::string_view what) {
  if (const std::string why = objection_to(board, at); !why.empty()) {
    throw Error(fmt::format("{} at {} {}", what, to_string(at), why));
  }
}

void check_one_piece(const Level& level, std::string_view what) {
  if (level.pieces.size() > 1) {
    throw Error(
        fmt::format("{} is for one piece, but the level has {}", what, level.pieces.size()));
  }
}

void check_piece_name(std::string_view name) {
  if (!is_name(name)) {
    throw Error(fmt::format(
        "{} cannot name a piece; use up to 64 of a-z, 0-9 and _, other than 'any'", quote(name)));
  }
}

void check_piece(const Level& level, std::size_t index) {
  const Piece& piece = level.pieces[index];
  if (index >= max_pieces) {
    throw Error(fmt::format("too many pieces: {} is number {}, and a level holds at most {}",
                            quote(piece.name), index + 1, max_pieces));
  }
  check_piece_name(piece.name);
  if (const std::string why = objection_to(level.board, piece.at); !why.empty()) {
    const std::string who = piece.name == default_piece ? "the start" : "piece " + piece.name;
    throw Error(fmt::format("{} at {} {}", who, to_string(piece.at), why));
  }
  for (std::size_t earlier = 0; earlier < index; ++earlier) {
    const Piece& other = level.pieces[earlier];
    if (other.name == piece.name) {
      throw Error(fmt::format("two pieces are called {}; rename one", quote(piece.name)));
    }
    if (other.at == piece.at) {
      throw Error(fmt::format("pieces {} and {} are both on the same cell, {}; move one",
                              other.name, piece.name, to_string(piece.at)));
    }
  }
}

void check_goal(const Level& level, const Goal& goal) {
  if (const std::string why = objection_to(level.board, goal.at, level.settings.win != Win::shape);
      !why.empty()) {
    throw Error(fmt::format("the goal at {} {}", to_string(goal.at), why));
  }
  if (goal.piece != any_piece &&
      std::ranges::find(level.pieces, goal.piece, &Piece::name) == level.pieces.end()) {
    throw Error(fmt::format("the goal at {} is for {}, but there is no such piece",
                            to_string(goal.at), quote(goal.piece)));
  }
}

void check_rules(const Level& level) {
  check_terrain(level);
  const RuleSet rules(level.settings);
  if (rules.walking() && level.pieces.size() > 1) {
    throw Error(fmt::format("{} is for one piece, but the level has {}; use slide, tilt or curling",
                            name_of(rules.rules), level.pieces.size()));
  }
  if (rules.rules != Rules::tilt) return;
  if (!level.board.deflectors().empty()) {
    throw Error("deflectors have no meaning under tilt, where every piece falls the same way");
  }
  if (rules.arrive == Arrive::stop) return;
  for (const Piece& piece : level.pieces) {
    const auto under = [&](const Goal& goal) { return goal.at == piece.at; };
    const auto wins = [&](const Goal& goal) {
      return under(goal) && !rules.must_turn &&
             (goal.piece == any_piece || goal.piece == piece.name);
    };
    if (std::ranges::any_of(level.goals, under) && std::ranges::none_of(level.goals, wins)) {
      throw Error(fmt::format("piece {} starts in the hole at {}, where it cannot win; move it",
                              piece.name, to_string(piece.at)));
    }
  }
}

}  // namespace carom
