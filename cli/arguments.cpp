// The only file that includes CLI11, whose header takes longer to compile than any other.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "command.hpp"
#include "help.hpp"
#include "output.hpp"
#include "support/ascii.hpp"
#include "support/text.hpp"

namespace carom::cli {
namespace {

using Words = std::vector<std::string>;

bool looks_like_flag(const std::string& word) {
  return word.size() > 1 && word[0] == '-' && (word[1] == '-' || is_letter(word[1]));
}

/// CLI11 gives the next word to an option that has no value, which an unset variable of the shell
/// brings about. So "--output=" gets an empty value, and "--output --json" is refused.
Words with_empty_values(const CLI::App& app, std::span<const std::string> arguments) {
  const auto option_in = [&](const std::string& word) {
    return looks_like_flag(word) ? app.get_option_no_throw(word.substr(0, word.find('=')))
                                 : nullptr;
  };
  Words words;
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    const std::string& word = words.emplace_back(arguments[at]);
    const CLI::Option* option = option_in(word);
    if (option == nullptr || option->get_items_expected_max() == 0) continue;
    if (word.find('=') == word.size() - 1) {
      words.back().pop_back();
      words.emplace_back();
    } else if (!contains(word, '=') &&
               (at + 1 == arguments.size() || option_in(arguments[at + 1]) != nullptr)) {
      throw Error(word + " needs a value");
    }
  }
  return words;
}

void take_values(const Option& option, std::span<const std::string> values) {
  const std::string name = option.spellings().back();
  const bool is_flag = option.value_name.empty();
  if (values.empty() && option.required) throw Error(name + " is missing");
  if (values.size() > 1 && !is_flag && !option.repeats) {
    print_note(fmt::format("{} is given {} times, and only the last counts: {}", name,
                           values.size(), quote(values.back())));
    values = values.last(1);
  }
  for (const std::string& value : values) {
    if (is_flag && value != "true" && value != "1") throw Error(name + " takes no value");
    if (value.empty() && option.takes_path()) {
      throw Error(name + ": the name of a file cannot be empty");
    }
    try {
      option.take(value);
    } catch (const Error& error) {
      if (option.is_positional() || error.message().starts_with(name)) throw;
      throw Error(name + ": " + error.message());
    }
  }
}

}  // namespace

Words Option::spellings() const { return CLI::detail::split_names(names); }

void Command::parse(std::span<const std::string> arguments) const {
  // Positional arguments are taken from the extras, since CLI11 would split a name such as "[1,2]".
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  for (const Option& option : options) {
    if (option.is_positional()) continue;
    option.value_name.empty() ? app.add_flag(option.names)
                              : app.add_option(option.names)->take_all();
  }
  const auto dashes = std::ranges::find(arguments, "--");
  const Words words = with_empty_values(app, {arguments.begin(), dashes});
  try {
    app.parse(Words(words.rbegin(), words.rend()));
  } catch (const CLI::ParseError& error) {
    throw Error(error.what());
  }

  Words rest = app.remaining();
  if (const auto unknown = std::ranges::find_if(rest, looks_like_flag); unknown != rest.end()) {
    throw Error(unknown_option(*this, *unknown));
  }
  if (dashes != arguments.end()) rest.insert(rest.end(), dashes + 1, arguments.end());
  for (const Option& option : options) {
    if (option.is_positional()) {
      const auto end = option.repeats || rest.empty() ? rest.end() : rest.begin() + 1;
      take_values(option, {rest.begin(), end});
      rest.erase(rest.begin(), end);
    } else {
      take_values(option, app.get_option(option.spellings().back())->results());
    }
  }
  if (!rest.empty()) throw Error("unexpected argument " + quote(rest.front()));
}

}  // namespace carom::cli
