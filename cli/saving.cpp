#include "saving.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <iostream>
#include <optional>
#include <utility>

#include "formats/format.hpp"
#include "formats/ldtk/project.hpp"
#include "formats/patch.hpp"
#include "formats/queries.hpp"
#include "formats/save_edited.hpp"
#include "output.hpp"
#include "overwriting.hpp"
#include "support/path.hpp"
#include "support/text.hpp"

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

Recorder& recorder() {
  // Never destroyed: a thread that waits for input may outlive main().
  static auto* const instance = new Recorder(*std::cin.rdbuf());
  return *instance;
}

void check_output(const SavingFlags& flags) {
  const std::vector<std::string>& files = flags.input.files;
  if (flags.output == "-") {
    if (flags.json) throw Error("--json and -o - both write to standard output; give -o a file");
    return;
  }
  const std::filesystem::path from = to_path(files[0]);
  const std::filesystem::path to = to_path(flags.output);
  const bool keeps_format = same_extension(from, to) || ldtk::has_ldtk_extension(to);
  if (files.size() > 1 || !keeps_format || is_scenario_file(from)) {
    static_cast<void>(format_to_write(to));
  }
  if (files.size() > 1 && is_among(flags.output, files)) {
    throw Error("the levels of all the inputs would replace this one; give -o another name",
                {flags.output});
  }
  check_can_write(flags.output);
}

Original original_of(const SavingFlags& flags) {
  const std::vector<std::string>& files = flags.input.files;
  Original original{.name = to_path(files[0]), .is_replaced = is_among(flags.output, files)};
  std::error_code unknown;
  if (files.size() > 1) {
    original.obstacle = "there are several inputs";
  } else if (files[0] == "-") {
    original.bytes = recorder().bytes();
  } else if (std::filesystem::is_other(original.name, unknown)) {
    original.obstacle = "a pipe cannot be read twice; give it as standard input";
  } else if (std::filesystem::exists(original.name, unknown) && !is_scenario_file(original.name)) {
    original.bytes = read_file(original.name);
  }
  return original;
}

}  // namespace

void add_format_option(Command& command, std::optional<Format>& format) {
  const auto take = [&format](const std::string& name) {
    format = format_named(name);
    if (!format) throw Error(quote(name) + " is not a format; see carom convert --help");
  };
  command.custom("--format", "FORMAT", "Write this format, whatever the extension", take).choices =
      format_names();
}

void SavingFlags::add_to(Command& command, std::string output_help) {
  command.flag("--json", "Write a line of JSON for each level", json);
  command.text("-o,--output", "FILE", std::move(output_help), output);
  input.add_to(command);
  pictures.add_to(command);
  limits.add_to(command);
}

Exit SavingFlags::run(const std::function<Report(Job&)>& work,
                      const std::function<void(bool)>& save) const {
  check_spares_side_files(output, input);
  pictures.check(input, output);
  std::atomic<bool> alone = false;
  std::atomic<std::int64_t> unreported = 0;  // Such as those that ran out of memory.
  const Exit exit = for_each_level(input, limits, json, [&](Job& job) {
    alone = job.alone;
    ++unreported;
    Report report = work(job);
    --unreported;
    return report;
  });
  // Ctrl-C may leave the rest of a pack unread.
  save(exit != Exit::bad_input && unreported == 0 && (alone || !interrupted()));
  pictures.save();
  return exit;
}

Exit SavingFlags::run_edits(const std::function<Report(Job&, EditSaver*)>& work) const {
  EditSaver saver{.takes_standard_output = output == "-"};
  if (!output.empty()) check_output(*this);
  if (!output.empty() && input.files == std::vector<std::string>{"-"}) std::cin.rdbuf(&recorder());
  const auto save = [&](bool input_is_whole) {
    if (output.empty()) return;
    if (!saver.any_edited || !input_is_whole) {
      print_note(fmt::format("{} written, since {}",
                             output == "-" ? "no level was" : output + " was not",
                             input_is_whole ? "there is no answer to save"
                                            : "some of the input is bad or was not read"));
      return;
    }
    ReadOptions options = input.read;
    options.note = [](const Location& /*none*/, std::string_view note) { print_note(note); };
    std::optional<std::filesystem::path> file;
    if (output != "-") file = to_path(output);
    print(save_edits(saver.levels, original_of(*this), file, options));
  };
  return run([&](Job& job) { return work(job, output.empty() ? nullptr : &saver); }, save);
}

}  // namespace carom::cli
