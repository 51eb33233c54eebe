// One line of JSON output.
#pragma once

#include "formats/results/fields.hpp"

namespace carom {

/// Writes straight to text, since a pack may need a million of them. Keys keep their order.
class JsonLine final : public Fields {
 public:
  JsonLine() = default;
  /// A level's line starts with its name, and then its status.
  explicit JsonLine(std::string_view name);
  JsonLine(std::string_view name, std::string_view status);

  JsonLine& text(std::string_view key, std::string_view value) override;
  JsonLine& texts(std::string_view key, std::span<const std::string> values) override;
  JsonLine& number(std::string_view key, std::int64_t value) override;
  JsonLine& real(std::string_view key, double value, std::optional<int> decimals) override;
  JsonLine& boolean(std::string_view key, bool value) override;
  JsonLine& cell(std::string_view key, Cell value);
  JsonLine& cells(std::string_view key, std::span<const Cell> values) override;
  JsonLine& level(std::string_view key, const Level& value) override;
  JsonLine& json(std::string_view key, std::string_view value) override;

  /// `to_json` gives each item's JSON.
  template <class Items, class ToJson>
  JsonLine& list(std::string_view key, const Items& items, const ToJson& to_json) {
    json(key, "[");
    for (const auto& item : items) out_.append(out_.back() == '[' ? "" : ",").append(to_json(item));
    out_ += ']';
    return *this;
  }

  /// The object, to nest in another.
  [[nodiscard]] std::string object() const { return out_ + '}'; }
  [[nodiscard]] std::string line() const { return out_ + "}\n"; }

 private:
  std::string out_ = "{";
};

}  // namespace carom
