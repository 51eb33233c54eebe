#include "render/terminal/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <string_view>

#include "model/board_planes.hpp"
#include "render/terminal/text_board.hpp"
#include "support/text.hpp"

namespace carom::render {
namespace {

constexpr int pipe_width = 132;
constexpr int max_lines = 132;
constexpr int legend_width = 80;
constexpr int gutter = 3;

std::string joined(const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) {
    text.append(line, 0, line.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

/// The entries in as few lines of `width` as will hold them, each meaning once.
std::vector<std::string> legend_lines(std::span<const LegendEntry> legend, int width,
                                      const TerminalStyle& style) {
  std::vector<std::string> lines;
  std::set<std::string_view> seen;
  int used = 0;
  for (const LegendEntry& entry : legend) {
    if (!seen.insert(entry.meaning).second) continue;
    const int size = characters_in(entry.sample) + 1 + characters_in(entry.meaning);
    if (lines.empty() || used + gutter + size > width) {
      lines.emplace_back();
      used = size;
    } else {
      lines.back().append(gutter, ' ');
      used += gutter + size;
    }
    const int indent = characters_in(entry.sample) + 1;
    const std::vector<std::string> parts = broken_to_fit(
        entry.meaning, [&](const auto& part) { return indent + characters_in(part) <= width; });
    lines.back() +=
        inked(style.ascii ? in_ascii(entry.sample) : entry.sample, entry.ink, style.colour) + ' ' +
        parts[0];
    for (const std::string& part : std::span(parts).subspan(1))
      lines.push_back(std::string(indent, ' ') + part);
  }
  return lines;
}

/// The board, with the shape to make beside it if `width` allows, and otherwise under it.
std::vector<std::string> board_lines(const TextBoard& board, int width,
                                     const TerminalStyle& style) {
  std::vector<std::string> lines = board.grid.lines(style.colour, style.ascii);
  if (!board.shape) return lines;
  const std::vector<std::string> shape = board.shape->lines(style.colour, style.ascii);
  if (board.grid.width() + gutter + board.shape->width() > width) {
    lines.insert(lines.end(), shape.begin(), shape.end());
    return lines;
  }
  lines.resize(std::max(lines.size(), shape.size()), std::string(board.grid.width(), ' '));
  for (std::size_t i = 0; i < shape.size(); ++i) lines[i] += std::string(gutter, ' ') + shape[i];
  return lines;
}

TextWindow whole_board(const Board& board, int cell_width) {
  const int gap = has_thin_walls(board) ? 1 : 0;
  return {{}, board.rows(), board.cols(), cell_width, gap, gap};
}

bool can_show(const Level& level, int width) {
  const TextWindow window = whole_board(level.board, least_cell_width(level));
  return window.width() <= width && window.height() <= max_lines;
}

/// The whole board with cells as wide as `width` allows.
TextBoard lay_out_within(const Level& level, const Overlay& overlay, const Playback& playback,
                         int cell_width, int width) {
  TextWindow window = whole_board(level.board, cell_width);
  while (window.width() > width) --window.cell_width;
  return lay_out(level, overlay, playback, window);
}

std::string caption_line(const Overlay& overlay) {
  return overlay.caption.empty() ? "" : printable(overlay.caption) + '\n';
}

std::string too_large(const Board& board) {
  return fmt::format("The {}x{} board is too large to draw here; --picture FILE.png draws it.\n",
                     board.rows(), board.cols());
}

/// The first row or column of a view of `size`, moved as little as keeps `focus` off its sides.
int scrolled(int first, int size, int focus, int total) {
  const int margin = size / 4;
  return std::clamp(std::clamp(first, focus + margin + 1 - size, focus - margin), 0, total - size);
}

}  // namespace

std::string draw_board(const Level& level, const Overlay& overlay, const TerminalStyle& style) {
  const int width = style.width.value_or(pipe_width);
  if (!can_show(level, width)) return caption_line(overlay) + too_large(level.board);
  const Playback playback = playback_of(level, overlay);
  const TextBoard board =
      lay_out_within(level, overlay, playback, roomy_cell_width(level, playback), width);
  return caption_line(overlay) + joined(board_lines(board, width, style)) +
         joined(legend_lines(board.legend, std::min(width, legend_width), style));
}

std::string draw_pair(const Panel& before, const Panel& after, const TerminalStyle& style) {
  const int width = style.width.value_or(pipe_width);
  if (!can_show(before.level, width)) return too_large(before.level.board);
  if (!can_show(after.level, width)) return too_large(after.level.board);
  const Playback first = playback_of(before.level, before.overlay);
  const Playback second = playback_of(after.level, after.overlay);
  const int cell_width =
      std::max(roomy_cell_width(before.level, first), roomy_cell_width(after.level, second));
  TextBoard left = lay_out_within(before.level, before.overlay, first, cell_width, width);
  const TextBoard right = lay_out_within(after.level, after.overlay, second, cell_width, width);

  const std::string left_caption = printable(before.overlay.caption);
  const std::string right_caption = printable(after.overlay.caption);
  const int indent = std::max(left.grid.width(), characters_in(left_caption)) + gutter;
  std::string text;
  if (indent + std::max(right.grid.width(), characters_in(right_caption)) > width) {
    text = caption_line(before.overlay) + joined(left.grid.lines(style.colour, style.ascii)) +
           caption_line(after.overlay) + joined(board_lines(right, width, style));
  } else {
    std::vector<std::string> lines = left.grid.lines(style.colour, style.ascii);
    const std::vector<std::string> others = board_lines(right, width - indent, style);
    lines.resize(std::max(lines.size(), others.size()), std::string(left.grid.width(), ' '));
    for (std::size_t i = 0; i < others.size(); ++i) {
      lines[i] += std::string(indent - left.grid.width(), ' ') + others[i];
    }
    if (!left_caption.empty() || !right_caption.empty()) {
      const std::string padding(indent - characters_in(left_caption), ' ');
      lines.insert(lines.begin(), left_caption + padding + right_caption);
    }
    text = joined(lines);
  }
  left.legend.insert(left.legend.end(), right.legend.begin(), right.legend.end());
  return text + joined(legend_lines(left.legend, std::min(width, legend_width), style));
}

std::vector<std::string> Viewport::draw(const Level& level, const Overlay& overlay,
                                        const Standing& standing, int width, int height,
                                        const TerminalStyle& style) {
  const Board& board = level.board;
  TextWindow window = whole_board(board, 3);
  // The brackets that show the chosen piece need the wider cell.
  if (window.width() > width && level.pieces.size() == 1 && least_cell_width(level) < 3)
    window.cell_width = 2;
  if (window.height() > height) window.line_gap = 0;
  window.cols = std::min(window.cols, (width - 2 + window.gap) / (window.cell_width + window.gap));
  window.rows = std::min(window.rows, height - 2);
  if (window.rows < 1 || window.cols < 1) return {};

  const Cell focus = standing.pieces[standing.dead.value_or(standing.chosen.value_or(0))];
  corner_ = {scrolled(corner_.row, window.rows, focus.row, board.rows()),
             scrolled(corner_.col, window.cols, focus.col, board.cols())};
  window.corner = corner_;
  const TextBoard text = lay_out(level, overlay, playback_of(level, overlay), window, &standing);
  std::vector<std::string> lines = board_lines(text, width, style);
  if (std::ssize(lines) > height) lines.resize(height);
  const std::vector<std::string> legend = legend_lines(text.legend, width, style);
  if (std::ssize(lines) + std::ssize(legend) <= height) {
    lines.insert(lines.end(), legend.begin(), legend.end());
  }
  return lines;
}

}  // namespace carom::render
