// Level::meta in formats that store it as a string, which other programs may have changed.
#pragma once

#include <string>
#include <string_view>

namespace carom {

/// JSON is kept, on one line. Any other text becomes a JSON string, and none stays none.
[[nodiscard]] std::string meta_from_text(std::string_view text);

}  // namespace carom
