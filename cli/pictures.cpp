#include "pictures.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <utility>

#include "carom/campaign.hpp"
#include "formats/costs.hpp"
#include "output.hpp"
#include "overwriting.hpp"
#include "support/ascii.hpp"
#include "support/atomic_file.hpp"
#include "support/path.hpp"
#include "support/text.hpp"

namespace carom::cli {
namespace {

namespace fs = std::filesystem;

std::string extension_of(const std::string& file) {
  return lower_case(to_path(file).extension().string());
}

/// A level with no name is called by its file, whose folders mean nothing to a picture's readers.
std::string heading_for(const std::string& name) {
  const std::size_t slash = name.rfind('/');
  if (slash == std::string::npos) return name;
  std::error_code ignored;
  const bool is_file = fs::exists(to_path(name), ignored) ||
                       fs::exists(to_path(name.substr(0, name.rfind('#'))), ignored);
  return is_file ? name.substr(slash + 1) : name;
}

}  // namespace

void Pictures::add_to(Command& command) {
  command.text("--picture", "FILE", "Also draw the answer, as .svg or .png", file_);
  add_style_options(command);
}

void Pictures::add_required_to(Command& command, std::string names) {
  command.text(std::move(names), "FILE", "The picture to write, .svg or .png", file_).required =
      true;
  add_style_options(command);
}

void Pictures::add_style_options(Command& command) {
  command.flag("--animate", "Play the route, or spread the heat, in an SVG picture", animate_);
  command.integer("--cell-size", "PIXELS", "The side of a cell in the picture", 1, max_cell_size,
                  cell_size_);
}

void Pictures::check(const InputFlags& input, const std::string& output) const {
  if (!wanted()) {
    if (animate_ || cell_size_) {
      throw Error(fmt::format("{} needs a picture; add --picture FILE.svg",
                              animate_ ? "--animate" : "--cell-size"));
    }
    return;
  }
  const std::string extension = extension_of(file_);
  if (extension != ".svg" && extension != ".png") {
    throw Error("a picture's name must end in .svg or .png", {file_});
  }
  if (animate_ && extension != ".svg") {
    throw Error("only an SVG can be animated; end the name in .svg, or drop --animate", {file_});
  }
  std::error_code ignored;
  const fs::path folder = to_path(file_).parent_path();
  if (!folder.empty() && !fs::is_directory(folder, ignored)) {
    throw Error(fmt::format("there is no folder {}", quote(folder.string())), {file_});
  }
  if (is_among(file_, input.files) || same_file(file_, output)) {
    throw Error("the picture would replace the level; give it another name", {file_});
  }
  check_spares_side_files(file_, input);
  check_can_write(file_);
}

void Pictures::add(Level level, Overlay overlay) {
  if (!wanted()) return;
  if (full()) {
    ++left_out_;
  } else {
    level.name = heading_for(level.name);
    overlay.starts_row =
        !panels_.empty() && read_record(level).world != read_record(panels_.back().level).world;
    panels_.push_back({std::move(level), std::move(overlay)});
  }
}

void Pictures::save() const {
  if (panels_.empty()) return;
  PictureOptions options{.animate = animate_};
  if (cell_size_) options.cell_size = static_cast<int>(*cell_size_);
  try {
    write_file(to_path(file_),
               extension_of(file_) == ".png" ? to_png(panels_, options) : to_svg(panels_, options));
  } catch (const Error& error) {
    throw Error(error.message(), {file_});
  }
  if (left_out_ > 0) {
    print_note(fmt::format("{} shows the first {} boards of {}; split the pack to see the rest",
                           file_, max_panels, std::ssize(panels_) + left_out_));
  }
}

render::TerminalStyle terminal_style() {
  const char* ascii = std::getenv("CAROM_ASCII");
  return {use_colour(), terminal_width(), ascii != nullptr && *ascii != 0};
}

}  // namespace carom::cli
