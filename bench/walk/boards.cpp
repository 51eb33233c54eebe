#include "boards.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "model/board_planes.hpp"
#include "model/geometry.hpp"
#include "support/race.hpp"
#include "support/random.hpp"

namespace carom::bench {
namespace {

Level dig_level(Board board, Cell goal) {
  board.set_tile({0, 0}, Tile::floor);
  board.set_tile(goal, Tile::floor);
  return {.board = std::move(board),
          .pieces = {{{0, 0}}},
          .goals = {{goal}},
          .settings = {.rules = Rules::dig}};
}

}  // namespace

Level random_level(int rows, int cols, double wall_share) {
  Random random(2665);
  Board board(rows, cols);
  std::vector<std::uint8_t> walls(cols);
  for (int row = 0; row < rows; ++row) {
    std::ranges::generate(walls, [&] { return random.chance(wall_share); });
    board.add_walls({row, 0}, walls);
  }
  return dig_level(std::move(board), {rows - 1, cols - 1});
}

Level serpentine(int side, int width) {
  Board board(side, side);
  const std::vector<std::uint8_t> walls(side - width, 1);
  for (int row = width; row < side - 1; row += width + 1)
    board.add_walls({row, row / (width + 1) % 2 * width}, walls);
  return dig_level(std::move(board), {side - 1, side - 1});
}

Level spiral(int side, int width) {
  Board board = random_level(side, side, 1).board;
  Cell at{0, 0};
  constexpr std::array turns{Direction::right, Direction::down, Direction::left, Direction::up};
  for (int leg = 0, length = side - width; length > 0; ++leg) {
    for (int i = 0; i < length; ++i) {
      at = neighbour(at, turns[leg % 4]);
      for (int cell = 0; cell < width * width; ++cell)
        board.set_tile({at.row + cell / width, at.col + cell % width}, Tile::floor);
    }
    if (leg > 0 && leg % 2 == 0) length -= width + 1;
  }
  return dig_level(std::move(board), at);
}

std::filesystem::path judge_input(int side, double wall_share) {
  auto file = scratch_dir() / fmt::format("boj-2665-{}-{}.txt", side, wall_share);
  if (std::filesystem::exists(file)) return file;
  const Board board = random_level(side, side, wall_share).board;
  const auto part = std::filesystem::path(file) += ".part";
  std::ofstream out(part, std::ios::binary);
  out.exceptions(std::ios::failbit | std::ios::badbit);
  out << side << '\n';
  std::string line(side + 1, '\n');
  for (int row = 0; row < side; ++row) {
    for (int col = 0; col < side; ++col) {
      line[col] =
          '0' + static_cast<int>(
                    !BoardPlanes::tiles(board, Tile::wall).test(index_of(board, {row, col})));
    }
    out << line;
  }
  out.close();
  std::filesystem::rename(part, file);
  return file;
}

std::vector<Map> corpus_maps() {
  std::vector<Map> maps;
  const auto folder = corpus();
  if (!folder) return maps;
  std::ifstream rows(*folder / "maps/expected.jsonl");
  for (std::string line; std::getline(rows, line);) {
    const auto row = nlohmann::json::parse(line);
    const std::filesystem::path file = row.at("file").get<std::string>();
    if (maps.empty() || maps.back().name != file.stem()) {
      maps.push_back({file.stem().string(), load(*folder / "maps" / file)});
    }
    const auto cell = [&](const char* key) { return Cell{row.at(key).at(0), row.at(key).at(1)}; };
    maps.back().queries.emplace_back(cell("from"), cell("to"));
  }
  return maps;
}

}  // namespace carom::bench
