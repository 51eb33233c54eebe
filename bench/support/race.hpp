// Times rivals side by side, and prints the tables that the docs quote.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace carom::bench {

struct Racer {
  std::string name;
  /// Does the work once and returns its answer, or a checksum of its answers.
  std::function<std::int64_t()> run;
};

/// The median wall seconds of one call of each racer, over `rounds` rounds in which they take
/// turns. Quick calls are repeated within a round. Throws if any two answers differ.
std::vector<double> race(const std::vector<Racer>& racers, int rounds = 5);

struct ProcessRun {
  std::string output;
  int exit_code = 0;
  double seconds = 0;
  std::int64_t peak_bytes = 0;
};

/// Runs a program with a file as its standard input. With `keep_output` off, the output is dropped.
ProcessRun run_process(const std::vector<std::string>& command, const std::filesystem::path& input,
                       bool keep_output = true);

/// A Markdown table, each row printed as it comes.
void print_heading(const std::string& title, const std::vector<std::string>& columns);
void print_row(const std::vector<std::string>& cells);

/// "1.23 ms"
std::string format_seconds(double seconds);
/// "4.5x"
std::string format_ratio(double ratio);
double geometric_mean(std::span<const double> values);

/// The folder that CAROM_CORPUS names. Rows that need it are left out without it.
std::optional<std::filesystem::path> corpus();
/// The carom command of this build.
std::filesystem::path carom_command();
/// A folder in the build tree for generated inputs.
std::filesystem::path scratch_dir();

/// The body of each suite's main(): `parts` are run by name, or all of them if none is named.
struct Part {
  std::string name;
  std::function<void()> run;
};
int run_parts(int argc, char** argv, const std::vector<Part>& parts);

}  // namespace carom::bench
