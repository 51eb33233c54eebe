#include "formats/json/value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "support/text.hpp"

namespace carom {
namespace {

constexpr std::size_t max_depth = 256;

/// With a long double, the parser lets a number such as 1e400 pass.
using Json = nlohmann::basic_json<std::map, std::vector, std::string, bool, std::int64_t,
                                  std::uint64_t, long double>;

/// Feeds nlohmann's parser, and turns its events into spans. The values themselves are not used.
class Outliner {
 public:
  Outliner(std::string_view text, Input* input, std::size_t depth)
      : text_(text), input_(input), depth_(depth) {}

  JsonOutline run() && {
    outline_.spans.reserve(32);
    Json::sax_parse(Bytes{this}, Bytes{this}, this, Json::input_format_t::json, /*strict=*/false);
    return std::move(outline_);
  }

  bool null() { return add(at_); }
  bool boolean(bool /*value*/) { return add(at_); }
  bool binary(Json::binary_t& /*value*/) { return add(at_); }
  bool number_integer(std::int64_t /*value*/) { return add_number(); }
  bool number_unsigned(std::uint64_t /*value*/) { return add_number(); }
  bool number_float(long double /*value*/, const std::string& /*text*/) { return add_number(); }
  bool string(std::string& /*value*/) { return add(at_); }
  bool key(std::string& /*name*/) {
    if (depth_ == 1) {
      const std::string_view key = text_.substr(0, at_).substr(token_begin());
      is_bulk_ =
          key == R"("grid")" || key == R"("costs")" || key == R"("meta")" || key == R"("layers")";
    }
    return add(at_);
  }
  bool start_object(std::size_t /*size*/) { return open(); }
  bool start_array(std::size_t /*size*/) { return open(); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& error) {
    // The message repeats the position before its cause, and may quote a token of any length.
    std::string_view cause = error.what();
    const std::size_t dash = cause.find(" - ");
    cause.remove_prefix(dash == std::string_view::npos ? cause.find(' ') + 1 : dash + 3);
    cause = cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 120));
    if (cause.starts_with("unexpected end")) {
      return fail(text_.find_last_not_of(" \t\r\n") + 1, "the JSON ends too soon");
    }
    const std::size_t begin = std::min(token_begin(), at_ - 1);
    const std::size_t comma = text_.substr(0, begin).find(',', outline_.end);
    if (comma != std::string_view::npos && contains("]}", text_[begin])) {
      return fail(comma, "JSON allows no comma after the last item; remove it");
    }
    if (text_[begin] == '\'') return fail(begin, "JSON has its strings in double quotes");
    const bool is_inside = cause.starts_with("invalid string");
    if (is_inside && contains("\r\n", text_[at_ - 1])) {
      return fail(begin, "this string has no closing quote on its line");
    }
    return fail(is_inside ? at_ - 1 : begin, "this is not valid JSON: " + printable(cause));
  }

 private:
  struct Bytes {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;

    char operator*() const { return owner->byte(); }
    Bytes& operator++() {
      owner->advance();
      return *this;
    }
    bool operator==(Bytes /*end*/) const { return owner->is_at_end(); }

    Outliner* owner;
  };

  bool is_at_end() {
    while (at_ == text_.size() && input_ != nullptr) {
      const bool has_more = input_->more();
      text_ = input_->pending();
      if (!has_more) break;
    }
    has_ended_ = at_ == text_.size();
    return has_ended_;
  }

  /// The parser would refuse a lone surrogate, \ud800, which JSON allows and Python writes.
  [[nodiscard]] char byte() const {
    const char c = text_[at_];
    return to_lower(c) == 'd' && text_.substr(0, at_).ends_with("\\u") ? '0' : c;
  }

  /// A string of plain ASCII reaches the parser as "", since it would copy each byte twice.
  void advance() {
    if (text_[at_++] != '"' || std::exchange(in_string_, true)) return;
    const std::string_view inside = text_.substr(at_, text_.find('"', at_) - at_);
    unsigned char odd = 0;
    for (const signed char c : inside) odd |= static_cast<unsigned char>(c < ' ' || c == '\\');
    if (odd == 0) at_ += inside.size();
  }

  [[nodiscard]] std::size_t token_begin() const {
    std::size_t at = outline_.end;
    while (at < at_ && (is_space(text_[at]) || text_[at] == ',' || text_[at] == ':')) ++at;
    return at;
  }

  /// A span for each cell of a grid would take ten times the memory of its text.
  [[nodiscard]] bool is_kept() const { return !is_bulk_ || depth_ <= 2; }

  bool add(std::size_t end) {
    if (is_kept()) outline_.spans.push_back({token_begin(), end});
    outline_.end = end;
    in_string_ = false;
    return true;
  }
  /// The parser has read one byte more, unless the text ended.
  bool add_number() { return add(has_ended_ ? at_ : at_ - 1); }

  bool open() {
    if (depth_ == max_depth) {
      return fail(at_ - 1, fmt::format("the JSON nests deeper than the limit of {}", max_depth));
    }
    if (is_kept()) open_.push_back(outline_.spans.size());
    add(at_);
    ++depth_;
    return true;
  }

  bool close() {
    --depth_;
    outline_.end = at_;
    if (!is_kept()) return true;
    JsonOutline::Span& span = outline_.spans[open_.back()];
    span = {span.begin, at_, outline_.spans.size() - open_.back() - 1};
    open_.pop_back();
    return true;
  }

  bool fail(std::size_t at, std::string message) {
    outline_ = {{}, at, std::move(message)};
    return false;
  }

  std::string_view text_;
  Input* input_;
  std::size_t depth_;
  std::size_t at_ = 0;
  bool has_ended_ = false;
  bool in_string_ = false;
  bool is_bulk_ = false;
  std::vector<std::size_t> open_;
  JsonOutline outline_;
};

}  // namespace

JsonOutline outline_json(std::string_view text, std::size_t depth) {
  return Outliner(text, nullptr, depth).run();
}

JsonOutline outline_json(Input& input) { return Outliner(input.pending(), &input, 0).run(); }

JsonValue::JsonValue(const Source& source, std::string_view text, const JsonOutline& outline)
    : source_(&source), text_(begin_of(text)), span_(outline.spans.data()) {
  if (!outline.error.empty()) source.fail(text_ + outline.end, outline.error);
  if (const std::string_view rest = trim(text.substr(outline.end)); !rest.empty()) {
    source.fail(begin_of(rest), "expected nothing after the JSON value, but found " + quote(rest));
  }
}

void JsonValue::fail_expecting(std::string_view what) const {
  const char first = *place();
  const std::string found = first == '[' ? "a list" : first == '{' ? "an object" : quote(text());
  fail(fmt::format("expected {}, but found {}", what, found));
}

std::string_view JsonValue::raw_string(std::string_view what) const {
  if (*place() != '"') fail_expecting(what);
  return text().substr(1, text().size() - 2);
}

std::string JsonValue::string(std::string_view what) const { return unescape(raw_string(what)); }

std::int64_t JsonValue::integer() const {
  std::string_view digits = text();
  if (digits.ends_with(".0")) digits.remove_suffix(2);
  if (const std::optional<std::int64_t> value = parse_integer(digits)) return *value;
  if (only_digits(digits)) fail("this number is too large");
  fail_expecting("a whole number");
}

}  // namespace carom
