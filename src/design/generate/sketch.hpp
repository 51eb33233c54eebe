// A placement in the middle of being changed, played by the rule book.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "design/generate/room.hpp"
#include "search/graph.hpp"
#include "search/lone_space.hpp"
#include "search/step_space.hpp"

namespace carom::generating {

/// Its tokens are all that the search may move: the pieces that the room does not fix, the goal
/// unless the room has its own, and then the things.
class Sketch {
 public:
  /// The room must outlive it. Throws Error for mechanics that the rules refuse.
  Sketch(const Room& room, Budget& budget);
  Sketch(const Sketch&) = delete;
  Sketch& operator=(const Sketch&) = delete;
  ~Sketch() = default;

  [[nodiscard]] const Room& room() const { return room_; }
  [[nodiscard]] const Placement& placement() const { return placement_; }
  /// O(cells).
  void load(const Placement& placement);

  [[nodiscard]] bool is_wall(Spot spot) const { return placement_.walls[spot] != 0; }
  [[nodiscard]] std::int64_t walls() const { return level_.board.count(Tile::wall); }
  [[nodiscard]] bool may_flip(Spot spot) const {
    return spot < room_.cells && (room_.uses[spot] & Room::for_wall) != 0 && taken_[spot] == 0 &&
           taken_[room_.image_of(spot)] == 0;
  }
  /// With its image under the room's symmetry.
  void flip(Spot spot);

  [[nodiscard]] std::size_t tokens() const { return first_thing_ + placement_.things.size(); }
  [[nodiscard]] std::size_t first_thing() const { return first_thing_; }
  [[nodiscard]] std::size_t goal_token() const { return room_.piece_count() - room_.fixed_pieces; }
  [[nodiscard]] Spot spot_of(std::size_t token) const;
  /// Whether it could go there, once any wall is gone.
  [[nodiscard]] bool may_hold(std::size_t token, Spot spot) const {
    const std::uint8_t use = token < first_thing_ ? Room::for_piece : Room::for_thing;
    return spot < room_.cells && (room_.uses[spot] & use) != 0 && taken_[spot] == 0;
  }
  /// A thing may go to no_spot, which takes it away.
  void move(std::size_t token, Spot to);
  void set_tile(std::size_t token, Tile tile);

  /// Begins a new graph of play.
  search::Graph& play();
  [[nodiscard]] search::BoardSpace& space() { return *space_; }
  /// Whether a position is just a cell, which makes play far quicker.
  [[nodiscard]] bool is_lone() const { return lone_.has_value(); }
  [[nodiscard]] Spot piece_at(search::Node node, std::size_t piece = 0) const {
    return lone_ ? lone_->place(node).at
                 : index_of(level_.board, steps_->movers(node).pieces[piece]);
  }

 private:
  void draw(Spot spot, Tile tile);
  void set_up_game();

  const Room& room_;
  Budget& budget_;
  std::size_t first_thing_;
  Placement placement_;
  /// 1 for each spot that has a token.
  std::vector<std::uint8_t> taken_;
  Level level_;
  bool tokens_moved_ = true;
  bool goal_moved_ = true;
  // These keep their addresses, so the spaces outlast each new game and grid.
  std::optional<Game> game_;
  std::optional<Grid> grid_;
  std::optional<search::LoneSpace> lone_;
  std::optional<search::StepSpace> steps_;
  search::BoardSpace* space_ = nullptr;
  std::optional<search::Graph> graph_;
};

}  // namespace carom::generating
