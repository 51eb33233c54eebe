// Counts the fewest breaks with a flood from each end, on a thread each if there are two.
//
// The floods share nothing but their claims on patches, and each stops at the first patch that the
// other has claimed. So neither began its level, a or b, having come near the other, and no route
// has fewer than a + b breaks. From there one goes on at a time, with the other as its goal.
#if defined(CAROM_WALK_TWO_FLOODS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_WALK_TWO_FLOODS_INL
#undef CAROM_WALK_TWO_FLOODS_INL
#else
#define CAROM_WALK_TWO_FLOODS_INL
#endif

#include <atomic>

#include "solve/walk/dig_flood-inl.hpp"
#include "support/parallel.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::walk::HWY_NAMESPACE {

class TwoFloods {
 public:
  /// For a query with one goal.
  explicit TwoFloods(const Query& query)
      : query_(query),
        claims_(query.board, query.budget),
        forward_(query, query.start, query.scratch.dig, claims_),
        backward_(query, query.goals.front().at, query.scratch.walk, claims_) {}

  Answer run() && {
    // The two ends may share a patch.
    if (backward_.contacts().empty()) approach();
    if (is_sealed_) return std::nullopt;
    const std::int64_t breaks_left = query_.max_breaks - forward_.level();
    if (backward_.level() > breaks_left) return std::nullopt;
    forward_.stop_after(forward_.level());
    backward_.stop_after(breaks_left);
    if (!meets(forward_, backward_) && !meets(backward_, forward_)) return std::nullopt;
    return Path{.breaks = forward_.level() + backward_.level()};
  }

 private:
  /// Floods on for so many rounds. False once the floods are near each other, or one has ended.
  bool advance(DigFlood& flood, std::int64_t rounds) {
    for (; rounds > 0; --rounds) {
      if (!flood.contacts().empty()) is_done_ = true;
      if (is_done_) return false;
      if (flood.run(1) == Halt::exhausted) is_done_ = is_sealed_ = true;
    }
    return true;
  }

  void approach() {
    constexpr std::int64_t rounds_a_turn = 64;
    // A thread is started only for work that has proved to be long.
    constexpr int turns_before_threads = 2;
    for (int turn = 0; turn < turns_before_threads || query_.budget.threads() == 1;
         turn += turn < turns_before_threads ? 1 : 0) {
      if (!advance(forward_, rounds_a_turn) || !advance(backward_, rounds_a_turn)) return;
    }
    run_workers(query_.budget, 2, [this](int worker) HWY_ATTR {
      advance(worker == 0 ? forward_ : backward_, unlimited);
    });
  }

  /// Floods on until it meets the other, which stands still.
  static bool meets(DigFlood& flood, DigFlood& other) {
    for (const Cell corner : other.contacts()) {
      if (flood.aim_at(other, corner)) return true;
    }
    for (std::size_t aimed = 0;;) {
      for (; aimed < flood.contacts().size(); ++aimed) {
        if (flood.aim_at(other, flood.contacts()[aimed])) return true;
      }
      if (const Halt halt = flood.run(1); halt != Halt::paused) return halt == Halt::arrived;
    }
  }

  const Query& query_;
  Claims claims_;
  // Each thread keeps to cache lines of its own.
  alignas(128) DigFlood forward_;
  alignas(128) DigFlood backward_;
  alignas(128) std::atomic<bool> is_done_ = false;
  /// One flood ran out of walls, or of breaks, before it came near the other.
  std::atomic<bool> is_sealed_ = false;
};

}  // namespace carom::walk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
