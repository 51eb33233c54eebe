#include "tiled_harness.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  carom::fuzz::read_map(carom::fuzz::text_of(data, size), carom::tiled::Syntax::json);
  return 0;
}
