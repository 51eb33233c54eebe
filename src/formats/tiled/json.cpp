#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "formats/tiled/document.hpp"
#include "support/text.hpp"

namespace carom::tiled {
namespace {

/// Feeds the parser, and shows how far it has read.
struct Cursor {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char& operator*() const { return **at; }
  Cursor& operator++() {
    ++*at;
    return *this;
  }
  friend bool operator==(Cursor a, Cursor b) { return *a.at == *b.at; }

  const char** at;
};

/// XML's name for an object found under `key`, alone or in an array.
std::string kind_of(const Node& node, std::string_view key, bool in_array) {
  if (!key.empty() && !in_array) return std::string(key);
  if (key.empty() || key == "layers") {
    return std::string(node.text("type") == "tilelayer" ? "layer" : node.text("type"));
  }
  if (key == "properties") return "property";
  constexpr std::array<std::string_view, 4> plurals{"tilesets", "tiles", "objects", "chunks"};
  if (std::ranges::find(plurals, key) != plurals.end()) key.remove_suffix(1);
  return std::string(key);
}

/// Properties as Tiled wrote them before 1.2: an object of values, and one of types in step with
/// it.
void add_old_properties(Node& owner, const Node& values, const Node* types) {
  for (std::size_t i = 0; i < values.fields.size(); ++i) {
    const auto& [name, value, span] = values.fields[i];
    const bool has_type =
        types != nullptr && i < types->fields.size() && types->fields[i].key == name;
    owner.children.push_back({"property",
                              span,
                              {{"name", name},
                               {"value", value, span},
                               {"type", has_type ? types->fields[i].value : ""}}});
  }
}

/// Before 1.2, tiles and their properties were not arrays either, but objects keyed by id.
void upgrade(Node& node) {
  const auto take = [&](std::string_view kind) {
    const auto found = std::ranges::find(node.children, kind, &Node::kind);
    return found == node.children.end() ? Node{} : std::exchange(*found, {});
  };
  const Node types = take("propertytypes");
  add_old_properties(node, take("properties"), &types);
  std::map<std::string, Node> tiles;
  for (Node& tile : take("tiles").children) std::swap(tiles[tile.kind], tile);
  const std::vector<Node> values = take("tileproperties").children;
  const std::vector<Node> tile_types = take("tilepropertytypes").children;
  for (std::size_t i = 0; i < values.size(); ++i) {
    add_old_properties(tiles[values[i].kind], values[i],
                       i < tile_types.size() ? &tile_types[i] : nullptr);
  }
  for (auto& [id, tile] : tiles) {
    tile.kind = "tile";
    tile.fields.push_back({"id", id, tile.span});
    node.children.push_back(std::move(tile));
  }
}

/// Receives nlohmann's events. A layer's numbers are left in the text, to be read as CSV.
class JsonReader {
 public:
  explicit JsonReader(const Document& document)
      : document_(document), at_(document.text().data()) {}

  Node run() {
    const char* end = at_ + document_.text().size();
    nlohmann::json::sax_parse(Cursor{&at_}, Cursor{&end}, this);
    return std::move(root_);
  }

  bool null() { return skip(); }
  bool binary(nlohmann::json::binary_t& /*value*/) { return skip(); }
  bool boolean(bool value) { return scalar(value ? "true" : "false"); }
  bool number_integer(std::int64_t value) {
    return in_array() ? skip() : scalar(std::to_string(value));
  }
  bool number_unsigned(std::uint64_t value) {
    return in_array() ? skip() : scalar(std::to_string(value));
  }
  bool number_float(double /*value*/, const std::string& /*in_locale*/) {
    const std::string_view rest = document_.text().substr(token_begin());
    return scalar(std::string(rest.substr(0, rest.find_first_not_of("0123456789+-.eE"))));
  }
  bool string(std::string& value) { return scalar(std::move(value), 1); }
  bool key(std::string& name) {
    open_.back().key = std::move(name);
    return skip();
  }

  bool start_object(std::size_t /*size*/) {
    document_.check_node(read() - 1, ++depth_, ++nodes_);
    open_.push_back({{{}, {read() - 1}}});
    return skip();
  }
  bool end_object() {
    --depth_;
    Node node = std::move(open_.back().node);
    open_.pop_back();
    node.span.end = read();
    node.kind =
        open_.empty() ? kind_of(node, "", false) : kind_of(node, open_.back().key, in_array());
    upgrade(node);
    (open_.empty() ? root_ : open_.back().node.children.emplace_back()) = std::move(node);
    return skip();
  }

  bool start_array(std::size_t /*size*/) {
    document_.check_node(read() - 1, ++depth_, nodes_);
    if (open_.back().arrays++ == 0) open_.back().array_begin = read();
    return skip();
  }
  bool end_array() {
    --depth_;
    Open& open = open_.back();
    if (--open.arrays == 0 && !open.key.empty()) {
      document_.add_field(open.node, {open.key, "", {open.array_begin, read() - 1}});
    }
    return skip();
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) {
    // The message repeats the position before its cause, and may quote a token of any length.
    std::string_view cause = error.what();
    if (const auto dash = cause.find(" - "); dash != std::string_view::npos) {
      cause.remove_prefix(dash + 3);
    }
    cause = cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 120));
    document_.fail(position - 1, fmt::format("this is not valid JSON: {}", printable(cause)));
  }

 private:
  /// An object that is still being read. Document has seen to it that the top level is one.
  struct Open {
    Node node;
    std::string key;
    int arrays = 0;
    std::size_t array_begin = 0;
  };

  [[nodiscard]] std::size_t read() const { return at_ - document_.text().data(); }
  [[nodiscard]] bool in_array() const { return open_.back().arrays > 0; }
  [[nodiscard]] std::size_t token_begin() const {
    return document_.text().find_first_not_of(" \t\r\n:,", previous_end_);
  }

  bool skip() {
    previous_end_ = read();
    return true;
  }

  bool scalar(std::string value, std::size_t quotes = 0) {
    if (in_array()) return skip();
    const std::size_t begin = token_begin() + quotes;
    const std::size_t end = quotes > 0 ? read() - quotes : begin + value.size();
    document_.add_field(open_.back().node, {open_.back().key, std::move(value), {begin, end}});
    return skip();
  }

  const Document& document_;
  const char* at_;
  std::size_t previous_end_ = 0;
  std::size_t depth_ = 0;
  std::size_t nodes_ = 0;
  std::vector<Open> open_;
  Node root_;
};

}  // namespace

Node parse_json(const Document& document) { return JsonReader(document).run(); }

}  // namespace carom::tiled
