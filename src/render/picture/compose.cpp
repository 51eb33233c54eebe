#include "render/picture/compose.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "carom/error.hpp"
#include "model/board_planes.hpp"
#include "model/geometry.hpp"
#include "render/picture/board_view.hpp"
#include "render/picture/curve.hpp"
#include "render/picture/palette.hpp"
#include "support/text.hpp"

namespace carom::render {
namespace {

constexpr double max_side = 32000;
constexpr double max_pixels = 80e6;
/// Up to here a lone board keeps a pixel for every cell.
constexpr double max_faithful_side = 2600;
constexpr double least_detailed_cell = 7;
constexpr std::int64_t max_detailed_cells = 256 * 256;
constexpr double least_board_side = 12;

constexpr double margin = 24;
constexpr double gutter = 32;
constexpr double least_width = 320;

/// A Panel that is not copied.
struct PanelRef {
  const Level* level;
  const Overlay* overlay;
};

/// The measures that change between a board or two and a contact sheet.
struct SheetStyle {
  /// What a board's longer side aims at.
  double side;
  double largest_cell;
  double title_size;
  double caption_size;
  /// Row and column numbers.
  bool rulers;
};

SheetStyle style_for(std::size_t panels) {
  if (panels == 1) return {720, 56, 20, 14, true};
  if (panels == 2) return {520, 48, 20, 14, true};
  return {panels <= 30 ? 336.0 : 240.0, 32, 15, 12, false};
}

double default_cell(const Board& board, const SheetStyle& style) {
  const double cells = std::max(board.rows(), board.cols());
  if (!style.rulers) {
    return cells > style.side ? style.side / cells
                              : std::min(style.largest_cell, std::floor(style.side / cells));
  }
  if (cells > max_faithful_side) return 2048 / cells;
  // A board that would be cramped may take twice the room.
  const double snug = std::min(style.largest_cell, std::floor(style.side / cells));
  const double roomy = std::min(22.0, std::floor(2 * style.side / cells));
  const double least = has_thin_walls(board) && 3 * cells <= max_faithful_side ? 3 : 1;
  return std::max({snug, roomy, least});
}

BoardFrame frame_for(const Board& board, double cell) {
  const auto side = [&](std::int32_t cells) {
    return cell < least_detailed_cell ? std::max(least_board_side, std::round(cells * cell))
                                      : cells * cell;
  };
  const Box box{0, 0, side(board.cols()), side(board.rows())};
  return {box, box.width / board.cols(), box.height / board.rows(),
          cell >= least_detailed_cell && cell_count(board) <= max_detailed_cells};
}

void check_options(std::size_t panels, const PictureOptions& options) {
  if (panels == 0 || panels > max_panels) {
    throw Error(fmt::format("a picture holds 1 to {} boards, not {}", max_panels, panels));
  }
  if (options.cell_size && (*options.cell_size < 1 || *options.cell_size > max_cell_size)) {
    throw Error(fmt::format("the cell size must be 1 to {} pixels, not {}", max_cell_size,
                            *options.cell_size));
  }
}

class Composer {
 public:
  Composer(std::vector<PanelRef> panels, const PictureOptions& options)
      : panels_(std::move(panels)), options_(options), style_(style_for(panels_.size())) {}

  Scene compose() && {
    check_options(panels_.size(), options_);
    measure();
    arrange();
    for (std::size_t i = 0; i < panels_.size(); ++i) paint(i);
    const double room = scene_.width - 2 * margin - ruler_width_;
    double y = bottom_ + 20;
    if (heat_.top >= 0) y += heat_.draw(scene_, {margin + ruler_width_, y}, room) + 12;
    y += legend_.draw(scene_.still(), {margin + ruler_width_, y}, room);
    std::vector<std::optional<double>> curve;
    curve.reserve(panels_.size());
    for (const PanelRef& panel : panels_) curve.push_back(panel.overlay->difficulty);
    y += draw_curve(scene_.still(), curve, {margin + ruler_width_, y + 12}, room);
    scene_.height = static_cast<int>(std::ceil(y + margin - 4));
    const Box page{0, 0, static_cast<double>(scene_.width), static_cast<double>(scene_.height)};
    scene_.layers.push_front({{Boxes{{page}, 0, palette::paper}}});
    scene_.title = title();
    return std::move(scene_);
  }

 private:
  void measure() {
    for (const auto [level, overlay] : panels_) {
      const Board& board = level->board;
      if (cell_count(board) == 0) throw Error("cannot draw a board with no cells");
      frames_.push_back(
          frame_for(board, options_.cell_size ? *options_.cell_size : default_cell(board, style_)));
      slot_width_ = std::max(slot_width_,
                             frames_.back().box.width + room_for_shape(*level, frames_.back()).x);
      if (!level->name.empty()) title_height_ = style_.title_size + 8;
      if (!overlay->caption.empty()) caption_height_ = style_.caption_size + 8;
      if (!overlay->heat.empty()) {
        heat_.top = std::max({heat_.top, std::int64_t{0}, std::ranges::max(overlay->heat)});
        // A route and its heat would loop out of step, so the heat keeps still.
        heat_.spreads = heat_.spreads && overlay->route.empty();
      }
      if (style_.rulers) {
        const double digits = text_width(std::to_string(board.rows() - 1), ruler_size);
        ruler_width_ = std::max(ruler_width_, std::ceil(digits) + 10);
      }
    }
    const double least_slot = panels_.size() == 1 ? least_width : style_.side / 2;
    slot_width_ = std::max(slot_width_, least_slot);
  }

  void arrange() {
    const auto count = static_cast<double>(panels_.size());
    const double rows = count <= 4 ? 1 : std::round(std::sqrt(count / 1.5));
    auto columns = static_cast<std::size_t>(std::ceil(count / rows));
    if (repeats_name(1)) columns += rows > 1 ? columns % 2 : 0;
    if (const std::size_t run = longest_run(); run < panels_.size())
      columns = std::clamp<std::size_t>(run, 3, 12);
    const double pitch = ruler_width_ + slot_width_ + gutter;
    double top = margin;
    for (std::size_t i = 0, column = 0; i < frames_.size(); ++i, ++column) {
      if (i > 0 && (column == columns || panels_[i].overlay->starts_row)) {
        top = bottom_ + gutter - 6;
        column = 0;
      }
      Box& box = frames_[i].box;
      box.x = margin + ruler_width_ + static_cast<double>(column) * pitch;
      box.y = top + heading_height();
      bottom_ = std::max(
          {bottom_, box.y + box.height, box.y + room_for_shape(*panels_[i].level, frames_[i]).y});
    }
    const double width = 2 * margin + static_cast<double>(columns) * pitch - gutter + 4;
    if (std::max(width, bottom_) > max_side || width * bottom_ > max_pixels) {
      throw Error(
          fmt::format("the picture would be {:.0f}x{:.0f} pixels, past the limit of {:.0f} on a "
                      "side and {:.0f} million in all; give a smaller cell size, or none",
                      width, bottom_, max_side, max_pixels / 1e6));
    }
    scene_.width = static_cast<int>(width);
  }

  /// The most boards with none among them that starts a row.
  [[nodiscard]] std::size_t longest_run() const {
    std::size_t longest = 0;
    for (std::size_t run = 0; const PanelRef& panel : panels_) {
      run = panel.overlay->starts_row ? 1 : run + 1;
      longest = std::max(longest, run);
    }
    return longest;
  }

  /// A repair's before and after share a name. They stay in one row, under one heading if alone.
  [[nodiscard]] bool repeats_name(std::size_t index) const {
    return index % 2 == 1 && index < panels_.size() && !panels_[index].level->name.empty() &&
           panels_[index].level->name == panels_[index - 1].level->name;
  }

  [[nodiscard]] double heading_height() const {
    return title_height_ + caption_height_ + (style_.rulers ? 22 : 6);
  }

  void paint(std::size_t index) {
    const PanelRef& panel = panels_[index];
    const BoardFrame& frame = frames_[index];
    const Level& level = *panel.level;
    BoardView view{level,
                   *panel.overlay,
                   playback_of(level, *panel.overlay),
                   PieceStyles(level),
                   frame,
                   heat_,
                   options_.animate,
                   scene_,
                   legend_};
    const Point top{frame.box.x - 2, frame.box.y - heading_height()};
    if (panels_.size() > 2 || !repeats_name(index)) write(top, level.name, style_.title_size, true);
    write(top + Point{0, title_height_}, panel.overlay->caption, style_.caption_size, false);
    if (style_.rulers) paint_rulers(level.board, frame);
    find_stages(view);
    paint_board(view);
    paint_decisions(view);
    paint_play(view);
    paint_analysis(view, panels_.size() <= 2);
  }

  void write(Point top, const std::string& text, double size, bool bold) {
    if (text.empty()) return;
    const double room = (slot_width_ + gutter / 2) / (bold ? 1.1 : 1);
    const std::string shown = printable(text);
    // A long line shrinks a little before it is cut.
    const double fitted = size * std::clamp(room / text_width(shown, size), 0.8, 1.0);
    scene_.still().emplace_back(Text{top + Point{0, size * 0.85},
                                     shortened(shown, fitted, room + 1), fitted,
                                     bold ? palette::ink : palette::soft_ink, Align::left, bold});
  }

  void paint_rulers(const Board& board, const BoardFrame& frame) {
    const auto stride = [&](std::int32_t cells, double pixels) {
      const double room = text_width(std::to_string(cells), ruler_size) + 8;
      const double gap = frame.detailed ? room : std::max(room, 70.0);
      return round_stride(cells, std::max<std::int64_t>(1, std::lround(pixels / gap)));
    };
    const auto number = [&](std::int32_t value, Point at, Align align) {
      scene_.still().emplace_back(
          Text{at, std::to_string(value), ruler_size, palette::faint_ink, align});
    };
    const std::int64_t across = stride(board.cols(), frame.box.width);
    for (std::int32_t col = 0; col < board.cols(); col += across) {
      number(col, {frame.centre({0, col}).x, frame.box.y - 9}, Align::centre);
    }
    const std::int64_t down = stride(board.rows(), frame.box.height);
    for (std::int32_t row = 0; row < board.rows(); row += down) {
      const double y = frame.centre({row, 0}).y + ruler_size * cap_height / 2;
      number(row, {frame.box.x - 10, y}, Align::right);
    }
  }

  [[nodiscard]] std::string title() const {
    if (panels_.size() > 2) return counted(std::ssize(panels_), "level");
    std::string text;
    for (const auto [level, overlay] : panels_) {
      for (const std::string* part : {&level->name, &overlay->caption}) {
        if (part->empty() || text.starts_with(printable(*part) + ". ")) continue;
        text += (text.empty() ? "" : ". ") + printable(*part);
      }
    }
    return text.empty() ? "Level" : text;
  }

  static constexpr double ruler_size = 10;

  std::vector<PanelRef> panels_;
  const PictureOptions& options_;
  SheetStyle style_;
  std::vector<BoardFrame> frames_;
  double slot_width_ = 0;
  double ruler_width_ = 0;
  double title_height_ = 0;
  double caption_height_ = 0;
  double bottom_ = 0;
  HeatScale heat_{.spreads = options_.animate};
  Scene scene_;
  PictureLegend legend_;
};

}  // namespace

Scene compose(const Level& level, const Overlay& overlay, const PictureOptions& options) {
  return Composer({{&level, &overlay}}, options).compose();
}

Scene compose(std::span<const Panel> panels, const PictureOptions& options) {
  std::vector<PanelRef> refs;
  for (const Panel& panel : panels) refs.push_back({&panel.level, &panel.overlay});
  return Composer(std::move(refs), options).compose();
}

}  // namespace carom::render
