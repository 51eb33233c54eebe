// carom convert: writes levels in another format.
#include <atomic>
#include <memory>

#include "batch.hpp"
#include "formats/pack_output.hpp"
#include "formats/results/json_line.hpp"
#include "output.hpp"
#include "overwriting.hpp"
#include "saving.hpp"

namespace carom::cli {
namespace {

struct ConvertFlags {
  InputFlags input;
  std::string output;
  std::optional<Format> format;
  bool board_only = false;
  bool json = false;
};

Exit run_convert(const ConvertFlags& flags) {
  if (flags.json && flags.output == "-") {
    throw Error("--json reports on standard output; for levels as JSON there, use --format jsonl");
  }
  const auto check = [&](const std::string& target) {
    check_spares_side_files(target, flags.input);
    if (is_input_with_art(target, flags.input)) {
      throw Error("left as it is, since it would lose its art; give -o another name", {target});
    }
  };
  check(flags.output);
  std::optional<PackOutput> file;
  if (flags.output != "-") file.emplace(flags.output, flags.format).check = check;
  const Format format = file ? file->format() : flags.format.value_or(Format::text);
  std::int64_t printed = 0;
  // Once a write has failed, the levels that remain need no work and no message.
  std::atomic<bool> has_failed = false;
  const auto write = [&](std::string_view bytes, const std::string& name,
                         const std::string& own_name) {
    if (has_failed) return;
    try {
      if (!file) print(pack_separator(format, printed++));
      file ? file->add_encoded(bytes, own_name) : print(bytes);
    } catch (const Error&) {
      has_failed = true;
      throw;
    }
    if (flags.json) print(JsonLine(name, "done").line());
  };
  const Exit exit = for_each_level(flags.input, {}, flags.json, [&](Job& job) -> Report {
    if (has_failed) return {};
    const std::string own_name = job.level.name;
    if (flags.board_only) job.level = Level{std::move(job.level.board)};
    return {.then = [&, bytes = encode(job.level, format), name = job.name, own_name] {
      write(bytes, name, own_name);
    }};
  });
  if (file && exit == Exit::done) {
    if (const std::string warning = file->commit(); !warning.empty()) print_note(warning);
  } else if (file) {
    print_note(flags.output + " was not written");
  }
  return exit;
}

}  // namespace

Command convert_command() {
  const auto flags = std::make_shared<ConvertFlags>();
  Command command{
      "convert", "Write levels in another format",
      "The format follows the extension of -o: .txt, .csv, .tsv, .json, .jsonl (a pack), .map\n"
      "(Moving AI), .png (a maze of one pixel a cell), .tmx or .tmj (Tiled). A folder, or a name\n"
      "with {n}, {nnn} or {name} in it, gets a file for each level. If a level is bad, or the\n"
      "format cannot hold it, nothing is written.\n"
      "\n"
      "Examples:\n"
      "  carom convert cave.txt -o cave.json\n"
      "  carom convert levels/*.txt -o pack.jsonl\n"
      "  carom convert pack.jsonl -o maps/ --format tmx\n"
      "  carom convert sheet.csv --legend 0=floor,1=wall -o -\n"
      "  carom convert cave.txt --board-only -o cave.map\n"};
  flags->input.add_to(command);
  command
      .text("-o,--output", "FILE", "The file, folder or pattern to write, or - for standard output",
            flags->output)
      .required = true;
  add_format_option(command, flags->format);
  command.flag("--board-only", "Leave out the pieces, goals, settings, name and meta",
               flags->board_only);
  command.flag("--json", "Report each level as a line of JSON", flags->json);
  command.run = [flags] { return run_convert(*flags); };
  return command;
}

}  // namespace carom::cli
