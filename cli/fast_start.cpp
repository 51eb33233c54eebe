// Highway's shared library can spend several milliseconds timing the clock as it
// loads, for a benchmarking module that Carom does not use. That is longer than most runs take.
// The dynamic linker prefers this definition to the library's own.
#include <cstdint>

#ifdef __ELF__
namespace hwy::platform {

[[gnu::weak, gnu::visibility("default")]] std::uint64_t TimerResolution() { return 1; }

}  // namespace hwy::platform
#endif
