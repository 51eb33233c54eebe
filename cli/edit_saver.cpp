#include "edit_saver.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <utility>

#include "flag_checks.hpp"
#include "formats/input.hpp"
#include "formats/pack_writer.hpp"
#include "formats/patch.hpp"
#include "formats/png/maze.hpp"
#include "formats/queries.hpp"
#include "output.hpp"
#include "overwriting.hpp"

namespace carom::cli {
namespace {

/// Passes a stream on as it comes, and keeps all of it.
class Recorder : public std::streambuf {
 public:
  explicit Recorder(std::streambuf& source) : source_(source) {}
  [[nodiscard]] const std::string& bytes() const { return bytes_; }

 private:
  int_type underflow() override {
    if (source_.sgetc() == traits_type::eof()) return traits_type::eof();
    const std::size_t kept = bytes_.size();
    const std::streamsize ready = std::max<std::streamsize>(source_.in_avail(), 1);
    bytes_.resize(kept + static_cast<std::size_t>(ready));
    char* fresh = bytes_.data() + kept;
    setg(fresh, fresh, fresh + source_.sgetn(fresh, ready));
    return traits_type::to_int_type(*fresh);
  }

  std::streambuf& source_;
  std::string bytes_;
};

const std::string& record_standard_input() {
  // Never destroyed: a thread that waits for input may outlive main().
  static auto* const recorder = new Recorder(*std::cin.rdbuf());
  std::cin.rdbuf(recorder);
  return recorder->bytes();
}

struct PngHeader {
  explicit PngHeader(std::string_view file)
      : width(number(file.substr(16, 4))),
        height(number(file.substr(20, 4))),
        bit_depth(number(file.substr(24, 1))) {}

  static std::int64_t number(std::string_view bytes) {
    std::int64_t value = 0;
    for (const char byte : bytes) value = value * 256 + static_cast<unsigned char>(byte);
    return value;
  }

  std::int64_t width;
  std::int64_t height;
  std::int64_t bit_depth;
};

}  // namespace

EditSaver::EditSaver(std::string file, const InputFlags& input, bool json)
    : file_(std::move(file)), input_(input) {
  const std::string& first = input.files.front();
  const bool has_one_input = input.files.size() == 1;
  if (has_one_input && first == "-") piped_ = &record_standard_input();
  if (takes_standard_output()) {
    if (json) throw Error("--json and -o - both write to standard output; give -o a file");
    return;
  }
  if (!has_one_input || !same_extension(first, file_) || is_scenario_file(first)) {
    static_cast<void>(format_to_write(file_));
  }
  if (!has_one_input && replaces_input()) {
    throw Error("the levels of all the inputs would replace this one; give -o another name",
                {file_});
  }
  check_can_write(file_);
}

void EditSaver::add(Level level, bool is_edited) {
  any_edited_ = any_edited_ || is_edited;
  levels_.push_back(std::move(level));
}

void EditSaver::finish(bool input_is_whole) const {
  if (!any_edited_ || !input_is_whole) {
    print_note(fmt::format("{} written, since {}",
                           takes_standard_output() ? "no level was" : file_ + " was not",
                           input_is_whole ? "there is no answer to save"
                                          : "some of the input is bad or was not read"));
    return;
  }
  constexpr const char* loss = "without any titles, legend, layout or art of the input";
  const std::string& source = input_.files.front();
  std::optional<std::string> original = read_original();
  if (!original) {
    std::error_code unknown;
    if (input_.files.size() > 1) {
      own_up(loss, "there are several inputs");
    } else if (std::filesystem::is_other(source, unknown)) {
      own_up(loss, "a pipe cannot be read twice; give it as standard input");
    }
  } else if (original->starts_with(png::signature)) {
    check_picture(*original);
  } else {
    const Patch patch = patch_levels(*std::move(original), source, input_.read, levels_,
                                     takes_standard_output() ? "" : file_);
    if (patch.bytes) {
      takes_standard_output() ? print(*patch.bytes) : write_file(file_, *patch.bytes);
      for (const std::string& note : patch.notes)
        print_note(fmt::format("{}: {}", shown_name(), note));
      return;
    }
    if (!patch.obstacle.empty()) {
      own_up(loss, patch.obstacle);
    } else if (piped_ != nullptr || replaces_input()) {
      own_up(loss, "the input has another format");
    }
  }
  write_afresh();
}

std::optional<std::string> EditSaver::read_original() const {
  if (piped_ != nullptr) return *piped_;
  const std::string& file = input_.files.front();
  std::error_code unknown;
  if (input_.files.size() > 1 || is_scenario_file(file) ||
      !std::filesystem::is_regular_file(file, unknown)) {
    return std::nullopt;
  }
  return read_file(file);
}

bool EditSaver::replaces_input() const { return is_among(file_, input_.files); }

/// Says what writing afresh will lose. Throws Error if the input itself would lose it.
void EditSaver::own_up(const std::string& loss, const std::string& reason) const {
  if (replaces_input()) {
    throw Error(fmt::format("left as it is, since it would be written afresh, {} ({}); give -o "
                            "another name",
                            loss, reason),
                {file_});
  }
  print_note(fmt::format("{} is written afresh, {} ({})", shown_name(), loss, reason));
}

void EditSaver::check_picture(const std::string& original) const {
  if (format_of(file_) != Format::png) {
    if (replaces_input()) own_up("in another format", "the input is a PNG picture");
    return;
  }
  const PngHeader header(original);
  const Board& board = levels_.front().board;
  if (header.width != board.cols() || header.height != board.rows()) {
    own_up(fmt::format("at {}x{} pixels in place of {}x{}", board.cols(), board.rows(),
                       header.width, header.height),
           "a maze is saved at one pixel a cell");
  } else if (header.bit_depth > 1) {
    print_note(file_ + " is written afresh, in black and white");
  }
}

void EditSaver::write_afresh() const {
  if (takes_standard_output()) {
    std::int64_t index = 0;
    for (const Level& level : levels_) {
      print(pack_separator(Format::text, index++));
      print(to_text(level));
    }
    return;
  }
  PackWriter pack(file_);
  for (const Level& level : levels_) pack.add(level);
  pack.commit();
}

}  // namespace carom::cli
