// Making, writing and drawing levels.
#include <optional>
#include <string>

#include "bindings.hpp"
#include "byte_block.hpp"
#include "carom/formats.hpp"
#include "carom/names.hpp"
#include "carom/render.hpp"
#include "formats/ends.hpp"

namespace carom::python {
namespace {

using Bytes = nb::ndarray<nb::ro, nb::ndim<2>, nb::device::cpu>;
using Overrides = std::vector<std::pair<std::string, std::string>>;

void add_block(Board& board, std::int32_t top, std::int32_t left, const Bytes& bytes) {
  if (bytes.itemsize() != 1) throw nb::type_error("a block has one byte for each cell");
  const ByteBlock block{
      static_cast<const std::uint8_t*>(bytes.data()), static_cast<std::int64_t>(bytes.shape(0)),
      static_cast<std::int64_t>(bytes.shape(1)), bytes.stride(0), bytes.stride(1)};
  without_gil([&] { add_walls(board, {top, left}, block); });
}

std::optional<Cell> cell_if(std::optional<Pair> pair) {
  return pair ? std::optional(to_cell(*pair)) : std::nullopt;
}

Settings settings_of(const Overrides& overrides) {
  Settings settings;
  for (const auto& [key, value] : overrides) settings.set(key, value);
  return settings;
}

Level take_level(Board& board, const Overrides& overrides, std::optional<Pair> start,
                 std::optional<Pair> goal) {
  Level level{.board = std::exchange(board, {}), .settings = settings_of(overrides)};
  set_ends(level, cell_if(start), cell_if(goal));
  validate_map(level);
  return level;
}

Level changed(const Level& original, const Overrides& overrides, std::optional<Pair> start,
              std::optional<Pair> goal, std::optional<std::string> name) {
  Level level = original;
  level.settings.override_with(settings_of(overrides));
  set_ends(level, cell_if(start), cell_if(goal));
  if (name) level.name = *std::move(name);
  validate_map(level);
  return level;
}

Level with_goals(Level level, const std::vector<Pair>& goals) {
  set_ends(level, std::nullopt, Cell{});
  level.goals.resize(goals.size(), level.goals[0]);
  for (std::size_t goal = 0; goal < goals.size(); ++goal)
    level.goals[goal].at = to_cell(goals[goal]);
  validate_map(level);
  return level;
}

Array<std::uint8_t> tiles_of(const Level& level) {
  const Board& board = level.board;
  return to_array(without_gil([&] { return tile_numbers(board, board); }), board.rows(),
                  board.cols());
}

std::vector<std::string> tile_names(const Level& level) {
  std::vector<std::string> names;
  names.reserve(level.board.tile_kinds());
  for (std::size_t row = 0; row < level.board.tile_kinds(); ++row) {
    names.push_back(tile_name(level.board, static_cast<Tile>(row)));
  }
  return names;
}

nb::dict pieces_of(const Level& level) {
  nb::dict pieces;
  for (const auto& [at, name] : level.pieces) pieces[name.c_str()] = nb::make_tuple(at.row, at.col);
  return pieces;
}

nb::list goals_of(const Level& level) {
  nb::list goals;
  for (const auto& [at, piece] : level.goals) {
    goals.append(nb::make_tuple(nb::make_tuple(at.row, at.col), piece));
  }
  return goals;
}

nb::bytes draw(const Level& level, const nb::dict& marks, bool as_png, std::optional<int> cell_size,
               bool animate) {
  const auto cells = [&](const char* key) {
    return marks.contains(key) ? to_cells(nb::cast<std::vector<Pair>>(marks[key]))
                               : std::vector<Cell>();
  };
  Overlay overlay{.broken = cells("broken"),
                  .traps = cells("trap_cells"),
                  .idle_walls = cells("idle_walls"),
                  .added = cells("add"),
                  .removed = cells("remove"),
                  .idle_things = cells("idle_things")};
  for (const nb::handle turn :
       marks.contains("wrong_turns") ? nb::tuple(marks["wrong_turns"]) : nb::tuple()) {
    overlay.wrong_turns.push_back(
        {nb::cast<std::int64_t>(turn.attr("after")),
         parse_route(level, nb::cast<std::string>(turn.attr("move"))).at(0),
         to_cell(nb::cast<Pair>(turn.attr("from_"))), to_cell(nb::cast<Pair>(turn.attr("to"))),
         nb::cast<std::optional<std::int64_t>>(turn.attr("extra")),
         nb::cast<std::optional<double>>(turn.attr("points")),
         nb::cast<std::string>(turn.attr("leads_to")) == "death"});
  }
  if (marks.contains("route")) {
    overlay.route = parse_route(level, nb::cast<std::string>(marks["route"]));
  }
  if (marks.contains("caption")) overlay.caption = nb::cast<std::string>(marks["caption"]);
  if (marks.contains("flow")) {
    for (const char way : view_of(nb::cast<nb::bytes>(marks["flow"]))) {
      overlay.flow.push_back(way < std::ssize(direction_names)
                                 ? std::optional(static_cast<Direction>(way))
                                 : std::nullopt);
    }
  }
  if (marks.contains("heat")) overlay.heat = nb::cast<std::vector<std::int64_t>>(marks["heat"]);
  const PictureOptions options{cell_size, animate};
  return to_bytes(without_gil(
      [&] { return as_png ? to_png(level, overlay, options) : to_svg(level, overlay, options); }));
}

template <std::string (*Write)(const Level&)>
nb::str written(const Level& level) {
  return to_python(without_gil([&] { return Write(level); }));
}

void bind_level(nb::module_& module) {
  nb::class_<Level>(module, "Level")
      .def("shape", [](const Level& level) { return Pair(level.board.rows(), level.board.cols()); })
      .def("name", [](const Level& level) { return to_python(level.name); })
      .def("meta", [](const Level& level) { return to_python(level.meta); })
      .def("pieces", pieces_of)
      .def("goals", goals_of)
      .def("blocks", [](const Level& level) { return to_python(level.blocks); })
      .def("targets", [](const Level& level) { return to_python(level.targets); })
      .def("tiles", tiles_of)
      .def("tile_names", tile_names)
      .def("setting", [](const Level& level,
                         std::string_view key) { return settings_in_force(level).get(key); })
      .def("equals", [](const Level& level, const Level& other) { return level == other; })
      .def("changed", changed, nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg().none())
      .def("with_goals", with_goals)
      .def("to_text", written<to_text>)
      .def("to_json", written<to_json>)
      .def("save", [](const Level& level, const nb::bytes& file) {
        const std::string_view path = view_of(file);
        without_gil([&] { save(level, path); });
      });
}

}  // namespace

void bind_levels(nb::module_& module) {
  bind_level(module);
  nb::class_<Board>(module, "Board")
      .def(nb::init<std::int64_t, std::int64_t>())
      .def("add_walls", add_block)
      .def("take_level", take_level, nb::arg(), nb::arg().none(), nb::arg().none());

  module.def("draw", draw, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg());
  module.def("check_settings", [](const Overrides& overrides) { settings_of(overrides); });
}

}  // namespace carom::python
