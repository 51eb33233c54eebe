#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <new>
#include <pugixml.hpp>

#include "formats/tiled/document.hpp"
#include "support/text.hpp"

namespace carom::tiled {
namespace {

/// pugixml parses a copy in place, so each of its strings begins at its offset in the original.
/// It expands no entities but the standard ones, and opens no other file.
class XmlReader {
 public:
  explicit XmlReader(const Document& document) : document_(document), copy_(document.text()) {}

  Node run() {
    pugi::xml_document tree;
    const pugi::xml_parse_result result = tree.load_buffer_inplace(
        copy_.data(), copy_.size(), pugi::parse_default, pugi::encoding_utf8);
    if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (!result) {
      document_.fail(result.offset, fmt::format("this is not valid XML: {}", result.description()));
    }
    return convert(tree.document_element(), 1);
  }

 private:
  [[nodiscard]] std::size_t offset(const char* text) const { return text - copy_.data(); }
  [[nodiscard]] std::size_t offset(pugi::xml_node element) const {
    return offset(element.name()) - 1;
  }

  [[nodiscard]] Span span_until(const char* text, std::string_view closer) const {
    const std::size_t begin = offset(text);
    return {begin, std::min(document_.text().find(closer, begin), copy_.size())};
  }

  Node convert(pugi::xml_node element, std::size_t depth) {
    Node node{element.name(), {offset(element)}};
    merge(element, node, depth);
    return node;
  }

  void merge(pugi::xml_node element, Node& node, std::size_t depth) {
    document_.check_node(offset(element), depth, ++nodes_);
    for (const pugi::xml_attribute attribute : element.attributes()) {
      const std::string_view quote_mark = document_.text().substr(offset(attribute.value()) - 1, 1);
      document_.add_field(
          node, {attribute.name(), attribute.value(), span_until(attribute.value(), quote_mark)});
    }
    const bool holds_tiles = node.kind == "layer" || node.kind == "chunk";
    for (const pugi::xml_node child : element.children()) {
      const std::string_view name = child.name();
      if (child.type() != pugi::node_element) {
        add_text(child, node, holds_tiles);
      } else if (name == "properties" || (name == "data" && holds_tiles)) {
        merge(child, node, depth + 1);
      } else if (name == "tile" && holds_tiles) {
        node.tiles.push_back({gid_of(child), offset(child)});
      } else {
        node.children.push_back(convert(child, depth + 1));
      }
    }
  }

  void add_text(pugi::xml_node text, Node& node, bool holds_tiles) const {
    const Span span = span_until(text.value(), text.type() == pugi::node_cdata ? "]]>" : "<");
    if (node.kind == "property") {
      document_.add_field(node, {"value", text.value(), span});
    } else if (holds_tiles) {
      if (node.field("data")) document_.fail(span.begin, "the tiles must be in one piece of text");
      document_.add_field(node, {"data", node.text("encoding") == "csv" ? "" : text.value(), span});
    }
  }

  [[nodiscard]] std::uint32_t gid_of(pugi::xml_node tile) const {
    const std::string_view text = tile.attribute("gid").as_string("0");
    const std::optional<std::int64_t> gid = parse_integer(text);
    if (!gid || *gid < 0 || *gid > std::numeric_limits<std::uint32_t>::max()) {
      document_.fail(offset(tile), fmt::format("{} is not a tile's number", quote(text)));
    }
    return static_cast<std::uint32_t>(*gid);
  }

  const Document& document_;
  std::string copy_;
  std::size_t nodes_ = 0;
};

}  // namespace

Node parse_xml(const Document& document) { return XmlReader(document).run(); }

}  // namespace carom::tiled
