#include "formats/save_edited.hpp"

#include <fmt/format.h>

#include <utility>

#include "formats/input.hpp"
#include "formats/pack_writer.hpp"
#include "formats/patch.hpp"
#include "formats/png/maze.hpp"
#include "support/file_batch.hpp"

namespace carom {
namespace {

namespace fs = std::filesystem;

struct Loss {
  /// Empty if nothing is lost.
  std::string reason;
  std::string what = "without any titles, legend, layout or art of the input";
};

std::int64_t big_endian(std::string_view bytes) {
  std::int64_t value = 0;
  for (const char byte : bytes) value = value * 256 + static_cast<unsigned char>(byte);
  return value;
}

Loss loss_of_scale(std::string_view png_file, const Board& board) {
  const std::int64_t width = big_endian(png_file.substr(16, 4));
  const std::int64_t height = big_endian(png_file.substr(20, 4));
  if (width == board.cols() && height == board.rows()) return {};
  return {
      "a maze is saved at one pixel a cell",
      fmt::format("at {}x{} pixels in place of {}x{}", board.cols(), board.rows(), width, height)};
}

std::string write_afresh(std::span<const Level> levels, const std::optional<fs::path>& file) {
  std::string text;
  if (file) {
    PackWriter pack(*file);
    for (const Level& level : levels) pack.add(level);
    pack.commit();
  } else {
    std::int64_t index = 0;
    for (const Level& level : levels)
      text.append(pack_separator(Format::text, index++)).append(to_text(level));
  }
  return text;
}

void write_patch(const fs::path& file, const Patch& patch) {
  AtomicFile first(file);
  first.write(*patch.bytes);
  first.close();
  FileBatch others;
  for (const auto& [name, bytes] : patch.side_files) others.add(name, bytes);
  others.commit();
  first.commit();
}

bool is_pack(const fs::path& file, const ReadOptions& options) {
  PackReader reader(file, options);
  return reader.next() && reader.next();
}

}  // namespace

std::string save_edits(std::span<const Level> levels, Original original,
                       const std::optional<fs::path>& file, const ReadOptions& options) {
  constexpr std::size_t bit_depth = 24;
  const std::string name = file ? file->string() : "the output";
  const auto note = [&](const std::string& text) {
    if (options.note) options.note({}, name + text);
  };

  Loss loss{original.obstacle};
  if (original.bytes && !original.bytes->starts_with(png::signature)) {
    Patch patch = patch_levels(*std::move(original.bytes), original.name, options, levels,
                               file.value_or(fs::path()));
    if (patch.bytes) {
      if (file) write_patch(*file, patch);
      for (const std::string& text : patch.notes) note(": " + text);
      return file ? "" : *std::move(patch.bytes);
    }
    loss.reason = patch.obstacle;
    if (loss.reason.empty() && (original.name == "-" || original.is_replaced)) {
      loss.reason = "the input has another format";
    }
  } else if (original.bytes && file && format_of(*file) == Format::png) {
    loss = loss_of_scale(*original.bytes, levels.front().board);
    if (loss.reason.empty() && original.bytes->at(bit_depth) > 1) {
      note(" is written afresh, in black and white");
    }
  } else if (original.bytes && original.is_replaced) {
    loss = {"the input is a PNG picture", "in another format"};
  }

  if (!loss.reason.empty() && original.is_replaced) {
    throw Error(fmt::format("left as it is, since it would be written afresh, {} ({}); give the "
                            "output another name",
                            loss.what, loss.reason),
                {name});
  }
  if (!loss.reason.empty())
    note(fmt::format(" is written afresh, {} ({})", loss.what, loss.reason));
  return write_afresh(levels, file);
}

void save_edited(const Level& level, const fs::path& original, const fs::path& file,
                 const ReadOptions& options) {
  const ReadOptions quiet{options.legend, options.layers};
  std::error_code unknown;
  if (!fs::is_regular_file(original, unknown)) {
    save(level, file);
  } else if (fs::equivalent(original, file, unknown) && is_pack(original, quiet)) {
    throw Error("saving one level here would lose the others of the pack; name another file",
                {file.string()});
  } else {
    save_edits({&level, 1}, {original, read_file(original)}, file, quiet);
  }
}

}  // namespace carom
