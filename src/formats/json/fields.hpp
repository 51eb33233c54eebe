#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "formats/json/value.hpp"
#include "support/text.hpp"

namespace carom {

/// An object that may have each of its keys once.
class JsonFields {
 public:
  JsonFields(const JsonValue& object, std::string_view what, std::span<const std::string_view> keys,
             std::string_view noun = "key")
      : object_(object), what_(what) {
    found_.reserve(keys.size());
    object.members(what, [&](const JsonValue& key, const JsonValue& value) {
      const auto known = std::ranges::find(keys, key.string());
      if (known == keys.end()) {
        std::string list;
        for (const std::string_view each : keys) list.append(list.empty() ? "" : ", ").append(each);
        if (std::ranges::count(keys, "meta") > 0) list += ", and data of your own goes under meta";
        key.fail(fmt::format("unknown {} {}; the keys are {}", noun, quote(key.string()), list));
      }
      if (find(*known) != nullptr) key.fail(fmt::format("the key '{}' is given twice", *known));
      found_.emplace_back(*known, value);
    });
  }

  [[nodiscard]] const JsonValue* find(std::string_view key) const {
    const auto found = std::ranges::find(found_, key, [](const auto& each) { return each.first; });
    return found == found_.end() ? nullptr : &found->second;
  }
  [[nodiscard]] const JsonValue& operator[](std::string_view key) const {
    if (const JsonValue* value = find(key)) return *value;
    object_.fail(fmt::format("the key '{}' is missing; expected {}", key, what_));
  }

 private:
  JsonValue object_;
  std::string_view what_;
  std::vector<std::pair<std::string_view, JsonValue>> found_;
};

}  // namespace carom
