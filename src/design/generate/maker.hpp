// What a pack, or the search for the longest level, asks of a way to make single levels.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "design/generate/room.hpp"
#include "support/budget.hpp"
#include "support/random.hpp"

namespace carom::generating {

/// The best placement so far that has no flaw, and its par. That is 0 if there is none.
struct Find {
  std::int32_t moves = 0;
  Placement placement;
};

/// One for each thread. What it makes depends on its arguments alone, never on earlier calls.
/// Every call throws LimitReached.
class Maker {
 public:
  Maker() = default;
  Maker(const Maker&) = delete;
  Maker& operator=(const Maker&) = delete;
  virtual ~Maker() = default;

  /// A level with a par from `least_moves` to `most_moves`. It searches until it has one. If that
  /// takes long, it accepts ever higher pars too, as far as the room allows.
  virtual Generated make(std::int32_t least_moves, std::int32_t most_moves, Slot slot) = 0;
  /// After a limit has ended make(): its best level that failed only the difficulty.
  virtual std::optional<Generated> nearest() { return std::nullopt; }

  /// The top of a ramp: the most moves allowed, or else as many as a short search shows to come
  /// readily.
  virtual std::int32_t ready_moves() = 0;

  /// One search for as many moves as there can be. Later rounds take longer.
  virtual void climb(std::int64_t round, Find& best) = 0;

  /// Nothing if the solver does not bear the find out.
  virtual std::optional<Generated> finish(const Find& find, Random& random) = 0;
  /// The same, with every wall left standing.
  virtual std::optional<Generated> finish_with_decoys(const Find& find) = 0;
};

/// All three must outlive it. Throws Error for mechanics that the rules refuse.
[[nodiscard]] std::unique_ptr<Maker> maker_for(const GenerateRequest& request, const Room& room,
                                               Budget& budget);

/// Each kind of search has its own streams of the seed.
enum class Purpose : std::uint8_t { slot, ramp, climb };

inline Random random_for(std::uint64_t seed, Purpose purpose, std::int64_t index,
                         std::int64_t attempt) {
  const std::uint64_t stream =
      static_cast<std::uint64_t>(attempt) * 4 + static_cast<std::uint64_t>(purpose);
  return Random(Random(seed, stream).next(), static_cast<std::uint64_t>(index));
}

/// `first` at no effort, doubling with every second step up to `most_effort`.
inline std::int64_t scaled(std::int64_t first, std::int64_t effort, std::int64_t most_effort) {
  effort = std::min(effort, most_effort);
  return (first << effort / 2) * (2 + effort % 2) / 2;
}

}  // namespace carom::generating
