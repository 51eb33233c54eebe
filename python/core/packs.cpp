// Writing packs and edits, reading scenarios, and dealing.
#include <optional>
#include <string>

#include "bindings.hpp"
#include "carom/ricochet.hpp"
#include "formats/pack_output.hpp"
#include "formats/queries.hpp"
#include "formats/save_edited.hpp"
#include "formats/water.hpp"
#include "support/text.hpp"

namespace carom::python {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

ReadOptions noting(Names& notes, std::string legend, Names layers) {
  return {std::move(legend), std::move(layers),
          [&notes](const Location& /*where*/, std::string_view text) { notes.emplace_back(text); }};
}

nb::list to_list(const Names& notes) {
  nb::list list;
  for (const std::string& note : notes) list.append(to_python(note));
  return list;
}

class Pack {
 public:
  Pack(const nb::bytes& target, const std::optional<std::string>& format_name,
       const nb::bytes& room, std::string legend, Names layers) {
    const std::optional<Format> format = format_name ? format_named(*format_name) : std::nullopt;
    if (format_name && !format) throw Error(quote(*format_name) + " is not a format");
    if (room.size() > 0) {
      room_ = RoomArt::of(view_of(room), noting(notes_, std::move(legend), std::move(layers)));
      if (!room_) throw Error("the room must be a Tiled map", {std::string(view_of(room))});
    }
    output_.emplace(std::string(view_of(target)), format, room_ ? room_->format : Format::text);
    output_->check = [this](const std::string& file) {
      std::error_code unknown;
      if (room_ && fs::equivalent(file, room_->file, unknown)) {
        throw Error("a level would replace the room", {file});
      }
    };
  }
  Pack(const Pack&) = delete;
  Pack& operator=(const Pack&) = delete;

  void add(const Level& level) {
    without_gil([&] { output_.value().add(level, room_); });
  }

  /// Returns the warnings.
  nb::list commit() {
    std::string warning = without_gil([&] { return output_.value().commit(); });
    if (!warning.empty()) notes_.push_back(std::move(warning));
    return to_list(notes_);
  }

  void close() { output_.reset(); }

 private:
  Names notes_;
  std::optional<RoomArt> room_;
  std::optional<PackOutput> output_;
};

/// Returns the warnings.
nb::list save_levels_edited(const std::vector<Level>& levels, const nb::bytes& original,
                            const nb::bytes& target, std::string legend, Names layers) {
  Names notes;
  const ReadOptions options = noting(notes, std::move(legend), std::move(layers));
  const fs::path from = view_of(original);
  const fs::path to = view_of(target);
  without_gil([&] {
    std::error_code unknown;
    save_edits(levels, {from, read_file(from), "", fs::equivalent(from, to, unknown)}, to, options);
  });
  return to_list(notes);
}

class Scenario {
 public:
  Scenario(const nb::bytes& file, const nb::bytes& map, std::string legend)
      : file_(view_of(file)), map_(view_of(map)), options_{std::move(legend)}, queries_(file_) {}

  /// (map, start, goal, published length), or None at the end.
  nb::object next() {
    const std::optional<Query> query = queries_.next();
    if (!query) return nb::none();
    try {
      if (query->error) throw Error(*query->error);
      if (!land_.is_valid()) load_map(*query);
      check_query(*query, nb::cast<const Level&>(land_).board);
      const bool swims = water_.is_valid() &&
                         is_on_water(nb::cast<const Level&>(water_).board, query->from, query->to);
      return nb::make_tuple(swims ? water_ : land_, Pair(query->from.row, query->from.col),
                            Pair(query->to.row, query->to.col),
                            query->length ? std::optional(query->length->value) : std::nullopt);
    } catch (const Error& error) {
      throw Error(error.message(), error.where().file.empty() ? query->where : error.where());
    }
  }

 private:
  void load_map(const Query& query) {
    if (map_.empty() && query.map.empty()) throw Error("a plain list of queries needs map=");
    const fs::path file = map_.empty() ? find_map(file_, query) : map_;
    land_ = nb::cast(without_gil([&] { return load(file, options_); }));
    std::optional<Level> water =
        without_gil([&] { return parse_water(*PackReader(file, options_).next()); });
    if (water) water_ = nb::cast(*std::move(water));
  }

  fs::path file_;
  fs::path map_;
  ReadOptions options_;
  QueryReader queries_;
  nb::object land_;
  nb::object water_;
};

}  // namespace

void bind_packs(nb::module_& module) {
  nb::class_<Pack>(module, "PackOutput")
      .def(nb::init<const nb::bytes&, const std::optional<std::string>&, const nb::bytes&,
                    std::string, Names>(),
           nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg())
      .def("add", &Pack::add)
      .def("commit", &Pack::commit)
      .def("close", &Pack::close);
  nb::class_<Scenario>(module, "Scenario")
      .def(nb::init<const nb::bytes&, const nb::bytes&, std::string>())
      .def("next", &Scenario::next);
  module.def("save_edited", save_levels_edited);
  module.def("deal", [](std::uint64_t seed, int robots, bool deflectors, std::uint64_t index) {
    return ricochet::dealt_level({seed, robots, deflectors}, index);
  });
}

}  // namespace carom::python
