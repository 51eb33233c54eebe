// Text as people type it, from a stream and from memory.
#include "harness.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace carom;
  const std::string_view text = fuzz::text_of(data, size);
  fuzz::read_pack(text, "");
  fuzz::unless_refused([&] { return parse(text); });
  return 0;
}
