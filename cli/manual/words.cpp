#include <sstream>

#include "manual/manual.hpp"

namespace carom::cli::manual {

std::vector<std::string> spellings(const Option& option) {
  std::vector<std::string> names;
  std::istringstream list(option.names);
  for (std::string name; std::getline(list, name, ',');) names.push_back(name);
  return names;
}

bool takes_path(const Option& option) {
  return option.value_name.find("FILE") != std::string::npos;
}

std::string joined(std::span<const std::string> words, std::string_view separator) {
  std::string text;
  for (const std::string& word : words) text.append(text.empty() ? "" : separator).append(word);
  return text;
}

std::string escaped(std::string_view text, std::string_view special, std::string_view escape) {
  std::string out;
  for (const char character : text) {
    if (special.find(character) != std::string_view::npos) out += escape;
    out += character;
  }
  return out;
}

}  // namespace carom::cli::manual
