// The levels that a command works on: files, standard input or game IDs, and the flags that
// change them.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "carom/formats.hpp"
#include "command.hpp"
#include "formats/queries.hpp"

namespace carom::cli {

/// --rules, --arrive and the other settings.
void add_setting_options(Command& command, Settings& settings);

struct InputFlags {
  std::vector<std::string> files;
  Settings settings;
  std::optional<Cell> from;
  std::optional<Cell> to;
  std::string queries;
  ReadOptions read;

  /// The argument FILE..., with the settings, --from, --to, --queries, --legend and --layer.
  void add_to(Command& command);
};

/// One of many starts and goals on a board that was read once.
struct MapQuery {
  std::shared_ptr<const Level> map;
  Cell from;
  Cell to;
  std::optional<PublishedLength> length;
};

/// Streams every level of every file, with the flags applied. A file that cannot be read yields
/// one entry that throws.
class LevelSource {
 public:
  explicit LevelSource(const InputFlags& flags);
  ~LevelSource();
  LevelSource(const LevelSource&) = delete;
  LevelSource& operator=(const LevelSource&) = delete;

  struct Entry {
    PackEntry entry;
    /// What to call the level if it has no name: its file, and in a pack its number.
    std::string label;
    /// Set if `entry` would parse to a copy of the map with this start and goal.
    std::optional<MapQuery> query;
    bool is_picture = false;

    /// An error about this level, with its place and the flags that would mend it.
    [[nodiscard]] Error explain(const Error& error) const;
  };
  [[nodiscard]] std::optional<Entry> next();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace carom::cli
