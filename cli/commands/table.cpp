// carom table: every position of a level, with its best moves.
#include "carom/table.hpp"

#include <fmt/format.h>

#include <memory>

#include "batch.hpp"
#include "carom/names.hpp"
#include "formats/results/results.hpp"
#include "output.hpp"
#include "overwriting.hpp"
#include "support/ascii.hpp"
#include "support/atomic_file.hpp"
#include "support/path.hpp"
#include "support/text.hpp"

namespace carom::cli {
namespace {

struct TableFlags {
  InputFlags input;
  LimitFlags limits;
  std::string output;
  bool json = false;
};

std::string position_in_words(const Level& level, const HintTable& table, std::size_t position) {
  std::string text;
  for (std::size_t piece = 0; piece < level.pieces.size(); ++piece) {
    if (level.pieces.size() > 1) text += level.pieces[piece].name + ' ';
    text += to_string(table.pieces[position * level.pieces.size() + piece]) + ' ';
  }
  if (table.states.empty()) return text;
  const HintTable::State& state = table.states[position];
  for (const Cell at : state.blocks) text += "$" + to_string(at) + ' ';
  for (const auto& [at, tile] : state.tiles) {
    text += fmt::format("{}={} ", to_string(at), printable(level.board.symbol(tile)));
  }
  for (const std::string& flag : state.flags) text += flag + ' ';
  return text;
}

std::string table_in_words(const Job& job, const HintTable& table) {
  std::string text = printable(job.name) + ": ";
  if (table.status == Status::limit) return text + "stopped; " + table.reason + '\n';
  text += counted(std::ssize(table.moves_left), "position");
  text += table.status == Status::solved ? "\n" : ", and no win\n";
  text +=
      fmt::format("{:>6} {:>5}  {:<8} {:<24} {}\n", "number", "moves", "best", "next", "position");
  for (std::size_t position = 0; position < table.moves_left.size(); ++position) {
    std::string best;
    std::string next;
    for (std::size_t move = 0; move < table.moves.size(); ++move) {
      const std::int32_t to = table.next[position * table.moves.size() + move];
      if (to < 0) continue;
      const std::string name = format_route(job.level, {table.moves[move]});
      next += fmt::format("{}>{} ", name, to);
      if (table.is_best(position, move)) best += name + ' ';
    }
    const std::int32_t left = table.moves_left[position];
    text +=
        fmt::format("{:>6} {:>5}  {:<8} {:<24} {}\n", position,
                    left < 0    ? "trap"
                    : left == 0 ? "won"
                                : std::to_string(left),
                    trim(best), trim(next), trim(position_in_words(job.level, table, position)));
  }
  return text;
}

Exit run(const TableFlags& flags) {
  std::optional<AtomicFile> file;
  if (!flags.output.empty() && flags.output != "-") {
    if (is_among(flags.output, flags.input.files)) {
      throw Error("the table would replace the level; give -o another name", {flags.output});
    }
    if (!lower_case(flags.output).ends_with(".jsonl") &&
        !lower_case(flags.output).ends_with(".json")) {
      throw Error("-o saves a line of JSON for each level; end its name in .jsonl", {flags.output});
    }
    check_spares_side_files(flags.output, flags.input);
    file.emplace(to_path(flags.output));
  }
  std::int64_t written = 0;
  const Exit exit = for_each_level(flags.input, flags.limits, flags.json, [&](Job& job) {
    const HintTable table = hint_table(job.level, job.control);
    std::string line = flags.json || file ? table_line(job.name, job.level, table).line() : "";
    Report report{.exit = exit_for(table.status)};
    if (flags.json) report.text = line;
    if (!flags.json && (!file || table.status == Status::limit))
      report.text = table_in_words(job, table);
    if (!file) return report;
    report.then = [&, line = std::move(line)] {
      if (++written == 2 && lower_case(flags.output).ends_with(".json")) {
        throw Error("a .json file holds one level's table; end its name in .jsonl", {flags.output});
      }
      file->write(line);
    };
    return report;
  });
  if (file && (exit == Exit::bad_input || exit == Exit::limit || interrupted())) {
    print_note(flags.output + " was not written, since it would lack a level's table");
  } else if (file) {
    file->commit();
    if (!flags.json)
      print(fmt::format("Wrote {} to {}\n", counted(written, "table"), printable(flags.output)));
  }
  return exit;
}

}  // namespace

Command table_command() {
  const auto flags = std::make_shared<TableFlags>();
  Command command{
      .name = "table",
      .summary = "List every position of a level, with its best moves",
      .details = R"(A game can give perfect hints from it by look-up: start at position 0, follow
`next` with each move of the player, and show `best`.

Examples:
  carom table cave.txt
  carom table pack.jsonl --json > hints.jsonl)",
      .run = [flags] { return run(*flags); }};
  command.flag("--json", "Write a line of JSON for each level", flags->json);
  command.text("-o,--output", "FILE", "Save those lines in this .jsonl file", flags->output);
  flags->input.add_to(command);
  flags->limits.add_to(command);
  return command;
}

}  // namespace carom::cli
