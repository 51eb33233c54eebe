#include "help.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <sstream>

#include "output.hpp"
#include "support/text.hpp"

namespace carom::cli {
namespace {

/// A term, and its meaning wrapped in a column beside it.
std::string entry(std::string_view term, const std::string& meaning, std::size_t indent) {
  const auto width = static_cast<std::size_t>(std::clamp(terminal_width().value_or(100), 60, 100));
  std::string text;
  std::string line = fmt::format("  {}", term);
  const auto end_line = [&] {
    text += line + '\n';
    line.clear();
  };
  if (line.size() >= indent) end_line();
  std::istringstream words(meaning);
  for (std::string word; words >> word;) {
    if (line.size() > indent && line.size() + word.size() >= width) end_line();
    line.resize(std::max(line.size(), indent), ' ');
    line += ' ' + word;
  }
  end_line();
  return text;
}

std::string as_it_is(std::string_view text) { return std::string(text); }
constexpr Typography plain{as_it_is, as_it_is};

std::string meaning_of(const Option& option) {
  constexpr std::size_t most_choices = 8;
  if (option.choices.empty() || option.choices.size() > most_choices) return option.help;
  return fmt::format("{} [{}]", option.help, joined(option.choices, "|"));
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

std::string suggestion(std::string_view word, const std::vector<std::string>& known) {
  const auto distance = [word](const std::string& other) { return edit_distance(word, other); };
  const auto nearest = std::ranges::min_element(known, {}, distance);
  if (nearest == known.end() || distance(*nearest) > 2) return "";
  return fmt::format("; did you mean {}?", *nearest);
}

}  // namespace

std::string joined(std::span<const std::string> words, std::string_view separator) {
  std::string text;
  for (const std::string& word : words) text.append(text.empty() ? "" : separator).append(word);
  return text;
}

std::vector<std::string> names_of(std::span<const Command> commands) {
  std::vector<std::string> names;
  for (const Command& command : commands) names.push_back(command.name);
  return names;
}

std::string term_for(const Option& option, const Typography& type) {
  if (option.is_positional()) return type.variable(option.names) + (option.repeats ? "..." : "");
  const std::string term = type.literal(joined(option.spellings(), ", "));
  return option.value_name.empty() ? term : term + ' ' + type.variable(option.value_name);
}

std::string usage_of(const Command& command, const Typography& type) {
  std::string usage = type.literal("carom " + command.name);
  bool has_more = false;
  for (Option option : command.options) {
    option.names = option.spellings().back();
    if (option.required) {
      usage += ' ' + term_for(option, type);
    } else if (option.is_positional()) {
      usage += " [" + term_for(option, type) + ']';
    } else {
      has_more = true;
    }
  }
  return has_more ? usage + " [" + type.variable("OPTIONS") + ']' : usage;
}

std::string overview(std::span<const Command> commands) {
  std::string text =
      "Carom finds the fewest moves, and the fewest walls to change, in grid puzzles.\n\n"
      "Usage: carom COMMAND [OPTIONS]\n\nCommands:\n";
  for (const Command& command : commands) text += entry(command.name, command.summary, 13);
  return text +
         "\nSee carom COMMAND --help for a command's options, and carom --version for the "
         "version.\n"
         "Exit codes: 0 done, 1 unsolvable or a check failed, 2 bad input, 3 a limit was "
         "reached.\n";
}

std::string help_for(const Command& command) {
  std::string text = fmt::format("{}\n\nUsage: {}\n\n", command.summary, usage_of(command, plain));
  for (const Option& option : command.options) {
    text += entry(term_for(option, plain), meaning_of(option), 26);
  }
  if (!command.details.empty()) text += '\n' + command.details;
  return text.ends_with('\n') ? text : text + '\n';
}

std::string unknown_command(std::span<const Command> commands, std::string_view word) {
  return fmt::format("unknown command {}{}", quote(word), suggestion(word, names_of(commands)));
}

std::string unknown_option(const Command& command, std::string_view word) {
  std::vector<std::string> names;
  names.reserve(command.options.size());
  for (const Option& option : command.options) names.push_back(option.spellings().back());
  word = word.substr(0, word.find('='));
  return fmt::format("unknown option {}{}", quote(word), suggestion(word, names));
}

}  // namespace carom::cli
