// How much of the work on a PNG maze is Carom's, and how reading grows with the size of a board.
#include <fmt/format.h>
#include <png.h>

#include <cstring>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "carom/carom.hpp"
#include "formats/png/maze.hpp"
#include "model/geometry.hpp"
#include "support/race.hpp"
#include "support/random.hpp"

namespace carom::bench {
namespace {

/// A perfect maze of `side` by `side` cells, dug depth first.
Level dug_maze(int side) {
  const std::vector<char> solid(static_cast<std::size_t>(side) * side, 1);
  Level level{.board = Board::from_array(solid.data(), side, side),
              .pieces = {{{0, 1}}},
              .goals = {{{side - 1, side - 2}}},
              .settings = {Rules::walk}};
  Board& board = level.board;
  for (const Cell at : {level.pieces[0].at, level.goals[0].at, Cell{1, 1}}) {
    board.set_tile(at, Tile::floor);
  }
  Random random(1);
  for (std::vector<Cell> path{{1, 1}}; !path.empty();) {
    const Cell at = path.back();
    path.pop_back();
    auto ways = all_directions;
    random.shuffle(std::span(ways));
    for (const Direction way : ways) {
      const Cell room = neighbour(neighbour(at, way), way);
      if (!board.contains(room) || board.tile(room) != Tile::wall) continue;
      board.set_tile(neighbour(at, way), Tile::floor);
      board.set_tile(room, Tile::floor);
      path.insert(path.end(), {at, room});
      break;
    }
  }
  return level;
}

/// The least that libpng can be asked: every row as it is stored, into one buffer.
std::int64_t decode_only(std::string_view bytes) {
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  png_set_read_fn(png, &bytes, [](png_structp png, png_bytep out, std::size_t size) {
    auto& unread = *static_cast<std::string_view*>(png_get_io_ptr(png));
    std::memcpy(out, unread.data(), size);
    unread.remove_prefix(size);
  });
  png_read_info(png, info);
  std::vector<png_byte> row(png_get_rowbytes(png, info));
  const std::int64_t height = png_get_image_height(png, info);
  for (std::int64_t y = 0; y < height; ++y) png_read_row(png, row.data(), nullptr);
  png_destroy_read_struct(&png, &info, nullptr);
  return height;
}

void race_maze(const std::string& name, const std::filesystem::path& file) {
  std::ostringstream contents;
  contents << std::ifstream(file, std::ios::binary).rdbuf();
  const std::string bytes = contents.str();
  const Level maze = png::read_maze(bytes, file, {});
  const std::int64_t moves = solve(maze).moves;
  // The racers must agree, so each gives the height if its own answer is right.
  const std::int64_t rows = maze.board.rows();
  const auto command = [&](const std::vector<std::string>& words, const std::string& expected) {
    return run_process(words, "/dev/null").output.find(expected) != std::string::npos ? rows : 0;
  };
  const std::string carom = carom_command().string();
  const std::vector<std::string> solving{carom, "solve", "--json", file.string()};
  const std::vector<double> seconds =
      race({{"libpng", [&] { return decode_only(bytes); }},
            {"read", [&] { return std::int64_t{png::read_maze(bytes, file, {}).board.rows()}; }},
            {"search", [&] { return solve(maze).moves == moves ? rows : 0; }},
            {"command", [&] { return command(solving, std::to_string(moves)); }},
            {"start", [&] { return command({carom, "--version"}, "carom"); }}},
           21);
  const double libpng = seconds[0];
  print_row({name, format_seconds(libpng), format_seconds(seconds[1]), format_seconds(seconds[2]),
             format_ratio((seconds[1] + seconds[2] - libpng) / libpng), format_seconds(seconds[3]),
             format_seconds(seconds[4]), format_ratio((seconds[3] - libpng) / libpng),
             format_ratio((seconds[3] - seconds[4] - libpng) / libpng)});
}

void mazes() {
  print_heading("Solving a PNG maze",
                {"Maze", "libpng alone", "Read, with libpng", "Search", "Outside / inside libpng",
                 "Whole command", "Starting the command", "Outside / inside, whole command",
                 "The same, once started"});
  if (corpus()) race_maze("perfect2k.png", *corpus() / "pictures/perfect2k.png");
  const std::filesystem::path file = scratch_dir() / "maze.png";
  save(dug_maze(2001), file);
  race_maze("2001x2001, dug depth first", file);
}

void growth() {
  print_heading("Reading ten times the cells",
                {"Format", "1001x1001", "3165x3165", "Time", "Peak memory"});
  const std::array levels{dug_maze(1001), dug_maze(3165)};
  for (const std::string extension : {".png", ".tmx", ".tmj"}) {
    std::vector<double> seconds;
    std::vector<std::int64_t> peaks;
    for (const Level& level : levels) {
      const std::filesystem::path file = scratch_dir() / ("growth" + extension);
      save(level, file);
      if (load(file) != level) throw std::runtime_error("a level did not read back");
      seconds.push_back(race({{"load", [&] { return load(file).board.count(Tile::wall); }}}, 3)[0]);
      // Replaying one move does next to nothing but read.
      const std::vector<std::string> words{carom_command().string(), "replay", file.string(),
                                           "--route", "D"};
      peaks.push_back(run_process(words, "/dev/null", false).peak_bytes);
    }
    print_row({extension, format_seconds(seconds[0]), format_seconds(seconds[1]),
               format_ratio(seconds[1] / seconds[0]),
               fmt::format("{} MB, {} MB", peaks[0] >> 20U, peaks[1] >> 20U)});
  }
}

}  // namespace
}  // namespace carom::bench

int main(int argc, char** argv) {
  using namespace carom::bench;
  return run_parts(argc, argv, {{"mazes", mazes}, {"growth", growth}});
}
