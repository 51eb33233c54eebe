// The costs of a board as a few shades, in a picture and in the terminal alike.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "model/tiles.hpp"

namespace carom::render {

/// Floor but for its cost, so that its shade is all that there is to draw.
[[nodiscard]] bool is_only_a_cost(const TileType& type);

class CostShades {
 public:
  /// A shade for each cost if there are at most `most`, and otherwise for each range of about the
  /// same ratio. There are none if the board has no costs. O(cells).
  CostShades(const Board& board, std::size_t most);

  [[nodiscard]] std::size_t size() const { return ranges_.size(); }
  /// From 0 for the cheapest. A cell that cannot be entered has none.
  [[nodiscard]] std::optional<std::size_t> at(Cell cell) const;
  /// From 0 to 1.
  [[nodiscard]] double depth(std::size_t shade) const;
  /// "3", or "3 to 5"
  [[nodiscard]] std::string describe(std::size_t shade) const;

 private:
  struct Range {
    double least;
    double most;
  };

  const Board& board_;
  std::vector<Range> ranges_;
};

}  // namespace carom::render
