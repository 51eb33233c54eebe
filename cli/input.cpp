#include "input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iostream>
#include <mutex>
#include <set>
#include <span>

#include "carom/ricochet.hpp"
#include "model/names.hpp"
#include "output.hpp"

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

void apply_flags(const InputFlags& flags, Level& level) {
  level.settings.override_with(flags.settings);
  if (flags.from) {
    if (level.pieces.size() > 1) {
      throw Error(
          fmt::format("--from is for one piece, but the level has {}", level.pieces.size()));
    }
    level.pieces.resize(1);
    level.pieces[0].at = *flags.from;
  }
  if (flags.to) {
    // The new goal is for the piece that the old ones were for, if they agree.
    const auto differ = [](const Goal& a, const Goal& b) { return a.piece != b.piece; };
    if (std::ranges::adjacent_find(level.goals, differ) != level.goals.end()) level.goals.clear();
    level.goals.resize(1);
    level.goals[0].at = *flags.to;
  }
}

bool is_game_id(const std::string& name) {
  std::error_code ignored;
  return ricochet::looks_like_game_id(name) && !std::filesystem::exists(name, ignored);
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
  add("edge", "KIND", "Whether the edge stops a piece or lets it fall off", edge_names);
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
  command.text("--legend", "LEGEND", "What the input's symbols mean, as in 0=floor,1=wall",
               read.legend);
  command.texts("--layer", "NAME", "Read this layer of a Tiled map; repeat it for several",
                read.layers);
}

struct LevelSource::Impl {
  std::shared_ptr<const InputFlags> flags;
  std::size_t next_file = 0;
  std::string name;
  std::optional<PackReader> reader;
  std::int64_t count = 0;

  /// Throws Error for the file as a whole.
  std::optional<PackEntry> next_entry() {
    while (true) {
      if (reader) {
        if (std::optional<PackEntry> entry = reader->next()) return entry;
        reader.reset();
      }
      if (next_file == flags->files.size()) return std::nullopt;
      const std::string& file = flags->files[next_file++];
      name = file == "-" ? "<stdin>" : file;
      count = 0;
      if (is_game_id(file)) {
        return PackEntry{Location{file},
                         [file] { return ricochet::make_level(ricochet::parse_game_id(file)); }};
      }
      ReadOptions options = flags->read;
      options.note = note_printer();
      reader = file == "-" ? PackReader(std::cin, name, options) : PackReader(file, options);
    }
  }
};

LevelSource::LevelSource(const InputFlags& flags)
    : impl_(new Impl{.flags = std::make_shared<const InputFlags>(flags)}) {}

LevelSource::~LevelSource() = default;

std::optional<LevelSource::Entry> LevelSource::next() {
  std::optional<PackEntry> entry;
  try {
    entry = impl_->next_entry();
  } catch (const Error& error) {
    impl_->reader.reset();
    entry = PackEntry{Location{impl_->name}, [error]() -> Level { throw Error(error); }};
  }
  if (!entry) return std::nullopt;

  entry->parse = [parse = std::move(entry->parse), flags = impl_->flags] {
    Level level = parse();
    apply_flags(*flags, level);
    return level;
  };
  const std::int64_t number = ++impl_->count;
  return Entry{std::move(*entry),
               number == 1 ? impl_->name : fmt::format("{}#{}", impl_->name, number)};
}

Error located(const Error& error, const Location& where) {
  if (!error.where().file.empty()) return error;
  Location place = error.where().line == 0 ? where : error.where();
  place.file = where.file;
  if (place.line > 0 && place.column == 0) place.column = 1;
  return Error(error.message(), place);
}

}  // namespace carom::cli
