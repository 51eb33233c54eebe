#include "judge/problem.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "carom/error.hpp"
#include "support/text.hpp"

namespace carom::judge {
namespace {

using enum Parameter;

Problem marble_escape(std::string_view name, std::string_view title, Output output,
                      std::optional<std::int64_t> max_moves, std::string_view output_help) {
  return {.name = name,
          .title = title,
          .numbers = {height, width},
          .legend = ".#ROB",
          .ends = Ends::marked,
          .ringed = true,
          .settings = {.rules = Rules::tilt, .max_moves = max_moves},
          .output = output,
          .failure = output == Output::one ? "0" : "-1",
          .bounds = {.rows = {3, 10}, .cols = {3, 10}, .pieces = 2},
          .input_help = "H W, then H rows: . floor, # wall, R red, B blue, O hole",
          .output_help = output_help,
          .example = "5 6\n######\n#R..B#\n#.#..#\n#..O.#\n######\n"};
}

Problem rolling_ball(std::string_view name, std::string_view title, Output output,
                     std::string_view output_help) {
  const bool measured = output == Output::distance;
  return {
      .name = name,
      .title = title,
      .notation = Notation::matrix,
      .legend = "01",
      .ends = Ends::listed,
      .settings = {.rules = Rules::slide,
                   .minimize = measured ? Minimize::distance : Minimize::moves},
      .output = output,
      .failure = measured ? "-1" : "false",
      .bounds = {.rows = {1, 100}, .cols = {1, 100}},
      .function = measured ? "shortestDistance" : "hasPath",
      .input_help = "maze = [[...],...], start = [R,C], destination = [R,C]: 0 floor, 1 wall",
      .output_help = output_help,
      .example = "maze = [[0,0,0,1],[0,1,0,0],[0,0,0,0]], start = [0,0], destination = [1,3]\n"};
}

std::vector<Problem> make_problems() {
  return {
      {.name = "boj-2178",
       .title = "Maze search",
       .numbers = {height, width},
       .legend = "10",
       .settings = {.rules = Rules::walk},
       .output = Output::cells,
       .bounds = {.rows = {2, 100}, .cols = {2, 100}},
       .input_help = "H W, then H rows: 1 floor, 0 wall",
       .output_help = "the fewest cells on a walk from corner to corner, both ends counted",
       .example = "3 4\n1101\n0111\n1101\n"},
      {.name = "boj-2206",
       .title = "Break one wall",
       .numbers = {height, width},
       .legend = "01",
       .settings = {.rules = Rules::walk, .max_breaks = 1},
       .output = Output::cells,
       .failure = "-1",
       .bounds = {.rows = {1, 1000}, .cols = {1, 1000}, .seconds = 30},
       .input_help = "H W, then H rows: 0 floor, 1 wall",
       .output_help = "the fewest cells from corner to corner through at most one wall, or -1",
       .example = "3 4\n0010\n1110\n0010\n"},
      {.name = "boj-14442",
       .title = "Break K walls",
       .numbers = {height, width, breaks},
       .legend = "01",
       .settings = {.rules = Rules::walk},
       .output = Output::cells,
       .failure = "-1",
       .bounds = {.rows = {1, 1000}, .cols = {1, 1000}, .allowance = {1, 10}, .seconds = 30},
       .input_help = "H W K, then H rows: 0 floor, 1 wall",
       .output_help = "the fewest cells from corner to corner through at most K walls, or -1",
       .example = "3 4 2\n0110\n1110\n0010\n"},
      {.name = "leetcode-1293",
       .title = "Shortest path with obstacle elimination",
       .notation = Notation::matrix,
       .numbers = {breaks},
       .legend = "01",
       .settings = {.rules = Rules::walk},
       .failure = "-1",
       .bounds = {.rows = {1, 40},
                  .cols = {1, 40},
                  .allowance = {1, 1600},
                  .allowance_within_area = true},
       .function = "shortestPath",
       .input_help = "grid = [[...],...], k = K: 0 floor, 1 wall",
       .output_help = "the fewest steps from corner to corner through at most k walls, or -1",
       .example = "grid = [[0,1,0,0],[0,1,1,0]], k = 1\n"},
      {.name = "boj-2665",
       .title = "Maze making",
       .numbers = {side},
       .legend = "10",
       .settings = {.rules = Rules::dig},
       .output = Output::breaks,
       .bounds = {.rows = {1, 50}, .cols = {1, 50}},
       .input_help = "n, then n rows of n: 1 floor (white), 0 wall (black)",
       .output_help = "the fewest walls to break to walk from corner to corner",
       .example = "4\n1101\n0001\n1100\n0101\n"},
      {.name = "boj-1261",
       .title = "Algospot",
       .numbers = {width, height},
       .legend = "01",
       .settings = {.rules = Rules::dig},
       .output = Output::breaks,
       .bounds = {.rows = {1, 100}, .cols = {1, 100}},
       .input_help = "W H (width first), then H rows: 0 floor, 1 wall",
       .output_help = "the fewest walls to break to walk from corner to corner",
       .example = "4 3\n0110\n0111\n1010\n"},
      {.name = "leetcode-2290",
       .title = "Minimum obstacle removal",
       .notation = Notation::matrix,
       .legend = "01",
       .settings = {.rules = Rules::dig},
       .output = Output::breaks,
       .bounds = {.rows = {1, 100'000}, .cols = {1, 100'000}, .cells = {2, 100'000}},
       .function = "minimumObstacles",
       .input_help = "grid = [[...],...]: 0 floor, 1 wall",
       .output_help = "the fewest walls to break to walk from corner to corner",
       .example = "grid = [[0,1,0,1],[1,1,0,0]]\n"},
      {.name = "programmers-169199",
       .title = "Ricochet Robot",
       .notation = Notation::strings,
       .legend = ".DRG",
       .ends = Ends::marked,
       .settings = {.rules = Rules::slide},
       .failure = "-1",
       .bounds = {.rows = {3, 100}, .cols = {3, 100}},
       .function = "solution",
       .input_help = R"(["ROW", "ROW", ...]: . floor, D obstacle, R robot, G goal)",
       .output_help = "the fewest slides that leave the robot at rest on the goal, or -1",
       .example = "[\"R..D\", \"....\", \"D.G.\"]\n"},
      rolling_ball("leetcode-490", "The Maze", Output::word_true,
                   "true if the ball can come to rest on the destination, else false"),
      rolling_ball("leetcode-505", "The Maze II", Output::distance,
                   "the fewest cells rolled to come to rest on the destination, or -1"),
      {.name = "abc311-d",
       .title = "Grid Ice Floor",
       .numbers = {height, width},
       .legend = ".#",
       .ends = Ends::inside_ring,
       .ringed = true,
       .settings = {.rules = Rules::slide},
       .output = Output::touched,
       .bounds = {.rows = {3, 200}, .cols = {3, 200}},
       .input_help = "H W, then H rows: . ice, # rock",
       .output_help = "how many cells can be crossed or rested on, from row 2, column 2",
       .example = "5 6\n######\n#...##\n#....#\n#.#..#\n######\n"},
      {.name = "swerc-2014-robots",
       .title = "Ricochet Robots",
       .numbers = {robots, width, height, limit},
       .legend = ".W1X2345678",
       .ends = Ends::marked,
       .cases = Cases::until_end,
       .settings = {.rules = Rules::slide},
       .failure = "NO SOLUTION",
       .bounds =
           {.rows = {1, 10}, .cols = {1, 10}, .allowance = {1, 10}, .pieces = 4, .seconds = 30},
       .input_help = "n W H limit, then H rows: . floor, W wall, X target, 1 to n robots",
       .output_help = "the fewest slides, up to limit, that rest robot 1 on X, or NO SOLUTION",
       .example = "2 4 2 10\n1.X.\nW..2\n"},
      {.name = "aoj-1144",
       .title = "Curling 2.0",
       .notation = Notation::spaced_rows,
       .numbers = {width, height},
       .legend = "0123",
       .ends = Ends::marked,
       .cases = Cases::until_zeros,
       .settings = {.rules = Rules::curling, .max_moves = 10},
       .failure = "-1",
       .bounds = {.rows = {1, 20}, .cols = {2, 20}, .cases = 100, .seconds = 30},
       .input_help = "W H, then H spaced rows, until 0 0: 0 floor, 1 block, 2 start, 3 goal",
       .output_help = "for each case the fewest throws, up to 10, or -1",
       .example = "4 2\n2 0 0 1\n0 0 3 0\n2 2\n2 1\n1 3\n0 0\n"},
      marble_escape("boj-13459", "Marble escape", Output::one, 10,
                    "1 if at most 10 tilts drop red and not blue, else 0"),
      marble_escape("boj-13460", "Marble escape 2", Output::moves, 10,
                    "the fewest tilts, up to 10, that drop red and not blue, or -1"),
      marble_escape("boj-15644", "Marble escape 3", Output::route, 10,
                    "the fewest tilts, up to 10, then a line of their letters; or -1"),
      marble_escape("boj-15653", "Marble escape 4", Output::moves, std::nullopt,
                    "the fewest tilts that drop red and not blue, or -1"),
  };
}

}  // namespace

bool Problem::takes(Parameter number) const {
  return std::ranges::find(numbers, number) != numbers.end();
}

std::string_view Problem::grid_name() const {
  if (notation == Notation::strings) return "board";
  return ends == Ends::listed ? "maze" : "grid";
}

std::string Problem::header() const {
  std::string text;
  for (const Parameter number : numbers) {
    if (!text.empty()) text += ' ';
    text += name_of(number);
  }
  return text;
}

std::string_view name_of(Parameter number) {
  constexpr std::array<std::string_view, 6> names{"H", "W", "n", "K", "n", "limit"};
  return names[static_cast<std::size_t>(number)];
}

const std::vector<Problem>& all_problems() {
  static const std::vector<Problem> problems = make_problems();
  return problems;
}

const Problem& find_problem(std::string_view name) {
  std::string mend = "'carom judge --list' shows them all";
  for (const Problem& problem : all_problems()) {
    if (problem.name == name) return problem;
    const std::string_view number = problem.name.substr(problem.name.find('-') + 1);
    if (number.size() > 1 && name.ends_with(number)) {
      mend = fmt::format("did you mean {}?", problem.name);
    }
  }
  throw Error(fmt::format("unknown problem {}; {}", quote(name), mend));
}

}  // namespace carom::judge
