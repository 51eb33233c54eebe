#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "carom/carom.h"
#include "carom/names.hpp"

namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

struct Listener {
  std::vector<std::string> news;
  /// It asks for a stop at the first news that holds this.
  std::string stop_at = "nothing";
};

std::string taken(char* answer) {
  std::string text = answer;
  carom_free(answer);
  return text;
}

std::string call(const char* name, const std::string& request) {
  return taken(carom_call(name, request.c_str()));
}

std::string call(const char* name, const std::string& request, Listener& listener,
                 const std::string& bytes = "") {
  const auto listen = [](const char* news, void* context) {
    auto& [heard, stop_at] = *static_cast<Listener*>(context);
    return static_cast<int>(heard.emplace_back(news).find(stop_at) != std::string::npos);
  };
  return taken(
      carom_call_with(name, request.c_str(), bytes.data(), bytes.size(), listen, &listener));
}

TEST(Api, SolveGivesTheLineOfTheCommand) {
  EXPECT_EQ(call("solve", R"({"level": "name: Ice\nS..#\n#...\n#..G"})"),
            R"({"name":"Ice","status":"solved","moves":3,"distance":5,"route":"RDR"})");
  EXPECT_EQ(call("solve", R"({"level": {"grid": ["S#G"]}, "rules": "dig"})"),
            R"({"name":"","status":"solved","moves":2,"breaks":1,"distance":2,"route":"RR",)"
            R"("broken":[[0,1]]})");
  EXPECT_EQ(call("solve", R"({"level": "S#G", "rules": "dig", "count_only": true})"),
            R"({"name":"","status":"solved","breaks":1})");
}

TEST(Api, AHintStartsWherePlayStands) {
  EXPECT_EQ(call("solve", R"({"level": "S..#\n#...\n#..G", "played": "RD", "editor": true})"),
            R"({"name":"","status":"solved","moves":1,"breaks":0,"distance":1,"route":"R",)"
            R"("broken":[],"steps":[{"piece":"robot","direction":"R",)"
            R"("paths":[{"piece":"robot","cells":[[2,2],[2,3]]}]}]})");
}

TEST(Api, PlayGivesThePathsUpToABadMove) {
  EXPECT_THAT(call("play", R"({"level": "rules: curling\nS.#G", "played": "RUR"})"),
              AllOf(HasSubstr(R"("steps":[{"piece":"robot","direction":"R","paths":)"
                              R"([{"piece":"robot","cells":[[0,0],[0,1]]}],"broken":[0,2]}],)"
                              R"("refusal":")"),
                    HasSubstr(R"("won":false,"moves":1,"breaks":1,"distance":1,)")));
}

TEST(Api, ATiltHasAPathForEachPieceThatMoves) {
  EXPECT_THAT(call("play", R"({"played": "R", "level": {"rules": "tilt", "grid": ["...", "..G"],
                               "pieces": {"a": [0, 0], "b": [0, 1]}}})"),
              HasSubstr(R"("paths":[{"piece":"a","cells":[[0,0],[0,1]]},)"
                        R"({"piece":"b","cells":[[0,1],[0,2]]}])"));
}

TEST(Api, AnalyzeAndRepairTakeDemands) {
  EXPECT_EQ(call("analyze", R"({"level": "S.G", "moves": [2, null], "idle_walls": false})"),
            R"({"name":"","status":"solved","moves":1,"distance":2,"route":"R","optimal_routes":1,)"
            R"("states":2,"traps":0,"trap_cells":[],"deaths":0,"difficulty":0.000000000,)"
            R"("decisions":[],"wrong_turns":[],"failed":["moves"]})");
  EXPECT_EQ(call("repair", R"({"level": "S.G.", "moves": 1})"),
            R"({"name":"","status":"solved","edits":1,"remove":[],"add":[[0,3]],"moves":1,)"
            R"("route":"R","level":{"carom":1,"grid":["S.G#"]}})");
  EXPECT_THAT(call("repair", R"({"level": "S.G.", "keep": [[0, 3]]})"),
              HasSubstr(R"("status":"unsolvable")"));
}

TEST(Api, TheTableOfTilesHasEveryBuiltInRow) {
  const std::string table = call("tiles", "{}");
  EXPECT_THAT(table, HasSubstr(R"({"name":"wall","symbol":"#","phrase":"a wall","enter":)"
                               R"({"U":"solid","D":"solid","L":"solid","R":"solid"},)"
                               R"("stop":false,"turn":"","gem":false,"blocks":"open",)"
                               R"("breakable":true,"holds":false})"));
  EXPECT_THAT(table, HasSubstr(R"("name":"pit")"));
  EXPECT_THAT(table, HasSubstr(R"("name":"gem")"));
}

TEST(Api, PlayTellsWhatMechanicsDo) {
  const std::string played =
      call("play", R"({"played": "R", "level": {"grid": ["S*$."], "targets": [[0, 3]]}})");
  EXPECT_THAT(
      played,
      HasSubstr(
          R"("events":[{"kind":"took","at":[0,1],"tile":".","piece":"robot"},{"kind":"pushed")"));
  EXPECT_THAT(played, HasSubstr(R"("pushes":1,"blocks":[[0,3]],"won":true)"));
}

TEST(Api, ReadGivesLevelsAsAnEditorHoldsThem) {
  Listener listener;
  EXPECT_EQ(call("read", R"({"max_levels": 1})", listener, "max_moves: 3\nS_G\n\nSG\n"),
            R"({"levels":[{"name":"","settings":{"max_moves":3},"grid":["._."],"thin_walls":[],)"
            R"("deflectors":[],"pieces":[{"at":[0,0],"name":"robot"}],)"
            R"("goals":[{"at":[0,2],"piece":"any"}],"meta":""}],)"
            R"("notes":["only the first 1 levels were read"],"faults":[]})");
}

TEST(Api, ABadLevelOfAPackDoesNotStopTheOthers) {
  Listener listener;
  const std::string read =
      call("read", "{}", listener, "{\"grid\":[\"S?G\"]}\n{\"grid\":[\"SG\"]}\n");
  EXPECT_THAT(read, HasSubstr(R"("grid":[".."])"));
  EXPECT_THAT(read, HasSubstr(R"("faults":[{"name":"","status":"error")"));
}

TEST(Api, AnEditorIsToldOfEveryCellWhereAPieceCanDie) {
  // The route is D, and only the first of the deaths is a move away from it.
  const std::string level = R"("level": {"max_moves": 1, "grid": ["OS..#",
                                                                  "#G#.O",
                                                                  "###O#"]})";
  EXPECT_THAT(call("analyze", "{\"editor\": true, " + level + "}"),
              HasSubstr(R"("death_cells":[[0,0],[2,3]])"));
  const std::string svg = R"({"format": "svg", )" + level;
  EXPECT_THAT(call("write", svg + ", \"wrong_turns\": true}"), HasSubstr("Wrong turn to a death"));
  EXPECT_THAT(call("write", svg + "}"), testing::Not(HasSubstr("Wrong turn")));
}

TEST(Api, PlayTellsWhatThePiecesStartOn) {
  EXPECT_THAT(call("play", R"({"level": {"grid": ["a.*"], "pieces": {"p": [0, 0]},
                                         "tiles": {"a": {"key": "red", "gem": true}}}})"),
              HasSubstr(R"("opening":{"events":[{"kind":"took","at":[0,0],"tile":"","piece":"p"}],)"
                        R"("flags":["red"]})"));
}

TEST(Api, AGuessOfTheReaderIsNews) {
  Listener listener;
  EXPECT_THAT(call("solve", R"({"level": "Cave one\nS.G"})", listener), HasSubstr("solved"));
  EXPECT_THAT(listener.news, Contains(HasSubstr("skipped the title")));
}

TEST(Api, TheListenerCanStopASearch) {
  Listener listener{.stop_at = "progress"};
  EXPECT_THAT(call("generate", R"({"rows": 6, "cols": 6, "moves": 8, "count": 1e9})", listener),
              StartsWith(R"({"status":"limit")"));
  EXPECT_THAT(listener.news, Contains(StartsWith(R"({"progress":{"lower_bound":)")));
}

TEST(Api, EachLevelIsToldAsItIsMade) {
  Listener listener;
  EXPECT_THAT(call("generate", R"({"rows": 5, "cols": 5, "moves": [2, 3], "count": 2})", listener),
              StartsWith(R"({"status":"solved","levels":[{"carom":1,)"));
  std::erase_if(listener.news, [](const std::string& news) { return !news.starts_with("{\"m"); });
  EXPECT_THAT(listener.news, ElementsAre(HasSubstr(R"("moves":2})"), HasSubstr(R"("moves":3})")));
}

TEST(Api, DifficultyIsADemand) {
  EXPECT_THAT(call("analyze", R"({"level": "SO\n.G", "difficulty": [1.5, null]})"),
              AllOf(HasSubstr(R"("difficulty":1.0)"), HasSubstr(R"("failed":["difficulty"])")));
  EXPECT_THAT(call("repair", R"({"level": "S..\n.O.\n..G", "difficulty": [0.5, null]})"),
              AllOf(HasSubstr(R"("status":"solved")"), HasSubstr(R"("difficulty":)")));
  EXPECT_THAT(call("analyze", R"({"level": "SG", "difficulty": 3})"), HasSubstr("[least, most]"));
  EXPECT_THAT(call("analyze_pack", R"({"levels": ["SG", "G\nS"], "distinct": true})"),
              AllOf(HasSubstr(R"("failed":[])"), HasSubstr(R"("failed":["distinct"])")));
}

TEST(Api, MakesWorldsAndTables) {
  EXPECT_THAT(call("generate", R"({"room": "X....\n.....\n.....\n....X", "difficulty": [1, 3],
                   "mechanics": ["gem"], "symmetry": "rotate", "walls": [2, 4], "record": true})"),
              AllOf(StartsWith(R"({"status":"solved")"), HasSubstr("*"), HasSubstr(R"("par":)")));
  EXPECT_THAT(call("campaign", R"({"campaign": {"worlds": [{"name": "Lake", "size": "6x6",
                   "levels": 2, "difficulty": [1, 3]}]}})"),
              AllOf(HasSubstr(R"("name":"Lake 2")"), HasSubstr(R"("world":"Lake")")));
  EXPECT_THAT(
      call("campaign", R"({"campaign": {"worlds": [{"name": "Lake", "room": "lake.txt"}]}})"),
      HasSubstr("write the room out"));
  EXPECT_EQ(call("table", R"({"level": "SG"})"),
            R"({"name":"","status":"solved","moves":1,"positions":[{"pieces":{"robot":[0,0]},)"
            R"("moves":1,"best":["R"],"next":{"R":1}},{"pieces":{"robot":[0,1]},"moves":0,)"
            R"("best":[],"next":{}}]})");
}

TEST(Api, AnErrorHasItsPlace) {
  EXPECT_THAT(call("solve", R"({"level": "S..\n.?G"})"),
              StartsWith(R"({"name":"","status":"error","file":"","line":2,"column":2,"message")"));
}

TEST(Api, ABadRequestIsAnErrorThatNamesTheCause) {
  const std::string deep = std::string(100'000, '[') + std::string(100'000, ']');
  const std::string cases[][3] = {
      {"fly", "{}", "no call named 'fly'"},
      {"solve", "{", "not JSON"},
      {"solve", "[]", "must be an object"},
      {"solve", "{}", "has no level"},
      {"solve", R"({"level": 3})", "an object or a string"},
      {"solve", R"({"level": {"meta": )" + deep + "}}", "nests over"},
      {"solve", R"({"level": "SG", "timelimit": 1})", "no option 'timelimit'"},
      {"solve", R"({"level": "SG", "time_limit": "1"})", "time_limit must be a finite number"},
      {"solve", R"({"level": "S.G", "played": "L"})", "move 1 of played"},
      {"tiles", R"({"level": "SG"})", "no option 'level'"},
      {"repair", R"({"level": "SG", "edits": "all"})", "edits cannot be 'all'"},
      {"repair", R"({"level": "SG", "keep": [0, 1]})", "each of keep must be a cell"},
      {"generate", R"({"rows": 5, "cols": 5, "moves": 2.5})", "moves must be a whole number"},
      {"generate", R"({"rows": 5, "cols": 5, "pieces": 4294967297})", "pieces must be"},
      {"write", R"({"level": "SG", "format": "gif"})", "format cannot be 'gif'"},
      {"read_picture", R"({"width": 9, "height": 9})", ""},
      {"robots_setup", R"({"setup": {"goal": {"at": [0, 0], "piece": "red"}}})", "four tiles"},
  };
  for (const auto& [name, request, words] : cases) {
    EXPECT_THAT(call(name.c_str(), request),
                AllOf(HasSubstr(R"("status":"error")"), HasSubstr(words)));
  }
  EXPECT_THAT(taken(carom_call(nullptr, nullptr)), HasSubstr("the name of the call is NULL"));
}

TEST(Api, ASetupOfRobotsComesBackAsItWent) {
  const std::string table = call("robots_setup", R"({"game_id": "0765+42+2E21BD0F+93"})");
  ASSERT_THAT(table, Not(HasSubstr("error")));
  EXPECT_EQ(call("robots_setup", table.substr(0, table.find(R"(,"level")")) + "}"), table);
}

}  // namespace
