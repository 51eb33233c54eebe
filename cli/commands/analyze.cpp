#include "carom/analyze.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <memory>
#include <utility>

#include "analyze/report.hpp"
#include "demands.hpp"
#include "formats/format.hpp"
#include "output.hpp"
#include "overwriting.hpp"
#include "saving.hpp"
#include "support/ascii.hpp"
#include "support/atomic_file.hpp"
#include "support/text.hpp"

namespace carom::cli {
namespace {

struct AnalyzeFlags : SavingFlags {
  Demands demands;
  bool skip_idle_walls = false;
};

// Reports go to standard output and, with -o, to a file as well. Each may be a table or JSON.
class Reporter {
 public:
  explicit Reporter(AnalyzeFlags& flags) : flags_(flags) {
    if (flags.output.empty() || flags.output == "-") return;
    if (is_among(flags.output, flags.input.files)) {
      throw Error("the report would replace the level; give -o another name", {flags.output});
    }
    const std::optional<Format> format = format_of(flags.output);
    const bool names_json = format == Format::json || format == Format::json_lines;
    if ((format && format != Format::text && !names_json) ||
        lower_case(std::filesystem::path(flags.output).extension().string()) == ".svg") {
      throw Error(
          "-o saves the report, as .txt or .jsonl; for a picture use --picture, and for a level "
          "carom convert",
          {flags.output});
    }
    json_file_ = flags.json || names_json;
    file_.emplace(flags.output);
  }

  // On any thread.
  Report examine(Job& job) {
    const AnalyzeOptions options{
        .idle_walls = !flags_.skip_idle_walls,
        .control = job.control,
        .needs_traps = flags_.demands.no_traps || flags_.demands.no_deaths};
    Examined examined{job, flags_.demands, analyze(job.level, options)};
    if (flags_.demands != Demands{})
      examined.failed = failed_demands(examined.analysis, flags_.demands);
    const auto in_words = [&](bool to_terminal) {
      return job.alone ? full_report(examined, to_terminal) : table_row(examined);
    };

    Entry entry{.is_row = !job.alone,
                .fails = !examined.failed.empty(),
                .cut_short = examined.analysis.status == Status::limit};
    Report report{
        .exit = worse(exit_for(examined.analysis.status), entry.fails ? Exit::failed : Exit::done)};
    if (flags_.json) {
      report.text = json_report(examined);
    } else {
      entry.words = in_words(true);
    }
    if (file_) entry.for_file = json_file_ ? json_report(examined) : in_words(false);
    if (flags_.pictures.wanted()) {
      job.level.name = job.name;
      entry.panel =
          std::make_shared<Panel>(Panel{std::move(job.level), overlay_of(examined.analysis)});
    }
    report.then = [this, entry = std::move(entry)] { write(entry); };
    return report;
  }

  void finish(bool input_is_whole) {
    if (rows_ > 0 && flags_.demands != Demands{}) write_words(tally(input_is_whole));
    if (file_ && input_is_whole) {
      file_->commit();
    } else if (file_) {
      // A report that lacks a level would look clean.
      print_note(flags_.output +
                 " was not written, since some of the input is bad or was not read");
    }
  }

 private:
  struct Entry {
    bool is_row = false;
    bool fails = false;
    bool cut_short = false;
    std::string words;
    std::string for_file;
    std::shared_ptr<Panel> panel;
  };

  [[nodiscard]] std::string tally(bool input_is_whole) const {
    const std::string levels = counted(rows_, "level");
    std::string text;
    if (failures_ > 0) text += fmt::format("Demands fail in {} of {}.\n", failures_, levels);
    if (cut_short_ > 0) text += fmt::format("A limit cut short {} of {}.\n", cut_short_, levels);
    if (!input_is_whole) text += "Some of the input is bad or was not read.\n";
    return text.empty() ? fmt::format("No demand fails in {}.\n", levels) : text;
  }

  void write_words(const std::string& text) {
    if (!flags_.json) print(text);
    if (file_ && !json_file_) file_->write(text);
  }

  void write(const Entry& entry) {
    failures_ += entry.fails ? 1 : 0;
    cut_short_ += entry.cut_short ? 1 : 0;
    if (entry.is_row && rows_++ == 0) write_words(table_heading());
    print(entry.words);
    if (file_) file_->write(entry.for_file);
    if (entry.panel)
      flags_.pictures.add(std::move(entry.panel->level), std::move(entry.panel->overlay));
  }

  AnalyzeFlags& flags_;
  std::optional<AtomicFile> file_;
  bool json_file_ = false;
  std::int64_t rows_ = 0;
  std::int64_t failures_ = 0;
  std::int64_t cut_short_ = 0;
};

Exit run(AnalyzeFlags& flags) {
  check_demands(flags.demands, flags.input.settings);
  Reporter reporter(flags);
  return flags.run([&](Job& job) { return reporter.examine(job); },
                   [&](bool input_is_whole) { reporter.finish(input_is_whole); });
}

}  // namespace

Command analyze_command() {
  const auto flags = std::make_shared<AnalyzeFlags>();
  Command command{
      .name = "analyze",
      .summary = "Find a level's par, optimal routes, traps and idle walls",
      .details = R"(A trap is a position from which no win is possible. A wall is idle if removing
it leaves the optimum as it is. One level is drawn; several make a table.
It exits with 1 if a level is unsolvable or fails a demand.

Examples:
  carom analyze cave.txt
  carom analyze levels/*.txt --moves 8..30 --no-traps --unique)",
      .run = [flags] { return run(*flags); }};
  add_demand_options(command, flags->demands);
  command.flag("--no-idle-walls", "Save the time of finding idle walls", flags->skip_idle_walls);
  flags->add_to(command, "Save the report too; as JSON if the name ends in .jsonl");
  return command;
}

}  // namespace carom::cli
