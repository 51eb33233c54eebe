#include "judge/submission.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iostream>

#include "carom/error.hpp"
#include "judge/languages.hpp"
#include "support/ascii.hpp"
#include "support/atomic_file.hpp"
#include "support/text.hpp"

namespace carom::judge {
namespace {

constexpr std::size_t max_source_bytes = std::size_t{1} << 20U;
constexpr RunLimits compiler_limits{.seconds = 120, .megabytes = 4096};
constexpr int most_compiler_lines = 30;

/// The code as a site gets it from a paste: UTF-8, whatever the editor saved its comments in.
std::string read_source(const std::string& file) {
  std::string bytes(max_source_bytes + 1, '\0');
  std::ifstream in(file, std::ios::binary);
  in.read(bytes.data(), std::ssize(bytes));
  if (in) throw Error("a solution may be at most 1 MB long", {file});
  if (!in.eof()) throw Error(fmt::format("cannot read it: {}", std::strerror(errno)), {file});
  bytes.resize(static_cast<std::size_t>(in.gcount()));
  if (contains(bytes, '\0')) throw Error("this is not UTF-8 text; save it as UTF-8", {file});

  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  for (std::size_t at = 0; at < bytes.size();) {
    const std::size_t length = utf8_length(std::string_view(bytes).substr(at));
    if (length == 0) bytes[at] = '?';
    at += length;
  }
  return bytes;
}

}  // namespace

Submission::TemporaryFolder::TemporaryFolder() {
  std::error_code ignored;
  std::string name = std::filesystem::temp_directory_path(ignored) / "carom-XXXXXX";
  if (ignored || mkdtemp(name.data()) == nullptr) {
    throw Error("cannot make a temporary folder; set TMPDIR to one that can be written");
  }
  path = std::filesystem::canonical(name);
}

Submission::TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

Submission::Submission(const Problem& problem, const std::string& file)
    : wrapped_(!problem.function.empty()) {
  const BuildRecipe recipe = recipe_for(problem, file, read_source(file));
  folder_.emplace();
  for (const auto& [name, text] : recipe.files) write_file(folder_->path / name, text);
  command_ = recipe.run;
  if (recipe.compile.empty()) return;

  const ProgramRun built = run_command(recipe.compile, folder_->path, "", compiler_limits);
  const Termination& end = built.termination;
  // After Ctrl-C, the first test input ends the run.
  if (end.cause == StopCause::abandoned || (end.cause == StopCause::exited && end.code == 0))
    return;
  std::string_view words = built.errors;
  for (int line = 0; line < most_compiler_lines && !words.empty(); ++line) {
    std::cerr << printable_code(take_line(words)) << '\n';
  }
  throw Error(fmt::format("{} cannot compile it", recipe.compile.front()), {file});
}

ProgramRun Submission::run(std::string_view input, const RunLimits& limits) const {
  ProgramRun run = run_command(command_, folder_ ? folder_->path : "", input, limits);
  if (wrapped_ && run.termination.cause == StopCause::exited && run.termination.code == 0) {
    // These judges take what the function returns, which the wrapper prints last.
    const std::size_t last = run.output.rfind('\n', run.output.size() - 2);
    if (last != std::string::npos) {
      run.chatter = run.output.substr(0, last);
      run.output.erase(0, last + 1);
    }
  }
  return run;
}

}  // namespace carom::judge
