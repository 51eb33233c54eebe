#include "input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <mutex>
#include <set>
#include <span>
#include <utility>

#include "carom/names.hpp"
#include "carom/ricochet.hpp"
#include "formats/ends.hpp"
#include "formats/format.hpp"
#include "formats/queries.hpp"
#include "formats/water.hpp"
#include "output.hpp"
#include "support/path.hpp"

namespace carom::cli {
namespace {

/// Prints a reader's notes about one file, without letting a large pack flood the screen.
auto note_printer() {
  struct Said {
    std::mutex mutex;
    std::set<std::string> notes;
  };
  return [said = std::make_shared<Said>()](const Location& where, std::string_view note) {
    constexpr std::size_t most_notes = 5;
    const std::scoped_lock lock(said->mutex);
    if (said->notes.size() > most_notes || !said->notes.emplace(note).second) return;
    print_note(said->notes.size() > most_notes
                   ? Error("further notes are left out", {where.file}).what()
                   : Error(std::string(note), where).what());
  };
}

Level with_flags(const InputFlags& flags, Level level) {
  level.settings.override_with(flags.settings);
  set_ends(level, flags.from, flags.to);
  return level;
}

LevelSource::Entry failing(const Error& error, const Location& where) {
  return {PackEntry{where, [error]() -> Level { throw Error(error); }}, where.file};
}

/// `land` may be null only if the query is bad, and `water` if the map has none.
LevelSource::Entry entry_for(const Query& query, const std::shared_ptr<const Level>& land,
                             const std::shared_ptr<const Level>& water,
                             const std::string& map_name) {
  MapQuery ends{land, query.from, query.to, query.length};
  try {
    if (query.error) throw Error(*query.error);
    check_query(query, land->board);
    if (water && is_on_water(water->board, query.from, query.to)) ends.map = water;
  } catch (const Error& error) {
    return failing(error, query.where);
  }
  const auto copy_map = [ends] {
    Level level = *ends.map;
    level.name.clear();
    set_ends(level, ends.from, ends.to);
    return level;
  };
  return {PackEntry{query.where, copy_map},
          fmt::format("{} {} to {}", map_name, to_string(query.from), to_string(query.to)), ends};
}

std::string shown_name(const std::string& file) { return file == "-" ? "<stdin>" : file; }

bool is_game_id(const std::string& name) {
  std::error_code ignored;
  return ricochet::looks_like_game_id(name) && !std::filesystem::exists(to_path(name), ignored);
}

}  // namespace

void add_setting_options(Command& command, Settings& settings) {
  const auto add = [&](std::string_view key, std::string value_name, std::string help,
                       std::span<const std::string_view> choices) {
    std::string flag = fmt::format("--{}", key);
    std::ranges::replace(flag, '_', '-');
    const auto take = [&settings, key](const std::string& value) { settings.set(key, value); };
    command.custom(flag, std::move(value_name), std::move(help), take)
        .choices.assign(choices.begin(), choices.end());
  };
  add("rules", "RULES", "How pieces move", rules_names);
  add("arrive", "HOW", "Whether a piece must rest on its goal or just enter it", arrive_names);
  add("edge", "KIND", "Whether the edge stops a piece, lets it fall off or wraps", edge_names);
  add("win", "HOW", "Whether one goal must be met, all, or their shape anywhere", win_names);
  add("push", "HOW", "Whether a block goes ahead of the piece or slides away", push_names);
  add("diagonal", "WHEN", "Whether a walker steps diagonally, and past corners", diagonal_names);
  add("minimize", "WHAT", "The number to make least", minimize_names);
  add("max_moves", "N", "Allow at most this many moves", {});
  add("max_breaks", "N", "Allow at most this many walls to break", {});
  command.custom("--must-turn", "", "The winning piece must have moved along both axes",
                 [&settings](const std::string& /*none*/) { settings.must_turn = true; });
}

void InputFlags::add_to(Command& command) {
  command.texts("FILE", "FILE", "A level or a pack, - for standard input, or a game ID", files)
      .required = true;
  add_setting_options(command, settings);
  command.cell("--from", "Start on this cell: row and column, from 0", from);
  command.cell("--to", "Make this cell the only goal", to);
  command.text("--queries", "FILE", "Take each start and goal in this list or Moving AI scenario",
               queries);
  command.text("--legend", "LEGEND",
               "What the input's symbols mean, as in 0=floor,1=wall or numbers=cost", read.legend);
  command.texts("--layer", "NAME", "Read this layer in Tiled or LDtk; repeat it for several",
                read.layers);
}

/// Each step may throw Error, which then stands for the rest of the file that it was reading.
struct LevelSource::Impl {
  std::optional<Entry> next() {
    while (true) {
      if (std::optional<Entry> entry = next_query()) return entry;
      if (std::optional<Entry> entry = next_level()) {
        if (flags->queries.empty()) return entry;
        take_as_map(*entry);
      } else if (next_file == flags->files.size()) {
        return std::nullopt;
      } else if (std::optional<Entry> only = open(flags->files[next_file++])) {
        return only;
      }
    }
  }

  /// Returns the level at once if there is no file to read it from.
  std::optional<Entry> open(const std::string& file) {
    name = shown_name(file);
    count = 0;
    is_picture = false;
    if (is_game_id(file)) {
      if (!flags->queries.empty()) throw Error("--queries is for one piece, not for a game ID");
      return labelled(
          {Location{file}, [file] { return ricochet::make_level(ricochet::parse_game_id(file)); }});
    }
    if (is_scenario_file(to_path(file))) {
      if (!flags->queries.empty())
        throw Error("a scenario is a list of queries; name its map here");
      queries.emplace(to_path(file));
      map.reset();
    } else {
      is_picture = file == "-" ? std::cin.peek() == 0x89 : format_of(to_path(file)) == Format::png;
      levels = file == "-" ? PackReader(std::cin, name, options())
                           : PackReader(to_path(file), options());
    }
    return std::nullopt;
  }

  [[nodiscard]] ReadOptions options() const {
    ReadOptions read = flags->read;
    read.note = note_printer();
    return read;
  }

  Entry labelled(PackEntry entry) {
    entry.parse = [own = PackEntry{{}, std::move(entry.parse)}, flags = flags] {
      std::optional<Level> water = flags->from && flags->to ? parse_water(own) : std::nullopt;
      const bool swims = water && is_on_water(water->board, *flags->from, *flags->to);
      return with_flags(*flags, swims ? *std::move(water) : own.parse());
    };
    return {std::move(entry), ++count == 1 ? name : fmt::format("{}#{}", name, count), std::nullopt,
            is_picture};
  }

  std::optional<Entry> next_level() {
    // Taken out while it reads, so that one that throws is dropped.
    std::optional<PackReader> reader = std::exchange(levels, std::nullopt);
    std::optional<PackEntry> entry = reader ? reader->next() : std::nullopt;
    if (!entry) return std::nullopt;
    levels = std::move(reader);
    if (!flags->queries.empty()) take_water(*entry);
    return labelled(std::move(*entry));
  }

  void take_water(const PackEntry& entry) {
    std::optional<Level> level = parse_water(entry);
    water = level ? std::make_shared<const Level>(with_flags(*flags, *std::move(level))) : nullptr;
  }

  void take_as_map(const Entry& entry) {
    map = std::make_shared<const Level>(entry.entry.parse());
    map_name = map->name.empty() ? entry.label : map->name;
    queries = flags->queries == "-" ? QueryReader(std::cin, shown_name("-"))
                                    : QueryReader(to_path(flags->queries));
  }

  std::optional<Entry> next_query() {
    if (!queries) return std::nullopt;
    if (flags->from || flags->to) throw Error("--from and --to cannot go with a list of queries");
    const std::optional<Query> query = queries->next();
    if (!query) {
      queries.reset();
      return std::nullopt;
    }
    if (!map && !query->error) {
      const std::filesystem::path file = find_map(to_path(name), *query);
      map = std::make_shared<const Level>(with_flags(*flags, load(file, options())));
      take_water(*PackReader(file, flags->read).next());
      map_name = file.string();
    }
    return entry_for(*query, map, water, map_name);
  }

  std::shared_ptr<const InputFlags> flags;
  std::size_t next_file = 0;
  std::string name;
  std::int64_t count = 0;
  bool is_picture = false;
  std::optional<PackReader> levels;

  std::optional<QueryReader> queries;
  std::shared_ptr<const Level> map;
  std::shared_ptr<const Level> water;
  std::string map_name;
};

LevelSource::LevelSource(const InputFlags& flags)
    : impl_(new Impl{.flags = std::make_shared<const InputFlags>(flags)}) {
  if (std::ranges::count(flags.files, "-") + (flags.queries == "-" ? 1 : 0) > 1) {
    throw Error("standard input can be read only once, but - is given twice");
  }
}

LevelSource::~LevelSource() = default;

std::optional<LevelSource::Entry> LevelSource::next() {
  try {
    return impl_->next();
  } catch (const Error& error) {
    impl_->queries.reset();
    return failing(error, Location{impl_->name});
  }
}

Error LevelSource::Entry::explain(const Error& error) const {
  Location place = error.where();
  if (place.file.empty()) {
    if (place.line == 0) place = entry.where;
    place.file = entry.where.file;
    if (place.line > 0 && place.column == 0) place.column = 1;
  }
  std::string message = error.message();
  if (error.kind() == ErrorKind::no_start) {
    message = is_picture ? "the picture shows no start; give" : message + ", or give";
    message += " --from R,C and --to R,C, or a list of both with --queries FILE";
  } else if (error.kind() == ErrorKind::no_goal) {
    message = is_picture ? "the picture shows no goal; give" : message + ", or give";
    message += " --to R,C";
  }
  return Error(message, place, error.kind());
}

}  // namespace carom::cli
