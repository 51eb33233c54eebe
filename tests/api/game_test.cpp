#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <string>
#include <thread>
#include <vector>

#include "carom/carom.h"

namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

std::string owned(char* answer) {
  std::string text = answer;
  carom_free(answer);
  return text;
}

std::string ask(const char* name, const std::string& request) {
  return owned(carom_call(name, request.c_str()));
}

TEST(Game, AMoveGivesItsEventsAndTheNewPosition) {
  EXPECT_EQ(
      ask("game", R"({"level": {"grid": ["S*#", "*.G"]}, "move": "R"})"),
      R"({"name":"","legal":true,"events":[{"kind":"entered","piece":"robot","at":[0,1]},)"
      R"({"kind":"took","piece":"robot","at":[0,1]},)"
      R"({"kind":"bumped","piece":"robot","at":[0,2]}],"status":"unfinished","played":"R",)"
      R"("legal_moves":["D","L"],"moves":1,"breaks":0,"pushes":0,"distance":1,)"
      R"("grid":["..#","*.."],"pieces":{"robot":[0,1]},"blocks":[],"gems":[[1,0]],"flags":[]})");
}

TEST(Game, ABadMoveChangesNothingAndUndoGoesBack) {
  EXPECT_THAT(ask("game", R"({"level": "S.O\n#.G", "move": "R"})"),
              AllOf(HasSubstr(R"("legal":false)"), HasSubstr(R"("death":true)"),
                    HasSubstr(R"("played":"")")));
  EXPECT_THAT(ask("game", R"({"level": "S.\n.G", "played": "RD"})"), HasSubstr(R"("won")"));
  EXPECT_THAT(ask("game", R"({"level": "S.\n.G", "played": "RD", "undo": 1})"),
              HasSubstr(R"("status":"unfinished","played":"R")"));
}

TEST(Game, AHintIsTheNextBestMove) {
  const std::string level = R"({"level": "S..#\n#...\n#..G", "played": )";
  EXPECT_EQ(ask("hint", level + R"("R"})"),
            R"({"name":"","status":"solved","move":"D","moves":2})");
  EXPECT_EQ(ask("hint", level + R"("RDR"})"), R"({"name":"","status":"solved","moves":0})");
  EXPECT_THAT(ask("hint", R"({"level": "S.G."})"), HasSubstr("unsolvable"));
}

TEST(Game, ARoomTakesALegendAndAStart) {
  EXPECT_THAT(ask("generate", R"({"room": "%....\n.....\n.....", "legend": "%=bedrock",
                                  "from": [0, 1], "moves": 3})"),
              HasSubstr(R"("grid":["XS)"));
}

TEST(Game, ManyThreadsCallAtOnce) {
  const auto work = [](int seed) {
    const std::string order = R"({"rows": 7, "cols": 7, "moves": 6, "seed": )";
    return ask("generate", order + std::to_string(seed) + '}') +
           ask("hint", R"({"level": "345A+42+B09D287E+C9"})") +
           ask("solve", R"({"level": "S##\n#.G", "rules": "dig"})");
  };
  std::vector<std::string> answers(8);
  std::vector<std::thread> threads;
  threads.reserve(answers.size());
  for (int seed = 0; seed < 8; ++seed)
    threads.emplace_back([&, seed] { answers[seed] = work(seed); });
  for (std::thread& thread : threads) thread.join();
  for (int seed = 0; seed < 8; ++seed) EXPECT_EQ(answers[seed], work(seed));
}

TEST(Game, AnotherThreadCancels) {
  std::atomic<bool> cancelled = false;
  std::string answer;
  std::thread worker([&] {
    const auto listen = [](const char* /*news*/, void* flag) {
      return static_cast<int>(static_cast<std::atomic<bool>*>(flag)->load());
    };
    answer =
        owned(carom_call_with("generate", R"({"rows": 9, "cols": 9, "moves": 9, "count": 1e9})",
                              nullptr, 0, listen, &cancelled));
  });
  cancelled = true;
  worker.join();
  EXPECT_THAT(answer, StartsWith(R"({"status":"limit")"));
}

TEST(Game, NoExceptionLeavesACall) {
  const auto listen = [](const char* /*news*/, void* /*context*/) -> int { throw 7; };  // NOLINT
  EXPECT_THAT(
      owned(carom_call_with("solve", R"({"level": "A title\nS.G"})", nullptr, 0, listen, nullptr)),
      HasSubstr("the listener threw"));
  EXPECT_THAT(owned(carom_call("solve", nullptr)), HasSubstr("the request of the call is NULL"));
  EXPECT_THAT(owned(carom_call_with("solve", "{}", nullptr, 9, nullptr, nullptr)),
              HasSubstr("NULL"));
  carom_free(nullptr);
}

TEST(Game, BadOptionsAreErrors) {
  const std::string cases[][3] = {
      {"game", R"({"level": "S.G", "move": "RL"})", "must be one move"},
      {"game", R"({"level": "S.G", "undo": -1})", "negative"},
      {"game", R"({"level": "S.G", "from": [5, 5]})", "[5, 5]"},
      {"hint", R"({"level": "S.G", "threads": -1})", "negative"},
      {"replay", R"({"level": "S.G"})", "has no route"},
      {"convert", R"({"level": "SG\n\nSG", "format": "json"})", "holds one level"},
      {"convert", R"({"level": "SG", "layers": [1]})", "each of layers"},
      {"render", R"({"level": "SG", "heat": true, "traps": true})", "only one"},
      {"solve_queries", R"({"level": "..", "starts": [[0, 0]]})", "one length"},
      {"deal", R"({"count": 1e9})", "count must be"},
      {"judge", R"({"problem": "boj-2665", "input": "x"})", "expected"},
  };
  for (const auto& [name, request, words] : cases) {
    EXPECT_THAT(ask(name.c_str(), request),
                AllOf(HasSubstr(R"("status":"error")"), HasSubstr(words)));
  }
}

}  // namespace
