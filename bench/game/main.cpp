// What a game pays for a call of the C library, against the same work through the C++ one.
#include <fmt/format.h>

#include <cstring>

#include "carom/carom.h"
#include "carom/carom.hpp"
#include "support/race.hpp"

namespace carom::bench {
namespace {

constexpr int level_count = 100;
constexpr std::size_t moves_played = 5;

struct Position {
  Playthrough game;
  Move next;
  std::string hint_request;
  std::string move_request;
};

std::vector<Position> positions() {
  std::vector<Position> made;
  const auto take = [&](const Generated& each) {
    Route route = solve(each.level).route;
    const Move next = route[moves_played];
    route.resize(moves_played);
    Playthrough game(each.level);
    for (const Move move : route) game.move(move);
    const std::string start = fmt::format(R"({{"level":{},"played":"{}")", to_json(each.level),
                                          format_route(each.level, route));
    made.push_back({game, next, start + '}',
                    fmt::format(R"({},"move":"{}"}})", start, format_route(each.level, {next}))});
  };
  static_cast<void>(
      generate({.room = {Board(12, 12)}, .demands = {20, 20}, .count = level_count}, take));
  return made;
}

std::int64_t moves_in_answer(const char* name, const std::string& request) {
  char* answer = carom_call(name, request.c_str());
  const std::int64_t moves = std::stoll(std::strstr(answer, R"("moves":)") + 8);
  carom_free(answer);
  return moves;
}

void calls() {
  std::vector<Position> all = positions();
  print_heading("A game's calls on 12x12 levels of 20 moves, with 5 played",
                {"Call", "C, with JSON", "C++, on a level already read", "Ratio"});
  const auto row = [&](const char* name, std::string Position::* request, const auto& direct) {
    const auto over_all = [&](const auto& work) {
      return [&all, work] {
        std::int64_t sum = 0;
        for (Position& position : all) sum += work(position);
        return sum;
      };
    };
    const std::vector<double> seconds =
        race({{"C", over_all([=](Position& at) { return moves_in_answer(name, at.*request); })},
              {"C++", over_all(direct)}});
    print_row({fmt::format("`{}`", name), format_seconds(seconds[0] / level_count),
               format_seconds(seconds[1] / level_count), format_ratio(seconds[0] / seconds[1])});
  };
  row("hint", &Position::hint_request, [](Position& at) { return at.game.solve().moves; });
  row("game", &Position::move_request, [](Position& at) {
    at.game.move(at.next);
    const std::int64_t moves = std::ssize(at.game.route());
    at.game.undo();
    return moves;
  });
}

}  // namespace
}  // namespace carom::bench

int main(int argc, char** argv) {
  return carom::bench::run_parts(argc, argv, {{"calls", carom::bench::calls}});
}
