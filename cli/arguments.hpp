#pragma once

#include <span>
#include <string>

#include "command.hpp"

namespace carom::cli {

/// Hands each argument to its option. Throws Error for bad usage.
void take_arguments(const Command& command, std::span<const std::string> arguments);

}  // namespace carom::cli
