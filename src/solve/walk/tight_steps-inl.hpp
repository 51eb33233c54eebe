// The steps that routes of the fewest breaks are made of.
#if defined(CAROM_WALK_TIGHT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_WALK_TIGHT_INL
#undef CAROM_WALK_TIGHT_INL
#else
#define CAROM_WALK_TIGHT_INL
#endif

#include "solve/walk/dig_flood-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::walk::HWY_NAMESPACE {

/// The level that a best route to each cell comes from: the same, or for a wall the one before.
HWY_INLINE Code code_before(const DigFlood::Levels& levels) {
  const auto [low, high] = levels.code;
  return {low ^ (high & levels.walls), (high - levels.walls) | (low & levels.walls)};
}

/// The cells of a patch that a step each way can enter, thin walls aside, on the way back from a
/// goal to the source of `dug` with no break to spare.
HWY_INLINE FourWays tight_steps(DigFlood& dug, Cell corner) {
  const DigFlood::Levels own = dug.levels_at(corner);
  const Code within = code_before(own);
  const FourWays low = steps_from(within.low);
  const FourWays high = steps_from(within.high);
  const auto entered = [&](Bits FourWays::* way, Cell from) HWY_ATTR {
    const Code beyond = code_before(dug.levels_at(from));
    const Bits differ = (own.code.low ^ (low.*way | spills_from(beyond.low).*way)) |
                        (own.code.high ^ (high.*way | spills_from(beyond.high).*way));
    return (own.code.low | own.code.high) - differ;
  };
  const auto [above, below, leftward, rightward] = patches_around(corner);
  return {entered(&FourWays::up, below), entered(&FourWays::down, above),
          entered(&FourWays::left, rightward), entered(&FourWays::right, leftward)};
}

/// The cells of a patch that a step each way can enter: over floor, or else as tight_steps().
HWY_INLINE FourWays allowed_steps(const Terrain& terrain, DigFlood* dug, Cell corner) {
  const FourWays unfenced = terrain.unfenced(corner);
  return dug != nullptr && dug->is_near(corner)
             ? unfenced & tight_steps(*dug, corner)
             : unfenced & (terrain.ground(corner) - terrain.walls(corner));
}

}  // namespace carom::walk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
