#include <fmt/format.h>

#include <map>
#include <memory>

#include "command.hpp"
#include "help.hpp"
#include "output.hpp"
#include "support/text.hpp"

namespace carom::cli {
namespace {

/// Puts `escape` before each character that is `special`.
std::string escaped(std::string_view text, std::string_view special,
                    std::string_view escape = "\\") {
  std::string out;
  for (const char character : text) {
    if (special.find(character) != std::string_view::npos) out += escape;
    out += character;
  }
  return out;
}

/// For bash and zsh.
std::string sh_quoted(std::string_view text) { return "'" + escaped(text, "'", "'\\'") + "'"; }
std::string fish_quoted(std::string_view text) { return "'" + escaped(text, "'\\") + "'"; }

/// Sets `words` and `files` to what may stand for this option's value.
std::string bash_offer(const Option& option) {
  return fmt::format("words={}{}", sh_quoted(joined(option.choices, " ")),
                     option.takes_path() ? " files=1" : "");
}

std::string bash_case(const Command& command) {
  std::vector<std::string> flags;
  std::string values;
  std::string positionals;
  int position = 0;
  for (const Option& option : command.options) {
    const std::vector<std::string> names = option.spellings();
    if (option.is_positional()) {
      positionals +=
          fmt::format("        {}) {} ;;\n", option.repeats ? "[0-9]*" : std::to_string(position++),
                      bash_offer(option));
      continue;
    }
    flags.insert(flags.end(), names.begin(), names.end());
    if (option.value_name.empty()) continue;
    values += fmt::format("        {}) {} ;;\n", joined(names, " | "), bash_offer(option));
  }
  flags.emplace_back("--help");
  return fmt::format("    {})\n      case $1 in\n        flags) words={} ;;\n{}{}      esac ;;\n",
                     command.name, sh_quoted(joined(flags, " ")), values, positionals);
}

std::string zsh_action(const Option& option) {
  const std::string label =
      escaped(option.value_name.empty() ? option.names : option.value_name, ":");
  if (option.takes_path()) return fmt::format(":{}:_files", label);
  if (option.choices.empty()) return fmt::format(":{}: ", label);
  return fmt::format(":{}:({})", label, escaped(joined(option.choices, " "), ":"));
}

std::string zsh_case(const Command& command) {
  std::string text = fmt::format("    {}) _arguments -S", command.name);
  const auto add = [&](const std::string& spec) { text += " \\\n      " + sh_quoted(spec); };
  for (const Option& option : command.options) {
    const std::string repeats = option.repeats ? "*" : "";
    if (option.is_positional()) {
      add(repeats + zsh_action(option));
      continue;
    }
    const bool has_value = !option.value_name.empty();
    for (const std::string& name : option.spellings()) {
      add(fmt::format("{}{}{}[{}]{}", repeats, name,
                      !has_value               ? ""
                      : name.starts_with("--") ? "="
                                               : "+",
                      escaped(option.help, "[]:\\"), has_value ? zsh_action(option) : ""));
    }
  }
  add("--help[Show the options]");
  return text + " ;;\n";
}

std::string fish_line(const Command& command, const Option& option) {
  std::string line = fmt::format("complete -c carom -n '__carom_runs {}'", command.name);
  if (!option.is_positional()) {
    for (const std::string& name : option.spellings()) {
      line += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
    }
    if (!option.value_name.empty()) line += option.takes_path() ? " -r" : " -x";
  }
  if (option.takes_path()) line += " -F";
  if (!option.choices.empty()) line += " -a " + fish_quoted(joined(option.choices, " "));
  return line + " -d " + fish_quoted(option.help) + '\n';
}

std::string bash_completion(std::span<const Command> commands) {
  std::string cases;
  for (const Command& command : commands) cases += bash_case(command);
  return fmt::format(R"sh(# Completion of carom for bash, written by `carom completion bash`.

# Sets what may follow an option that takes a value, or stand at a position, or be a flag.
_carom_offer() {{
  words='-' files=''
  case ${{COMP_WORDS[1]}} in
    help) [[ $1 == 0 ]] && words={0} ;;
{1}  esac
  [[ $words != - ]] || {{ words='' && false; }}
}}

_carom() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} words files option='' position=0 i word
  COMPREPLY=()
  # Bash makes a word of the = in --rules=dig.
  [[ $current == = ]] && current=''
  for ((i = 2; i < COMP_CWORD; ++i)); do
    word=${{COMP_WORDS[i]}}
    if [[ $word == = ]]; then
      continue
    elif [[ $option ]]; then
      option=''
    elif [[ $word == -?* ]]; then
      _carom_offer "$word" && option=$word
    else
      position=$((position + 1))
    fi
  done
  if ((COMP_CWORD == 1)); then
    words={0}' help --help --version' files=''
  elif [[ ! $option && $current == -* ]]; then
    _carom_offer flags
  else
    _carom_offer "${{option:-$position}}"
  fi
  while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen -W "$words" -- "$current")
  # With no word to offer, bash completes paths itself, with their quoting.
  if [[ $files ]]; then compopt -o default 2>/dev/null; fi
  return 0
}}

complete -F _carom carom
)sh",
                     sh_quoted(joined(names_of(commands), " ")), cases);
}

std::string zsh_completion(std::span<const Command> commands) {
  std::string summaries;
  std::string cases;
  for (const Command& command : commands) {
    summaries += "    " + sh_quoted(command.name + ':' + command.summary) + '\n';
    cases += zsh_case(command);
  }
  return fmt::format(R"sh(#compdef carom
# Completion of carom for zsh, written by `carom completion zsh`.

_carom() {{
  local -a carom_commands=(
{}  )
  if ((CURRENT == 2)) || [[ $words[2] == help ]]; then
    _describe command carom_commands || compadd -- help --help --version
    return
  fi
  shift words
  ((--CURRENT))
  case $words[1] in
{}  esac
}}

if [[ $zsh_eval_context[-1] == loadautofunc ]]; then _carom "$@"; else compdef _carom carom; fi
)sh",
                     summaries, cases);
}

std::string fish_completion(std::span<const Command> commands) {
  std::string text = R"sh(# Completion of carom for fish, written by `carom completion fish`.

function __carom_runs
    set -l words (commandline -opc)
    test "$words[2]" = "$argv[1]"
end

complete -c carom -f
complete -c carom -l help -d 'Show the options'
complete -c carom -n __carom_runs -l version -d 'Show the version'
complete -c carom -n __carom_runs -a help -d 'Show the options of a command'
)sh";
  for (const Command& command : commands) {
    text += fmt::format("\ncomplete -c carom -n '__carom_runs; or __carom_runs help' -a {} -d {}\n",
                        command.name, fish_quoted(command.summary));
    for (const Option& option : command.options) text += fish_line(command, option);
  }
  return text;
}

}  // namespace

Command completion_command() {
  using Writer = std::string (*)(std::span<const Command>);
  const std::map<std::string, Writer> writers{
      {"bash", bash_completion}, {"fish", fish_completion}, {"zsh", zsh_completion}};
  std::vector<std::string> shells;
  shells.reserve(writers.size());
  for (const auto& [shell, writer] : writers) shells.push_back(shell);

  const auto chosen = std::make_shared<Writer>();
  Command command{
      "completion", "Print the script that completes carom's words in a shell",
      R"(Installing Carom puts all three scripts in place. To use one without installing:
  source <(carom completion bash)
  source <(carom completion zsh)
  carom completion fish | source
)"};
  Option& option = command.custom("SHELL", "SHELL", "The shell", [=](const std::string& shell) {
    if (!writers.contains(shell)) {
      throw Error(
          fmt::format("there is no completion for {}; use {}", quote(shell), joined(shells, ", ")));
    }
    *chosen = writers.at(shell);
  });
  option.choices = shells;
  option.required = true;
  command.run = [chosen] {
    print((*chosen)(all_commands()));
    return Exit::done;
  };
  return command;
}

}  // namespace carom::cli
