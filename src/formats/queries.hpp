// Many starts and goals on one board: a Moving AI scenario, or a plain list.
#pragma once

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <optional>
#include <string>

#include "carom/board.hpp"
#include "carom/error.hpp"
#include "formats/input.hpp"

namespace carom {

/// What a scenario gives as the least cost under `diagonal: strict`.
struct PublishedLength {
  double value = 0;
  /// How far off it may be, for the digits that it has.
  double tolerance = 0;
};

struct Query {
  Cell from;
  Cell to;
  Location where;
  /// Set if the line is bad. The lines after it are still read.
  std::optional<Error> error;

  /// What a scenario says of its map. Empty and 0 where it says nothing, as in a plain list.
  std::string map;
  std::int64_t map_rows = 0;
  std::int64_t map_cols = 0;
  std::optional<PublishedLength> length;
};

/// Streams queries in constant memory. A scenario gives x, the column, before y. A plain list has
/// four numbers a line, ROW COL ROW COL, with any punctuation between them.
class QueryReader {
 public:
  /// Throws Error if the file cannot be opened.
  explicit QueryReader(const std::filesystem::path& file) : QueryReader(Input(file)) {}
  QueryReader(std::istream& stream, std::string name)
      : QueryReader(Input(stream, std::move(name))) {}
  explicit QueryReader(Input input) : input_(std::move(input)) {}

  /// Nothing at the end. Throws Error if the input cannot be read, or holds no query at all.
  [[nodiscard]] std::optional<Query> next();

 private:
  bool read_line(const Source& line, Query& query);

  Input input_;
  bool is_first_line_ = true;
  /// Of a scenario's line; 0 in a plain list.
  std::size_t fields_ = 0;
  bool found_any_ = false;
  std::string first_map_;
};

/// Whether the extension is .scen, in any case.
[[nodiscard]] bool is_scenario_file(const std::filesystem::path& file);

/// The map that a scenario's query names, looked for from the scenario's folder. Throws Error.
[[nodiscard]] std::filesystem::path find_map(const std::filesystem::path& scenario,
                                             const Query& query);

/// Throws the query's own error, or one if its scenario is for a map of another size.
void check_query(const Query& query, const Board& board);

}  // namespace carom
