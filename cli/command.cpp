#include "command.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdlib>
#include <utility>

#include "carom/error.hpp"
#include "formats/notation.hpp"
#include "support/text.hpp"

namespace carom::cli {

Option& Command::custom(std::string names, std::string value_name, std::string help,
                        std::function<void(const std::string&)> take) {
  return options.emplace_back(
      Option{std::move(names), std::move(value_name), std::move(help), std::move(take)});
}

Option& Command::flag(std::string names, std::string help, bool& target) {
  return custom(std::move(names), "", std::move(help),
                [&target](const std::string& /*none*/) { target = true; });
}

Option& Command::text(std::string names, std::string value_name, std::string help,
                      std::string& target) {
  return custom(std::move(names), std::move(value_name), std::move(help),
                [&target](const std::string& value) { target = value; });
}

Option& Command::texts(std::string names, std::string value_name, std::string help,
                       std::vector<std::string>& target) {
  Option& option = custom(std::move(names), std::move(value_name), std::move(help),
                          [&target](const std::string& value) { target.push_back(value); });
  option.repeats = true;
  return option;
}

Option& Command::integer(std::string names, std::string value_name, std::string help,
                         std::int64_t least, std::int64_t most,
                         std::optional<std::int64_t>& target) {
  const auto take = [least, most, &target](const std::string& value) {
    target = parse_integer(value);
    if (target && *target >= least && *target <= most) return;
    const std::string range = most == any_number ? fmt::format("of {} or more", least)
                                                 : fmt::format("from {} to {}", least, most);
    throw Error(fmt::format("{} is not a whole number {}", quote(value), range));
  };
  return custom(std::move(names), std::move(value_name), std::move(help), take);
}

Option& Command::positive(std::string names, std::string value_name, std::string help,
                          std::optional<double>& target) {
  const auto take = [&target](const std::string& value) {
    char* end = nullptr;
    target = std::strtod(value.c_str(), &end);
    if (*end != '\0' || !std::isfinite(*target) || *target <= 0) {
      throw Error(fmt::format("{} is not a number above 0", quote(value)));
    }
  };
  return custom(std::move(names), std::move(value_name), std::move(help), take);
}

Option& Command::cell(std::string names, std::string help, std::optional<Cell>& target) {
  return custom(std::move(names), "R,C", std::move(help),
                [&target](const std::string& value) { target = parse_cell(value); });
}

}  // namespace carom::cli
