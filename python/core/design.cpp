// analyze, table, repair, connect, generate and campaign.
#include <nanobind/stl/tuple.h>

#include <optional>
#include <tuple>

#include "bindings.hpp"
#include "carom/campaign.hpp"
#include "carom/connect.hpp"
#include "carom/names.hpp"
#include "carom/repair.hpp"
#include "carom/table.hpp"
#include "formats/notation.hpp"

namespace carom::python {
namespace {

using Number = std::optional<std::int64_t>;

using Real = std::optional<double>;

/// `pack` judges the level as its next.
nb::dict analyze_level(const Control& control, const Level& level, bool idle_walls,
                       bool needs_traps, bool needs_difficulty, const Demands& demands,
                       PackCheck* pack) {
  const AnalyzeOptions options =
      options_for(demands, {idle_walls, control, needs_traps, needs_difficulty});
  validate(demands);
  const Analysis found = without_gil([&] { return analyze(level, options); });
  std::optional<std::vector<Demand>> failed;
  if (demands != Demands{} || pack != nullptr) failed = failed_demands(found, demands);
  if (pack != nullptr) {
    for (const PackCheck::Failure& failure : pack->add(level, found))
      failed->push_back(failure.demand);
  }
  DictFields fields;
  add_analysis(fields, level, found, failed);
  return fields.dict;
}

nb::tuple analyze_row(const Control& control, const Level& level, std::string_view name,
                      bool idle_walls, bool needs_difficulty) {
  const Analysis found =
      without_gil([&] { return analyze(level, {idle_walls, control, false, needs_difficulty}); });
  JsonLine line(name);
  add_analysis(line, level, found);
  return to_row(found.status, line);
}

nb::dict table_arrays(const Control& control, const Level& level) {
  HintTable table = without_gil([&] { return hint_table(level, control); });
  std::vector<std::string> columns;
  columns.reserve(table.moves.size());
  for (const Move move : table.moves) columns.push_back(format_route(level, {move}));
  std::vector<std::string> states;
  for (const HintTable::State& state : table.states) {
    JsonLine line;
    add_state(line, level, state);
    states.push_back(line.object());
  }
  std::vector<std::int32_t> pieces;
  for (const Cell at : table.pieces) pieces.insert(pieces.end(), {at.row, at.col});
  DictFields fields;
  fields.text("status", name_of(table.status)).text("reason", table.reason);
  if (table.status == Status::limit) return fields.dict;
  fields.texts("columns", columns).texts("states", states);
  const std::size_t rows = table.moves_left.size();
  fields.dict["pieces"] = to_array(std::move(pieces), rows, 2 * level.pieces.size());
  fields.dict["moves"] = to_array(std::move(table.moves_left), rows, 1);
  fields.dict["next"] = to_array(std::move(table.next), rows, columns.size());
  return fields.dict;
}

nb::tuple table_row(const Control& control, const Level& level, std::string_view name) {
  const HintTable table = without_gil([&] { return hint_table(level, control); });
  return to_row(table.status, table_line(name, level, table));
}

/// Nothing at a limit.
std::optional<Level> recorded(const Control& control, Level level) {
  const LevelRecord record = without_gil([&] { return record_of(level, control); });
  write_record(level, record);
  return record.par ? std::optional(std::move(level)) : std::nullopt;
}

/// The fields of the best repair, then of each alternative. With none, just the outcome.
nb::list repair_level(const Control& control, const Level& level, const Demands& demands, int edits,
                      Number max_edits, std::int64_t alternatives, const std::vector<Pair>& keep) {
  const RepairOptions options{
      demands, static_cast<Edits>(edits), max_edits, alternatives, to_cells(keep), control};
  const RepairResult result = without_gil([&] { return repair(level, options); });
  nb::list all;
  const auto add = [&](const Repair* found) {
    DictFields fields;
    fields.text("status", name_of(result.status));
    if (!result.reason.empty()) fields.text("reason", result.reason);
    if (result.status != Status::unsolvable) fields.number("lower_bound", result.lower_bound);
    if (found != nullptr) add_repair(fields.level("level", repaired(level, *found)), level, *found);
    all.append(fields.dict);
  };
  if (result.repairs.empty()) add(nullptr);
  for (const Repair& found : result.repairs) add(&found);
  return all;
}

nb::dict connect_map(const Control& control, const Level& map) {
  DictFields fields;
  add_connection(fields, without_gil([&] { return connect(map, control); }));
  return fields.dict;
}

std::vector<std::string> to_keys(const std::vector<nb::bytes>& keys) {
  std::vector<std::string> strings;
  strings.reserve(keys.size());
  for (const nb::bytes& key : keys) strings.emplace_back(view_of(key));
  return strings;
}

void design(GenerateRequest& request, const std::vector<std::string>& mechanics,
            std::string_view symmetry, Number min_walls, Number max_walls,
            const std::vector<nb::bytes>& exclude, bool record) {
  for (const std::string& text : mechanics) parse_mechanic(text, request.mechanics);
  request.symmetry = parse_symmetry(symmetry);
  request.min_walls = min_walls;
  request.max_walls = max_walls;
  request.exclude = to_keys(exclude);
  request.record = record;
}

/// Each level with its par and its route's key; the reason if a limit cut them short; and the
/// nearest.
using Pack = std::tuple<nb::list, std::optional<std::string>, std::optional<Level>>;

template <class Generate>
Pack collect(const Generate& make) {
  std::vector<Generated> levels;
  const GenerateResult result =
      without_gil([&] { return make([&](Generated made) { levels.push_back(std::move(made)); }); });
  Pack pack;
  auto& [made, reason, nearest] = pack;
  for (Generated& each : levels)
    made.append(nb::make_tuple(std::move(each.level), each.moves, to_bytes(each.route_key)));
  if (result.status != Status::solved) reason = result.reason;
  if (result.nearest) nearest = result.nearest->level;
  return pack;
}

Pack make_campaign(const Control& control, const nb::bytes& source, bool is_file,
                   const std::vector<nb::bytes>& exclude, bool record) {
  std::vector<CampaignWorld> worlds =
      is_file ? load_campaign(view_of(source)) : parse_campaign(view_of(source));
  for (CampaignWorld& world : worlds) world.request.record = record;
  if (!worlds.empty()) worlds.front().request.exclude = to_keys(exclude);
  return collect([&](const TakeLevel& take) { return generate_campaign(worlds, take, control); });
}

Pack generate_pack(const Control& control, const GenerateRequest& request) {
  return collect([&](const TakeLevel& take) { return generate(request, take, control); });
}

Pack generate_part(const Control& control, const GenerateRequest& request,
                   const std::vector<std::pair<std::int64_t, std::int64_t>>& places) {
  std::vector<Slot> slots;
  slots.reserve(places.size());
  for (const auto& [index, attempt] : places) slots.push_back({index, attempt});
  return collect(
      [&](const TakeLevel& take) { return generate_slots(request, slots, take, control); });
}

}  // namespace

void bind_design(nb::module_& module) {
  const auto any = nb::arg();
  const auto optional = nb::arg().none();
  nb::class_<Demands>(module, "Demands")
      .def(nb::init<Number, Number, bool, bool, bool, Real, Real>(), optional, optional, any, any,
           any, optional, optional);
  nb::class_<PackCheck>(module, "PackCheck")
      .def("__init__", [](PackCheck* self, bool recorded, bool rising, bool distinct) {
        new (self) PackCheck({recorded, rising, distinct});
      });
  nb::class_<GenerateRequest>(module, "GenerateRequest")
      .def(nb::init<Level, Demands, bool, Number, std::int64_t, std::uint64_t, std::optional<int>,
                    bool>(),
           any, any, any, optional, any, any, optional, any)
      .def("design", design, any, any, optional, optional, any, any);
  module.attr("default_generate_seconds") = default_generate_seconds;

  module.def("analyze", analyze_level, any, any, any, any, any, any, optional);
  module.def("table", table_arrays);
  module.def("table_row", table_row);
  module.def("recorded", recorded);
  module.def("campaign", make_campaign);
  module.def("analyze_row", analyze_row);
  module.def("repair", repair_level, any, any, any, any, optional, any, any);
  module.def("connect", connect_map);
  module.def("generate", generate_pack);
  module.def("generate_slots", generate_part);
  module.def("canonical_key", [](const Level& level) { return to_bytes(canonical_key(level)); });
}

}  // namespace carom::python
