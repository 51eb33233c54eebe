#include <exception>
#include <optional>

#include "bindings.hpp"
#include "carom/names.hpp"

namespace carom::python {

std::vector<Cell> to_cells(const std::vector<Pair>& pairs) {
  std::vector<Cell> cells;
  cells.reserve(pairs.size());
  for (const Pair& pair : pairs) cells.push_back(to_cell(pair));
  return cells;
}

nb::tuple to_python(std::span<const Cell> cells) {
  nb::list list;
  for (const Cell cell : cells) list.append(nb::make_tuple(cell.row, cell.col));
  return nb::tuple(list);
}

nb::str to_python(std::string_view text) {
  PyObject* decoded =
      PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace");
  if (decoded == nullptr) throw nb::python_error();
  return nb::steal<nb::str>(decoded);
}

nb::object to_python(const Error& error) {
  const Location& where = error.where();
  const auto known = [](std::int64_t place) {
    return place > 0 ? std::optional(place) : std::nullopt;
  };
  return nb::module_::import_("carom._errors")
      .attr("Error")(to_python(error.message()),
                     where.file.empty() ? nb::none() : nb::object(to_python(where.file)),
                     known(where.line), known(where.column));
}

Fields& DictFields::set(std::string_view key, nb::handle value) {
  dict[nb::str(key.data(), key.size())] = value;
  return *this;
}

Fields& DictFields::text(std::string_view key, std::string_view value) {
  return set(key, to_python(value));
}

Fields& DictFields::texts(std::string_view key, std::span<const std::string> values) {
  nb::list list;
  for (const std::string& value : values) list.append(to_python(value));
  return set(key, nb::tuple(list));
}

Fields& DictFields::number(std::string_view key, std::int64_t value) {
  return set(key, nb::int_(value));
}

Fields& DictFields::real(std::string_view key, double value, std::optional<int> /*decimals*/) {
  return set(key, nb::float_(value));
}

Fields& DictFields::boolean(std::string_view key, bool value) { return set(key, nb::bool_(value)); }

Fields& DictFields::cells(std::string_view key, std::span<const Cell> values) {
  return set(key, to_python(values));
}

Fields& DictFields::level(std::string_view key, const Level& value) {
  return set(key, nb::cast(value, nb::rv_policy::copy));
}

Fields& DictFields::json(std::string_view key, std::string_view value) {
  return set(key, nb::module_::import_("json").attr("loads")(to_python(value)));
}

nb::tuple to_row(Status status, const JsonLine& line) {
  return nb::make_tuple(name_of(status), to_bytes(line.line()));
}

namespace {

void raise_error(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    const nb::object raised = to_python(error);
    PyErr_SetObject(raised.type().ptr(), raised.ptr());
  }
}

/// The library calls back on the calling thread, which is when Python gets to see Ctrl-C.
/// The caller keeps `watcher` alive: a Control is copied where there is no GIL to count references.
void make_control(Control* control, std::optional<double> time_limit,
                  std::optional<double> memory_limit, int threads, nb::handle watcher) {
  const auto report = [watcher](const Progress& now) {
    const GilHeld held;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    if (watcher.is_none()) return;
    const nb::dict fields;
    fields["seconds"] = now.seconds;
    fields["lower_bound"] = now.lower_bound;
    fields["best"] = now.best;
    fields["states"] = now.states;
    fields["memory_bytes"] = now.memory_bytes;
    fields["done"] = now.done;
    fields["total"] = now.total;
    call_back(watcher, fields);
  };
  new (control) Control{time_limit, memory_limit, threads, nullptr, report};
}

}  // namespace
}  // namespace carom::python

NB_MODULE(_core, module) {
  namespace nb = nanobind;
  // Python need not free every object at exit, and users can do nothing about the warning.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(carom::python::raise_error);
  module.attr("version") = CAROM_VERSION;
  nb::class_<carom::Control>(module, "Control")
      .def("__init__", carom::python::make_control, nb::arg().none(), nb::arg().none(), nb::arg(),
           nb::arg().none(), nb::keep_alive<1, 5>());
  carom::python::bind_levels(module);
  carom::python::bind_files(module);
  carom::python::bind_packs(module);
  carom::python::bind_solving(module);
  carom::python::bind_playing(module);
  carom::python::bind_design(module);
}
