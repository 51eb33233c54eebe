#include <fmt/format.h>

#include <algorithm>

#include "carom/names.hpp"
#include "formats/cell_meanings.hpp"
#include "formats/stored_meta.hpp"
#include "formats/tiled/contents.hpp"
#include "formats/tiled/limits.hpp"
#include "model/board_builder.hpp"
#include "model/checks.hpp"
#include "model/tiles.hpp"
#include "support/ascii.hpp"
#include "support/text.hpp"

namespace carom::tiled {
namespace {

/// What lies on a tile, and the object or layer that put it there.
struct PlacedMarker {
  Cell at;
  const Meaning* meaning;
  const Node* source;
  std::string_view name;
  /// In which they are drawn.
  std::size_t order = 0;
};

/// Paints the layers from the bottom up, a byte a cell, so that the top one counts.
class Painter {
 public:
  Painter(const Map& map, const Meanings& meanings, const Contents& contents)
      : document_(map.document()),
        meanings_(meanings),
        contents_(contents),
        board_(contents.board),
        canvas_(board_.width() * board_.height(), uncovered) {}

  /// `level` has all but the board and what lies on it.
  Level run(Level level) {
    level_ = std::move(level);
    for (const LayerUse& use : contents_.layers) {
      for (const Block& block : use.blocks) paint_block(use, block);
      for (const Placed& object : use.objects) paint_object(object);
    }
    level_.board = pack_canvas();
    std::ranges::sort(marks_, {},
                      [](const PlacedMarker& mark) { return std::pair(mark.at, mark.order); });
    for_each_mark(&Painter::add_deflector);
    for_each_mark(&Painter::add_piece);
    for_each_mark(&Painter::add_goals);
    for_each_mark(&Painter::add_block_or_target);
    std::ranges::sort(level_.pieces, {}, &Piece::name);
    for (const Placed* wall : thin_walls_) add_thin_wall(*wall);
    return std::move(level_);
  }

  /// How many cells with a meaning other than floor lay off the board.
  [[nodiscard]] std::int64_t left_out() const { return left_out_; }

 private:
  static constexpr char uncovered = '\xFF';

  static constexpr char byte_of(Tile tile) { return static_cast<char>(tile); }
  static bool is_floor(const Meaning& meaning) {
    return meaning.tile == Tile::floor && meaning.own.empty();
  }

  char byte_for(const Meaning& meaning, const Node& source) {
    try {
      return byte_of(own_tiles_.tile_for(meaning));
    } catch (const Error& error) {
      document_.fail(source, error.message());
    }
  }

  std::span<char> canvas_row(const Area& area, std::int64_t y) {
    return std::span(canvas_).subspan((y - board_.top) * board_.width() + area.left - board_.left,
                                      area.width());
  }

  void paint_block(const LayerUse& use, const Block& block) {
    for_each_run(document_, block, [&](Gid gid, const Area& run) {
      const SpriteUse& sprite = use.sprites.at(gid);
      const Meaning* meaning = sprite.meaning;
      if (meaning->ignore) return;
      const Area area = clip(run.moved(sprite.shift), *meaning);
      if (area.empty()) return;
      const std::span<char> cells = canvas_row(area, area.top);
      const char symbol = byte_for(*meaning, *use.layer->node);
      if (meanings_.is_backdrop(meaning)) {
        std::ranges::replace(cells, uncovered, symbol);
      } else if (!meaning->has_marks() || meaning->slant || !is_floor(*meaning)) {
        std::ranges::fill(cells, symbol);
      } else {
        // A start, a goal, a block or a target keeps what lies beneath it, if it can stand there.
        const auto gives_way = [&](char cell) {
          return cell == uncovered ||
                 !type_of(own_tiles_.table(), static_cast<Tile>(cell)).can_hold();
        };
        std::ranges::replace_if(cells, gives_way, symbol);
      }
      if (meaning->has_marks()) add_marks(area, {{}, meaning, use.layer->node});
    });
  }

  void paint_object(const Placed& object) {
    const Meaning& meaning = *object.meaning;
    if (meanings_.is_thin_wall(&meaning)) {
      thin_walls_.push_back(&object);
      return;
    }
    const Area area = clip(object.area, meaning);
    if (area.empty() && !meaning.is_plain_tile()) {
      document_.fail(*object.node, fmt::format("this {} lies off the map", to_string(meaning)));
    }
    if (area.empty()) return;
    if (meaning.has_marks()) add_marks(area, {{}, &meaning, object.node, object.name});
    if (meaning.has_marks() && is_floor(meaning)) return;
    for (std::int64_t y = area.top; y < area.bottom; ++y) {
      std::ranges::fill(canvas_row(area, y), byte_for(meaning, *object.node));
    }
  }

  Area clip(const Area& area, const Meaning& meaning) {
    const Area inside = area.within(board_);
    if (inside != area && meaning != Meaning{}) {
      left_out_ += area.width() * area.height();
      if (!inside.empty()) left_out_ -= inside.width() * inside.height();
    }
    return inside;
  }

  [[nodiscard]] Cell cell_at(std::int64_t x, std::int64_t y) const {
    return {static_cast<std::int32_t>(y - board_.top), static_cast<std::int32_t>(x - board_.left)};
  }

  void add_marks(const Area& area, PlacedMarker mark) {
    if (marks_.size() + area.width() * area.height() > max_marks) {
      document_.fail(*mark.source, fmt::format("the map has more than {} starts, goals, blocks and "
                                               "deflectors, which is the limit",
                                               max_marks));
    }
    for (std::int64_t y = area.top; y < area.bottom; ++y) {
      for (std::int64_t x = area.left; x < area.right; ++x) {
        mark.at = cell_at(x, y);
        mark.order = marks_.size();
        marks_.push_back(mark);
      }
    }
    if (mark.meaning->piece == default_piece) unnamed_starts_ += area.width() * area.height();
  }

  [[nodiscard]] Board pack_canvas() {
    std::ranges::replace(canvas_, uncovered, byte_of(meanings_.of_empty()));
    ByteTiles table(byte_of(Tile::floor), byte_of(Tile::wall));
    for (std::size_t row = 0; row < own_tiles_.table().tile_kinds(); ++row) {
      table.set(static_cast<char>(row), static_cast<Tile>(row));
    }
    BoardBuilder builder;
    builder.reserve(std::ssize(canvas_));
    builder.append(canvas_, table);
    Board board = std::move(builder).finish(board_.height(), board_.width());
    own_tiles_.give_to(board);
    return board;
  }

  void for_each_mark(void (Painter::*add)(const PlacedMarker&)) {
    for (const PlacedMarker& mark : marks_) {
      try {
        (this->*add)(mark);
      } catch (const Error& error) {
        document_.fail(*mark.source, error.message());
      }
    }
  }

  void add_deflector(const PlacedMarker& mark) {
    const Meaning& meaning = *mark.meaning;
    if (meaning.slant) level_.board.set_deflector({mark.at, *meaning.slant, meaning.colour});
  }

  void add_piece(const PlacedMarker& mark) {
    std::string name = mark.meaning->piece;
    if (name.empty()) return;
    if (name == default_piece && unnamed_starts_ > 1) {
      if (mark.name.empty()) {
        throw Error("the map has several starts; name each object, or use classes like start:red");
      }
      name = lower_case(mark.name);
    }
    level_.pieces.push_back({mark.at, std::move(name)});
    check_piece(level_, level_.pieces.size() - 1);
  }

  void add_goals(const PlacedMarker& mark) {
    const std::string name = lower_case(mark.name.substr(0, max_key_bytes));
    const bool names_piece =
        std::ranges::find(level_.pieces, name, &Piece::name) != level_.pieces.end();
    for (const std::string& piece : mark.meaning->goals) {
      const Goal goal{mark.at, piece == any_piece && names_piece ? name : piece};
      check_goal(level_, goal);
      // Marks are in reading order, so the goals of this cell are the last.
      const auto here = std::ranges::lower_bound(level_.goals, goal.at, {}, &Goal::at);
      if (std::find(here, level_.goals.end(), goal) == level_.goals.end())
        level_.goals.push_back(goal);
    }
  }

  void add_block_or_target(const PlacedMarker& mark) {
    if (mark.meaning->block) {
      level_.blocks.push_back(mark.at);
      check_block(level_, level_.blocks.size() - 1);
    }
    if (mark.meaning->target) {
      level_.targets.push_back(mark.at);
      check_target(level_, level_.targets.size() - 1);
    }
  }

  void add_thin_wall(const Placed& wall) {
    const Area& line = wall.area;
    if (line.within(board_) != line) document_.fail(*wall.node, "this thin wall lies off the map");
    // On the far rim there is no cell beyond the wall, so the one before it names it.
    for (std::int64_t x = line.left; x < line.right; ++x) {
      const bool rim = line.top == board_.bottom;
      level_.board.set_thin_wall(cell_at(x, rim ? line.top - 1 : line.top),
                                 rim ? Direction::down : Direction::up);
    }
    for (std::int64_t y = line.top; y < line.bottom; ++y) {
      const bool rim = line.left == board_.right;
      level_.board.set_thin_wall(cell_at(rim ? line.left - 1 : line.left, y),
                                 rim ? Direction::right : Direction::left);
    }
  }

  const Document& document_;
  const Meanings& meanings_;
  const Contents& contents_;
  Area board_;
  std::string canvas_;
  OwnTiles own_tiles_;
  std::vector<PlacedMarker> marks_;
  std::vector<const Placed*> thin_walls_;
  std::int64_t unnamed_starts_ = 0;
  std::int64_t left_out_ = 0;
  Level level_;
};

Level read_properties(const Document& document, bool is_version_2) {
  Level level;
  const Node& root = document.root();
  for (const std::string_view key : setting_keys) {
    const Node* property = root.property(key);
    try {
      if (property) level.settings.set(key, property->text("value"));
    } catch (const Error& error) {
      // In any other map these may be a game's own.
      if (is_version_2 || (key != "win" && key != "push" && key != "diagonal"))
        document.fail(*property, error.message());
    }
  }
  if (const Node* name = root.property("name")) level.name = name->text("value");
  if (const Node* meta = root.property("meta")) level.meta = meta_from_text(meta->text("value"));
  return level;
}

}  // namespace

Level OpenMap::level(const ReadOptions& options) const {
  Painter painter(map, meanings, contents);
  Level level = painter.run(read_properties(map.document(), meanings.is_version_2()));
  if (painter.left_out() > 0) {
    note(map, options, fmt::format("left out {} off the map", counted(painter.left_out(), "cell")));
  }
  return level;
}

Level read(std::string_view text, const std::filesystem::path& file, const ReadOptions& options) {
  const OpenMap open(text, file, options);
  if (!open.contents.legend_fault.empty()) throw Error(open.contents.legend_fault, {file.string()});
  return open.level(options);
}

}  // namespace carom::tiled
