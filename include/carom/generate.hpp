#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "carom/analyze.hpp"
#include "carom/control.hpp"
#include "carom/level.hpp"

namespace carom {

inline constexpr std::size_t max_generate_pieces = 8;
inline constexpr std::int64_t max_generate_cells = std::int64_t{1} << 20;
inline constexpr std::int64_t max_generate_count = 1'000'000'000;
/// With no Control::time_limit, work ends after this many seconds without a new level. A search
/// for the hardest level ends after this many in all, unless it is given `rounds`.
inline constexpr double default_generate_seconds = 10;

/// What can be placed. A `portal` is a pair, and a `door` comes with its key.
enum class Mechanic : std::uint8_t { rough, pit, arrow, mirror, gem, cracked, portal, door, block };

/// The walls are the same when flipped left to right, or when turned half round.
enum class WallSymmetry : std::uint8_t { none, mirror, rotate };

/// Which levels to make. The same request gives the same levels at any thread count and on any
/// platform, except that a search for the hardest level gets as far as its time allows.
struct GenerateRequest {
  /// The board to fill, of 2 to max_generate_cells cells: `{Board(12, 12)}`, or an outline. Its
  /// walls are drawn afresh, and all else but its name and meta is kept. The settings must
  /// minimise moves.
  Level room;
  /// A pack ramps up over a range of difficulty that has both ends. Otherwise it does so over a
  /// range of moves, to the most or to as many as come readily on this board.
  Demands demands;
  /// Instead of demanding a number of moves, look for as many as can be found.
  bool hardest = false;
  /// With `hardest`: stop after this many searches, at least 1. Later ones are longer.
  std::optional<std::int64_t> rounds;
  /// 1 to max_generate_count.
  std::int64_t count = 1;
  std::uint64_t seed = 0;
  /// How many pieces in all, up to max_generate_pieces. The default is those of the room, or
  /// else 1.
  std::optional<int> pieces;
  /// Keep the walls whose removal would change neither the par nor any demand.
  bool decoys = false;
  /// One entry for each thing to place. Taking any of them away, or putting a wall in place of a
  /// block, changes the par or leaves no route.
  std::vector<Mechanic> mechanics;
  WallSymmetry symmetry = WallSymmetry::none;
  /// The range for the number of walls. Both ends are included.
  std::optional<std::int64_t> min_walls;
  std::optional<std::int64_t> max_walls;
  /// The canonical_key() of each level not to make.
  std::vector<std::string> exclude;
  /// Write each level's par, route and difficulty into its meta.
  bool record = false;
};

/// A level that the solver has checked against the request.
struct Generated {
  Level level;
  /// Its par.
  std::int64_t moves = 0;
  /// Set if the request demands or records it.
  std::optional<double> difficulty;
  /// For a request with a difficulty, mechanics, symmetry or a number of walls: bytes that are
  /// equal for near copies, whose routes take one path. They are no level's canonical_key().
  std::string route_key;
};

struct GenerateResult {
  /// `solved` if every level was made, and otherwise `limit`.
  Status status = Status::limit;
  /// How many were handed over.
  std::int64_t count = 0;
  /// For people: which limit was reached, or else any way in which the levels fall short of the
  /// request. The words may change.
  std::string reason;
  /// At a limit: the best found for the first place left empty, if it fails only the difficulty.
  std::optional<Generated> nearest;
};

/// Called on the calling thread. What it throws ends the work and reaches the caller.
using TakeLevel = std::function<void(Generated)>;

/// Hands over each level in order as it is found; with `hardest`, at the end and hardest first.
/// No two have the same canonical_key() or route_key, and only those keys are kept in memory.
/// Throws Error, before any level, for a request that contradicts itself or the room.
GenerateResult generate(const GenerateRequest& request, const TakeLevel& take,
                        const Control& control = {});

/// One try at one place in a pack. Both count from 0.
struct Slot {
  std::int64_t index = 0;
  std::int64_t attempt = 0;
};

/// For sharing a pack out over machines: hands over the level of each slot, in order, duplicates
/// and all. It depends on the request and the slot alone. Level i of generate() is that of the
/// first attempt at index i whose keys are not excluded, nor those of an earlier level.
/// Throws Error as generate() does, for `hardest`, and for a slot outside the pack.
GenerateResult generate_slots(const GenerateRequest& request, std::span<const Slot> slots,
                              const TakeLevel& take, const Control& control = {});

/// Bytes that are equal for two levels exactly when one is a rotation or reflection of the other.
/// The name, meta and settings play no part, nor do the names of portals and flags, or of pieces
/// that no goal or deflector mentions. The bytes may change between releases. O(cells).
[[nodiscard]] std::string canonical_key(const Level& level);

}  // namespace carom
