// Finding routes and playing them.
#include "bindings.hpp"
#include "carom/solutions.hpp"

namespace carom::python {

void add_solution(nb::dict& fields, const Level& level, const Result& result) {
  if (result.status == Status::limit) fields["lower_bound"] = result.lower_bound;
  if (result.status != Status::solved) return;
  fields["moves"] = result.moves;
  fields["breaks"] = result.breaks;
  fields["distance"] = result.distance;
  fields["route"] = format_route(level, result.route);
}

namespace {

nb::dict fields_of(const Level& level, const Result& result, bool count_only) {
  nb::dict fields = outcome(result.status, result.reason);
  if (result.status == Status::solved && count_only) {
    // Only the minimised number is set, and the other two are 0.
    fields[level.settings.with_defaults().get("minimize")->c_str()] =
        result.moves + result.breaks + result.distance;
    return fields;
  }
  add_solution(fields, level, result);
  if (result.status == Status::solved) fields["broken"] = to_python(result.broken);
  return fields;
}

nb::dict solve_one(const Control& control, const Level& level, bool count_only) {
  const Result result = without_gil([&] { return solve(level, {count_only, control}); });
  return fields_of(level, result, count_only);
}

nb::dict list_solutions(const Control& control, const Level& level, std::int64_t max_solutions) {
  const Solutions found = without_gil([&] { return solve_all(level, {max_solutions, control}); });
  nb::list routes;
  for (const Route& route : found.routes) routes.append(format_route(level, route));
  nb::dict fields = fields_of(level, found.result, false);
  fields["solutions"] = nb::tuple(routes);
  fields["more_solutions"] = found.capped;
  return fields;
}

nb::list solve_many(const Control& control, const std::vector<Level>& levels, bool count_only) {
  const std::vector<Result> results =
      without_gil([&] { return solve_each(levels, {count_only, control}); });
  nb::list all;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    all.append(fields_of(levels[i], results[i], count_only));
  }
  return all;
}

nb::dict solve_query(const Control& control, Solver& solver, const Level& map, Pair start,
                     Pair goal, bool count_only) {
  const Result result = without_gil(
      [&] { return solver.solve(to_cell(start), to_cell(goal), {count_only, control}); });
  return fields_of(map, result, count_only);
}

/// The array, or at a limit the reason.
nb::object field_of(const Control& control, const Level& level) {
  Field field = without_gil([&] { return distance_field(level, control); });
  if (field.status != Status::solved) return to_python(field.reason);
  return nb::cast(to_array(std::move(field.values), level.board.rows(), level.board.cols()));
}

nb::dict play_route(const Level& level, std::string_view text) {
  const Route route = parse_route(level, text);
  const Replay played = without_gil([&] { return replay(level, route); });
  nb::dict fields;
  fields["status"] = played.won ? "won" : played.bad_move ? "illegal" : "unfinished";
  fields["route"] = format_route(level, route);
  fields["bad_move"] = played.bad_move;
  fields["moves"] = played.moves;
  fields["breaks"] = played.breaks;
  fields["distance"] = played.distance;
  fields["broken"] = to_python(played.broken);
  if (!played.won) fields["reason"] = to_python(played.reason);
  return fields;
}

Array<std::int64_t> cells_of(const Level& level, std::string_view route) {
  std::vector<std::int64_t> cells;
  without_gil([&] {
    const std::vector<Visit> visits = trace(level, parse_route(level, route));
    cells.reserve(2 * visits.size());
    for (const Visit& visit : visits) cells.insert(cells.end(), {visit.at.row, visit.at.col});
  });
  const std::size_t count = cells.size() / 2;
  return to_array(std::move(cells), count, 2);
}

}  // namespace

void bind_solving(nb::module_& module) {
  nb::class_<Solver>(module, "Solver").def(nb::init<Level>());
  module.def("solve", solve_one);
  module.def("solve_all", list_solutions);
  module.def("solve_each", solve_many);
  module.def("solve_query", solve_query);
  module.def("distance_field", field_of);
  module.def("replay", play_route);
  module.def("trace", cells_of);
}

}  // namespace carom::python
