#include "formats/results/json_line.hpp"

#include <fmt/format.h>

#include "carom/formats.hpp"
#include "support/text.hpp"

namespace carom {
namespace {

std::string json_cell(Cell at) {
  return '[' + std::to_string(at.row) + ',' + std::to_string(at.col) + ']';
}

std::string json_string(std::string_view text) {
  std::string out;
  append_json_string(out, text);
  return out;
}

}  // namespace

JsonLine::JsonLine(std::string_view name) {
  out_.reserve(160);
  text("name", name);
}

JsonLine::JsonLine(std::string_view name, std::string_view status) : JsonLine(name) {
  text("status", status);
}

JsonLine& JsonLine::text(std::string_view key, std::string_view value) {
  append_json_string(json(key, "").out_, value);
  return *this;
}

JsonLine& JsonLine::texts(std::string_view key, std::span<const std::string> values) {
  return list(key, values, json_string);
}

JsonLine& JsonLine::number(std::string_view key, std::int64_t value) {
  return json(key, std::to_string(value));
}

JsonLine& JsonLine::real(std::string_view key, double value, std::optional<int> decimals) {
  return json(key, decimals ? fmt::format("{:.{}f}", value, *decimals) : fmt::format("{}", value));
}

JsonLine& JsonLine::boolean(std::string_view key, bool value) {
  return json(key, value ? "true" : "false");
}

JsonLine& JsonLine::cell(std::string_view key, Cell value) { return json(key, json_cell(value)); }

JsonLine& JsonLine::cells(std::string_view key, std::span<const Cell> values) {
  return list(key, values, json_cell);
}

JsonLine& JsonLine::level(std::string_view key, const Level& value) {
  return json(key, to_json(value));
}

JsonLine& JsonLine::json(std::string_view key, std::string_view value) {
  out_.append(out_.size() > 1 ? ",\"" : "\"").append(key).append("\":").append(value);
  return *this;
}

}  // namespace carom
