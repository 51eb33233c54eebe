#include "formats/png/maze.hpp"

#include <fmt/format.h>

#include "carom/names.hpp"
#include "formats/picture.hpp"
#include "formats/png/codec.hpp"
#include "formats/stored_meta.hpp"
#include "model/board_planes.hpp"
#include "model/features.hpp"
#include "model/geometry.hpp"

namespace carom::png {
namespace {

constexpr const char* name_label = "Title";
constexpr const char* meta_label = "Carom meta";
/// Says that each pixel is a cell, however wide the corridors are. It holds the size, so that it
/// lapses when an editor scales the picture and keeps the label.
constexpr const char* grid_label = "Carom grid";

/// Which settings and which pieces is for the checks below to say.
constexpr Features held_features(Tile::floor, Tile::wall, version_1_settings,
                                 Feature::several_pieces);

std::string size_text(int rows, int cols) { return fmt::format("{}x{}", rows, cols); }

[[noreturn]] void refuse(std::string_view what) {
  throw Error(
      fmt::format("a PNG maze cannot hold {}; write .txt or .json, or use render for a "
                  "picture to look at",
                  what));
}

void check_settings(const Settings& settings) {
  const Settings in_force = settings.with_defaults();
  const Settings walk = Settings{Rules::walk}.with_defaults();
  for (const std::string_view key : setting_keys) {
    if (const std::optional<std::string> value = in_force.get(key); value != walk.get(key)) {
      refuse(fmt::format("'{}: {}', since it is always played as --rules walk", key,
                         value.value_or("none")));
    }
  }
}

void check_ends(const Level& level) {
  const std::vector<Cell> gaps = border_gaps(level.board);
  if (gaps.size() != 2) {
    if (level.pieces.empty() && level.goals.empty()) return;
    refuse("a start or a goal unless its border has just two gaps");
  }
  if (level.pieces != std::vector<Piece>{{gaps[0]}} ||
      level.goals != std::vector<Goal>{{gaps[1]}}) {
    refuse(fmt::format("any start and goal but the gaps in its border, from {} to {}",
                       to_string(gaps[0]), to_string(gaps[1])));
  }
}

}  // namespace

Level read_maze(std::string_view bytes, const std::filesystem::path& file,
                const ReadOptions& options) {
  const Location where{file.string()};
  Labels labels;
  const auto scan = [&](picture::ToneFilter& filter) {
    return decode(bytes, where, filter, labels);
  };
  const picture::Tones tones(scan, Legend(options.legend));
  const bool exact = labels[grid_label] == size_text(tones.walls().height(), tones.walls().width());
  Level level =
      maze_from_tones(tones, exact ? PixelScale::one_cell : PixelScale::unknown, where, options);
  level.name = std::move(labels[name_label]);
  level.meta = meta_from_text(labels[meta_label]);
  return level;
}

std::string write_maze(const Level& level) {
  const Board& board = level.board;
  picture::check_size(board.cols(), board.rows(), {});
  if (const std::string feature = unknown_feature(level, held_features); !feature.empty()) {
    refuse(feature);
  }
  check_settings(level.settings);
  check_ends(level);

  Labels labels{{grid_label, size_text(board.rows(), board.cols())}};
  if (!level.name.empty()) labels[name_label] = level.name;
  if (!level.meta.empty()) labels[meta_label] = level.meta;
  for (const auto& [keyword, text] : labels) {
    if (text.size() > max_label_bytes || text.find('\0') != std::string::npos) {
      refuse("a name or meta with a null character, or of more than a megabyte");
    }
  }
  const BitPlane& walls = BoardPlanes::tiles(board, Tile::wall);
  const auto paint_row = [&](int y, std::span<std::uint8_t> row) {
    const std::uint64_t first = index_of(board, {y, 0});
    for (std::size_t i = 0; i < row.size(); ++i) {
      row[i] = static_cast<std::uint8_t>(~bits_from(walls, first + 8 * i));
    }
  };
  return encode(board.cols(), board.rows(), Pixels::white_bits, paint_row, labels);
}

}  // namespace carom::png
