// JSON levels and packs.
#include "harness.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace carom;
  fuzz::read_pack(fuzz::text_of(data, size), size % 2 == 0 ? "a.json" : "a.jsonl");
  return 0;
}
