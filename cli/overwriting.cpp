#include "overwriting.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "flag_checks.hpp"
#include "formats/references.hpp"

namespace carom::cli {
namespace {

namespace fs = std::filesystem;

std::string path_of(const std::string& input) { return input == "-" ? "/dev/stdin" : input; }

/// Only such a file can be lost, or be read twice.
bool is_stored(const std::string& file) {
  std::error_code unknown;
  return file != "-" && fs::is_regular_file(file, unknown);
}

[[noreturn]] void refuse(const std::string& target, std::string_view user) {
  throw Error(fmt::format("left as it is, since {} needs it; give the output another name", user),
              {target});
}

}  // namespace

bool is_among(const std::string& target, std::span<const std::string> files) {
  return std::ranges::any_of(
      files, [&](const std::string& file) { return same_file(path_of(file), target); });
}

void check_spares_side_files(const std::string& target, const InputFlags& input) {
  if (!input.queries.empty() && is_among(target, {&input.queries, 1})) refuse(target, "--queries");
  if (!is_stored(target)) return;
  for (const std::string& file : input.files) {
    if (!is_stored(path_of(file))) continue;
    for (const fs::path& used : files_used_by(path_of(file), file)) {
      if (same_file(used.string(), target)) refuse(target, file == "-" ? "the input" : file);
    }
  }
}

bool is_input_with_art(const std::string& target, const InputFlags& input) {
  return is_stored(target) && is_among(target, input.files) && holds_art(target);
}

}  // namespace carom::cli
