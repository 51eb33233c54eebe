#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace carom {

/// The path of a name in UTF-8. On Windows, a path made straight from a string garbles what is not
/// ASCII.
[[nodiscard]] inline std::filesystem::path to_path(std::string_view name) {
  return std::u8string(name.begin(), name.end());
}

}  // namespace carom
