#include "formats/tiled/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/source.hpp"
#include "formats/tiled/limits.hpp"
#include "support/text.hpp"

namespace carom::tiled {

const Field* Node::field(std::string_view key) const {
  const auto found = std::ranges::find(fields, key, &Field::key);
  return found == fields.end() ? nullptr : &*found;
}

std::string_view Node::text(std::string_view key) const {
  const Field* found = field(key);
  return found ? found->value : std::string_view();
}

const Node* Node::child(std::string_view child_kind) const {
  const auto found = std::ranges::find(children, child_kind, &Node::kind);
  return found == children.end() ? nullptr : &*found;
}

const Node* Node::property(std::string_view name) const {
  const auto found = std::ranges::find_if(children, [name](const Node& node) {
    return node.kind == "property" && node.text("name") == name;
  });
  return found == children.end() ? nullptr : &*found;
}

bool Node::flag(std::string_view key, bool otherwise) const {
  const std::string_view value = text(key);
  return value.empty() ? otherwise : value != "0" && value != "false";
}

Document::Document(std::string_view text, std::filesystem::path file)
    : text_(text), file_(std::move(file)) {
  const std::size_t first = text.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
  if (first == std::string_view::npos) fail(0, "the file is empty");
  if (text[first] != '<' && text[first] != '{') {
    fail(first, "this is not one of Tiled's files, which begin with '<' or '{'");
  }
  syntax_ = text[first] == '<' ? Syntax::xml : Syntax::json;
  root_ = syntax_ == Syntax::xml ? parse_xml(*this) : parse_json(*this);
}

Location Document::locate(std::size_t offset) const {
  std::string_view before = text_.substr(0, offset);
  if (before.starts_with("\xEF\xBB\xBF")) before.remove_prefix(3);
  TextPosition position;
  position.advance_over(before);
  return {file_.string(), position.line, position.column};
}

void Document::fail(std::size_t offset, std::string message) const {
  throw Error(std::move(message), locate(offset));
}

void Document::expect(std::string_view kind) const {
  // JSON need not say what it is.
  if (!root_.kind.empty() && root_.kind != kind) {
    fail(root_, fmt::format("expected a Tiled {}, but this is a {}", kind, quote(root_.kind)));
  }
}

std::int64_t Document::integer(const Node& node, std::string_view key, std::int64_t least,
                               std::int64_t most, std::optional<std::int64_t> otherwise) const {
  const Field* field = node.field(key);
  if (!field) {
    if (otherwise) return *otherwise;
    fail(node, fmt::format("this {} needs '{}'", node.kind.empty() ? "file" : node.kind, key));
  }
  const std::optional<std::int64_t> value = parse_integer(field->value);
  if (!value || *value < least || *value > most) {
    fail(field->span.begin, fmt::format("'{}' must be a whole number from {} to {}, not {}", key,
                                        least, most, quote(field->value)));
  }
  return *value;
}

double Document::number(const Node& node, std::string_view key, double otherwise) const {
  const Field* field = node.field(key);
  if (!field) return otherwise;
  const std::optional<double> value = parse_coordinate(field->value);
  if (!value) {
    fail(field->span.begin, fmt::format("'{0}' must be a number from -{1} to {1}, not {2}", key,
                                        max_coordinate, quote(field->value)));
  }
  return *value;
}

void Document::check_node(std::size_t offset, std::size_t depth, std::size_t nodes) const {
  if (depth > max_nesting) {
    fail(offset, fmt::format("this is nested more than {} deep, which is the limit", max_nesting));
  }
  if (nodes > max_nodes) {
    fail(offset, fmt::format("the file has more than {} parts, which is the limit", max_nodes));
  }
}

void Document::add_field(Node& node, Field field) const {
  if (node.fields.size() == max_fields) {
    fail(node, fmt::format("this has more than {} attributes, which is the limit", max_fields));
  }
  node.fields.push_back(std::move(field));
}

std::optional<double> parse_coordinate(std::string_view text) {
  const std::optional<double> value = parse_real(text);
  return value && std::abs(*value) <= max_coordinate ? value : std::nullopt;
}

std::string escaped(std::string_view text, Syntax syntax) {
  std::string out;
  if (syntax == Syntax::json) {
    append_json_string(out, text);
    return out.substr(1, out.size() - 2);
  }
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view character = rest.substr(0, utf8_length(rest));
    const char first = rest.front();
    const bool control = static_cast<unsigned char>(first) < ' ';
    if (character.empty() || (control && white_space.find(first) == std::string_view::npos) ||
        character == "\xEF\xBF\xBE" || character == "\xEF\xBF\xBF") {
      throw Error(fmt::format("XML cannot hold the characters of {}; write a .tmj file instead",
                              quote(text)));
    }
    constexpr std::array<std::string_view, 5> entities{"&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
    if (const std::size_t index = std::string_view("&<>\"'").find(first); index < entities.size()) {
      out += entities[index];
    } else {
      out += control ? fmt::format("&#{};", int{first}) : std::string(character);
    }
    rest.remove_prefix(character.size());
  }
  return out;
}

}  // namespace carom::tiled
