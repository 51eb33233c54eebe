// The calls that analyse, repair and generate levels.
#include <fmt/format.h>

#include "api/calls.hpp"
#include "api/editor.hpp"
#include "carom/campaign.hpp"
#include "carom/names.hpp"
#include "formats/notation.hpp"
#include "support/text.hpp"

namespace carom::api {
namespace {

Demands demands_in(Options& options) {
  const auto [least, most] = options.range("moves");
  const auto [easiest, hardest] = options.real_range("difficulty");
  const Demands demands{
      least,   most,   options.flag("no_traps"), options.flag("unique"), options.flag("no_deaths"),
      easiest, hardest};
  validate(demands);
  return demands;
}

/// An error names the level by its place in the list.
std::vector<Level> levels_in(Options& options, const char* key) {
  std::vector<Level> levels;
  for (const std::string& text : options.texts_or_objects(key)) {
    try {
      levels.push_back(parse(text));
    } catch (const Error& error) {
      throw Error(fmt::format("level {} of {}: {}", levels.size() + 1, key, error.message()),
                  error.where());
    }
  }
  return levels;
}

std::vector<std::string> excluded_keys_in(Options& options) {
  std::vector<std::string> keys;
  for (const Level& level : levels_in(options, "exclude")) keys.push_back(canonical_key(level));
  return keys;
}

Edits edits_in(Options& options) {
  const std::string word = options.text("edits").value_or("both");
  if (word == "both") return Edits::both;
  if (word == "add") return Edits::add;
  if (word == "remove") return Edits::remove;
  throw Error("edits cannot be " + quote(word) + "; use remove, add or both");
}

GenerateRequest generate_request_in(Call& call) {
  Options& options = call.options;
  const std::int64_t seed = options.integer("seed").value_or(0);
  if (seed < 0) throw Error("the seed cannot be negative");
  Level room = options.has("room") ? parse(options.text_or_object("room"), call.read_options())
                                   : Level{{required(options.integer("rows"), "rows"),
                                            required(options.integer("cols"), "cols")}};
  room.settings.override_with(options.settings("settings"));
  const bool longest = options.flag("longest");
  const auto [min_walls, max_walls] = options.range("walls");
  GenerateRequest request{.room = call.overrides().applied_to(std::move(room)),
                          .demands = demands_in(options),
                          .hardest = options.flag("hardest") || longest,
                          .rounds = options.integer("rounds"),
                          .count = options.integer("count").value_or(1),
                          .seed = static_cast<std::uint64_t>(seed),
                          .pieces = options.small_integer("pieces"),
                          .decoys = options.flag("decoys"),
                          .symmetry = parse_symmetry(options.text("symmetry").value_or("none")),
                          .min_walls = min_walls,
                          .max_walls = max_walls,
                          .exclude = excluded_keys_in(options),
                          .record = options.flag("record")};
  for (const std::string& text : options.texts_or_objects("mechanics"))
    parse_mechanic(text, request.mechanics);
  return request;
}

/// `make` is generate() or generate_campaign(), with its request.
template <class Make>
JsonLine made_by(Call& call, const Make& make) {
  const bool for_editor = call.options.flag("editor");
  const auto described = [&](const Generated& made) {
    JsonLine line;
    line.json("level", for_editor ? editable_json(made.level) : to_json(made.level))
        .number("moves", made.moves);
    if (made.difficulty) line.real("difficulty", *made.difficulty, 9);
    return line.object();
  };
  std::vector<std::string> levels;
  const auto take = [&](const Generated& made) {
    levels.push_back(to_json(made.level));
    call.tell(JsonLine().json("made", described(made)));
  };
  const GenerateResult result = make(take, call.control());
  JsonLine line;
  line.text("status", name_of(result.status)).list("levels", levels, std::identity());
  if (result.nearest) line.json("nearest", described(*result.nearest));
  if (!result.reason.empty()) line.text("reason", result.reason);
  return line;
}

}  // namespace

JsonLine call_analyze(Call& call) {
  const Level level = call.level();
  const bool for_editor = call.options.flag("editor");
  const Demands demands = demands_in(call.options);
  const Analysis found =
      analyze(level, options_for(demands, {call.options.flag("idle_walls", true), call.control()}));
  JsonLine line(level.name);
  add_analysis(line, level, found,
               demands == Demands{} ? std::nullopt : std::optional(failed_demands(found, demands)));
  if (!for_editor) return line;
  return line.json("solution", solution_line(Playthrough(level), found.solution).object())
      .cells("death_cells", death_cells(level, found));
}

JsonLine call_analyze_pack(Call& call) {
  Options& options = call.options;
  if (!options.has("levels")) throw Error("the request has no levels");
  std::vector<Level> levels = levels_in(options, "levels");
  const Settings settings = options.overrides();
  const Demands demands = demands_in(options);
  const PackDemands on_pack{options.flag("recorded"), options.flag("rising"),
                            options.flag("distinct")};
  const AnalyzeOptions how = options_for(
      demands, {options.flag("idle_walls", true), call.control(), false, on_pack.rising});
  PackCheck check(on_pack);
  std::vector<std::string> lines;
  for (Level& level : levels) {
    call.level_name = level.name;
    level.settings.override_with(settings);
    const Analysis found = analyze(level, how);
    std::vector<Demand> failed = failed_demands(found, demands);
    for (const PackCheck::Failure& failure : check.add(level, found))
      failed.push_back(failure.demand);
    JsonLine line(level.name);
    add_analysis(line, level, found, failed);
    lines.push_back(line.object());
  }
  return JsonLine().list("levels", lines, std::identity());
}

JsonLine call_table(Call& call) {
  const Level level = call.level();
  return table_line(level.name, level, hint_table(level, call.control()));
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
  const GenerateRequest request = generate_request_in(call);
  return made_by(call, [&](const TakeLevel& take, const Control& control) {
    return generate(request, take, control);
  });
}

JsonLine call_campaign(Call& call) {
  std::vector<CampaignWorld> worlds = parse_campaign(call.options.text_or_object("campaign"));
  const bool record = call.options.flag("record");
  for (CampaignWorld& world : worlds) world.request.record = record;
  if (!worlds.empty()) worlds.front().request.exclude = excluded_keys_in(call.options);
  return made_by(call, [&](const TakeLevel& take, const Control& control) {
    return generate_campaign(worlds, take, control);
  });
}

}  // namespace carom::api
