#include "formats/grid/rows.hpp"

#include <fmt/format.h>

#include <bit>

#include "carom/error.hpp"
#include "model/board_planes.hpp"
#include "model/checks.hpp"

namespace carom {

void append_row(std::string& out, const Board& board, std::int32_t row, std::string_view symbols) {
  const auto cols = static_cast<std::size_t>(board.cols());
  out.append(cols, symbols[0]);
  char* cells = out.data() + out.size() - cols;
  const std::uint64_t first = static_cast<std::uint64_t>(row) * cols;
  for (std::size_t tile = 1; tile <= BoardPlanes::count(board); ++tile) {
    const char symbol = tile < symbols.size() ? symbols[tile] : unlisted_symbol;
    const BitPlane& plane = BoardPlanes::tiles(board, static_cast<Tile>(tile));
    for (std::size_t col = 0; plane.count() > 0 && col < cols; col += 64) {
      std::uint64_t bits = bits_from(plane, first + col);
      if (cols - col < 64) bits &= (std::uint64_t{1} << (cols - col)) - 1;
      for (; bits != 0; bits &= bits - 1) cells[col + std::countr_zero(bits)] = symbol;
    }
  }
}

void check_parts(const Level& level) {
  if (!BoardPlanes::table(level.board) && level.blocks.empty() && level.targets.empty()) return;
  check_layout(level);
  static_cast<void>(portals_of(level.board));
}

int version_of(const Level& level) {
  return features_of(level).within(version_1) && !level.settings.diagonal ? 1 : 2;
}

void check_writable(const Level& level) {
  if (level.board.rows() == 0) throw Error("the level has no board");
  for (std::size_t index = 0; index < level.pieces.size(); ++index) check_piece(level, index);
  for (const Goal& goal : level.goals) check_goal(level, goal);
  check_parts(level);
}

void check_writable(const Level& level, Features held, std::string_view format) {
  check_writable(level);
  if (const std::string feature = unknown_feature(level, held); !feature.empty()) {
    throw Error(fmt::format("{} cannot hold {}{}", format, feature,
                            held == written_features ? "" : "; write .txt or .json"));
  }
}

}  // namespace carom
