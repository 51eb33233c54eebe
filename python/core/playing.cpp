// A game in progress.
#include "bindings.hpp"
#include "carom/names.hpp"
#include "carom/playthrough.hpp"

namespace carom::python {
namespace {

nb::list legal_moves(const Playthrough& game) {
  nb::list moves;
  for (const Move move : game.legal_moves()) moves.append(format_route(game.level(), {move}));
  return moves;
}

/// (legal, a death, the reason, the fields of each event).
nb::tuple make_move(Playthrough& game, std::string_view text) {
  const Route route = parse_route(game.level(), text);
  if (route.size() != 1) throw Error("give one move, not " + std::to_string(route.size()));
  const MoveResult made = game.move(route.front());
  nb::list events;
  for (const Event& event : made.events) {
    const nb::dict fields;
    fields["kind"] = name_of(event.kind);
    fields["piece"] = game.level().pieces[event.piece].name;
    fields["direction"] = format_route({}, {Move{event.direction}});
    fields["at"] = nb::make_tuple(event.at.row, event.at.col);
    fields["tile"] = tile_name(game.level().board, event.tile);
    events.append(fields);
  }
  return nb::make_tuple(made.legal, made.death, to_python(made.reason), events);
}

/// It takes a copy, since another thread may move on while the search runs.
// NOLINTNEXTLINE(performance-unnecessary-value-param)
nb::dict solve_onward(const Control& control, Playthrough game, bool count_only) {
  const Result result = without_gil([&] { return game.solve({count_only, control}); });
  DictFields fields;
  add_result(fields, game.level(), result, count_only);
  fields.text("played", format_route(game.level(), game.route()));
  return fields.dict;
}

}  // namespace

void bind_playing(nb::module_& module) {
  using Game = const Playthrough&;
  nb::class_<Playthrough>(module, "Playthrough")
      .def(nb::init<Level>())
      .def("copy", [](Game game) { return game; })
      .def("won", &Playthrough::won)
      .def("route", [](Game game) { return format_route(game.level(), game.route()); })
      .def("moves", [](Game game) { return game.route().size(); })
      .def("distance", &Playthrough::distance)
      .def("pieces", [](Game game) { return to_python(game.pieces()); })
      .def("pushes", &Playthrough::pushes)
      .def("cost", &Playthrough::cost)
      .def("is_gone", &Playthrough::is_gone)
      .def("flags", &Playthrough::flags)
      .def("blocks", [](Game game) { return to_python(game.blocks()); })
      .def("broken", [](Game game) { return to_python(game.broken()); })
      .def("tiles",
           [](Game game) {
             const Board& board = game.level().board;
             return to_array(tile_numbers(board, game), board.rows(), board.cols());
           })
      .def("legal_moves", legal_moves)
      .def("move", make_move)
      .def("undo", &Playthrough::undo);
  module.def("solve_onward", solve_onward);
}

}  // namespace carom::python
