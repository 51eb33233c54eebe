// Where the fields of a result go: a line of JSON, or an object of another language.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "carom/level.hpp"

namespace carom {

class Fields {
 public:
  virtual ~Fields() = default;

  virtual Fields& text(std::string_view key, std::string_view value) = 0;
  virtual Fields& texts(std::string_view key, std::span<const std::string> values) = 0;
  virtual Fields& number(std::string_view key, std::int64_t value) = 0;
  /// Text is rounded to `decimals`, for a figure whose last digits differ between machines.
  virtual Fields& real(std::string_view key, double value, std::optional<int> decimals) = 0;
  virtual Fields& boolean(std::string_view key, bool value) = 0;
  virtual Fields& cells(std::string_view key, std::span<const Cell> values) = 0;
  virtual Fields& level(std::string_view key, const Level& value) = 0;
  /// A value that is JSON already.
  virtual Fields& json(std::string_view key, std::string_view value) = 0;

  /// Whether `breaks` and `broken` are given even under rules that break no walls.
  bool always_has_breaks = false;
};

}  // namespace carom
