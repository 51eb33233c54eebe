// A request, checked and made ready: all that stays the same from one candidate to the next.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "carom/generate.hpp"
#include "design/generate/things.hpp"
#include "model/game.hpp"
#include "model/geometry.hpp"

namespace carom::generating {

/// What the search decides.
struct Placement {
  /// 1 for a wall, for each spot.
  std::vector<std::uint8_t> walls;
  std::array<Spot, few_pieces> pieces{};
  /// For piece 0, unless the room has goals of its own.
  Spot goal = no_spot;
  std::vector<Thing> things;
};

struct Room {
  /// Throws Error for a request that contradicts itself or its room.
  explicit Room(const GenerateRequest& request);

  [[nodiscard]] std::size_t piece_count() const { return blank.pieces.size(); }
  [[nodiscard]] bool picks_goal() const { return !has_own_win; }
  [[nodiscard]] Goal goal_at(Spot spot) const;
  /// Where a wall on this spot has its twin: the spot itself, with no symmetry.
  [[nodiscard]] Spot image_of(Spot spot) const {
    if (symmetry != WallSymmetry::mirror)
      return symmetry == WallSymmetry::none ? spot : cells - 1 - spot;
    const auto cols = static_cast<Spot>(blank.board.cols());
    return spot + cols - 1 - 2 * (spot % cols);
  }
  /// Those of the levels that it leads to.
  [[nodiscard]] Features features() const { return Features(features_of(blank), Tile::wall); }
  /// Without a goal if the placement has none yet. Its pieces are in the placement's order.
  [[nodiscard]] Level level_of(const Placement& placement) const;

  RuleSet rules;
  /// The room less its walls, with every piece named. The first `fixed_pieces` are in place.
  Level blank;
  std::size_t fixed_pieces = 0;
  std::uint32_t cells = 0;
  /// No deaths are demanded, and the room has something that kills.
  bool avoids_deaths = false;
  /// It has goals, gems or targets.
  bool has_own_win = false;
  /// The request or the room has more than LevelMaker knows.
  bool is_designed = false;
  bool demands_moves = false;
  bool ramps_by_difficulty = false;
  WallSymmetry symmetry = WallSymmetry::none;
  /// Not yet placed. Their tiles are in the table of `blank`.
  std::vector<Thing> things;

  /// The pars that the demands and the board allow.
  std::int32_t least_moves = 1;
  std::int32_t most_moves = 1;

  enum Use : std::uint8_t { for_wall = 1, for_piece = 2, for_thing = 4 };
  /// For each spot, what may be put there. A goal may go wherever a piece may.
  std::vector<std::uint8_t> uses;
  std::vector<Spot> wall_spots;
  std::vector<Spot> piece_spots;
  /// For each spot, a bit for each piece that wins on a goal of the room's own.
  std::vector<std::uint8_t> winners;
};

/// Why no level of this request could need the mechanic, or nothing.
[[nodiscard]] std::string_view why_never_needed(Mechanic kind, const GenerateRequest& request);

}  // namespace carom::generating
