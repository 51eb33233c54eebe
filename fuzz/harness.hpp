// What the fuzz targets share. A reader may refuse an input with Error, and do nothing else wrong.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <sstream>
#include <string>
#include <string_view>

#include "carom/formats.hpp"

namespace carom::fuzz {

inline std::string_view text_of(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

inline void require(bool holds) {
  if (!holds) std::abort();
}

/// The result of `read`, unless it refuses.
template <class Read>
auto unless_refused(const Read& read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const Error& error) {
    require(!error.message().empty());
    return std::nullopt;
  }
}

/// Whatever is read must come back the same from both writers.
inline void read_pack(std::string_view text, const std::string& name,
                      const ReadOptions& options = {}) {
  std::istringstream stream{std::string(text)};
  std::optional<PackReader> reader =
      unless_refused([&] { return PackReader(stream, name, options); });
  while (reader) {
    const auto entry = unless_refused([&] { return reader->next(); });
    if (!entry || !*entry) return;
    if (const std::optional<Level> level = unless_refused((*entry)->parse)) {
      require(parse(to_text(*level)) == *level);
      require(parse(to_json(*level)) == *level);
    }
  }
}

}  // namespace carom::fuzz
