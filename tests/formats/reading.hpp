// What the tests of the readers share.
#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "support/levels.hpp"
#include "support/path.hpp"

namespace carom::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

/// The level as clean text, or "line:column: message" if it is refused.
std::string read(std::string_view text, const std::string& legend = "");

/// The same for each level of a pack. `name` stands for the file's.
std::vector<std::string> read_pack(const std::string& text, const std::string& name = "");

std::vector<std::string> notes_on(std::string_view text);

/// An input that is refused, the start of its place, and a part of its message.
struct Refusal {
  std::string text;
  std::string place;
  std::string cause;
  std::string legend;
};
void expect_refusals(const std::vector<Refusal>& refusals);

/// A folder that is removed with its contents.
class Folder {
 public:
  Folder();
  ~Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;

  [[nodiscard]] std::filesystem::path operator/(std::string_view name) const {
    return path_ / to_path(name);
  }
  [[nodiscard]] std::vector<std::string> names() const;

 private:
  std::filesystem::path path_;
};

}  // namespace carom::test
