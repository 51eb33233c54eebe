#include "canvas.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/picture.hpp"
#include "model/geometry.hpp"

namespace carom::test {

void Canvas::fill(int left, int top, int right, int bottom, std::uint8_t grey) {
  for (int y = top; y < bottom; ++y) std::fill_n(&at(left, y), right - left, grey);
}

void Canvas::paste(const Canvas& other, int left, int top) {
  for (int y = 0; y < other.height; ++y) {
    for (int x = 0; x < other.width; ++x) at(left + x, top + y) = other.at(x, y);
  }
}

Level random_maze(Random& random, int rows, int cols) {
  const std::vector<int> solid((2 * rows + 1) * (2 * cols + 1), 1);
  Level level{.board = Board::from_array(solid.data(), 2 * rows + 1, 2 * cols + 1),
              .pieces = {{{0, 2 * random.between(0, cols - 1) + 1}}},
              .goals = {{{2 * rows, 2 * random.between(0, cols - 1) + 1}}},
              .settings = {Rules::walk}};
  Board& board = level.board;
  board.set_tile({1, 1}, Tile::floor);
  for (std::vector<Cell> path{{1, 1}}; !path.empty();) {
    const Cell at = path.back();
    auto ways = all_directions;
    random.shuffle(std::span(ways));
    const auto* way = std::ranges::find_if(ways, [&](Direction direction) {
      const Cell room = neighbour(neighbour(at, direction), direction);
      return board.contains(room) && board.tile(room) == Tile::wall;
    });
    if (way == ways.end()) {
      path.pop_back();
      continue;
    }
    path.push_back(neighbour(neighbour(at, *way), *way));
    board.set_tile(neighbour(at, *way), Tile::floor);
    board.set_tile(path.back(), Tile::floor);
  }
  board.set_tile(level.pieces[0].at, Tile::floor);
  board.set_tile(level.goals[0].at, Tile::floor);
  return level;
}

Canvas draw(const Board& board, int wall, int corridor, int margin) {
  const auto edge = [=](int cell) { return margin + (cell + 1) / 2 * wall + cell / 2 * corridor; };
  Canvas canvas(edge(board.cols()) + 2 * margin, edge(board.rows()) + margin);
  for (int row = 0; row < board.rows(); ++row) {
    for (int col = 0; col < board.cols(); ++col) {
      if (board.tile({row, col}) != Tile::wall) continue;
      canvas.fill(edge(col), edge(row), edge(col + 1), edge(row + 1));
    }
  }
  return canvas;
}

Canvas resized(const Canvas& canvas, int width, int height, bool smooth) {
  const auto source = [smooth](int at, int size, int old_size) {
    const double place = std::clamp((at + 0.5) * old_size / size - 0.5, 0.0, old_size - 1.0);
    return smooth ? place : std::round(place);
  };
  Canvas result(width, height);
  for (int y = 0; y < height; ++y) {
    const double from_y = source(y, height, canvas.height);
    for (int x = 0; x < width; ++x) {
      const double from_x = source(x, width, canvas.width);
      const auto along = [&](double row) {
        const auto grey = [&](double col) -> double {
          return canvas.at(static_cast<int>(col), static_cast<int>(row));
        };
        return std::lerp(grey(from_x), grey(std::ceil(from_x)), from_x - std::floor(from_x));
      };
      result.at(x, y) = static_cast<std::uint8_t>(std::lround(
          std::lerp(along(from_y), along(std::ceil(from_y)), from_y - std::floor(from_y))));
    }
  }
  return result;
}

Canvas cropped(const Canvas& canvas, int left, int top, int right, int bottom) {
  Canvas result(canvas.width - left - right, canvas.height - top - bottom);
  for (int y = 0; y < result.height; ++y) {
    for (int x = 0; x < result.width; ++x) result.at(x, y) = canvas.at(left + x, top + y);
  }
  return result;
}

Level read_canvas(const Canvas& canvas, std::vector<std::string>* notes, std::string legend) {
  std::vector<std::uint8_t> rgba(4 * canvas.greys.size(), 255);
  for (std::size_t i = 0; i < canvas.greys.size(); ++i) {
    rgba[4 * i] = rgba[4 * i + 1] = rgba[4 * i + 2] = canvas.greys[i];
  }
  ReadOptions options{std::move(legend)};
  if (notes)
    options.note = [=](const Location&, std::string_view note) { notes->emplace_back(note); };
  return maze_from_rgba(rgba, canvas.width, canvas.height, {}, options);
}

}  // namespace carom::test
