#include "repair/parts.hpp"
#include "support/race.hpp"

int main(int argc, char** argv) {
  using namespace carom::bench;
  return run_parts(argc, argv,
                   {{"repair", race_repair},
                    {"repair-walk", race_repair_on_foot},
                    {"analyze", race_analyze},
                    {"analyze-small", time_small_analyses}});
}
