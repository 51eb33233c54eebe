#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <iostream>
#include <new>

#include "command.hpp"
#include "help.hpp"
#include "output.hpp"
#include "platform.hpp"

namespace carom::cli {
namespace {

bool asks_for_help(const std::string& word) { return word == "--help" || word == "-h"; }

Exit bad_usage(const std::string& message, const std::string& program) {
  print_error(Error(message));
  print_note(fmt::format("see {} --help", program));
  return Exit::bad_input;
}

Exit run_command(const Command& command, std::span<const std::string> arguments) {
  const auto options_end = std::ranges::find(arguments, "--");
  if (std::any_of(arguments.begin(), options_end, asks_for_help)) {
    const std::string topic_help = command.help_on ? command.help_on(arguments) : "";
    print(topic_help.empty() ? help_for(command) : topic_help);
    return Exit::done;
  }
  try {
    command.parse(arguments);
  } catch (const Error& error) {
    return bad_usage(error.message(), "carom " + command.name);
  }
  return command.run();
}

Exit dispatch(std::vector<std::string> words) {
  const std::vector<Command> commands = all_commands();
  if (words.empty()) {
    std::cerr << overview(commands);
    return Exit::bad_input;
  }
  if (words[0] == "--version") {
    print("carom " CAROM_VERSION "\n");
    return Exit::done;
  }
  if (words[0] == "help" || asks_for_help(words[0])) {
    words.erase(words.begin());
    if (words.empty()) {
      print(overview(commands));
      return Exit::done;
    }
    words.emplace_back("--help");
  }
  const auto command = std::ranges::find(commands, words[0], &Command::name);
  if (command == commands.end()) return bad_usage(unknown_command(commands, words[0]), "carom");
  return run_command(*command, std::span(words).subspan(1));
}

Exit run(std::vector<std::string> words) {
  Exit exit = Exit::bad_input;
  try {
    try {
      exit = dispatch(std::move(words));
    } catch (const Error& error) {
      print_error(error);
    } catch (const std::bad_alloc&) {
      print_note("out of memory");
      exit = Exit::limit;
    } catch (const std::exception& error) {
      print_note(fmt::format("internal error: {}", error.what()));
    }
    flush_output();
  } catch (const OutputFailed& failure) {
    // A reader that has seen enough, such as head, needs no message.
    if (failure.error_number != EPIPE) {
      print_note(fmt::format("cannot write the output: {}", std::strerror(failure.error_number)));
    }
    return Exit::bad_input;
  }
  return exit;
}

}  // namespace
}  // namespace carom::cli

int main(int argc, char** argv) {
  std::vector<std::string> words = carom::cli::start_process(argc, argv);
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  return static_cast<int>(carom::cli::run(std::move(words)));
}
