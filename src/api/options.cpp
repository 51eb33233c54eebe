#include "api/options.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "carom/names.hpp"
#include "formats/json/value.hpp"
#include "support/text.hpp"

namespace carom::api {
namespace {

// The order of a level's pieces decides between routes that tie.
using Json = nlohmann::ordered_json;

// Writing JSON is recursive, so its depth must not be the caller's to choose.
constexpr int max_depth = 256;

[[noreturn]] void refuse(std::string_view key, std::string_view wanted, const Json& value) {
  throw Error(fmt::format("{} must be {}, not {}", key, wanted, quote(value.dump())));
}

std::int64_t to_integer(std::string_view key, const Json& value, int bits = 53) {
  const double number = value.is_number() ? value.get<double>() : 0.5;
  if (number != std::trunc(number) || std::abs(number) > std::ldexp(1, bits)) {
    refuse(key, fmt::format("a whole number up to 2^{}", bits), value);
  }
  return static_cast<std::int64_t>(number);
}

int to_small_integer(std::string_view key, const Json& value) {
  return static_cast<int>(to_integer(key, value, 30));
}

Cell to_cell(std::string_view key, const Json& value) {
  if (!value.is_array() || value.size() != 2) refuse(key, "a cell, as [row, col]", value);
  return {to_small_integer(key, value[0]), to_small_integer(key, value[1])};
}

std::string to_text(std::string_view key, const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (!value.is_object()) refuse(key, "an object or a string", value);
  return value.dump();
}

/// The text of the request's `level`, if that is an object.
std::string_view level_object_in(std::string_view request) {
  request = trim(request);
  const JsonOutline outline = outline_json(request);
  std::string_view level;
  if (!outline.error.empty() || outline.end != request.size() || request[0] != '{') return level;
  const Source source{request};
  JsonValue(source, request, outline)
      .members("", [&](const JsonValue& key, const JsonValue& value) {
        if (key.text() == R"("level")") level = *value.place() == '{' ? value.text() : "";
      });
  return level;
}

void set(Settings& settings, std::string_view key, const Json& value) {
  settings.set(key, value.is_string() ? value.get<std::string>() : value.dump());
}

}  // namespace

struct Options::Impl {
  std::optional<Json> take(const std::string& key) {
    const auto found = object.find(key);
    if (found == object.end()) return std::nullopt;
    std::optional<Json> value(std::in_place, std::move(*found));
    object.erase(found);
    return value;
  }

  std::optional<Json> take(const char* key, bool (Json::*fits)() const, std::string_view wanted) {
    std::optional<Json> value = take(key);
    if (value && !((*value).*fits)()) refuse(key, wanted, *value);
    return value;
  }

  Json take_list(const char* key) {
    return take(key, &Json::is_array, "a list").value_or(Json::array());
  }

  Json object = Json::object();
};

Options::Options() : impl_(std::make_shared<Impl>()) {}

Options::Options(std::string_view json) : Options() {
  const auto check_depth = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > max_depth) throw Error(fmt::format("the request nests over {} deep", max_depth));
    return true;
  };
  // A level has a reader of its own. Building it here first would take a third of a hint's time.
  const std::string_view level = level_object_in(json);
  std::string rest(json);
  if (!level.empty()) rest.replace(level.data() - json.data(), level.size(), "0");
  try {
    impl_->object = Json::parse(rest, check_depth);
    if (!level.empty()) impl_->object["level"] = level;
  } catch (const Json::exception& error) {
    throw Error("the request is not JSON: " + printable(error.what()));
  }
  if (!impl_->object.is_object()) refuse("the request", "an object", impl_->object);
}

void Options::refuse_the_rest() const {
  if (impl_->object.empty()) return;
  throw Error("this call has no option " + quote(impl_->object.begin().key()));
}

bool Options::flag(const char* key, bool otherwise) {
  const std::optional<Json> value = impl_->take(key, &Json::is_boolean, "true or false");
  return value ? value->get<bool>() : otherwise;
}

std::optional<std::string> Options::text(const char* key) {
  const std::optional<Json> value = impl_->take(key, &Json::is_string, "a string");
  return value ? std::optional(value->get<std::string>()) : std::nullopt;
}

std::vector<std::string> Options::texts(const char* key) {
  std::vector<std::string> texts;
  for (const Json& item : impl_->take_list(key)) {
    if (!item.is_string()) refuse(fmt::format("each of {}", key), "a string", item);
    texts.push_back(item.get<std::string>());
  }
  return texts;
}

std::optional<double> Options::real(const char* key) {
  const std::optional<Json> value = impl_->take(key, &Json::is_number, "a finite number");
  return value ? std::optional(value->get<double>()) : std::nullopt;
}

std::optional<std::int64_t> Options::integer(const char* key) {
  const std::optional<Json> value = impl_->take(key);
  return value ? std::optional(to_integer(key, *value)) : std::nullopt;
}

std::optional<int> Options::small_integer(const char* key) {
  const std::optional<Json> value = impl_->take(key);
  return value ? std::optional(to_small_integer(key, *value)) : std::nullopt;
}

std::vector<int> Options::small_integers(const char* key) {
  std::vector<int> numbers;
  for (const Json& item : impl_->take_list(key)) numbers.push_back(to_small_integer(key, item));
  return numbers;
}

std::array<std::optional<std::int64_t>, 2> Options::range(const char* key) {
  const std::optional<Json> value = impl_->take(key);
  if (!value) return {};
  if (!value->is_array()) return {to_integer(key, *value), to_integer(key, *value)};
  if (value->size() != 2) refuse(key, "a whole number or [least, most]", *value);
  const auto end = [&](const Json& given) {
    return given.is_null() ? std::nullopt : std::optional(to_integer(key, given));
  };
  return {end(value->front()), end(value->back())};
}

std::array<std::optional<double>, 2> Options::real_range(const char* key) {
  const std::optional<Json> value = impl_->take(key);
  if (!value) return {};
  const auto is_end = [](const Json& end) { return end.is_null() || end.is_number(); };
  if (!value->is_array() || value->size() != 2 || !is_end(value->front()) ||
      !is_end(value->back())) {
    refuse(key, "[least, most], with null for an open end", *value);
  }
  const auto end = [](const Json& given) {
    return given.is_null() ? std::nullopt : std::optional(given.get<double>());
  };
  return {end(value->front()), end(value->back())};
}

std::optional<Cell> Options::cell(const char* key) {
  const std::optional<Json> value = impl_->take(key);
  return value ? std::optional(to_cell(key, *value)) : std::nullopt;
}

std::vector<Cell> Options::cells(const char* key) {
  std::vector<Cell> cells;
  for (const Json& item : impl_->take_list(key)) {
    cells.push_back(to_cell(fmt::format("each of {}", key), item));
  }
  return cells;
}

Options Options::object(const char* key) {
  Options inner;
  inner.impl_->object = impl_->take(key, &Json::is_object, "an object").value_or(Json::object());
  return inner;
}

std::string Options::text_or_object(const char* key) {
  return to_text(key, required(impl_->take(key), key));
}

std::vector<std::string> Options::texts_or_objects(const char* key) {
  std::vector<std::string> texts;
  for (const Json& item : impl_->take_list(key))
    texts.push_back(to_text(fmt::format("each of {}", key), item));
  return texts;
}

bool Options::has(const char* key) const { return impl_->object.contains(key); }

Settings Options::settings(const char* key) {
  const Options given = object(key);
  Settings settings;
  for (const auto& item : given.impl_->object.items()) set(settings, item.key(), item.value());
  return settings;
}

Settings Options::overrides() {
  Settings settings;
  for (const std::string_view key : setting_keys) {
    if (const std::optional<Json> value = impl_->take(std::string(key))) set(settings, key, *value);
  }
  return settings;
}

}  // namespace carom::api
