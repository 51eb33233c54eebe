// Finds out that a large PNG lies about its size, without the seconds that decoding it would take.
#pragma once

#include <cstdint>
#include <string_view>

namespace carom::png {

/// Whether the file ends before its chunks of pixels do. O(chunks).
[[nodiscard]] bool is_cut_short(std::string_view file);

/// The bytes that the pixels inflate to, as far as their stream is sound. zlib cannot count them
/// without making each one. O(file).
[[nodiscard]] std::int64_t inflated_size(std::string_view file);

}  // namespace carom::png
