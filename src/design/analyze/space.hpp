// The positions of a level, numbered as they are met, and the moves between them.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <span>

#include "design/analyze/cell_set.hpp"
#include "model/game.hpp"

namespace carom::analysis {

/// A position. The start is 0.
using Node = std::uint32_t;
inline constexpr Node no_node = std::numeric_limits<Node>::max();

class Space {
 public:
  explicit Space(Budget& budget) : won_(budget) {}
  Space(const Space&) = delete;
  Space& operator=(const Space&) = delete;
  virtual ~Space() = default;

  [[nodiscard]] Node size() const { return static_cast<Node>(won_.size()); }
  [[nodiscard]] bool won(Node node) const { return won_[node] != 0; }

  /// Forgets every position but the start, as it must after the tiles change.
  virtual void restart() = 0;

  /// Tries each of Game::moves() from a position that is not won. A move that is not allowed leads
  /// to no_node. `weights`, unless null, gets the breaks or distance that the rules minimise.
  virtual void expand(Node node, Node* targets, std::uint32_t* weights) = 0;

  /// Adds the cells whose tiles decide where a move leads, whether or not it is allowed.
  virtual void touch(Node node, std::size_t move, CellSet& cells) = 0;

  /// Adds the cells that the pieces stand on.
  virtual void locate(Node node, CellSet& cells) const = 0;

 protected:
  BudgetVector<std::uint8_t> won_;
};

/// Plays any level by step(). It refers to the game.
[[nodiscard]] std::unique_ptr<Space> make_plain_space(const Game& game, Budget& budget);

}  // namespace carom::analysis
