// Game IDs as DriftingDroids writes them: TILES+ROBOTS AND COLOUR+CELLS+GOAL, in hexadecimal.
#include <fmt/format.h>

#include <algorithm>

#include "carom/error.hpp"
#include "carom/names.hpp"
#include "carom/ricochet.hpp"
#include "ricochet/table.hpp"
#include "support/ascii.hpp"
#include "support/text.hpp"

namespace carom::ricochet {
namespace {

constexpr int any_colour = 0xF;

using Digits = std::vector<int>;

std::optional<int> hex_digit(char letter) {
  if (letter >= '0' && letter <= '9') return letter - '0';
  if (letter >= 'A' && letter <= 'F') return letter - 'A' + 10;
  if (letter >= 'a' && letter <= 'f') return letter - 'a' + 10;
  return std::nullopt;
}

std::array<Digits, 4> split(std::string_view text) {
  std::array<Digits, 4> parts;
  if (std::ranges::count(text, '+') != std::ssize(parts) - 1) {
    throw Error("it needs four parts joined by '+', as in 0765+42+2E21BD0F+93");
  }
  std::size_t part = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '+') {
      ++part;
    } else if (const std::optional<int> digit = hex_digit(text[at])) {
      parts[part].push_back(*digit);
    } else {
      const std::size_t length = std::max<std::size_t>(1, utf8_length(text.substr(at)));
      throw Error(fmt::format("character {}, {}, is not a hexadecimal digit (0-9, A-F)", at + 1,
                              quote(text.substr(at, length))));
    }
  }
  return parts;
}

void expect_digits(const Digits& part, int count, std::string_view what) {
  if (std::ssize(part) != count) {
    throw Error(fmt::format("the {} needs {} digits, not {}", what, count, part.size()));
  }
}

Setup read_setup(std::string_view text) {
  const auto [tiles, counts, cells, goal] = split(text);
  expect_digits(tiles, 4, "first part (the tiles)");
  expect_digits(counts, 2, "second part (the number of robots and the goal's colour)");
  const int robots = counts[0];
  const int colour = counts[1];
  if (robots < 1 || robots > std::ssize(colours)) {
    throw Error(fmt::format("the second part gives {} robots; the game has 1 to 5", robots));
  }
  if (colour >= std::ssize(colours) && colour != any_colour) {
    throw Error(fmt::format(
        "the goal's colour is {:X}; use 0 red, 1 green, 2 blue, 3 yellow, 4 silver or F for any",
        colour));
  }
  expect_digits(cells, 2 * robots,
                fmt::format("third part (a row and a column for {})", counted(robots, "robot")));
  expect_digits(goal, 2, "last part (the goal's row and column)");

  Setup setup;
  std::ranges::copy(tiles, setup.tiles.begin());
  for (std::size_t at = 0; at < cells.size(); at += 2) {
    setup.robots.push_back({cells[at], cells[at + 1]});
  }
  setup.goal = {{goal[0], goal[1]},
                std::string(colour == any_colour ? any_piece : colours[colour])};
  check_setup(setup);
  return setup;
}

}  // namespace

bool looks_like_game_id(std::string_view text) {
  text = trim(text);
  const auto pluses = std::ranges::count(text, '+');
  const auto digits = std::ranges::count_if(text, [](char c) { return hex_digit(c).has_value(); });
  // Mostly hexadecimal, so that a mistyped ID still earns a message about IDs.
  return pluses > 0 && digits >= 4 && 4 * (pluses + digits) >= 3 * std::ssize(text) &&
         text.find_first_of("./\\\n") == std::string_view::npos;
}

Setup parse_game_id(std::string_view text) {
  text = trim(text);
  try {
    return read_setup(text);
  } catch (const Error& error) {
    throw Error(fmt::format("bad game ID {}: {}", quote(text), error.message()));
  }
}

std::optional<std::string> game_id(const Setup& setup) {
  check_setup(setup);
  if (setup.deflectors && std::ranges::any_of(setup.tiles, has_deflectors)) return std::nullopt;
  const auto colour = std::ranges::find(colours, setup.goal.piece) - colours.begin();
  std::string id;
  for (const int tile : setup.tiles) id += fmt::format("{:X}", tile);
  id += fmt::format("+{}{:X}+", setup.robots.size(),
                    setup.goal.piece == any_piece ? any_colour : colour);
  for (const Cell at : setup.robots) id += fmt::format("{:X}{:X}", at.row, at.col);
  return id + fmt::format("+{:X}{:X}", setup.goal.at.row, setup.goal.at.col);
}

}  // namespace carom::ricochet
