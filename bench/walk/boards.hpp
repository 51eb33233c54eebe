// The boards and queries that are raced on.
#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "carom/carom.hpp"

namespace carom::bench {

/// Seeded walls, from the top left corner to the bottom right, under `dig`.
Level random_level(int rows, int cols, double wall_share);
/// One corridor, so many cells wide, that winds to and fro, or inward, between walls of one cell.
Level serpentine(int side, int width);
Level spiral(int side, int width);

/// A file of boj-2665 input that holds random_level(), written if it is not there yet.
std::filesystem::path judge_input(int side, double wall_share);

struct Map {
  std::string name;
  Level level;
  std::vector<std::pair<Cell, Cell>> queries;
};

/// The Moving AI maps of the corpus, with its queries. Empty without a corpus.
std::vector<Map> corpus_maps();

}  // namespace carom::bench
