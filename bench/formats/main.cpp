// Reading packs and large grids, against the way that each is usually read.
#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "carom/formats.hpp"
#include "formats/pack_writer.hpp"
#include "support/race.hpp"
#include "support/random.hpp"

namespace carom::bench {
namespace {

namespace fs = std::filesystem;

Level random_level(Random& random, std::int32_t side) {
  std::vector<std::uint8_t> walls(static_cast<std::size_t>(side) * side);
  for (std::uint8_t& wall : walls) wall = random.chance(0.2) ? 1 : 0;
  walls.front() = walls.back() = 0;
  return Level::from_array(walls.data(), side, side, {0, 0}, {side - 1, side - 1});
}

fs::path write_pack(const std::string& name, std::int32_t side, int levels) {
  Random random(1);
  fs::path file = scratch_dir() / name;
  PackWriter writer(file);
  for (int level = 0; level < levels; ++level) writer.add(random_level(random, side));
  writer.commit();
  return file;
}

std::int64_t walls_by_carom(const fs::path& file) {
  std::int64_t walls = 0;
  PackReader reader(file);
  while (const std::optional<PackEntry> entry = reader.next()) {
    walls += entry->parse().board.count(Tile::wall);
  }
  return walls;
}

/// The baseline: std::getline, nlohmann-json for JSON, and a byte for each cell. It checks nothing.
std::int64_t walls_by_baseline(const fs::path& file) {
  std::int64_t walls = 0;
  std::vector<std::vector<std::uint8_t>> board;
  const auto add_row = [&](const std::string& row) {
    std::vector<std::uint8_t>& cells = board.emplace_back(row.size());
    std::ranges::transform(row, cells.begin(), [](char symbol) { return symbol == '#'; });
    walls += std::ranges::count(cells, 1);
  };
  std::ifstream stream(file);
  for (std::string line; std::getline(stream, line);) {
    if (line.starts_with('{')) {
      const nlohmann::json level = nlohmann::json::parse(line);
      for (const nlohmann::json& row : level["grid"]) add_row(row.get_ref<const std::string&>());
      board.clear();
    } else if (line.empty()) {
      board.clear();
    } else {
      add_row(line);
    }
  }
  return walls;
}

std::vector<double> race_on(const fs::path& file) {
  return race({{"carom", [&] { return walls_by_carom(file); }},
               {"baseline", [&] { return walls_by_baseline(file); }}},
              3);
}

void packs() {
  constexpr int levels = 50000;
  print_heading("Reading a pack of 12x12 levels",
                {"Format", "Carom, a level", "Baseline", "Ratio"});
  for (const std::string extension : {"jsonl", "txt"}) {
    const fs::path file = write_pack("pack." + extension, 12, levels);
    const std::vector<double> seconds = race_on(file);
    print_row({extension, format_seconds(seconds[0] / levels), format_seconds(seconds[1] / levels),
               format_ratio(seconds[1] / seconds[0])});
    fs::remove(file);
  }
}

void grids() {
  print_heading("Reading one large level",
                {"Format", "Board", "Carom", "A cell", "Baseline", "Ratio"});
  for (const std::string extension : {"txt", "json"}) {
    // Each has ten times the cells of the one before.
    for (const std::int32_t side : {1296, 4096}) {
      const fs::path file = write_pack("grid." + extension, side, 1);
      const std::vector<double> seconds = race_on(file);
      print_row({extension, fmt::format("{0}x{0}", side), format_seconds(seconds[0]),
                 fmt::format("{:.2f} ns", seconds[0] * 1e9 / side / side),
                 format_seconds(seconds[1]), format_ratio(seconds[1] / seconds[0])});
      fs::remove(file);
    }
  }
}

}  // namespace
}  // namespace carom::bench

int main(int argc, char** argv) {
  return carom::bench::run_parts(argc, argv,
                                 {{"packs", carom::bench::packs}, {"grids", carom::bench::grids}});
}
