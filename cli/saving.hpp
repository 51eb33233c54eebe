// What the commands share that work through levels and can save the outcome with -o.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "batch.hpp"
#include "formats/format.hpp"
#include "pictures.hpp"

namespace carom::cli {

/// --format
void add_format_option(Command& command, std::optional<Format>& format);

/// The levels for the -o of a command that edits them: all of the input, in order.
struct EditSaver {
  /// If so, nothing else may be printed there.
  bool takes_standard_output = false;
  std::vector<Level> levels;
  bool any_edited = false;

  void add(Level level, bool is_edited) {
    levels.push_back(std::move(level));
    any_edited = any_edited || is_edited;
  }
};

struct SavingFlags {
  InputFlags input;
  LimitFlags limits;
  Pictures pictures;
  std::string output;
  bool json = false;

  /// --json and -o, and the flags for input, pictures and limits.
  void add_to(Command& command, std::string output_help);

  /// Calls `work` as for_each_level() does, then `save`, which is told whether every level of the
  /// input had its report. Last, it writes the picture.
  Exit run(const std::function<Report(Job&)>& work, const std::function<void(bool)>& save) const;

  /// The same for a command that edits levels. `work` gets no saver if there is no -o. Nothing
  /// is written if no level was edited, or if part of the input would be missing.
  Exit run_edits(const std::function<Report(Job&, EditSaver*)>& work) const;
};

}  // namespace carom::cli
