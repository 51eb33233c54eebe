// Checks on flags that several commands make before their work.
#pragma once

#include <string>

#include "carom/analyze.hpp"

namespace carom::cli {

/// Throws Error if --moves asks for more than --max-moves allows.
void check_demands(const Demands& demands, const Settings& settings);

/// Whether two names lead to one file, which need not exist yet. "-" is no file.
[[nodiscard]] bool same_file(const std::string& a, const std::string& b);

/// Throws Error if the file could not be written. It leaves nothing behind.
void check_can_write(const std::string& file);

}  // namespace carom::cli
