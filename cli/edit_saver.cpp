#include "edit_saver.hpp"

#include <filesystem>
#include <utility>

#include "output.hpp"

namespace carom::cli {

EditSaver::EditSaver(std::string file, const InputFlags& input)
    : file_(std::move(file)), input_(input), pack_(file_) {}

void EditSaver::add(Level level, bool is_edited) {
  any_edited_ = any_edited_ || is_edited;
  if (!first_ && pack_.levels() == 0) {
    first_ = std::move(level);
    return;
  }
  if (first_) pack_.add(*std::exchange(first_, std::nullopt));
  pack_.add(level);
}

void EditSaver::finish(bool input_is_whole) {
  if (!any_edited_ || !input_is_whole) {
    print_note(
        file_ + " was not written, since " +
        (input_is_whole ? "there is no answer to save" : "some of the input is missing from it"));
    return;
  }
  const std::string& original = input_.files.front();
  std::error_code missing;
  if (!first_) {
    pack_.commit();
  } else if (input_.files.size() == 1 && original != "-" &&
             std::filesystem::is_regular_file(original, missing)) {
    save_edited(*first_, original, file_, input_.read);
  } else {
    save(*first_, file_);
  }
}

}  // namespace carom::cli
