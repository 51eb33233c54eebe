// The custom properties in which a map holds a level's name, settings and meta.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/tiled/tiled.hpp"

namespace carom::tiled {

struct Property {
  std::string_view name;
  std::string_view type;
  std::string value;
};

[[nodiscard]] std::vector<Property> properties_of(const Level& level);
/// As an XML element or a JSON object.
[[nodiscard]] std::string written(const Property& property, Syntax syntax);

}  // namespace carom::tiled
