// The calls that analyse, repair and generate levels.
#include "api/calls.hpp"
#include "api/editor.hpp"
#include "carom/generate.hpp"
#include "carom/names.hpp"
#include "support/text.hpp"

namespace carom::api {
namespace {

Demands demands_in(Options& options) {
  const auto [least, most] = options.range("moves");
  return {least, most, options.flag("no_traps"), options.flag("unique"), options.flag("no_deaths")};
}

Edits edits_in(Options& options) {
  const std::string word = options.text("edits").value_or("both");
  if (word == "both") return Edits::both;
  if (word == "add") return Edits::add;
  if (word == "remove") return Edits::remove;
  throw Error("edits cannot be " + quote(word) + "; use remove, add or both");
}

GenerateRequest generate_request_in(Options& options) {
  const std::int64_t seed = options.integer("seed").value_or(0);
  if (seed < 0) throw Error("the seed cannot be negative");
  Level room{.board = {required(options.integer("rows"), "rows"),
                       required(options.integer("cols"), "cols")},
             .settings = options.settings("settings")};
  room.settings.override_with(options.overrides());
  return {.room = std::move(room),
          .demands = demands_in(options),
          .count = options.integer("count").value_or(1),
          .seed = static_cast<std::uint64_t>(seed),
          .pieces = options.small_integer("pieces")};
}

}  // namespace

JsonLine call_analyze(Call& call) {
  const Level level = call.level();
  const bool for_editor = call.options.flag("editor");
  const Demands demands = demands_in(call.options);
  validate(demands);
  const Analysis found = analyze(level, {call.options.flag("idle_walls", true), call.control(),
                                         demands.no_traps || demands.no_deaths});
  JsonLine line(level.name);
  add_analysis(line, level, found, demands);
  if (for_editor) line.json("solution", solution_line(Playthrough(level), found.solution).object());
  return line;
}

JsonLine call_repair(Call& call) {
  const Level level = call.level();
  const bool for_editor = call.options.flag("editor");
  const RepairOptions options{.demands = demands_in(call.options),
                              .edits = edits_in(call.options),
                              .max_edits = call.options.integer("max_edits"),
                              .alternatives = call.options.integer("alternatives").value_or(0),
                              .keep = call.options.cells("keep"),
                              .control = call.control(),
                              .improved = [&](const Repair& best) {
                                if (!for_editor) return;
                                call.tell(JsonLine().json("best", repair_json(level, best)));
                              }};
  const RepairResult result = repair(level, options);
  JsonLine line = repair_line(level.name, level, options, result);
  if (!for_editor) return line;
  return line.list("repairs", result.repairs,
                   [&](const Repair& each) { return repair_json(level, each); });
}

JsonLine call_generate(Call& call) {
  const GenerateRequest request = generate_request_in(call.options);
  const bool for_editor = call.options.flag("editor");
  std::vector<std::string> levels;
  const auto take = [&](const Generated& made) {
    levels.push_back(to_json(made.level));
    const std::string level = for_editor ? editable_json(made.level) : levels.back();
    call.tell(JsonLine().json(
        "made", JsonLine().json("level", level).number("moves", made.moves).object()));
  };
  const GenerateResult result = generate(request, take, call.control());
  JsonLine line;
  line.text("status", name_of(result.status)).list("levels", levels, std::identity());
  if (!result.reason.empty()) line.text("reason", result.reason);
  return line;
}

}  // namespace carom::api
