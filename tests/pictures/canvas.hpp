// Draws mazes in the ways that people's tools do, for the reader to undo.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/levels.hpp"

namespace carom::test {

/// Shades of grey, from 0 for black.
struct Canvas {
  Canvas(int width, int height) : width(width), height(height), greys(width * height, 255) {}

  std::uint8_t& at(int x, int y) { return greys[y * width + x]; }
  [[nodiscard]] std::uint8_t at(int x, int y) const { return greys[y * width + x]; }
  void fill(int left, int top, int right, int bottom, std::uint8_t grey = 0);
  void paste(const Canvas& other, int left, int top);

  int width;
  int height;
  std::vector<std::uint8_t> greys;
};

/// A perfect maze of `rows` by `cols` rooms, to be walked from a gap at the top to one at the
/// bottom.
Level random_maze(Random& random, int rows, int cols);

/// Even rows and columns are `wall` pixels thick, and odd ones `corridor`.
Canvas draw(const Board& board, int wall, int corridor, int margin = 0);
/// By nearest neighbour, or with `smooth` by bilinear interpolation.
Canvas resized(const Canvas& canvas, int width, int height, bool smooth);
/// Less so many pixels at each side.
Canvas cropped(const Canvas& canvas, int left, int top, int right, int bottom);

Level read_canvas(const Canvas& canvas, std::vector<std::string>* notes = nullptr,
                  std::string legend = "");

}  // namespace carom::test
