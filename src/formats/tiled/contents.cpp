#include "formats/tiled/contents.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "formats/tiled/limits.hpp"
#include "formats/tiled/placement.hpp"
#include "support/text.hpp"

namespace carom::tiled {
namespace {

/// The class of each of some sprites, by tileset and id.
using SpriteList = std::map<std::string_view, std::map<Gid, std::string_view>>;

void add_to(SpriteList& list, const Sprite& sprite) {
  list[sprite.tileset->name.substr(0, max_key_bytes)][sprite.id] =
      sprite.traits().class_name.substr(0, max_key_bytes);
}

template <class Names>
std::string listed(const Names& names) {
  std::string list;
  for (const auto& name : names) list += (list.empty() ? "" : ", ") + quote(name);
  return list.empty() ? "none" : list;
}

/// In the legend's own notation, such as "cave:3, cave:5-9, cave:12 (class 'Door')".
std::string list_sprites(const SpriteList& sprites) {
  std::string list;
  for (const auto& [tileset, tiles] : sprites) {
    const std::string prefix = printable(tileset);
    for (auto tile = tiles.begin(); tile != tiles.end();) {
      const auto& [first, class_name] = *tile;
      Gid last = first;
      for (++tile; tile != tiles.end() && tile->first == last + 1 && tile->second == class_name;
           ++tile) {
        ++last;
      }
      list += fmt::format("{}{}:{}", list.empty() ? "" : ", ", prefix, first);
      if (last > first) list += fmt::format("-{}", last);
      if (!class_name.empty()) list += fmt::format(" (class {})", quote(class_name));
    }
  }
  return list;
}

class ContentsReader {
 public:
  ContentsReader(Map& map, Meanings& meanings, const ReadOptions& options)
      : map_(map), document_(map.document()), meanings_(meanings), options_(options) {}

  Contents run() {
    const bool infinite = document_.root().flag("infinite", false);
    if (!infinite) set_board({0, 0, side("width"), side("height")});
    add_layers(choose_layers());
    for (LayerUse& use : contents_.layers) {
      unknown_.emplace_back();
      use.layer->holds_tiles() ? count_sprites(use) : place_objects(use);
    }
    note_left_out();
    check_legend();
    refuse_unknown_sprites();
    if (infinite) crop();
    return std::move(contents_);
  }

 private:
  [[nodiscard]] std::int64_t side(std::string_view key) const {
    return document_.integer(document_.root(), key, 1, max_board_side);
  }

  void set_board(const Area& area) {
    if (area.width() > max_board_side || area.height() > max_board_side ||
        area.width() * area.height() > max_map_cells) {
      document_.fail(document_.root(),
                     fmt::format("the map is {} wide and {} high, and the limit is {} cells",
                                 area.width(), area.height(), max_map_cells));
    }
    contents_.board = area;
  }

  void crop() {
    if (used_.empty()) document_.fail(document_.root(), "this infinite map is empty");
    set_board(used_);
    if (used_.left == 0 && used_.top == 0) return;
    note(map_, options_,
         fmt::format("cropped the infinite map: cell [0, 0] is the one at x={} y={} in Tiled",
                     used_.left, used_.top));
  }

  void charge(const Node& node, std::int64_t cells) {
    layer_cells_ += cells;
    if (layer_cells_ > max_layer_cells) {
      document_.fail(node, fmt::format("the layers have more than {} cells in all, which is the "
                                       "limit; read fewer with --layer",
                                       max_layer_cells));
    }
  }

  [[nodiscard]] std::string layer_names() const {
    std::vector<std::string_view> names;
    for (const Layer& layer : map_.layers()) names.push_back(layer.names.back());
    return listed(names);
  }

  std::vector<const Layer*> choose_layers() {
    for (const std::string& key : options_.layers) {
      const auto has_key = [&](const Layer& layer) {
        return std::ranges::count(layer.keys(), key) > 0;
      };
      if (std::ranges::any_of(map_.layers(), has_key)) continue;
      throw Error(fmt::format("the map has no layer {}; it has {}", quote(key), layer_names()),
                  {document_.file().string()});
    }
    const auto is_named = [&](const Layer& layer) {
      return std::ranges::any_of(options_.layers,
                                 [&](const std::string& key) { return layer.is_asked_for(key); });
    };
    // Tile layers and object layers are chosen apart, so that naming the walls keeps the start.
    for (const Layer& layer : map_.layers()) {
      if (is_named(layer)) (layer.holds_tiles() ? names_tiles_ : names_objects_) = true;
    }
    std::vector<const Layer*> chosen;
    for (const Layer& layer : map_.layers()) {
      if (layer.holds_tiles() ? names_tiles_ : names_objects_) {
        if (is_named(layer)) chosen.push_back(&layer);
      } else if (layer.visible || meanings_.asks_for(layer)) {
        chosen.push_back(&layer);
      } else {
        hidden_layers_.push_back(layer.names.back());
      }
    }
    std::erase_if(chosen, [&](const Layer* layer) {
      const Meaning* meaning = meanings_.of_layer(*layer);
      return meaning && meaning->ignore;
    });
    return chosen;
  }

  void add_layers(const std::vector<const Layer*>& layers) {
    const auto lowest = std::ranges::find_if(layers, &Layer::holds_tiles);
    if (lowest != layers.end()) origin_ = (*lowest)->offset;
    for (const Layer* layer : layers) {
      LayerUse& use = contents_.layers.emplace_back(LayerUse{layer});
      if (layer->holds_tiles()) use.blocks = blocks_of(document_, *layer->node);
      for (const Block& block : use.blocks) {
        charge(*block.node, block.area.width() * block.area.height());
      }
    }
  }

  [[nodiscard]] LayerGrid frame_of(const Layer& layer) const {
    return {{layer.offset.x - origin_.x, layer.offset.y - origin_.y}, map_.cell_size()};
  }

  void count_sprites(LayerUse& use) {
    const Tileset plain;
    use.shift = shift_of({&plain}, frame_of(*use.layer));
    std::int64_t most = 0;
    for (const Block& block : use.blocks) {
      for_each_run(document_, block, [&](Gid gid, const Area& run) {
        const auto [entry, is_new] = use.sprites.try_emplace(gid);
        SpriteUse& sprite = entry->second;
        if (is_new) sprite = first_use(gid, *use.layer);
        sprite.cells += run.width();
        if (sprite.cells > most) std::tie(most, use.shift) = std::tie(sprite.cells, sprite.shift);
        used_.extend(run.moved(sprite.shift));
      });
    }
  }

  SpriteUse first_use(Gid gid, const Layer& layer) {
    if (++distinct_tiles_ > max_distinct_tiles) {
      document_.fail(*layer.node, fmt::format("the layers use more than {} different tiles, which "
                                              "is the limit",
                                              max_distinct_tiles));
    }
    const std::optional<Sprite> sprite = map_.sprite(gid);
    if (!sprite)
      document_.fail(*layer.node, fmt::format("tile {} is in no tileset", unflipped(gid)));
    const Meaning* meaning = meanings_.of_sprite(*sprite, layer);
    record(sprite, meaning);
    return {meaning, shift_of(*sprite, frame_of(layer))};
  }

  void record(const std::optional<Sprite>& sprite, const Meaning* meaning) {
    if (sprite) add_to(meaning ? known_ : unknown_.back(), *sprite);
    if (!meaning) return;
    uses_other_ = uses_other_ || meanings_.is_other(meaning);
    const bool is_floor = meaning->tile == Tile::floor && meaning->own.empty();
    has_terrain_ = has_terrain_ || (!meanings_.is_other(meaning) && !is_floor);
  }

  void place_objects(LayerUse& use) {
    for (const Object& object : map_.objects(*use.layer)) {
      const Meaning* meaning = meanings_.of_object(object, *use.layer);
      const bool matters =
          meaning != nullptr && !meaning->ignore && !meanings_.is_backdrop(meaning);
      if (!object.visible) {
        hidden_objects_ += matters ? 1 : 0;
        continue;
      }
      // Whoever names tile layers says what their tiles are, and nothing of the map's sprites.
      if (matters && meanings_.is_other(meaning) && names_tiles_ && !names_objects_) {
        unchosen_layers_.insert(use.layer->names.back().substr(0, max_key_bytes));
        continue;
      }
      record(object.sprite, meaning);
      if (!meaning && !object.sprite && !object.traits->class_name.empty()) {
        unknown_classes_.insert(object.traits->class_name.substr(0, max_key_bytes));
      }
      if (!matters) continue;
      for (const Area& area : areas_of(object, *meaning, frame_of(*use.layer))) {
        const auto extent = [](std::int64_t side) {
          return std::clamp<std::int64_t>(side, 1, max_layer_cells + 1);
        };
        charge(*object.node, extent(area.width()) * extent(area.height()));
        used_.extend(area);
        use.objects.push_back({object.node, object.name, meaning, area});
      }
    }
  }

  std::vector<Area> areas_of(const Object& object, const Meaning& meaning, const LayerGrid& frame) {
    try {
      if (meanings_.is_thin_wall(&meaning)) {
        corners_ += object.points.size();
        if (corners_ > max_marks) {
          throw Error(fmt::format("thin walls have more than {} corners, the limit", max_marks));
        }
        return lines_followed(object, frame);
      }
      const bool is_sprite = object.sprite && !meaning.is_plain_tile();
      const bool one_cell = !meaning.piece.empty() || meaning.slant || is_sprite;
      return {one_cell ? cell_under(object, frame) : cells_covered(object, frame)};
    } catch (const Error& error) {
      document_.fail(*object.node, error.message());
    }
  }

  void note_left_out() const {
    const auto left_out = [&](bool any, const std::string& what, std::string_view mend) {
      if (any) note(map_, options_, fmt::format("left out {}; {}", what, mend));
    };
    left_out(!hidden_layers_.empty(),
             fmt::format("the hidden layer{} {}", hidden_layers_.size() == 1 ? "" : "s",
                         listed(hidden_layers_)),
             "--layer reads a hidden layer too");
    left_out(hidden_objects_ > 0, counted(hidden_objects_, "hidden object"),
             "only those that Tiled shows are read");
    left_out(!unknown_classes_.empty(), "the objects of class " + listed(unknown_classes_),
             "--legend gives a class a meaning");
    left_out(!unchosen_layers_.empty(),
             "the tile objects without a meaning in " + listed(unchosen_layers_),
             "'other' covers them only if --layer names their layer too");
  }

  void check_legend() {
    const std::vector<std::string> unmatched = meanings_.unmatched_keys();
    if (unmatched.empty()) return;
    std::string text = fmt::format(
        "the legend's {} {} nothing in the layers that are read. The map has the layers {}",
        listed(unmatched), unmatched.size() == 1 ? "matches" : "match", layer_names());
    const auto add = [&](std::string_view kind, bool any, const std::string& list) {
      if (any) text += fmt::format("; the {} {}", kind, list);
    };
    add("tiles", !known_.empty(), list_sprites(known_));
    add("classes", !meanings_.classes_seen().empty(), listed(meanings_.classes_seen()));
    add("true properties", !meanings_.flags_seen().empty(), listed(meanings_.flags_seen()));
    if (uses_other_ && !has_terrain_ && !meanings_.has_matched()) {
      contents_.legend_fault = text + ". Only 'other' matched, so correct the legend";
    } else {
      note(map_, options_, text);
    }
  }

  void refuse_unknown_sprites() const {
    const auto first = std::ranges::find_if_not(unknown_, &SpriteList::empty);
    if (first == unknown_.end()) return;
    std::string list;
    for (std::size_t i = 0; i < unknown_.size(); ++i) {
      if (unknown_[i].empty()) continue;
      list +=
          fmt::format("{}in layer {}, {}", list.empty() ? "" : "; ",
                      quote(contents_.layers[i].layer->names.back()), list_sprites(unknown_[i]));
    }
    if (!meanings_.flags_seen().empty()) {
      list += ". These true properties can be legend keys too: " + listed(meanings_.flags_seen());
    }
    const auto& [tileset, tiles] = *first->begin();
    document_.fail(
        *contents_.layers[first - unknown_.begin()].layer->node,
        fmt::format("these tiles have no meaning: {}. Give each a class in Tiled ({}, start, goal "
                    "or ignore), or a meaning as in --legend '{}:{}=wall,other=floor', or choose "
                    "the layers to read with --layer",
                    list, meanings_.tile_classes(), printable(tileset), tiles.begin()->first));
  }

  Map& map_;
  const Document& document_;
  Meanings& meanings_;
  const ReadOptions& options_;
  Contents contents_;
  Point origin_;
  Area used_;
  std::int64_t layer_cells_ = 0;
  std::size_t distinct_tiles_ = 0;
  std::size_t corners_ = 0;
  bool names_tiles_ = false;
  bool names_objects_ = false;

  // For messages.
  bool uses_other_ = false;
  /// Something but `other` has made a cell that is not floor.
  bool has_terrain_ = false;
  SpriteList known_;
  /// One for each layer.
  std::vector<SpriteList> unknown_;
  std::set<std::string_view> unknown_classes_;
  std::vector<std::string_view> hidden_layers_;
  std::set<std::string_view> unchosen_layers_;
  std::int64_t hidden_objects_ = 0;
};

}  // namespace

OpenMap::OpenMap(std::string_view text, const std::filesystem::path& file,
                 const ReadOptions& options)
    : map(text, file),
      meanings(map, options.legend),
      contents(ContentsReader(map, meanings, options).run()) {}

void note(const Map& map, const ReadOptions& options, std::string_view text) {
  if (options.note) options.note({map.document().file().string()}, text);
}

}  // namespace carom::tiled
