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
#include "support/path.hpp"
#include "support/text.hpp"

namespace carom::cli {
namespace {

struct AnalyzeFlags : SavingFlags {
  Demands demands;
  PackDemands pack;
  bool skip_idle_walls = false;

  [[nodiscard]] bool demands_any() const { return demands != Demands{} || pack != PackDemands{}; }
};

// Reports go to standard output and, with -o, to a file as well. Each may be a table or JSON.
class Reporter {
 public:
  explicit Reporter(AnalyzeFlags& flags) : flags_(flags), pack_check_(flags.pack) {
    if (flags.output.empty() || flags.output == "-") return;
    if (is_among(flags.output, flags.input.files)) {
      throw Error("the report would replace the level; give -o another name", {flags.output});
    }
    const std::optional<Format> format = format_of(to_path(flags.output));
    const bool names_json = format == Format::json || format == Format::json_lines;
    if ((format && format != Format::text && !names_json) ||
        lower_case(to_path(flags.output).extension().string()) == ".svg") {
      throw Error(
          "-o saves the report, as .txt or .jsonl; for a picture use --picture, and for a level "
          "carom convert",
          {flags.output});
    }
    json_file_ = flags.json || names_json;
    file_.emplace(to_path(flags.output));
  }

  // On any thread.
  Report examine(Job& job) {
    const AnalyzeOptions options =
        options_for(flags_.demands, {.idle_walls = !flags_.skip_idle_walls,
                                     .control = job.control,
                                     .needs_difficulty = flags_.pack.rising});
    Analysis analysis = analyze(job.level, options);
    Report report{.exit = exit_for(analysis.status)};
    Examined examined{std::move(job), std::move(analysis)};
    if (flags_.demands_any()) examined.judge(flags_.demands);
    if (flags_.pack == PackDemands{}) {
      report.then = [this, entry = entry_for(std::move(examined))] { write(entry); };
      return report;
    }
    // The demands on a pack need its levels in order.
    report.then = [this, examined = std::move(examined)]() mutable {
      for (auto& failure : pack_check_.add(examined.job.level, examined.analysis)) {
        examined.failures->push_back(std::move(failure));
      }
      write(entry_for(std::move(examined)));
    };
    return report;
  }

  [[nodiscard]] Exit exit() const { return failures_ > 0 ? Exit::failed : Exit::done; }

  void finish(bool input_is_whole) {
    if (rows_ > 0 && flags_.demands_any()) write_words(tally(input_is_whole));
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

  [[nodiscard]] Entry entry_for(Examined examined) const {
    const auto in_words = [&](bool to_terminal) {
      return examined.job.alone ? full_report(examined, to_terminal) : table_row(examined);
    };
    Entry entry{.is_row = !examined.job.alone,
                .fails = examined.failures && !examined.failures->empty(),
                .cut_short = examined.analysis.status == Status::limit,
                .words = flags_.json ? json_report(examined) : in_words(true)};
    if (file_) entry.for_file = json_file_ ? json_report(examined) : in_words(false);
    if (flags_.pictures.wanted()) {
      examined.job.level.name = examined.job.name;
      entry.panel = std::make_shared<Panel>(
          Panel{std::move(examined.job.level), overlay_of(examined.analysis)});
    }
    return entry;
  }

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
  PackCheck pack_check_;
  std::optional<AtomicFile> file_;
  bool json_file_ = false;
  std::int64_t rows_ = 0;
  std::int64_t failures_ = 0;
  std::int64_t cut_short_ = 0;
};

Exit run(AnalyzeFlags& flags) {
  check_demands(flags.demands, flags.input.settings);
  Reporter reporter(flags);
  const Exit exit = flags.run([&](Job& job) { return reporter.examine(job); },
                              [&](bool input_is_whole) { reporter.finish(input_is_whole); });
  return worse(exit, reporter.exit());
}

}  // namespace

Command analyze_command() {
  const auto flags = std::make_shared<AnalyzeFlags>();
  Command command{
      .name = "analyze",
      .summary = "Find a level's par, difficulty, routes, traps and idle walls",
      .details = R"(A trap is a position from which no win is possible. A wall is idle if removing
it leaves the optimum as it is. One level is drawn; several make a table.
It exits with 1 if a level is unsolvable or fails a demand.

Examples:
  carom analyze cave.txt
  carom analyze levels/*.txt --moves 8..30 --no-traps --unique
  carom analyze game.jsonl --recorded --rising --distinct --picture game.svg)",
      .run = [flags] { return run(*flags); }};
  add_demand_options(command, flags->demands);
  command.flag("--recorded", "Demand that the par in each level's meta still holds",
               flags->pack.recorded);
  command.flag("--rising", "Demand that difficulty never falls within a world", flags->pack.rising);
  command.flag("--distinct", "Demand that no level is an earlier one, turned or flipped",
               flags->pack.distinct);
  command.flag("--no-idle-walls", "Save the time of finding idle walls and things",
               flags->skip_idle_walls);
  flags->add_to(command, "Save the report too; as JSON if the name ends in .jsonl");
  return command;
}

}  // namespace carom::cli
