// carom connect: joins the floor regions of a map.
#include "carom/connect.hpp"

#include <fmt/core.h>

#include <atomic>
#include <memory>

#include "batch.hpp"
#include "edit_saver.hpp"
#include "flag_checks.hpp"
#include "json_line.hpp"
#include "model/names.hpp"
#include "model/text.hpp"
#include "output.hpp"
#include "pictures.hpp"

namespace carom::cli {
namespace {

struct ConnectFlags {
  InputFlags input;
  LimitFlags limits;
  Pictures pictures;
  std::string output;
  bool json = false;
};

std::string as_json(const std::string& name, const Connection& connection) {
  JsonLine line(name, name_of(connection.status));
  if (connection.level) {
    line.number("breaks", std::ssize(connection.broken)).cells("broken", connection.broken);
  }
  if (connection.status != Status::unsolvable) line.number("lower_bound", connection.lower_bound);
  if (connection.level || connection.regions > 0) line.number("regions", connection.regions);
  if (!connection.reason.empty()) line.text("reason", connection.reason);
  if (connection.level) line.json("level", to_json(*connection.level));
  return line.line();
}

std::string verdict(const Connection& connection) {
  if (connection.status == Status::unsolvable) return "cannot be joined: " + connection.reason;
  if (!connection.level) return "stopped: " + connection.reason;
  if (connection.regions < 2) return counted(connection.regions, "region") + ", so nothing to join";
  const std::string joined = fmt::format("{} regions joined by breaking {}", connection.regions,
                                         counted(std::ssize(connection.broken), "wall"));
  if (connection.status == Status::solved) return joined + ", the fewest possible";
  return fmt::format("{}; at least {} must break{}", joined, connection.lower_bound,
                     connection.reason.empty() ? "" : " (" + connection.reason + ")");
}

Report connect_map(Job& job, ConnectFlags& flags, EditSaver* saver) {
  Connection connection = connect(job.level, job.control);
  Overlay overlay{.broken = connection.broken};
  Report report{.exit = exit_for(connection.status)};
  if (flags.json) {
    report.text = as_json(job.name, connection);
  } else if (saver != nullptr && saver->takes_standard_output()) {
    if (connection.status != Status::solved) print_note(job.name + ": " + verdict(connection));
  } else {
    report.text = fmt::format("{}: {}\n{}{}", printable(job.name), verdict(connection),
                              render::draw_board(job.level, overlay, terminal_style()),
                              job.alone ? "" : "\n");
  }
  overlay.caption = verdict(connection);
  report.then = [&flags, saver, name = job.name, map = std::move(job.level),
                 joined = std::move(connection.level), overlay = std::move(overlay)]() mutable {
    if (saver != nullptr) saver->add(joined.value_or(map), joined.has_value());
    map.name = name;
    flags.pictures.add(std::move(map), std::move(overlay));
  };
  return report;
}

Exit run(ConnectFlags& flags) {
  flags.pictures.check(level_files(flags.input.files, flags.output));
  const auto saver = flags.output.empty()
                         ? nullptr
                         : std::make_unique<EditSaver>(flags.output, flags.input, flags.json);
  std::atomic<bool> alone = false;
  std::atomic<std::int64_t> unreported = 0;  // Such as those that ran out of memory.
  const Exit exit = for_each_level(flags.input, flags.limits, flags.json, [&](Job& job) {
    alone = job.alone;
    ++unreported;
    Report report = connect_map(job, flags, saver.get());
    --unreported;
    return report;
  });
  // Ctrl-C may leave the rest of a pack unread.
  if (saver) saver->finish(exit != Exit::bad_input && unreported == 0 && (alone || !interrupted()));
  flags.pictures.save();
  return exit;
}

}  // namespace

Command connect_command() {
  const auto flags = std::make_shared<ConnectFlags>();
  Command command{
      .name = "connect",
      .summary = "Join all the floor regions of a map by breaking few walls",
      .details =
          "The map needs no start or goal. Bedrock, pits and thin walls are never broken. The "
          "answer\n"
          "is the fewest walls where that can be proved, and otherwise comes with a lower bound.\n"
          "\n"
          "Examples:\n"
          "  carom connect cave.txt\n"
          "  carom connect cave.txt -o joined.txt --picture tunnels.svg\n"
          "  carom connect dungeon.tmx -o dungeon.tmx\n"};
  flags->input.add_to(command);
  command.text("-o,--output", "FILE", "Save the joined map; - prints it in place of the report",
               flags->output);
  command.flag("--json", "Write one line of JSON for each map", flags->json);
  flags->pictures.add_to(command);
  flags->limits.add_to(command);
  command.run = [flags] { return run(*flags); };
  return command;
}

}  // namespace carom::cli
