#include <fmt/format.h>

#include <array>
#include <sstream>

#include "command.hpp"
#include "help.hpp"
#include "output.hpp"

namespace carom::cli {
namespace {

/// Text that roff prints as it is, and that can be pasted into a shell.
std::string roff(std::string_view text) {
  constexpr std::string_view special = "\\-'`^~";
  constexpr std::array escapes{"\\e", "\\-", "\\(aq", "\\(ga", "\\(ha", "\\(ti"};
  std::string out = text.starts_with('.') ? "\\&" : "";
  for (const char character : text) {
    const std::size_t index = special.find(character);
    index == std::string_view::npos ? out += character : out += escapes.at(index);
  }
  return out;
}

std::string bold(std::string_view text) { return "\\fB" + roff(text) + "\\fR"; }
std::string italic(std::string_view text) { return "\\fI" + roff(text) + "\\fR"; }
constexpr Typography fonts{bold, italic};

/// Prose is filled to the reader's width. Indented lines are examples, and stay as they are.
std::string details_of(const Command& command) {
  std::string text;
  bool in_example = false;
  bool new_paragraph = true;
  std::istringstream lines(command.details);
  for (std::string line; std::getline(lines, line);) {
    const bool is_example = line.starts_with(' ');
    if (in_example && !is_example) text += ".fi\n";
    if (!line.empty() && (new_paragraph || (in_example && !is_example))) text += ".PP\n";
    if (is_example && !in_example) text += ".nf\n";
    if (!line.empty()) text += roff(line) + '\n';
    in_example = is_example;
    new_paragraph = line.empty();
  }
  return in_example ? text + ".fi\n" : text;
}

std::string section_for(const Command& command) {
  std::string text = fmt::format(".SS {}\n{}\n.PP\n{}.\n", command.name, usage_of(command, fonts),
                                 roff(command.summary));
  for (const Option& option : command.options) {
    text += fmt::format(".TP\n{}\n{}\n", term_for(option, fonts), roff(option.help));
    if (!option.choices.empty()) text += "(" + roff(joined(option.choices, ", ")) + ")\n";
  }
  return text + details_of(command);
}

std::string manual_page(std::span<const Command> commands) {
  std::string usages;
  std::string sections;
  for (const Command& command : commands) {
    usages += usage_of(command, fonts) + "\n.br\n";
    sections += section_for(command);
  }
  return fmt::format(R"(.TH CAROM 1 "" "Carom {}" "User Commands"
.nh
.ad l
.SH NAME
carom \- exact solver and level-design tool for grid puzzles
.SH SYNOPSIS
{}\fBcarom\fR [\fICOMMAND\fR] \fB\-\-help\fR
.br
\fBcarom \-\-version\fR
.SH DESCRIPTION
Carom finds the fewest moves, and the fewest walls to change, in grid puzzles.
It reads levels as text, JSON, Moving AI maps, PNG mazes and Tiled maps, from files or from
standard input (\fB\-\fR).
A cell is \fIROW\fR,\fICOL\fR, from 0 at the top left.
In a text level, \fB.\fR is floor, \fB#\fR a wall, \fBX\fR bedrock, \fB_\fR rough floor,
\fBO\fR a pit, \fBS\fR the start and \fBG\fR a goal.
.SH COMMANDS
{}.SH EXIT STATUS
.TP
.B 0
Solved, or done.
.TP
.B 1
Proved unsolvable, or a check failed.
.TP
.B 2
Bad input or usage.
.TP
.B 3
Stopped by the time limit, the memory limit or Ctrl-C.
.PP
With several levels, it is 2 if any is bad, and otherwise the highest.
)",
                     CAROM_VERSION, usages, sections);
}

}  // namespace

Command manual_command() {
  Command command{"manual", "Print the manual page, in roff",
                  R"(Installing Carom puts the page in place. To read it without installing:
  carom manual | man -l -
)"};
  command.run = [] {
    print(manual_page(all_commands()));
    return Exit::done;
  };
  return command;
}

}  // namespace carom::cli
