#include "reading.hpp"

#include <algorithm>
#include <random>
#include <sstream>

namespace carom::test {
namespace {

std::string outcome(const std::function<Level()>& parse) {
  try {
    return to_text(parse());
  } catch (const Error& error) {
    return std::to_string(error.where().line) + ":" + std::to_string(error.where().column) + ": " +
           error.message();
  }
}

}  // namespace

std::string read(std::string_view text, const std::string& legend) {
  return outcome([&] { return parse(text, {.legend = legend}); });
}

std::vector<std::string> read_pack(const std::string& text, const std::string& name) {
  std::istringstream stream(text);
  PackReader reader(stream, name);
  std::vector<std::string> levels;
  while (const std::optional<PackEntry> entry = reader.next()) {
    levels.push_back(outcome(entry->parse));
  }
  return levels;
}

std::vector<std::string> notes_on(std::string_view text) {
  std::vector<std::string> notes;
  const auto note = [&](const Location& where, std::string_view words) {
    notes.push_back(std::to_string(where.line) + ": " + std::string(words));
  };
  static_cast<void>(parse(text, {.note = note}));
  return notes;
}

void expect_refusals(const std::vector<Refusal>& refusals) {
  for (const Refusal& refusal : refusals) {
    EXPECT_THAT(read(refusal.text, refusal.legend),
                testing::AllOf(StartsWith(refusal.place + ":"), HasSubstr(refusal.cause)))
        << refusal.text.substr(0, 200);
  }
}

Folder::Folder() {
  do {
    path_ = to_path(testing::TempDir()) / ("carom-" + std::to_string(std::random_device()()));
  } while (!std::filesystem::create_directory(path_));
}

Folder::~Folder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::vector<std::string> Folder::names() const {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(path_)) {
    names.push_back(entry.path().filename().string());
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace carom::test
