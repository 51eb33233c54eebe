// The calls of the C interface. Each throws Error for bad input.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <span>

#include "api/options.hpp"
#include "carom/formats.hpp"
#include "carom/playthrough.hpp"
#include "formats/results/results.hpp"

namespace carom::api {

struct Call {
  /// Hands the caller news before the answer is ready.
  void tell(const JsonLine& news);
  /// The settings, `from` and `to` among the options.
  struct Overrides {
    [[nodiscard]] Level applied_to(Level level) const;

    Settings settings;
    std::optional<Cell> from;
    std::optional<Cell> to;
  };
  [[nodiscard]] Overrides overrides();
  /// The option `level`, or else the bytes.
  [[nodiscard]] std::string level_text();
  /// `legend` and `layers`. A reader's notes are news.
  [[nodiscard]] ReadOptions read_options();
  /// The level, read by those, with the overrides laid over it.
  [[nodiscard]] Level level();
  /// That level, after the route `played`.
  [[nodiscard]] Playthrough game();
  /// Ask for it last: it refuses the options that are left, before any long work is done.
  [[nodiscard]] Control control();

  Options options;
  /// A file's contents or a picture's pixels.
  std::span<const std::uint8_t> bytes;
  /// Says whether to stop.
  std::function<bool(const std::string&)> listen;
  std::atomic<bool> stop = false;
  std::string level_name;
};

JsonLine call_solve(Call& call);
JsonLine call_play(Call& call);
JsonLine call_rules(Call& call);
JsonLine call_tiles(Call& call);

JsonLine call_game(Call& call);
JsonLine call_hint(Call& call);

JsonLine call_solve_all(Call& call);
JsonLine call_solve_queries(Call& call);
JsonLine call_replay(Call& call);
JsonLine call_connect(Call& call);
JsonLine call_convert(Call& call);
JsonLine call_render(Call& call);
JsonLine call_deal(Call& call);
JsonLine call_judge(Call& call);

JsonLine call_analyze(Call& call);
JsonLine call_repair(Call& call);
JsonLine call_generate(Call& call);
JsonLine call_campaign(Call& call);
JsonLine call_analyze_pack(Call& call);
JsonLine call_table(Call& call);

JsonLine call_read(Call& call);
JsonLine call_read_picture(Call& call);
JsonLine call_write(Call& call);

JsonLine call_robots_deal(Call& call);
JsonLine call_robots_setup(Call& call);
JsonLine call_robots_tiles(Call& call);

}  // namespace carom::api
