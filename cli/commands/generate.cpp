// carom generate: makes levels to order.
#include "carom/generate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <memory>

#include "demands.hpp"
#include "formats/ends.hpp"
#include "formats/notation.hpp"
#include "formats/pack_output.hpp"
#include "input.hpp"
#include "limits.hpp"
#include "output.hpp"
#include "overwriting.hpp"
#include "pictures.hpp"
#include "saving.hpp"
#include "support/text.hpp"

namespace carom::cli {
namespace {

struct GenerateFlags {
  GenerateRequest request;
  std::optional<BoardSize> size;
  /// Its one file is the room, if there is one.
  InputFlags input;
  std::optional<std::int64_t> count;
  std::optional<std::int64_t> pieces;
  std::string output;
  std::optional<Format> format;
  bool json = false;
  LimitFlags limits;
  Pictures pictures;
};

std::uint64_t parse_seed(const std::string& text) {
  std::uint64_t seed = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, seed);
  if (error != std::errc() || stop != end) {
    throw Error(quote(text) + " is not a seed; give a whole number from 0 to 2^64 - 1");
  }
  return seed;
}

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

/// Standard output, the file of -o, and the picture.
class Destination {
 public:
  explicit Destination(GenerateFlags& flags)
      : flags_(flags), format_(flags.json ? Format::json_lines : Format::text) {
    const bool has_file = !flags.output.empty() && flags.output != "-";
    if (has_file) {
      open_file();
    } else if (flags.format) {
      if (flags.json) throw Error("--json and --format both choose the format; give one");
      format_ = *flags.format;
    }
    if (has_file && file_->has_file_for_each()) return;
    // It throws if the format holds only one level, which is best learnt before the work.
    static_cast<void>(
        pack_separator(has_file ? file_->format() : format_, flags.request.count - 1));
  }

  void add(Level level) {
    if (file_) file_->add(level, room_);
    if (!file_ || flags_.json) {
      print(pack_separator(format_, printed_++));
      print(encode(level, format_));
    }
    if (!flags_.pictures.wanted()) return;
    Overlay overlay = flags_.pictures.full() ? Overlay() : Overlay{.route = solve(level).route};
    flags_.pictures.add(std::move(level), std::move(overlay));
  }

  void finish() {
    if (file_ && file_->levels() > 0) {
      if (const std::string warning = file_->commit(); !warning.empty()) print_note(warning);
      if (!flags_.json) {
        print(fmt::format("Wrote {} to {}\n", counted(file_->levels(), "level"),
                          printable(flags_.output)));
      }
    }
    flags_.pictures.save();
    flush_output();
  }

 private:
  void open_file() {
    const InputFlags& input = flags_.input;
    const auto note = [](const Location& /*none*/, std::string_view text) { print_note(text); };
    if (!input.files.empty()) {
      room_ = RoomArt::of(input.files[0], {input.read.legend, input.read.layers, note});
    }
    file_.emplace(flags_.output, flags_.format, room_ ? room_->format : Format::text);
    file_->check = [&input](const std::string& target) {
      check_spares_side_files(target, input);
      if (is_among(target, input.files)) throw Error("a level would replace the room", {target});
    };
  }

  GenerateFlags& flags_;
  std::optional<RoomArt> room_;
  Format format_;
  std::optional<PackOutput> file_;
  std::int64_t printed_ = 0;
};

Exit run(GenerateFlags& flags) {
  GenerateRequest& request = flags.request;
  if (request.hardest == (request.demands.min_moves || request.demands.max_moves)) {
    throw Error(request.hardest ? "--moves and --hardest do not go together; give one"
                                : "say how hard, with --moves N, --moves A..B or --hardest");
  }
  flags.pictures.check(flags.input, flags.output);
  check_spares_side_files(flags.output, flags.input);
  request.room = read_room(flags);
  request.count = flags.count.value_or(1);
  request.pieces = flags.pieces;
  Destination destination(flags);

  Control control = flags.limits.control();
  // Whoever reads the levels gets each one promptly, without a write for every level.
  control.progress = [show = control.progress](const Progress& progress) {
    flush_output();
    if (show) show(progress);
  };
  const GenerateResult result =
      generate(request, [&](Generated made) { destination.add(std::move(made.level)); }, control);
  destination.finish();
  if (result.status != Status::solved) {
    print_note(fmt::format("made {} of {}: {}", result.count, counted(request.count, "level"),
                           result.reason));
    if (!interrupted()) print_note("ask for less, or raise the limit; see carom generate --help");
  } else if (!result.reason.empty()) {
    print_note(result.reason);
  }
  return exit_for(result.status);
}

void add_request_options(Command& command, GenerateFlags& flags) {
  GenerateRequest& request = flags.request;
  command.custom("--size", "ROWSxCOLS", "The size of the board, as in 12x16",
                 [&flags](const std::string& text) { flags.size = parse_size(text); });
  add_demand_options(command, request.demands);
  command.flag("--hardest", "Look for as many moves as can be found in the time", request.hardest);
  command.integer("--rounds", "N", "End --hardest after N searches, the same on any machine", 1,
                  any_number, request.rounds);
  command.integer("--count", "N", "How many levels; over a range of moves they ramp up", 1,
                  max_generate_count, flags.count);
  command.custom("--seed", "N", "Another seed gives other levels (default: 0)",
                 [&request](const std::string& text) { request.seed = parse_seed(text); });
  command.integer("--pieces", "N", "How many pieces (default: those of the room, or 1)", 1,
                  max_generate_pieces, flags.pieces);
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
      .summary = "Make levels of a given size and par, or the hardest to be found",
      .details =
          "The same command always gives the same levels. No two are alike up to rotation and\n"
          "reflection, and the solver checks each one. The output pipes into the other commands.\n"
          "\n"
          "Examples:\n"
          "  carom generate --size 12x12 --moves 30 --no-traps --unique\n"
          "  carom generate --size 10x10 --moves 5..25 --count 40 --seed 7 -o pack.jsonl\n"
          "  carom generate --room room.tmx --moves 8 --count 10 -o maps/level-{nn}.tmx\n"
          "  carom generate --room room.txt --hardest --time-limit 2\n"
          "  carom generate --size 6x6 --pieces 3 --moves 10 | carom solve -\n"};
  add_request_options(command, *flags);
  command.text("-o,--output", "FILE", "Write the levels to this file, folder or pattern",
               flags->output);
  add_format_option(command, flags->format);
  command.flag("--json", "Write each level as a line of JSON", flags->json);
  flags->pictures.add_to(command);
  flags->limits.add_to(command);
  std::ranges::find(command.options, "--time-limit", &Option::names)->help = fmt::format(
      "Stop after this long in all (default: {0} for --hardest, else {0} with no new level)",
      default_generate_seconds);
  command.run = [flags] { return run(*flags); };
  return command;
}

}  // namespace carom::cli
