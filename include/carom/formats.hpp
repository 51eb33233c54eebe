#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carom/error.hpp"
#include "carom/level.hpp"

namespace carom {

struct ReadOptions {
  /// What the input's characters, numbers or Tiled tiles mean, such as "0=floor,1=wall".
  std::string legend;
  /// The layers of a Tiled map to read. Empty means all that are visible.
  std::vector<std::string> layers;
  /// Told whenever the reader detects a legend or skips a title, from the thread that parses.
  std::function<void(const Location&, std::string_view)> note;
};

/// Reads one level in any format that it can recognise. O(size). Throws Error.
/// The level may lack a start or a goal, as a map does; validate() checks for those.
[[nodiscard]] Level parse(std::string_view text, const ReadOptions& options = {});
[[nodiscard]] Level load(const std::filesystem::path& file, const ReadOptions& options = {});

/// A level that has been found in a pack but not yet parsed.
struct PackEntry {
  /// Where it begins.
  Location where;
  /// Parses it, on any thread and even after the reader is gone. Call it once. Throws Error.
  std::function<Level()> parse;
};

/// Streams the levels of a file that holds one or many, in memory that does not grow with their
/// number. A bad level throws from its own PackEntry::parse and does not stop the others.
class PackReader {
 public:
  /// Throws Error if the file cannot be opened.
  explicit PackReader(const std::filesystem::path& file, ReadOptions options = {});
  /// `name` is for messages. The stream must outlive the reader.
  PackReader(std::istream& stream, std::string name, ReadOptions options = {});
  PackReader(PackReader&& other) noexcept;
  PackReader& operator=(PackReader&& other) noexcept;
  ~PackReader();

  /// The next level, or nothing at the end. Throws Error if the input cannot be read any further.
  [[nodiscard]] std::optional<PackEntry> next();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

/// The level as text that parse() reads back whole. O(cells).
[[nodiscard]] std::string to_text(const Level& level);
/// The level as one line of JSON, with no newline, that parse() reads back whole. O(cells).
[[nodiscard]] std::string to_json(const Level& level);

/// Writes the format that the extension names, never leaving half a file.
/// Throws Error if it cannot, or if the format cannot hold the level.
void save(const Level& level, const std::filesystem::path& file);

/// Saves a level that was loaded from `original` with `options` and has had tiles changed since.
/// If `file` has the original's format it is the original with just those cells rewritten, so the
/// user's legend, layout and art stay. Otherwise this is save(). The two may be one file.
void save_edited(const Level& level, const std::filesystem::path& original,
                 const std::filesystem::path& file, const ReadOptions& options = {});

}  // namespace carom
