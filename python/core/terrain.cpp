// Costs, fields, and the solver for many queries on a map that changes.
#include <algorithm>

#include "bindings.hpp"

namespace carom::python {
namespace {

using Costs = nb::ndarray<const double, nb::ndim<2>, nb::c_contig, nb::device::cpu>;

void add_cost_block(Board& board, std::int32_t top, std::int32_t left, const Costs& block) {
  const std::size_t cols = block.shape(1);
  without_gil([&] {
    for (std::size_t row = 0; row < block.shape(0); ++row) {
      board.add_costs({top + static_cast<std::int32_t>(row), left},
                      {block.data() + row * cols, cols});
    }
  });
}

Array<double> costs_of(const Level& level) {
  const Board& board = level.board;
  std::vector<double> costs;
  without_gil([&] {
    costs.reserve(static_cast<std::size_t>(board.rows()) * board.cols());
    for (Cell at; at.row < board.rows(); ++at.row) {
      for (at.col = 0; at.col < board.cols(); ++at.col) {
        const bool is_open =
            std::ranges::count(board.properties(board.tile(at)).enter, Entry::open) > 0;
        costs.push_back(is_open ? board.cost(at) : 0);
      }
    }
  });
  return to_array(std::move(costs), board.rows(), board.cols());
}

/// Whether a cell holds a tile for which this is true.
template <class Test>
bool has_tile(const Board& board, Test test) {
  for (std::size_t row = 0; row < board.tile_kinds(); ++row) {
    const auto tile = static_cast<Tile>(row);
    if (board.count(tile) > 0 && test(board.properties(tile))) return true;
  }
  return false;
}

bool has_costs(const Solver& solver) {
  return solver.board().has_costs() ||
         has_tile(solver.board(), [](const TileProperties& tile) { return tile.cost != 1; });
}

/// Whether every move enters just the next cell.
bool steps_plainly(const Solver& solver, const Level& map) {
  const auto carries = [](const TileProperties& tile) {
    return tile.turn != Turn::none || !tile.portal.empty();
  };
  const bool on_foot = map.settings.rules == Rules::walk || map.settings.rules == Rules::dig;
  return on_foot && map.settings.edge != Edge::wrap && map.blocks.empty() &&
         !has_tile(solver.board(), carries);
}

Level map_of(const Solver& solver, Level map) {
  map.board = solver.board();
  // They are ignored, and a change may have put a wall on one.
  map.goals.clear();
  // A piece's name matters only to deflectors.
  if (map.board.deflectors().empty()) map.pieces.clear();
  return map;
}

nb::dict solve_query(const Control& control, Solver& solver, const Level& map, Pair start,
                     const std::vector<Pair>& goals, bool count_only, bool straight) {
  const Result result = without_gil([&] {
    return solver.solve_nearest(to_cell(start), to_cells(goals), {count_only, control, straight});
  });
  DictFields fields;
  add_result(fields, map, result, count_only);
  return fields.dict;
}

/// The numbers and, for a flow field, each cell's Direction or 8. At a limit it is the reason.
nb::object arrays_of(Field field, const Board& board) {
  if (field.status != Status::solved) return to_python(field.reason);
  const auto array = [&](auto values) {
    return nb::cast(to_array(std::move(values), board.rows(), board.cols()));
  };
  std::vector<std::uint8_t> ways(field.next.size());
  std::ranges::transform(field.next, ways.begin(), [](std::optional<Direction> way) {
    return way ? static_cast<std::uint8_t>(*way)
               : static_cast<std::uint8_t>(direction_names.size());
  });
  return nb::make_tuple(
      field.costs.empty() ? array(std::move(field.values)) : array(std::move(field.costs)),
      ways.empty() ? nb::none() : array(std::move(ways)));
}

nb::object field_of(const Control& control, const Level& level) {
  return arrays_of(without_gil([&] { return distance_field(level, control); }), level.board);
}

nb::object field_from(const Control& control, Solver& solver, const std::vector<Pair>& sources,
                      double radius, bool flow) {
  return arrays_of(without_gil([&] {
                     return solver.distance_field(to_cells(sources), {radius, flow, control});
                   }),
                   solver.board());
}

}  // namespace

void bind_terrain(nb::module_& module) {
  nb::class_<Solver>(module, "Solver")
      .def(nb::init<Level>())
      .def("set_tile",
           [](Solver& solver, Pair at, std::uint8_t tile) {
             solver.set_tile(to_cell(at), static_cast<Tile>(tile));
           })
      .def("set_cost",
           [](Solver& solver, Pair at, double cost) { solver.set_cost(to_cell(at), cost); })
      .def("has_costs", has_costs)
      .def("steps_plainly", steps_plainly)
      .def("map", map_of);
  module.def("add_costs", add_cost_block);
  module.def("costs", costs_of);
  module.def("solve_query", solve_query);
  module.def("distance_field", field_of);
  module.def("field_from", field_from);
}

}  // namespace carom::python
