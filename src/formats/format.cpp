#include "formats/format.hpp"

#include <fmt/format.h>

#include "carom/formats.hpp"
#include "formats/grid/rows.hpp"
#include "formats/ldtk/project.hpp"
#include "formats/moving_ai.hpp"
#include "formats/png/maze.hpp"
#include "formats/sokoban/sokoban.hpp"
#include "formats/text/text.hpp"
#include "formats/tiled/tiled.hpp"
#include "support/ascii.hpp"
#include "support/text.hpp"

namespace carom {
namespace {

/// In the order of Format.
constexpr std::array<std::string_view, 10> extensions{"txt", "csv", "tsv", "json", "jsonl",
                                                      "map", "png", "tmx", "tmj",  "xsb"};

std::string encode_with_codec([[maybe_unused]] const Level& level, [[maybe_unused]] Format format) {
#if CAROM_CODECS
  check_writable(level);
  if (format == Format::png) return png::write_maze(level);
  return tiled::write(level, format == Format::tmx ? tiled::Syntax::xml : tiled::Syntax::json);
#else
  throw Error("this build of Carom cannot write PNG files or Tiled maps");
#endif
}

}  // namespace

std::optional<Format> format_named(std::string_view extension) {
  const std::string name = lower_case(extension);
  if (name == "text" || name == "carom") return Format::text;
  if (name == "sok") return Format::sokoban;
  if (name == "ndjson") return Format::json_lines;
  for (std::size_t format = 0; format < extensions.size(); ++format) {
    if (name == extensions[format]) return static_cast<Format>(format);
  }
  return std::nullopt;
}

std::optional<Format> format_of(const std::filesystem::path& file) {
  const std::string extension = file.extension().string();
  return extension.empty() ? std::nullopt : format_named(extension.substr(1));
}

Format format_to_write(const std::filesystem::path& file) {
  if (!file.has_extension()) return Format::text;
  if (const std::optional<Format> format = format_of(file)) return *format;
  if (ldtk::has_ldtk_extension(file)) {
    throw Error("Carom makes no new LDtk project; repair and connect can patch the one they read",
                {file.string()});
  }
  std::string known;
  for (const std::string_view extension : extensions) known.append(" .").append(extension);
  throw Error(fmt::format("the extension {} names no level format; use one of{}",
                          quote(file.extension().string()), known),
              {file.string()});
}

std::vector<std::string> format_names() { return {extensions.begin(), extensions.end()}; }

std::string encode(const Level& level, Format format) {
  switch (format) {
    case Format::text:
      return to_text(level);
    case Format::csv:
      return to_table(level, ',');
    case Format::tsv:
      return to_table(level, '\t');
    case Format::json:
    case Format::json_lines:
      return to_json(level) + '\n';
    case Format::moving_ai:
      return write_moving_ai(level);
    case Format::sokoban:
      return sokoban::write(level);
    case Format::png:
    case Format::tmx:
    case Format::tmj:
      break;
  }
  return encode_with_codec(level, format);
}

std::string_view pack_separator(Format format, std::int64_t index) {
  if (index == 0 || format == Format::json_lines) return "";
  if (format == Format::text || format == Format::csv || format == Format::tsv ||
      format == Format::sokoban)
    return "\n";
  throw Error(
      fmt::format("a .{0} file holds one level, and there are more; write a pack as .jsonl "
                  "or .txt, or name a folder or a pattern such as level-{{n}}.{0}",
                  extensions[static_cast<std::size_t>(format)]));
}

}  // namespace carom
