// Scenarios and plain lists of queries.
#include "formats/queries.hpp"

#include "harness.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace carom;
  QueryReader reader(Input(fuzz::text_of(data, size), ""));
  while (const auto query =
             fuzz::unless_refused([&] { return reader.next(); }).value_or(std::nullopt)) {
    fuzz::require(query->error || (query->from.row >= 0 && query->to.col >= 0));
  }
  return 0;
}
