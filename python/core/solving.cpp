// Finding routes and playing them.
#include <algorithm>

#include "bindings.hpp"
#include "carom/solutions.hpp"

namespace carom::python {
namespace {

nb::dict fields_of(const Level& level, const Result& result, bool count_only) {
  DictFields fields;
  add_result(fields, level, result, count_only);
  return fields.dict;
}

nb::dict solve_one(const Control& control, const Level& level, bool count_only, bool straight) {
  const Result result = without_gil([&] { return solve(level, {count_only, control, straight}); });
  return fields_of(level, result, count_only);
}

nb::tuple solve_row(const Control& control, const Level& level, std::string_view name,
                    bool count_only) {
  const Result result = without_gil([&] { return solve(level, {count_only, control}); });
  JsonLine line(name);
  add_result(line, level, result, count_only);
  return to_row(result.status, line);
}

nb::bytes error_row(std::string_view name, std::string message, std::string file, std::int64_t line,
                    std::int64_t column) {
  const Error error(std::move(message), {std::move(file), line, column});
  return to_bytes(error_line(name, error).line());
}

nb::dict list_solutions(const Control& control, const Level& level, std::int64_t max_solutions) {
  const Solutions found = without_gil([&] { return solve_all(level, {max_solutions, control}); });
  DictFields fields;
  add_result(fields, level, found.result);
  add_solutions(fields, level, found.routes, found.capped);
  return fields.dict;
}

nb::list solve_many(const Control& control, const std::vector<Level>& levels, bool count_only,
                    bool straight) {
  const std::vector<Result> results =
      without_gil([&] { return solve_each(levels, {count_only, control, straight}); });
  nb::list all;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    all.append(fields_of(levels[i], results[i], count_only));
  }
  return all;
}

nb::dict play_route(const Level& level, std::string_view text) {
  const Route route = parse_route(level, text);
  const Replay played = without_gil([&] { return replay(level, route); });
  DictFields fields;
  fields.text("status", status_of(played)).text("route", format_route(level, route));
  add_replay(fields, level, played);
  return fields.dict;
}

/// Where each piece stands after `played`, and then each cell that `route` enters.
Array<std::int64_t> cells_of(const Level& level, std::string_view played, std::string_view route) {
  std::vector<std::int64_t> cells(2 * level.pieces.size());
  without_gil([&] {
    Route whole = parse_route(level, played);
    const std::int64_t before = std::ssize(whole);
    std::ranges::copy(parse_route(level, route), std::back_inserter(whole));
    for (const auto& [move, at, piece] : trace(level, whole)) {
      if (move > before) {
        cells.insert(cells.end(), {at.row, at.col});
      } else {
        cells[2 * std::size_t{piece}] = at.row;
        cells[2 * std::size_t{piece} + 1] = at.col;
      }
    }
  });
  const std::size_t count = cells.size() / 2;
  return to_array(std::move(cells), count, 2);
}

}  // namespace

void bind_solving(nb::module_& module) {
  module.def("solve", solve_one);
  module.def("solve_row", solve_row);
  module.def("error_row", error_row);
  module.def("solve_all", list_solutions);
  module.def("solve_each", solve_many);
  bind_terrain(module);
  module.def("replay", play_route);
  module.def("trace", cells_of);
}

}  // namespace carom::python
