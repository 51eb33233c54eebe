// Game IDs of Ricochet Robots.
#include "carom/ricochet.hpp"
#include "harness.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace carom;
  const std::optional<Level> level = fuzz::unless_refused(
      [&] { return ricochet::make_level(ricochet::parse_game_id(fuzz::text_of(data, size))); });
  if (level) validate(*level);
  return 0;
}
