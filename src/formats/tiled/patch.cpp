#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "carom/names.hpp"
#include "formats/tiled/palette.hpp"
#include "formats/tiled/splices.hpp"
#include "model/board_planes.hpp"
#include "model/geometry.hpp"
#include "model/tiles.hpp"

namespace carom::tiled {
namespace {

constexpr std::int64_t usual_chunk_side = 16;
constexpr std::int64_t max_new_chunk_side = 256;

/// What one tile layer has in a cell. It has no block where an infinite map has no chunk.
struct LayerCell {
  const Block* block = nullptr;
  const Meaning* meaning = nullptr;
};

struct Edit {
  Cell at;
  Tile wanted;
  /// One for each layer that is read.
  std::vector<LayerCell> slots;
  /// The layers below this are hidden by `cover`, an object that is too large to remove.
  std::size_t lowest = 0;
  const Placed* cover = nullptr;
};

/// In reading order. A level's own tiles cannot be patched in.
std::vector<Edit> differences(const Board& before, const Board& after, std::size_t layers) {
  std::vector<Edit> edits;
  const auto cells = static_cast<std::uint64_t>(cell_count(before));
  for (std::uint64_t first = 0; first < cells; first += 64) {
    std::uint64_t changed = 0;
    for (std::size_t kind = 1; kind < tile_count(); ++kind) {
      changed |= bits_from(BoardPlanes::tiles(before, static_cast<Tile>(kind)), first) ^
                 bits_from(BoardPlanes::tiles(after, static_cast<Tile>(kind)), first);
    }
    for (; changed != 0; changed &= changed - 1) {
      const Cell at =
          cell_at(before, static_cast<std::uint32_t>(first + std::countr_zero(changed)));
      edits.push_back({at, after.tile(at), std::vector<LayerCell>(layers)});
    }
  }
  return edits;
}

class Patcher {
 public:
  Patcher(OpenMap& open, std::vector<Edit> edits)
      : document_(open.map.document()),
        meanings_(open.meanings),
        layers_(open.contents.layers),
        board_(open.contents.board),
        infinite_(document_.root().flag("infinite", false)),
        palette_(open.map, open.meanings, open.contents),
        edits_(std::move(edits)) {}

  std::vector<Splice> run() {
    for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
      look_at_tiles(layer);
      look_at_objects(layer);
    }
    for (const Edit& edit : edits_) make(edit);
    for (const auto& [block, changes] : changes_)
      change_tiles(document_, *block, changes, splices_);
    for (const auto& [key, chunk] : new_chunks_) {
      add_chunk(document_, *std::get<0>(key), chunk.area, chunk.gids, splices_);
    }
    return std::move(splices_);
  }

 private:
  struct NewChunk {
    Area area;
    std::vector<Gid> gids;
  };

  template <class Visit>
  void for_each_edit_in(const Area& grid_area, Visit visit) {
    const Area area = grid_area.within(board_).moved({-board_.left, -board_.top});
    if (area.empty()) return;
    for (auto row = static_cast<std::int32_t>(area.top); row < area.bottom; ++row) {
      const Cell first{row, static_cast<std::int32_t>(area.left)};
      auto edit = std::ranges::lower_bound(edits_, first, {}, &Edit::at);
      for (; edit != edits_.end() && edit->at.row == row && edit->at.col < area.right; ++edit) {
        visit(*edit);
      }
    }
  }

  void look_at_tiles(std::size_t layer) {
    const LayerUse& use = layers_[layer];
    for (const Block& block : use.blocks) {
      bool is_edited = false;
      for_each_edit_in(block.area.moved(use.shift), [&](Edit& edit) {
        edit.slots[layer].block = &block;
        is_edited = true;
      });
      if (!is_edited) continue;
      for_each_run(document_, block, [&](Gid gid, const Area& run) {
        for_each_edit_in(run.moved(use.shift), [&](Edit& edit) {
          edit.slots[layer].meaning = use.sprites.at(gid).meaning;
        });
      });
    }
  }

  void look_at_objects(std::size_t layer) {
    std::set<const Node*> removed;
    for (const Placed& object : layers_[layer].objects) {
      if (!object.meaning->is_plain_tile()) continue;
      for_each_edit_in(object.area, [&](Edit& edit) {
        if (object.area.width() * object.area.height() == 1 &&
            object.meaning->tile != edit.wanted) {
          removed.insert(object.node);
        } else {
          edit.lowest = layer + 1;
          edit.cover = &object;
        }
      });
    }
    if (!removed.empty()) remove_objects(document_, *layers_[layer].layer->node, removed, splices_);
  }

  /// Whether it hides the layers below.
  [[nodiscard]] bool is_solid(const LayerCell& slot) const {
    return slot.meaning != nullptr && !slot.meaning->ignore && !meanings_.is_backdrop(slot.meaning);
  }

  /// Tries the ways that disturb the art least first.
  void make(const Edit& edit) {
    std::size_t top_solid = edit.lowest;
    bool has_art = false;
    bool has_backdrop = false;
    for (std::size_t layer = layers_.size(); layer-- > edit.lowest;) {
      const LayerCell& slot = edit.slots[layer];
      if (is_solid(slot) && slot.meaning->tile == edit.wanted) {
        clear(edit, layer + 1);
        return;
      }
      if (is_solid(slot)) top_solid = std::max(top_solid, layer);
      has_art = has_art || (slot.meaning != nullptr && !is_solid(slot));
      has_backdrop =
          has_backdrop || (slot.meaning != nullptr && meanings_.is_backdrop(slot.meaning));
    }
    const Tile bare = edit.cover     ? edit.cover->meaning->tile
                      : has_backdrop ? Tile::floor
                                     : meanings_.of_empty();
    const bool can_clear = bare == edit.wanted;
    // An infinite map is cropped to its used cells, so an empty one on the rim may shrink it.
    const bool may_shrink = infinite_ && !has_art && is_on_rim(edit.at);
    if (!(can_clear && has_art) && paint(edit, can_clear ? top_solid + 1 : layers_.size(), 1))
      return;
    if ((!can_clear || may_shrink) && paint(edit, layers_.size(), 0)) return;
    if (!can_clear) refuse(edit);
    clear(edit, edit.lowest);
  }

  [[nodiscard]] bool is_on_rim(Cell at) const {
    return at.row == 0 || at.col == 0 || at.row + 1 == board_.height() ||
           at.col + 1 == board_.width();
  }

  /// Paints in the layer below `end` that has most such tiles, if it has at least `least`.
  bool paint(const Edit& edit, std::size_t end, std::int64_t least) {
    std::optional<std::size_t> best;
    std::tuple<bool, std::int64_t, bool> best_merit;
    for (std::size_t layer = edit.lowest; layer < std::min(end, layers_.size()); ++layer) {
      const LayerCell& slot = edit.slots[layer];
      if (!slot.block && (!infinite_ || layers_[layer].blocks.empty())) continue;
      const Palette::Choice choice = palette_.choose(layers_[layer], edit.wanted);
      const bool spares_art = slot.meaning == nullptr || !slot.meaning->ignore;
      const std::tuple merit(spares_art, choice.cells, slot.meaning == nullptr);
      if (choice.gid == 0 || choice.cells < least || (best && merit < best_merit)) continue;
      best = layer;
      best_merit = merit;
    }
    if (!best) return false;
    // Floor is painted with nothing solid left under it, since it may be only a backdrop.
    clear(edit, edit.wanted == Tile::floor ? edit.lowest : *best + 1);
    put(edit, *best, palette_.choose(layers_[*best], edit.wanted).gid);
    return true;
  }

  void clear(const Edit& edit, std::size_t first_layer) {
    for (std::size_t layer = first_layer; layer < layers_.size(); ++layer) {
      if (is_solid(edit.slots[layer])) put(edit, layer, 0);
    }
  }

  void put(const Edit& edit, std::size_t layer, Gid gid) {
    const LayerUse& use = layers_[layer];
    const std::int64_t x = board_.left + edit.at.col - use.shift.x;
    const std::int64_t y = board_.top + edit.at.row - use.shift.y;
    const auto index_in = [&](const Area& area) {
      return (y - area.top) * area.width() + x - area.left;
    };
    if (const Block* block = edit.slots[layer].block) {
      changes_[block][index_in(block->area)] = gid;
    } else {
      NewChunk& chunk = new_chunk(use.blocks.front(), x, y);
      chunk.gids[index_in(chunk.area)] = gid;
    }
  }

  /// In step with the layer's first chunk.
  NewChunk& new_chunk(const Block& first, std::int64_t x, std::int64_t y) {
    const auto usable = [](std::int64_t side) {
      return side <= max_new_chunk_side ? side : usual_chunk_side;
    };
    const std::int64_t width = usable(first.area.width());
    const std::int64_t height = usable(first.area.height());
    const std::int64_t left = x - ((x - first.area.left) % width + width) % width;
    const std::int64_t top = y - ((y - first.area.top) % height + height) % height;
    NewChunk& chunk = new_chunks_[{&first, top, left}];
    chunk.area = {left, top, left + width, top + height};
    chunk.gids.resize(width * height);
    return chunk;
  }

  [[noreturn]] void refuse(const Edit& edit) const {
    const std::string_view tile = name_of(edit.wanted);
    if (edit.cover) {
      document_.fail(
          *edit.cover->node,
          fmt::format("cannot make {} {}, because this object covers it and other cells; "
                      "draw it with tiles instead",
                      to_string(edit.at), tile));
    }
    throw Error(fmt::format("cannot make {0} {1}, because no tile layer there has a tile that "
                            "means {1}; give a tile that class, or name one in --legend",
                            to_string(edit.at), tile),
                {document_.file().string()});
  }

  const Document& document_;
  const Meanings& meanings_;
  const std::vector<LayerUse>& layers_;
  Area board_;
  bool infinite_;
  Palette palette_;
  std::vector<Edit> edits_;
  std::map<const Block*, std::map<std::int64_t, Gid>> changes_;
  std::map<std::tuple<const Block*, std::int64_t, std::int64_t>, NewChunk> new_chunks_;
  std::vector<Splice> splices_;
};

}  // namespace

std::string patch(std::string_view text, const std::filesystem::path& file,
                  const ReadOptions& options, const Level& edited,
                  const std::filesystem::path& target, Syntax syntax) {
  const ReadOptions quiet{options.legend, options.layers};
  OpenMap open(text, file, quiet);
  if (open.map.document().syntax() != syntax) {
    throw Error(fmt::format("a map keeps its art only in its own syntax; write a {} file",
                            syntax == Syntax::xml ? ".tmj" : ".tmx"),
                {target.string()});
  }
  const Board before = open.level(quiet).board;
  const Board& after = edited.board;
  if (before.rows() != after.rows() || before.cols() != after.cols()) {
    throw Error("the level is not the size of this map, so it cannot be patched", {file.string()});
  }
  std::vector<Splice> splices =
      Patcher(open, differences(before, after, open.contents.layers.size())).run();
  move_references(open.map.document(), target, splices);
  std::string patched = apply_splices(text, std::move(splices));

  const Board result = OpenMap(patched, target, quiet).level(quiet).board;
  if (result.rows() != after.rows() || result.cols() != after.cols()) {
    throw Error(
        "the edits would leave the rim of this infinite map empty, and so shrink it; give a "
        "tile the class floor, or name one in --legend",
        {file.string()});
  }
  if (result != after) {
    throw Error("this map cannot hold the edits; convert it to a new map first", {file.string()});
  }
  return patched;
}

}  // namespace carom::tiled
