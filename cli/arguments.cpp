#include "arguments.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>

#include "carom/error.hpp"
#include "help.hpp"

namespace carom::cli {
namespace {

CLI::Option* declare(CLI::App& app, const Option& option) {
  if (!is_positional(option) && option.value_name.empty()) return app.add_flag(option.names);
  CLI::Option* declared = app.add_option(option.names);
  declared->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  if (is_positional(option) && option.repeats) declared->allow_extra_args();
  return declared;
}

void take_values(const Option& option, std::span<const std::string> values) {
  const std::string name = option.names.substr(option.names.rfind(',') + 1);
  if (values.empty() && option.required) throw Error(name + " is missing");
  if (!option.repeats && values.size() > 1) values = values.last(1);
  for (const std::string& value : values) {
    const bool is_flag = !is_positional(option) && option.value_name.empty();
    if (is_flag && !value.empty() && value != "true" && value != "1") {
      throw Error(name + " takes no value");
    }
    if (!is_flag && value.empty() && option.value_name.find("FILE") != std::string::npos) {
      throw Error(name + ": the name of a file cannot be empty");
    }
    try {
      option.take(is_flag ? "" : value);
    } catch (const Error& error) {
      if (is_positional(option) || error.message().starts_with(name)) throw;
      throw Error(name + ": " + error.message());
    }
  }
}

}  // namespace

void take_arguments(const Command& command, std::span<const std::string> arguments) {
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  std::vector<CLI::Option*> declared;
  declared.reserve(command.options.size());
  for (const Option& option : command.options) declared.push_back(declare(app, option));

  // CLI11 would split a word such as "[1,2]", so what follows "--" goes round it.
  const auto dashes = std::ranges::find(arguments, "--");
  std::span<const std::string> verbatim(dashes, arguments.end());
  if (!verbatim.empty()) verbatim = verbatim.subspan(1);
  try {
    app.parse(std::vector<std::string>(std::make_reverse_iterator(dashes), arguments.rend()));
  } catch (const CLI::ArgumentMismatch& error) {
    const std::string text = error.what();
    throw Error(text.substr(0, text.find(':')) + " needs a value");
  } catch (const CLI::ParseError& error) {
    throw Error(error.what());
  }
  if (const std::vector<std::string> extras = app.remaining(); !extras.empty()) {
    throw Error(unexpected_argument(command, extras.front()));
  }

  for (std::size_t i = 0; i < declared.size(); ++i) {
    const Option& option = command.options[i];
    std::vector<std::string> values = declared[i]->results();
    while (is_positional(option) && !verbatim.empty() && (option.repeats || values.empty())) {
      values.push_back(verbatim.front());
      verbatim = verbatim.subspan(1);
    }
    take_values(option, values);
  }
  if (!verbatim.empty()) throw Error(unexpected_argument(command, verbatim.front()));
}

}  // namespace carom::cli
