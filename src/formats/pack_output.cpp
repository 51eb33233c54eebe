#include "formats/pack_output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/input.hpp"
#include "formats/references.hpp"
#include "formats/tiled/tiled.hpp"
#include "support/ascii.hpp"
#include "support/path.hpp"
#include "support/text.hpp"

namespace carom {
namespace {

namespace fs = std::filesystem;

/// What is inside the {n}, {nnn} or {name} that starts `text`, or nothing.
std::string_view placeholder_at(std::string_view text) {
  if (!text.starts_with('{') || !contains(text, '}')) return {};
  const std::string_view word = text.substr(1, text.find('}') - 1);
  return word == "name" || word.find_first_not_of('n') == npos ? word : "";
}

bool is_pattern(std::string_view text) {
  while (!text.empty() && placeholder_at(text).empty()) text.remove_prefix(1);
  return !text.empty();
}

/// A level's name as part of a file's, on any system and within the folder.
std::string as_file_name(std::string_view name) {
  constexpr std::size_t most_bytes = 200;
  std::string safe;
  for (name = trim(name); !name.empty() && safe.size() < most_bytes;) {
    const std::size_t size = utf8_length(name);
    const bool is_kept = size > 1 || is_letter(name[0]) || is_digit(name[0]) ||
                         (!safe.empty() && contains("-+", name[0]));
    safe += is_kept ? name.substr(0, size) : "_";
    name.remove_prefix(std::max<std::size_t>(size, 1));
  }
  constexpr std::array<std::string_view, 6> devices{"con", "prn", "aux", "nul", "com", "lpt"};
  const bool may_be_device = safe.size() == 3 || (safe.size() == 4 && is_digit(safe[3]));
  if (may_be_device && std::ranges::count(devices, lower_case(safe.substr(0, 3))) > 0) safe += '_';
  return safe;
}

[[maybe_unused]] bool is_tiled_format(Format format) {
  return format == Format::tmx || format == Format::tmj;
}

}  // namespace

std::optional<RoomArt> RoomArt::of(const fs::path& file, ReadOptions options) {
  std::error_code unknown;
  if (!fs::is_regular_file(file, unknown) || !is_tiled_map(file)) return std::nullopt;
  std::string text = to_utf8(read_file(file), file.string());
  const Format format = trim(text).starts_with('<') ? Format::tmx : Format::tmj;
  return RoomArt{file, std::move(options), std::move(text), format};
}

PackOutput::PackOutput(const std::string& target, std::optional<Format> format, Format for_folder)
    : pattern_(target) {
  std::error_code unknown;
  const fs::path path = to_path(target);
  const bool is_folder = !path.has_filename() || fs::is_directory(path, unknown);
  if (!is_folder) {
    format_ = format ? *format : format_to_write(path);
    if (!is_pattern(target)) single_.emplace(path, format_);
    return;
  }
  format_ = format.value_or(for_folder);
  const std::string name = "level-{nnn}." + format_names()[static_cast<std::size_t>(format_)];
  pattern_ = (path / name).string();
}

fs::path PackOutput::next_file(std::string_view name) const {
  if (single_) return to_path(pattern_);
  std::string file;
  for (std::string_view rest = pattern_; !rest.empty();) {
    const std::string_view word = placeholder_at(rest);
    if (word.empty()) {
      file += rest.front();
    } else if (word != "name") {
      file += fmt::format("{:0{}}", levels_ + 1, word.size());
    } else {
      file += trim(name).empty() ? fmt::format("level-{:03}", levels_ + 1) : as_file_name(name);
    }
    rest.remove_prefix(word.empty() ? 1 : word.size() + 2);
  }
  return to_path(file);
}

void PackOutput::add(const Level& level, const std::optional<RoomArt>& room) {
  std::string bytes;
#if CAROM_CODECS
  if (room && is_tiled_format(format_)) {
    const fs::path file = next_file(level.name);
    try {
      bytes = tiled::furnish(room->text, room->file, room->options, level, file,
                             format_ == Format::tmx ? tiled::Syntax::xml : tiled::Syntax::json);
    } catch (const Error& error) {
      if (std::error_code unknown; fs::equivalent(file, room->file, unknown)) {
        throw Error("left as it is, since it would lose its art: " + error.message(),
                    {file.string()});
      }
      if (room->options.note) {
        room->options.note({}, fmt::format("{} is drawn in Carom's own tiles, not the room's: {}",
                                           file.string(), error.message()));
      }
    }
  }
#else
  static_cast<void>(room);
#endif
  add_encoded(bytes.empty() ? encode(level, format_) : bytes, level.name);
}

void PackOutput::add_encoded(std::string_view bytes, std::string_view name) {
  if (single_) {
    single_->add_encoded(bytes);
  } else {
    const fs::path file = next_file(name);
    if (batch_.holds(file)) {
      throw Error("two levels have this name; put {n} in the pattern too", {file.string()});
    }
    if (check) check(file.string());
#if CAROM_CODECS
    if (is_tiled_format(format_)) tiled::add_tile_sheets(batch_, file.parent_path(), bytes);
#endif
    batch_.add(file, bytes);
  }
  ++levels_;
}

std::string PackOutput::commit() {
  if (single_) {
    single_->commit();
    return "";
  }
  batch_.commit();
  std::error_code unknown;
  const fs::path next = next_file("");
  if (batch_.holds(next) || !fs::exists(next, unknown)) return "";
  return next.string() + " is left from before, and is no part of this pack";
}

}  // namespace carom
