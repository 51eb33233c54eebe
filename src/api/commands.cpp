// The calls that stand for the smaller commands.
#include <fmt/format.h>

#include <sstream>

#include "api/calls.hpp"
#include "carom/names.hpp"
#include "carom/ricochet.hpp"
#include "carom/solutions.hpp"
#include "formats/format.hpp"
#include "judge/answer.hpp"
#include "overlay/overlay.hpp"
#include "support/base64.hpp"
#include "support/budget.hpp"
#include "support/text.hpp"

namespace carom::api {
namespace {

constexpr std::int64_t most_deals = 100'000;

Format format_in(const std::string& name) {
  if (const std::optional<Format> format = format_named(name)) return *format;
  throw Error(quote(name) + " is not a format; use one such as txt or jsonl");
}

/// JSON cannot hold a picture's bytes as they are.
JsonLine& add_file(JsonLine& line, std::string_view bytes, bool is_png) {
  return is_png ? line.text("base64", to_base64(bytes)) : line.text("text", bytes);
}

}  // namespace

JsonLine call_solve_all(Call& call) {
  const Level level = call.level();
  SolutionsOptions options;
  options.max_solutions = call.options.integer("max_solutions").value_or(options.max_solutions);
  options.control = call.control();
  const Solutions found = solve_all(level, options);
  JsonLine line(level.name);
  add_result(line, level, found.result);
  add_solutions(line, level, found.routes, found.capped);
  return line;
}

JsonLine call_solve_queries(Call& call) {
  const Level map = call.level();
  const std::vector<Cell> starts = call.options.cells("starts");
  const std::vector<Cell> goals = call.options.cells("goals");
  if (starts.size() != goals.size()) throw Error("starts and goals must be lists of one length");
  const bool count_only = call.options.flag("count_only");
  const bool straight = call.options.flag("straight");
  const SolveOptions options{count_only, call.control(), straight};
  Solver solver(map);
  std::vector<std::string> results;
  // The queries may each be too short to report progress, and so to be stopped.
  Budget watch(options.control);
  for (std::size_t query = 0; query < starts.size(); ++query) {
    const Result result = solver.solve(starts[query], goals[query], options);
    JsonLine line;
    add_result(line, map, result, options.count_only);
    results.push_back(line.cell("from", starts[query]).cell("to", goals[query]).object());
    if (const auto limit = limit_in([&] { watch.poll(); })) {
      return JsonLine(map.name, "limit")
          .text("reason", limit->what())
          .list("results", results, std::identity());
    }
  }
  return JsonLine(map.name, "done").list("results", results, std::identity());
}

JsonLine call_replay(Call& call) {
  const Level level = call.level();
  validate(level);
  const Route route = parse_route(level, required(call.options.text("route"), "route"));
  return replay_line(level.name, level, replay(level, route));
}

JsonLine call_connect(Call& call) {
  const Level map = call.level();
  JsonLine line(map.name);
  add_connection(line, connect(map, call.control()));
  return line;
}

JsonLine call_convert(Call& call) {
  const std::optional<std::string> name = call.options.text("format");
  const Format format = name ? format_in(*name) : Format::json_lines;
  const bool board_only = call.options.flag("board_only");
  const Call::Overrides overrides = call.overrides();
  std::istringstream stream(call.level_text());
  PackReader pack(stream, "", call.read_options());
  std::vector<std::string> levels;
  std::string file;
  for (std::int64_t index = 0; const std::optional<PackEntry> entry = pack.next(); ++index) {
    Level level = overrides.applied_to(entry->parse());
    if (board_only) level = Level{std::move(level.board)};
    if (name) {
      file.append(pack_separator(format, index)).append(encode(level, format));
    } else {
      levels.push_back(to_json(level));
    }
  }
  JsonLine line;
  line.text("status", "done");
  return name ? add_file(line, file, format == Format::png)
              : line.list("levels", levels, std::identity());
}

JsonLine call_render(Call& call) {
  const Level level = call.level();
  const std::string format = call.options.text("format").value_or("svg");
  if (format != "svg" && format != "png") {
    throw Error("format cannot be " + quote(format) + "; use svg or png");
  }
  const PictureOptions options{call.options.small_integer("cell_size"),
                               call.options.flag("animate")};
  const Marks marks{.board_only = call.options.flag("board_only"),
                    .traps = call.options.flag("traps"),
                    .idle_walls = call.options.flag("idle_walls"),
                    .heat = call.options.flag("heat")};
  validate(marks);
  const Drawing drawing = drawing_of(level, marks, call.control());
  JsonLine line(level.name, drawing.status ? name_of(*drawing.status) : "done");
  const bool is_png = format == "png";
  return add_file(
      line,
      is_png ? to_png(level, drawing.overlay, options) : to_svg(level, drawing.overlay, options),
      is_png);
}

JsonLine call_deal(Call& call) {
  const std::int64_t seed = call.options.integer("seed").value_or(0);
  if (seed < 0) throw Error("the seed cannot be negative");
  const std::int64_t count = call.options.integer("count").value_or(1);
  if (count < 1 || count > most_deals)
    throw Error(fmt::format("count must be 1 to {}", most_deals));
  const ricochet::DealOptions options{.seed = static_cast<std::uint64_t>(seed),
                                      .robots = call.options.small_integer("robots").value_or(4),
                                      .deflectors = call.options.flag("deflectors")};
  call.options.refuse_the_rest();
  std::vector<std::string> levels;
  levels.reserve(static_cast<std::size_t>(count));
  for (std::int64_t index = 0; index < count; ++index) {
    levels.push_back(to_json(ricochet::dealt_level(options, static_cast<std::uint64_t>(index))));
  }
  return JsonLine().text("status", "done").list("levels", levels, std::identity());
}

JsonLine call_judge(Call& call) {
  const judge::Problem& problem =
      judge::find_problem(required(call.options.text("problem"), "problem"));
  const std::string input = required(call.options.text("input"), "input");
  const SolveOptions options{.count_only = true, .control = call.control()};
  judge::Scanner in(input);
  judge::CaseReader reader(problem, in);
  std::string output;
  const auto stopped = [&](std::string_view reason) {
    return JsonLine().text("status", "limit").text("reason", reason).text("text", output);
  };
  Budget watch(options.control);
  while (const std::optional<Level> level = reader.next()) {
    if (const auto limit = limit_in([&] { watch.poll(); })) return stopped(limit->what());
    const judge::JudgeAnswer found = judge::answer(problem, *level, options);
    if (found.result.status == Status::limit) return stopped(found.result.reason);
    reader.check(found);
    output += found.text;
  }
  return JsonLine().text("status", "done").text("text", output);
}

}  // namespace carom::api
