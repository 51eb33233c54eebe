#include <fmt/format.h>

#include <memory>
#include <random>

#include "carom/formats.hpp"
#include "carom/names.hpp"
#include "carom/ricochet.hpp"
#include "limits.hpp"
#include "output.hpp"
#include "pictures.hpp"

namespace carom::cli {
namespace {

struct DealFlags {
  std::optional<std::int64_t> seed;
  std::optional<std::int64_t> robots;
  std::optional<std::int64_t> count;
  Pictures pictures;
  bool deflectors = false;
  bool json = false;
};

/// "Tiles 1A 4B 3B 2B: blue to the hexagon at [9, 3]"
std::string caption_of(const ricochet::Setup& setup) {
  std::string caption = "Tiles";
  for (const int tile : setup.tiles) caption += " " + ricochet::tile_name(tile);
  for (const auto& [at, colour, shape] : ricochet::targets(setup.tiles)) {
    if (at != setup.goal.at) continue;
    caption += fmt::format(": {} to the {} at {}", colour == any_piece ? "any robot" : colour,
                           shape, to_string(at));
  }
  return caption;
}

Exit run(DealFlags& flags) {
  flags.pictures.check();
  if (!flags.seed) {
    flags.seed = std::random_device()();
    print_note(fmt::format("dealing with --seed {}", *flags.seed));
  }
  const ricochet::DealOptions options{.seed = static_cast<std::uint64_t>(*flags.seed),
                                      .robots = static_cast<int>(flags.robots.value_or(4)),
                                      .deflectors = flags.deflectors};
  for (std::int64_t index = 0; index < flags.count.value_or(1); ++index) {
    if (interrupted()) return Exit::limit;
    Level level = ricochet::dealt_level(options, index);
    const Overlay overlay{.caption = caption_of(ricochet::deal(options, index))};
    if (flags.json) {
      print(to_json(level) + '\n');
    } else {
      print(fmt::format("{}{}\n{}", index == 0 ? "" : "\n", level.name,
                        render::draw_board(level, overlay, terminal_style())));
    }
    flags.pictures.add(std::move(level), overlay);
  }
  flags.pictures.save();
  return Exit::done;
}

}  // namespace

Command deal_command() {
  const auto flags = std::make_shared<DealFlags>();
  Command command{
      .name = "deal",
      .summary = "Deal Ricochet Robots positions from the printed tiles",
      .details = R"(Each position is headed by its game ID, which solve takes in place of a file.
A board with deflectors has no ID, so pass it on with --json.

Examples:
  carom deal --seed 7
  carom deal --seed 7 --robots 5 --deflectors --json | carom solve -
  carom deal --count 1000 --json > pack.jsonl)",
      .run = [flags] { return run(*flags); }};
  command.integer("--seed", "N", "The same seed deals the same positions (default: a random one)",
                  0, any_number, flags->seed);
  command.integer("--robots", "N", "4 (the default) or 5", 4, 5, flags->robots);
  command.integer("--count", "N", "How many positions to deal (default 1)", 1, any_number,
                  flags->count);
  command.flag("--deflectors", "Include tiles with deflectors", flags->deflectors);
  command.flag("--json", "Write each position as a level, one to a line", flags->json);
  flags->pictures.add_to(command);
  return command;
}

}  // namespace carom::cli
