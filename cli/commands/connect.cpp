// carom connect: joins the floor regions of a map.
#include "carom/connect.hpp"

#include <fmt/format.h>

#include <memory>

#include "formats/results/results.hpp"
#include "output.hpp"
#include "saving.hpp"
#include "support/text.hpp"

namespace carom::cli {
namespace {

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

Report connect_map(Job& job, SavingFlags& flags, EditSaver* saver) {
  Connection connection = connect(job.level, job.control);
  Overlay overlay{.broken = connection.broken};
  Report report{.exit = exit_for(connection.status)};
  if (flags.json) {
    JsonLine line(job.name);
    add_connection(line, connection);
    report.text = line.line();
  } else if (saver != nullptr && saver->takes_standard_output) {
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

}  // namespace

Command connect_command() {
  const auto flags = std::make_shared<SavingFlags>();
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
  flags->add_to(command, "Save the joined map; - prints it in place of the report");
  command.run = [flags] {
    return flags->run_edits(
        [&](Job& job, EditSaver* saver) { return connect_map(job, *flags, saver); });
  };
  return command;
}

}  // namespace carom::cli
