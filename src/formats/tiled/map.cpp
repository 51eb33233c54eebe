#include "formats/tiled/map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <limits>

#include "formats/tiled/limits.hpp"
#include "support/text.hpp"

namespace carom::tiled {
namespace {

constexpr std::int64_t max_gid = std::numeric_limits<Gid>::max();

/// Tiles and objects had `class` only in Tiled 1.9. On a layer, `type` is something else.
Traits traits_of(const Node& node, const Traits* base = nullptr) {
  Traits traits{.class_name = node.text("class"), .base = base};
  if (traits.class_name.empty() && (node.kind == "tile" || node.kind == "object")) {
    traits.class_name = node.text("type");
  }
  if (traits.class_name.empty() && base) traits.class_name = base->class_name;
  for (const Node& child : node.children) {
    if (child.kind == "property")
      traits.properties.emplace(child.text("name"), child.text("value"));
  }
  return traits;
}

Point anchor_of(std::string_view alignment) {
  if (alignment.empty() || alignment == "unspecified") return {0, 1};
  return {alignment.ends_with("left")    ? 0
          : alignment.ends_with("right") ? 1
                                         : 0.5,
          alignment.starts_with("top")      ? 0
          : alignment.starts_with("bottom") ? 1
                                            : 0.5};
}

Tileset read_tileset(const Document& document, const Node& node) {
  const auto point = [&](const Node& from, std::string_view x, std::string_view y) {
    return Point{document.number(from, x), document.number(from, y)};
  };
  Tileset tileset{.name = node.text("name"),
                  .tile_size = point(node, "tilewidth", "tileheight"),
                  .anchor = anchor_of(node.text("objectalignment"))};
  for (const Node& child : node.children) {
    if (child.kind == "tileoffset") tileset.offset = point(child, "x", "y");
    if (child.kind != "tile") continue;
    const auto id = static_cast<Gid>(document.integer(child, "id", 0, unflipped(max_gid)));
    tileset.traits[id] = traits_of(child);
    // A tile may show only a part of its picture.
    const Node* image = child.field("width") ? &child : child.child("image");
    const Point size =
        image ? point(*image, "width", "height") : point(child, "imagewidth", "imageheight");
    if (size.x > 0 && size.y > 0) tileset.sizes[id] = size;
  }
  return tileset;
}

/// Such as ":/automap-tiles.tsx", which is part of the editor and no file.
bool is_built_in(std::string_view source) {
  return source.starts_with(":/") || source.starts_with("qrc:/");
}

std::optional<Sprite> find_sprite(const Tilesets& tilesets, Gid gid) {
  auto owner = tilesets.upper_bound(unflipped(gid));
  if (owner == tilesets.begin()) return std::nullopt;
  --owner;
  return Sprite{owner->second, unflipped(gid) - owner->first, gid - unflipped(gid)};
}

/// XML's "x,y x,y".
void parse_points(const Document& document, const Field& field, std::vector<Point>& points) {
  const std::string_view text = field.value;
  for (auto at = text.find_first_not_of(' '); at != std::string_view::npos;) {
    const std::string_view pair = text.substr(at, text.find(' ', at) - at);
    const std::size_t comma = pair.find(',');
    const std::optional<double> x = parse_coordinate(pair.substr(0, comma));
    const std::optional<double> y = parse_coordinate(pair.substr(comma + 1));
    if (comma == std::string_view::npos || !x || !y) {
      document.fail(field.span.begin, fmt::format("expected a point x,y, not {}", quote(pair)));
    }
    points.push_back({*x, *y});
    at = text.find_first_not_of(' ', at + pair.size());
  }
}

void add_parts(const Document& document, const Node& node,
               std::vector<std::filesystem::path>& parts) {
  for (const Field& field : node.fields) {
    if (!names_part(node, field) || is_built_in(field.value)) continue;
    parts.push_back(resolve(document.file(), field.value));
  }
  for (const Node& child : node.children) add_parts(document, child, parts);
}

}  // namespace

std::string_view Traits::property(std::string_view name) const {
  const auto found = properties.find(name);
  if (found != properties.end() && !found->second.empty()) return found->second;
  return base ? base->property(name) : std::string_view();
}

const Traits& Sprite::traits() const {
  static const Traits none;
  const auto found = tileset->traits.find(id);
  return found == tileset->traits.end() ? none : found->second;
}

Point Sprite::size() const {
  const auto found = tileset->sizes.find(id);
  return found == tileset->sizes.end() ? tileset->tile_size : found->second;
}

std::vector<std::string> Layer::keys() const {
  std::vector<std::string> keys;
  for (const std::string_view whole : names) {
    const std::string name(whole.substr(0, max_key_bytes + 1));
    std::string path = keys.empty() ? name : keys.back().substr(0, max_key_bytes) + '/' + name;
    keys.insert(keys.end(), {name, std::move(path)});
  }
  return keys;
}

bool Layer::is_asked_for(std::string_view key) const {
  const std::vector<std::string> all = keys();
  const auto first = node->flag("visible", true) ? all.begin() : all.end() - 2;
  return std::find(first, all.end(), key) != all.end();
}

bool names_part(const Node& node, const Field& field) {
  if (node.kind == "object") return field.key == "template";
  if (node.kind == "image" || node.kind == "tileset") {
    return field.key == "source" || field.key == "image";
  }
  // The root of a JSON tileset need not say what it is.
  return field.key == "image" &&
         (node.kind == "tile" || node.kind == "imagelayer" || node.kind.empty());
}

std::filesystem::path resolve(const std::filesystem::path& referrer, std::string_view reference) {
  return (std::filesystem::absolute(referrer.parent_path() / ".") /
          std::u8string(reference.begin(), reference.end()))
      .lexically_normal();
}

Map::Map(std::string_view text, const std::filesystem::path& file) : document_(text, file) {
  document_.expect("map");
  const Node& root = document_.root();
  if (const Field* field = root.field("orientation"); field && field->value != "orthogonal") {
    document_.fail(field->span.begin, fmt::format("this map is {}, and only an orthogonal map is a "
                                                  "grid of rows and columns",
                                                  quote(field->value)));
  }
  cell_size_ = {static_cast<double>(document_.integer(root, "tilewidth", 1, max_coordinate)),
                static_cast<double>(document_.integer(root, "tileheight", 1, max_coordinate))};
  tilesets_ = read_tilesets(document_);
  read_layers(root, {});
}

std::optional<Sprite> Map::sprite(Gid gid) const { return find_sprite(tilesets_, gid); }

const Document& Map::load(const Document& from, const Field& reference) {
  const std::filesystem::path file = resolve(from.file(), reference.value);
  if (const auto found = documents_.find(file); found != documents_.end()) return found->second;
  const auto refuse = [&](std::string_view cause) {
    from.fail(reference.span.begin,
              fmt::format("cannot read {}: {}", quote(reference.value), cause));
  };
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(file, error);
  if (error) refuse(fmt::format("{}; it belongs at {}", error.message(), printable(file.string())));
  // A pipe or a device might never end.
  if (!is_regular_file(status)) refuse("it is not a regular file");
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error) refuse(error.message());
  if (size > max_referenced_bytes - referenced_bytes_) {
    refuse(fmt::format("tilesets and templates may take {} bytes in all", max_referenced_bytes));
  }
  referenced_bytes_ += size;
  std::string& text = texts_.emplace_back(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(text.data(), std::ssize(text))) {
    refuse("check its permissions");
  }
  return documents_.try_emplace(file, text, file).first->second;
}

Tilesets Map::read_tilesets(const Document& document) {
  Tilesets tilesets;
  for (const Node& node : document.root().children) {
    if (node.kind != "tileset") continue;
    const Field* source = node.field("source");
    const bool is_file = source != nullptr && !is_built_in(source->value);
    const Document& home = is_file ? load(document, *source) : document;
    if (is_file) home.expect("tileset");
    const Node& definition = is_file ? home.root() : node;
    const auto [stored, is_new] = tileset_store_.try_emplace(&definition);
    if (is_new) stored->second = read_tileset(home, definition);
    if (source && !is_file) stored->second.name = source->value;
    const auto first = static_cast<Gid>(document.integer(node, "firstgid", 1, unflipped(max_gid)));
    tilesets[first] = &stored->second;
  }
  return tilesets;
}

void Map::read_layers(const Node& parent, const Layer& group) {
  for (const Node& node : parent.children) {
    if (node.kind != "layer" && node.kind != "objectgroup" && node.kind != "group") continue;
    if (layers_.size() == max_layers) {
      document_.fail(node, fmt::format("the map has more than {} layers, the limit", max_layers));
    }
    Layer layer{&node,
                group.names,
                &traits_.emplace_back(traits_of(node, group.traits)),
                {group.offset.x + document_.number(node, "offsetx"),
                 group.offset.y + document_.number(node, "offsety")},
                group.visible && node.flag("visible", true)};
    layer.names.push_back(node.text("name"));
    if (node.kind == "group") {
      read_layers(node, layer);
    } else {
      layers_.push_back(std::move(layer));
    }
  }
}

std::vector<Object> Map::objects(const Layer& layer) {
  std::vector<Object> found;
  for (const Node& node : layer.node->children) {
    if (node.kind == "object") found.push_back(read_object(document_, node, tilesets_));
  }
  if (layer.node->text("draworder") != "index") {
    std::ranges::sort(found, {},
                      [](const Object& object) { return std::pair(object.at.y, object.node); });
  }
  return found;
}

std::vector<std::filesystem::path> Map::parts() {
  for (const Layer& layer : layers_) static_cast<void>(objects(layer));
  std::vector<std::filesystem::path> found;
  add_parts(document_, document_.root(), found);
  for (const auto& [file, document] : documents_) add_parts(document, document.root(), found);
  return found;
}

Object Map::read_object(const Document& document, const Node& node, const Tilesets& tilesets) {
  const Field* reference = node.field("template");
  Object object = reference ? read_template(document, *reference) : Object{};
  object.node = &node;
  if (node.field("name")) object.name = node.text("name");
  object.traits = &traits_.emplace_back(traits_of(node, object.traits));
  object.visible = node.flag("visible", object.visible);
  if (const auto gid = static_cast<Gid>(document.integer(node, "gid", 0, max_gid, 0)); gid != 0) {
    object.sprite = find_sprite(tilesets, gid);
    if (!object.sprite)
      document.fail(node, fmt::format("tile {} is in no tileset", unflipped(gid)));
  }
  object.at = {document.number(node, "x"), document.number(node, "y")};
  object.size = {document.number(node, "width", object.size.x),
                 document.number(node, "height", object.size.y)};
  object.rotation = document.number(node, "rotation", object.rotation);
  read_shape(document, node, object);
  return object;
}

void Map::read_shape(const Document& document, const Node& node, Object& object) {
  constexpr std::array<std::string_view, 6> names{"rectangle", "point",    "ellipse",
                                                  "polygon",   "polyline", "text"};
  for (std::size_t shape = 0; shape < names.size(); ++shape) {
    if (node.child(names[shape]) || node.flag(names[shape], false)) {
      object.shape = static_cast<Shape>(shape);
    }
  }
  std::vector<Point> points;
  for (const Node& child : node.children) {
    if (child.kind != "polygon" && child.kind != "polyline") continue;
    if (const Field* field = child.field("points")) {
      parse_points(document, *field, points);
    } else {
      points.push_back({document.number(child, "x"), document.number(child, "y")});
    }
  }
  if (!points.empty()) object.points = outlines_.emplace_back(std::move(points));
}

const Object& Map::read_template(const Document& from, const Field& reference) {
  const Document& document = load(from, reference);
  if (const auto found = templates_.find(&document); found != templates_.end())
    return found->second;
  if (std::ranges::find(open_templates_, &document) != open_templates_.end()) {
    from.fail(reference.span.begin,
              fmt::format("the template {} includes itself", quote(reference.value)));
  }
  if (open_templates_.size() == max_template_depth) {
    from.fail(reference.span.begin,
              fmt::format("templates go more than {} deep, the limit", max_template_depth));
  }
  document.expect("template");
  const Node* node = document.root().child("object");
  if (!node) document.fail(document.root(), "this template has no object");
  open_templates_.push_back(&document);
  const Object object = read_object(document, *node, read_tilesets(document));
  open_templates_.pop_back();
  return templates_[&document] = object;
}

}  // namespace carom::tiled
