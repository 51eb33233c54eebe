// The calls that read and write levels.
#include <fmt/format.h>

#include <sstream>

#include "api/calls.hpp"
#include "api/editor.hpp"
#include "carom/render.hpp"
#include "carom/ricochet.hpp"
#include "formats/picture.hpp"
#include "support/text.hpp"

namespace carom::api {
namespace {

/// Gathers the answer of a call that reads.
struct Reading {
  explicit Reading(Options& given)
      : file(given.text("file").value_or("")),
        options{
            .legend = given.text("legend").value_or(""),
            .note = [this](const Location&, std::string_view text) { notes.emplace_back(text); }},
        max_side(given.integer("max_side").value_or(max_board_side)) {}

  void add(const Level& level) {
    const Board& board = level.board;
    if (board.rows() > max_side || board.cols() > max_side) {
      throw Error(fmt::format("this {}x{} board is past the {} cells a side that the studio draws; "
                              "the carom command takes it",
                              board.rows(), board.cols(), max_side),
                  {file});
    }
    levels.push_back(editable_json(level));
  }

  void add(const PackEntry& entry) {
    try {
      add(entry.parse());
    } catch (const Error& error) {
      faults.push_back(error);
    }
  }

  [[nodiscard]] JsonLine answer() const {
    const auto fault_json = [](const Error& error) { return error_line("", error).object(); };
    return JsonLine()
        .list("levels", levels, std::identity())
        .texts("notes", notes)
        .list("faults", faults, fault_json);
  }

  std::string file;
  ReadOptions options;
  std::int64_t max_side;
  std::vector<std::string> levels;
  std::vector<std::string> notes;
  /// Of the levels of a pack that could not be read.
  std::vector<Error> faults;
};

}  // namespace

JsonLine call_read(Call& call) {
  const std::string text(call.bytes.begin(), call.bytes.end());
  Reading reading(call.options);
  const std::optional<std::int64_t> most = call.options.integer("max_levels");
  if (ricochet::looks_like_game_id(text)) return reading.answer().text("game_id", text);
  std::istringstream stream(text);
  PackReader pack(stream, reading.file, reading.options);
  try {
    while (const std::optional<PackEntry> entry = pack.next()) {
      if (std::ssize(reading.levels) + std::ssize(reading.faults) == most) {
        reading.notes.push_back(fmt::format("only the first {} levels were read", *most));
        break;
      }
      reading.add(*entry);
    }
  } catch (const Error& error) {
    reading.faults.push_back(error);
  }
  if (reading.levels.empty() && !reading.faults.empty()) throw Error(reading.faults.front());
  if (reading.levels.empty()) throw Error("there is no level in it", {reading.file});
  return reading.answer();
}

JsonLine call_read_picture(Call& call) {
  Reading reading(call.options);
  reading.add(maze_from_rgba(call.bytes, required(call.options.integer("width"), "width"),
                             required(call.options.integer("height"), "height"), {reading.file},
                             reading.options));
  return reading.answer();
}

JsonLine call_write(Call& call) {
  const Level level = call.level();
  const std::string format = required(call.options.text("format"), "format");
  Overlay overlay{.route = parse_route(level, call.options.text("played").value_or("")),
                  .traps = call.options.cells("traps"),
                  .idle_walls = call.options.cells("idle_walls"),
                  .idle_things = call.options.cells("idle_things")};
  const bool has_turns = call.options.flag("wrong_turns");
  const AnalyzeOptions how{
      .idle_walls = false, .control = call.control(), .needs_difficulty = true};
  if (has_turns) overlay.wrong_turns = analyze(level, how).wrong_turns;
  if (format == "svg") return JsonLine().text("text", to_svg(level, overlay));
  if (format == "json") return JsonLine().text("text", to_json(level) + '\n');
  if (format == "text") return JsonLine().text("text", to_text(level));
  throw Error("format cannot be " + quote(format) + "; use text, json or svg");
}

}  // namespace carom::api
