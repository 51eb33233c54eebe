// -o for the commands that edit levels: one level, or the whole pack with its edits made.
#pragma once

#include <optional>
#include <string>

#include "command.hpp"
#include "formats/pack_writer.hpp"
#include "input.hpp"

namespace carom::cli {

class EditSaver {
 public:
  /// Throws Error at once if the file cannot be written.
  EditSaver(std::string file, const InputFlags& input);

  /// Takes each level in order: edited if there was an answer, and otherwise as it was.
  void add(Level level, bool is_edited);
  /// Writes nothing if no level had an answer, or if part of the input would be missing.
  void finish(bool input_is_whole);

 private:
  std::string file_;
  const InputFlags& input_;
  PackWriter pack_;
  /// Held back while it may be the only one, which is saved in the look of its original.
  std::optional<Level> first_;
  bool any_edited_ = false;
};

}  // namespace carom::cli
