// One line of --json output.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "carom/board.hpp"

namespace carom::cli {

/// Writes straight to text, since a pack may need a million of them. Keys keep their order.
class JsonLine {
 public:
  JsonLine() = default;
  /// Starts with the two fields that every level's line has.
  JsonLine(std::string_view name, std::string_view status);

  JsonLine& text(std::string_view key, std::string_view value);
  JsonLine& number(std::string_view key, std::int64_t value);
  JsonLine& boolean(std::string_view key, bool value);
  JsonLine& cell(std::string_view key, Cell value);
  JsonLine& cells(std::string_view key, std::span<const Cell> values);
  /// A value that is JSON already.
  JsonLine& json(std::string_view key, std::string_view value);

  /// The object, to nest in another.
  [[nodiscard]] std::string object() const { return out_ + '}'; }
  [[nodiscard]] std::string line() const { return out_ + "}\n"; }

 private:
  void begin_field(std::string_view key);

  std::string out_ = "{";
};

}  // namespace carom::cli
