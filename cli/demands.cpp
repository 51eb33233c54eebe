#include "demands.hpp"

#include <fmt/format.h>

#include "carom/error.hpp"
#include "formats/notation.hpp"

namespace carom::cli {

void add_demand_options(Command& command, Demands& demands) {
  command.custom("--moves", "N|A..B",
                 "Demand a par of N moves, or of A to B; either end may be open",
                 [&demands](const std::string& text) { parse_moves(text, demands); });
  command.custom("--difficulty", "A..B", "Demand a difficulty from A to B; either end may be open",
                 [&demands](const std::string& text) { parse_difficulty(text, demands); });
  command.flag("--no-traps", "Demand that a win stays possible wherever play goes",
               demands.no_traps);
  command.flag("--no-deaths", "Demand that no move can enter a pit, fall off or never end",
               demands.no_deaths);
  command.flag("--unique", "Demand exactly one optimal route", demands.unique);
}

void check_demands(const Demands& demands, const Settings& settings) {
  if (!demands.min_moves || !settings.max_moves || *demands.min_moves <= *settings.max_moves)
    return;
  throw Error(
      fmt::format("--moves asks for at least {}, but --max-moves allows only {}; change one",
                  *demands.min_moves, *settings.max_moves));
}

}  // namespace carom::cli
