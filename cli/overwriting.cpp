#include "overwriting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "formats/references.hpp"
#include "support/atomic_file.hpp"
#include "support/path.hpp"

namespace carom::cli {
namespace {

namespace fs = std::filesystem;

std::string name_to_open(const std::string& input) { return input == "-" ? "/dev/stdin" : input; }

/// Only such a file can be lost, or be read twice.
bool is_stored(const std::string& file) {
  std::error_code unknown;
  return file != "-" && fs::is_regular_file(to_path(file), unknown);
}

[[noreturn]] void refuse(const std::string& target, std::string_view user) {
  throw Error(fmt::format("left as it is, since {} needs it; give the output another name", user),
              {target});
}

}  // namespace

bool same_file(const std::string& first, const std::string& second) {
  if (first == "-" || second == "-") return false;
  const fs::path a = to_path(first);
  const fs::path b = to_path(second);
  std::error_code unknown;
  if (fs::exists(a, unknown))
    return fs::is_regular_file(a, unknown) && fs::equivalent(a, b, unknown);
  const fs::path place = fs::weakly_canonical(fs::absolute(a, unknown), unknown);
  return !place.empty() && place == fs::weakly_canonical(fs::absolute(b, unknown), unknown);
}

void check_can_write(const std::string& file) {
  std::error_code unknown;
  // Opening a pipe just to close it would end its reader.
  if (fs::is_other(to_path(file), unknown)) return;
  const AtomicFile draft(to_path(file));
}

bool is_among(const std::string& target, std::span<const std::string> files) {
  return std::ranges::any_of(
      files, [&](const std::string& file) { return same_file(name_to_open(file), target); });
}

void check_spares_side_files(const std::string& target, const InputFlags& input) {
  if (!input.queries.empty() && is_among(target, {&input.queries, 1})) refuse(target, "--queries");
  if (!is_stored(target)) return;
  for (const std::string& file : input.files) {
    if (!is_stored(name_to_open(file))) continue;
    for (const fs::path& used : files_used_by(to_path(name_to_open(file)), to_path(file))) {
      if (same_file(used.string(), target)) refuse(target, file == "-" ? "the input" : file);
    }
  }
}

bool is_input_with_art(const std::string& target, const InputFlags& input) {
  return is_stored(target) && is_among(target, input.files) && holds_art(to_path(target));
}

}  // namespace carom::cli
