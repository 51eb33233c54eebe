#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>
#include <vector>

#include "model/board_planes.hpp"
#include "model/geometry.hpp"
#include "render/picture/board_view.hpp"
#include "render/picture/palette.hpp"

namespace carom::render {
namespace {

/// Few shades make a small file.
constexpr int tile_shades = 12;
/// The cover is made of boxes, so finer ones would swell the file.
constexpr double max_cover_side = 400;

/// The cells under one pixel.
struct CellBlock {
  std::int64_t first;
  std::int64_t rows;
  std::int64_t cols;
  std::int64_t stride;
};

/// A pixel for each cell, or for each block of them where the view or `max_side` has no room.
template <class Paint>
Image sampled(const BoardView& view, double max_side, Paint paint) {
  const Box& box = view.frame.box;
  const std::int64_t rows = view.level.board.rows();
  const std::int64_t cols = view.level.board.cols();
  const auto pixels = [&](std::int64_t cells, double side) {
    return static_cast<int>(std::min<std::int64_t>(cells, std::lround(std::min(side, max_side))));
  };
  Image image{box, pixels(cols, box.width), pixels(rows, box.height)};
  image.pixels.reserve(static_cast<std::size_t>(image.width) * image.height);
  for (std::int64_t y = 0; y < image.height; ++y) {
    const std::int64_t top = y * rows / image.height;
    const std::int64_t bottom = (y + 1) * rows / image.height;
    for (std::int64_t x = 0, left = 0; x < image.width; ++x) {
      const std::int64_t right = (x + 1) * cols / image.width;
      image.pixels.push_back(paint(CellBlock{top * cols + left, bottom - top, right - left, cols}));
      left = right;
    }
  }
  return image;
}

std::int64_t count_bits(const BitPlane& plane, const CellBlock& block) {
  std::int64_t set = 0;
  for (std::int64_t row = 0; row < block.rows; ++row) {
    for (std::int64_t col = 0; col < block.cols; col += 64) {
      const std::uint64_t bits = bits_from(plane, block.first + row * block.stride + col);
      set += std::popcount(bits << std::max<std::int64_t>(0, col + 64 - block.cols));
    }
  }
  return set;
}

/// The colour of the commonest tile besides floor, as strong as the share that is not floor.
Colour tile_colour(std::span<const std::pair<const BitPlane*, Colour>> tiles,
                   const CellBlock& block, Colour floor) {
  std::int64_t total = 0;
  std::int64_t most = 0;
  Colour commonest = floor;
  for (const auto& [plane, colour] : tiles) {
    const std::int64_t count = count_bits(*plane, block);
    total += count;
    if (count > most) commonest = colour;
    most = std::max(most, count);
  }
  const std::int64_t area = block.rows * block.cols;
  if (total == 0 || total == area) return commonest;
  const std::int64_t shade = (total * tile_shades + area / 2) / area;
  return mix(floor, commonest, static_cast<double>(shade) / tile_shades);
}

/// In the shade of its first cell's cost.
Colour floor_colour(const BoardView& view, const CellBlock& block) {
  if (view.costs.size() == 0) return palette::floor;
  const Cell first = cell_at(view.level.board, static_cast<Spot>(block.first));
  return palette::cost(view.costs.depth(view.costs.at(first).value_or(0)));
}

/// The step of the least value, or -1 if the cells have none.
int first_step(const BoardView& view, const CellBlock& block) {
  const std::span heat = view.overlay.heat;
  std::int64_t least = -1;
  for (std::int64_t row = 0; row < block.rows && !heat.empty(); ++row) {
    for (const std::int64_t value : heat.subspan(block.first + row * block.stride, block.cols)) {
      if (value >= 0 && (least < 0 || value < least)) least = value;
    }
  }
  return least < 0 ? -1 : view.heat.step_of(least);
}

}  // namespace

Image overview(const BoardView& view, std::span<const Marking> markings) {
  const Board& board = view.level.board;
  std::vector<std::pair<const BitPlane*, Colour>> tiles;
  for (const Tile tile : tiles_in_use(board)) {
    if (is_only_a_cost(type_of(board, tile))) continue;
    tiles.emplace_back(&BoardPlanes::tiles(board, tile), colour_of(look_of(board, tile)));
  }
  std::vector<Colour> heat;
  for (int step = 0; step <= view.heat.last_step(); ++step) {
    heat.push_back(palette::heat(view.heat.share(step)));
  }
  Image image = sampled(view, max_board_side, [&](const CellBlock& block) {
    const int step = first_step(view, block);
    return step < 0 ? tile_colour(tiles, block, floor_colour(view, block)) : heat[step];
  });
  for (const Marking& marking : markings) {
    for (const Cell at : marking.cells) {
      const std::int64_t y = std::int64_t{at.row} * image.height / board.rows();
      const std::int64_t x = std::int64_t{at.col} * image.width / board.cols();
      image.pixels[y * image.width + x] = colour_of(marking.look);
    }
  }
  return image;
}

void cover_unreached(BoardView& view) {
  const Image steps = sampled(view, max_cover_side, [&](const CellBlock& block) {
    return static_cast<Colour>(first_step(view, block) + 1);
  });
  for (auto& [step, boxes] : runs_of(steps)) {
    if (step == 0) continue;
    view.scene.animated(reversed(view.heat.appearance(static_cast<int>(step) - 1)))
        .emplace_back(Boxes{std::move(boxes), 0, palette::floor, /*crisp=*/true});
  }
}

}  // namespace carom::render
