// The JSON object of a request.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carom/error.hpp"
#include "carom/level.hpp"

namespace carom::api {

/// Reading an option takes it out, so that those left over are known to be unknown. A value of the
/// wrong type throws Error. An absent list or object is empty.
class Options {
 public:
  Options();
  explicit Options(std::string_view json);

  /// Throws Error if any is left.
  void refuse_the_rest() const;

  [[nodiscard]] bool flag(const char* key, bool otherwise = false);
  [[nodiscard]] std::optional<std::string> text(const char* key);
  [[nodiscard]] std::vector<std::string> texts(const char* key);
  [[nodiscard]] std::optional<double> real(const char* key);
  /// At most 2^53 in size, since JavaScript rounds larger ones.
  [[nodiscard]] std::optional<std::int64_t> integer(const char* key);
  [[nodiscard]] std::optional<int> small_integer(const char* key);
  [[nodiscard]] std::vector<int> small_integers(const char* key);
  /// A number, or [least, most] with null for an open end.
  [[nodiscard]] std::array<std::optional<std::int64_t>, 2> range(const char* key);
  /// [least, most] with null for an open end.
  [[nodiscard]] std::array<std::optional<double>, 2> real_range(const char* key);
  [[nodiscard]] std::optional<Cell> cell(const char* key);
  [[nodiscard]] std::vector<Cell> cells(const char* key);
  [[nodiscard]] Options object(const char* key);
  /// A string, or an object as its JSON. It must be there.
  [[nodiscard]] std::string text_or_object(const char* key);
  /// A list of such.
  [[nodiscard]] std::vector<std::string> texts_or_objects(const char* key);
  [[nodiscard]] bool has(const char* key) const;

  /// An object of nothing but settings.
  [[nodiscard]] Settings settings(const char* key);
  /// The options that are settings.
  [[nodiscard]] Settings overrides();

 private:
  // It keeps the JSON library, which is slow to compile, in one file.
  struct Impl;
  std::shared_ptr<Impl> impl_;
};

/// The value of an option that must be there.
template <class Value>
Value required(std::optional<Value> value, std::string_view key) {
  if (!value) throw Error("the request has no " + std::string(key));
  return *std::move(value);
}

}  // namespace carom::api
