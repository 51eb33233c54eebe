// Routes, for one piece and for several.
#include "carom/route.hpp"

#include "harness.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace carom;
  static const Level levels[] = {parse("S.#\n..G"),
                                 parse("legend: r=start:red, b=start:blue\nr.#\nb.G")};
  for (const Level& level : levels) {
    const auto route =
        fuzz::unless_refused([&] { return parse_route(level, fuzz::text_of(data, size)); });
    if (!route) continue;
    fuzz::require(parse_route(level, format_route(level, *route)) == *route);
    fuzz::require(replay(level, *route).moves <= std::ssize(*route));
  }
  return 0;
}
