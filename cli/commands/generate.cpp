// carom generate: makes levels to order.
#include "carom/generate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "carom/names.hpp"
#include "demands.hpp"
#include "formats/ends.hpp"
#include "formats/notation.hpp"
#include "generate/destination.hpp"
#include "input.hpp"
#include "output.hpp"
#include "overwriting.hpp"
#include "support/text.hpp"

namespace carom::cli {
namespace {

struct GenerateFlags : MakingFlags {
  GenerateRequest request;
  std::optional<BoardSize> size;
  /// Its one file is the room, if there is one.
  InputFlags input;
  std::optional<std::int64_t> count;
  std::optional<std::int64_t> pieces;
};

Level read_room(const GenerateFlags& flags) {
  if (flags.input.files.empty()) {
    if (!flags.size)
      throw Error("give the board as --size ROWSxCOLS, or an outline as --room FILE");
    Level room{.board = {flags.size->rows, flags.size->cols}, .settings = flags.input.settings};
    set_ends(room, flags.input.from, flags.input.to);
    return room;
  }
  const Location file{flags.input.files.front()};
  LevelSource source(flags.input);
  const std::optional<LevelSource::Entry> first = source.next();
  if (!first) throw Error("there is no room in it", file);
  Level room = first->entry.parse();
  if (source.next()) throw Error("--room takes one level, but this is a pack", file);
  const Board& board = room.board;
  if (flags.size && flags.size != BoardSize{board.rows(), board.cols()}) {
    throw Error(fmt::format("the room is {}x{}; leave out --size", board.rows(), board.cols()),
                file);
  }
  if (board.count(Tile::wall) > 0) {
    print_note("the room's walls (#) are drawn afresh; draw those to keep as bedrock (X)");
  }
  return room;
}

Exit run(GenerateFlags& flags) {
  GenerateRequest& request = flags.request;
  const Demands& demands = request.demands;
  const bool has_moves = demands.min_moves || demands.max_moves;
  if (request.hardest && has_moves)
    throw Error("--moves and --longest do not go together; give one");
  if (!request.hardest && !has_moves && !demands.min_difficulty && !demands.max_difficulty) {
    throw Error("say how hard, with --difficulty A..B, --moves N, --moves A..B or --longest");
  }
  flags.pictures.check(flags.input, flags.output);
  check_spares_side_files(flags.output, flags.input);
  request.room = read_room(flags);
  request.count = flags.count.value_or(1);
  request.pieces = flags.pieces;
  request.exclude = flags.excluded_keys();
  request.record = flags.record;
  return Destination(flags, request.count, flags.input)
      .fill([&](const TakeLevel& take, const Control& control) {
        return generate(request, take, control);
      });
}

void add_request_options(Command& command, GenerateFlags& flags) {
  GenerateRequest& request = flags.request;
  command.custom("--size", "ROWSxCOLS", "The size of the board, as in 12x16",
                 [&flags](const std::string& text) { flags.size = parse_size(text); });
  add_demand_options(command, request.demands);
  command.flag("--hardest,--longest", "Look for as many moves as can be found in the time",
               request.hardest);
  command.integer("--rounds", "N", "End --longest after N searches, the same on any machine", 1,
                  any_number, request.rounds);
  command.integer("--count", "N",
                  "How many levels; over a range of difficulty or moves they ramp up", 1,
                  max_generate_count, flags.count);
  command.custom("--seed", "N", "Another seed gives other levels (default: 0)",
                 [&request](const std::string& text) { request.seed = parse_seed(text); });
  command.integer("--pieces", "N", "How many pieces (default: those of the room, or 1)", 1,
                  max_generate_pieces, flags.pieces);
  Option& with = command.custom(
      "--with", "KIND[:N]", "Place a mechanic that the level needs; repeat it for several",
      [&request](const std::string& text) { parse_mechanic(text, request.mechanics); });
  with.repeats = true;
  with.choices.assign(mechanic_names.begin(), mechanic_names.end());
  command
      .custom("--symmetry", "KIND", "Make the walls the same when flipped, or turned half round",
              [&request](const std::string& text) { request.symmetry = parse_symmetry(text); })
      .choices = {"mirror", "rotate"};
  command.custom("--walls", "N|A..B", "How many walls; either end may be open",
                 [&request](const std::string& text) { parse_walls(text, request); });
  command.flag("--decoys", "Keep the walls that change nothing", request.decoys);
  flags.input.add_to(command);
  std::erase_if(command.options, [](const Option& option) { return option.names == "--queries"; });
  Option& room = *std::ranges::find(command.options, "FILE", &Option::names);
  room = {"--room", "FILE", "Fill this outline, keeping all of it but its walls", room.take};
}

}  // namespace

Command generate_command() {
  const auto flags = std::make_shared<GenerateFlags>();
  Command command{
      .name = "generate",
      .summary = "Make levels of a given size, par and difficulty",
      .details =
          "The same command always gives the same levels. No two are alike up to rotation and\n"
          "reflection, and the solver checks each one. The output pipes into the other commands.\n"
          "\n"
          "Examples:\n"
          "  carom generate --size 12x12 --moves 30 --no-traps --unique\n"
          "  carom generate --size 10x10 --difficulty 2..9 --count 40 --symmetry rotate\n"
          "  carom generate --size 8x8 --moves 9 --with pit:2 --with door\n"
          "  carom generate --size 10x10 --moves 5..25 --count 40 --seed 7 -o pack.jsonl\n"
          "  carom generate --room room.tmx --moves 8 --count 10 -o maps/level-{nn}.tmx\n"
          "  carom generate --room room.txt --longest --time-limit 2\n"
          "  carom generate --size 6x6 --pieces 3 --moves 10 | carom solve -\n"};
  add_request_options(command, *flags);
  flags->add_to(command);
  std::ranges::find(command.options, "--time-limit", &Option::names)->help = fmt::format(
      "Stop after this long in all (default: {0} for --longest, else {0} with no new level)",
      default_generate_seconds);
  command.run = [flags] { return run(*flags); };
  return command;
}

}  // namespace carom::cli
