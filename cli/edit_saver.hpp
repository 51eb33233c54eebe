// -o for the commands that edit levels: one level, or the whole pack with its edits made.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "input.hpp"

namespace carom::cli {

class EditSaver {
 public:
  /// Make it before any input is read. A `file` of "-" is standard output, which `json` would
  /// also use. Throws Error at once if the file cannot be written.
  EditSaver(std::string file, const InputFlags& input, bool json);

  /// If so, nothing else may be printed there.
  [[nodiscard]] bool takes_standard_output() const { return file_ == "-"; }

  /// Takes each level in order: edited if there was an answer, and otherwise as it was.
  void add(Level level, bool is_edited);
  /// Writes nothing if no level had an answer, or if part of the input would be missing.
  /// Throws Error rather than replace an input with less than it held.
  void finish(bool input_is_whole) const;

 private:
  [[nodiscard]] std::string shown_name() const {
    return takes_standard_output() ? "the output" : file_;
  }
  [[nodiscard]] std::optional<std::string> read_original() const;
  [[nodiscard]] bool replaces_input() const;
  void own_up(const std::string& loss, const std::string& reason) const;
  void check_picture(const std::string& original) const;
  void write_afresh() const;

  std::string file_;
  const InputFlags& input_;
  /// What has been read from standard input, if that is the only input.
  const std::string* piped_ = nullptr;
  std::vector<Level> levels_;
  bool any_edited_ = false;
};

}  // namespace carom::cli
