#include "support/memory.hpp"

#include <cstring>
#include <new>

#include "support/platform.hpp"

namespace carom {
namespace {

constexpr std::align_val_t cache_line{64};

}  // namespace

void* allocate_zeroed(std::size_t bytes, Touch touch) {
  if (bytes == 0) return nullptr;
  if (platform::maps_pages(bytes)) {
    if (void* block = platform::map_pages(bytes, touch == Touch::densely)) return block;
    throw LimitReached(LimitReached::Cause::memory);
  }
  void* block = operator new(bytes, cache_line, std::nothrow);
  if (block == nullptr) throw LimitReached(LimitReached::Cause::memory);
  return std::memset(block, 0, bytes);
}

void free_zeroed(void* block, std::size_t bytes) noexcept {
  if (platform::maps_pages(bytes)) {
    platform::unmap_pages(block, bytes);
    return;
  }
  operator delete(block, cache_line);
}

}  // namespace carom
