// --picture FILE, for the commands that can draw their answers.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "carom/render.hpp"
#include "carom/solve.hpp"
#include "command.hpp"
#include "input.hpp"
#include "overlay/overlay.hpp"
#include "render/terminal/terminal.hpp"

namespace carom::cli {

/// Gathers boards while a command runs, and writes them as one picture at its end.
class Pictures {
 public:
  /// --picture, --animate and --cell-size.
  void add_to(Command& command);
  /// The same with another name for the file's option, which is then required.
  void add_required_to(Command& command, std::string names);

  /// Call it before the work. Throws Error for flags that do not go together, or a file that
  /// cannot be written, that the input needs or that is the `output` of -o.
  void check(const InputFlags& input = {}, const std::string& output = "") const;
  [[nodiscard]] bool wanted() const { return !file_.empty(); }

  /// Adds a board to the sheet, headed by the level's name. Call it from Report::then, which keeps
  /// the input's order. It does nothing unless a picture is wanted.
  void add(Level level, Overlay overlay);
  /// Whether the sheet has room for no more.
  [[nodiscard]] bool full() const { return panels_.size() == max_panels; }
  /// Writes the file, if there is anything to draw. Throws Error.
  void save() const;

 private:
  void add_style_options(Command& command);

  std::string file_;
  bool animate_ = false;
  std::optional<std::int64_t> cell_size_;
  std::vector<Panel> panels_;
  std::int64_t left_out_ = 0;
};

/// What suits standard output.
[[nodiscard]] render::TerminalStyle terminal_style();

}  // namespace carom::cli
