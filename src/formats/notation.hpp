// The short forms in which people write a cell, a size, a range or a mechanic. Each call throws
// Error.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "carom/generate.hpp"

namespace carom {

/// "3,12", with or without brackets.
[[nodiscard]] Cell parse_cell(std::string_view text);

struct BoardSize {
  int rows = 0;
  int cols = 0;

  friend bool operator==(const BoardSize&, const BoardSize&) = default;
};

/// "ROWSxCOLS", each at least 1.
[[nodiscard]] BoardSize parse_size(std::string_view text);

/// Both ends are included, and one of them may be open.
struct NumberRange {
  std::optional<std::int64_t> least;
  std::optional<std::int64_t> most;
};

/// "N", "A..B", "A.." or "..B".
[[nodiscard]] NumberRange parse_range(std::string_view text);
/// Each of these sets both ends of its range. That of difficulty may have fractions.
void parse_moves(std::string_view text, Demands& demands);
void parse_difficulty(std::string_view text, Demands& demands);
void parse_walls(std::string_view text, GenerateRequest& request);

/// Adds those of "KIND" or "KIND:N".
void parse_mechanic(std::string_view text, std::vector<Mechanic>& mechanics);
[[nodiscard]] WallSymmetry parse_symmetry(std::string_view text);
[[nodiscard]] std::uint64_t parse_seed(std::string_view text);

/// Both corners are included.
struct CellRectangle {
  Cell first;
  Cell last;
};

/// "R,C" or "R,C..R,C", or several with spaces or semicolons between them.
[[nodiscard]] std::vector<CellRectangle> parse_rectangles(std::string_view text);

}  // namespace carom
