#include "carom/names.hpp"

#include <fmt/format.h>

#include "model/tiles.hpp"

namespace carom {

std::size_t tile_count() { return built_in_tiles().size(); }

std::string_view name_of(Tile value) {
  return is_own(value) ? "" : built_in_tiles()[static_cast<std::size_t>(value)].name;
}

std::string to_string(Cell at) { return fmt::format("[{}, {}]", at.row, at.col); }

}  // namespace carom
