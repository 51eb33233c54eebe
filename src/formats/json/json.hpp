// Levels in JSON. to_json() is the writer.
#pragma once

#include <optional>

#include "formats/grid/grid.hpp"
#include "formats/json/value.hpp"

namespace carom {

/// Reads one object. Nothing if it is a Tiled map. Throws Error.
[[nodiscard]] std::optional<Level> read_json(const Source& source, const JsonOutline& outline,
                                             const SharedSymbols& symbols, GridTrace* trace);

/// Sets one of setting_keys. Throws Error.
void read_setting(const Source& source, std::string_view key, const JsonValue& json,
                  Settings& settings);

}  // namespace carom
