#include "render/picture/curve.hpp"

#include <algorithm>
#include <cmath>

#include "carom/error.hpp"
#include "render/picture/palette.hpp"

namespace carom::render {

double draw_curve(Shapes& shapes, std::span<const std::optional<double>> difficulties, Point corner,
                  double width) {
  double hardest = 1;
  int figures = 0;
  for (const std::optional<double> difficulty : difficulties) {
    if (!difficulty) continue;
    if (std::isnan(*difficulty) || *difficulty < 0 || *difficulty >= 1e15)
      throw Error("cannot draw a difficulty that is not 0 or more");
    hardest = std::max(hardest, *difficulty);
    ++figures;
  }
  if (figures < 3) return 0;

  constexpr double size = 12;
  const std::int64_t stride = round_stride(static_cast<std::int64_t>(std::ceil(hardest)), 5);
  const auto lines = static_cast<std::int64_t>(std::ceil(hardest / static_cast<double>(stride)));
  const double ruler = text_width(std::to_string(lines * stride), size) + 8;
  const Box plot{corner.x + ruler, corner.y + 34, width - ruler,
                 std::clamp(width / 9, 110.0, 220.0)};
  shapes.emplace_back(
      Text{corner + Point{0, 16}, "Difficulty", 15, palette::ink, Align::left, true});
  for (std::int64_t line = 0; line <= lines; ++line) {
    const double y = plot.at({0, 1 - static_cast<double>(line) / static_cast<double>(lines)}).y;
    shapes.emplace_back(Boxes{{{plot.x, y, plot.width, 1}}, 0, palette::grid});
    shapes.emplace_back(Text{{plot.x - 6, y + size * cap_height / 2},
                             std::to_string(line * stride),
                             size,
                             palette::soft_ink,
                             Align::right});
  }

  const std::int64_t count = std::ssize(difficulties);
  const double pitch = plot.width / static_cast<double>(count);
  const std::int64_t numbered =
      round_stride(count, std::max<std::int64_t>(std::lround(plot.width / 30), 1));
  Boxes bars{{}, std::min(3.0, pitch / 4), palette::decision};
  for (std::int64_t place = 1; const std::optional<double> difficulty : difficulties) {
    const Point foot{plot.x + (static_cast<double>(place) - 0.5) * pitch, plot.y + plot.height};
    const double height =
        std::max(1.0, plot.height * difficulty.value_or(0) / static_cast<double>(lines * stride));
    const double thickness = std::min(pitch * 0.7, 48.0);
    if (difficulty)
      bars.boxes.push_back({foot.x - thickness / 2, foot.y - height, thickness, height});
    if (place % numbered == 0) {
      shapes.emplace_back(Text{foot + Point{0, size + 5}, std::to_string(place), size,
                               palette::soft_ink, Align::centre});
    }
    ++place;
  }
  shapes.emplace_back(std::move(bars));
  return plot.y + plot.height + size + 24 - corner.y;
}

}  // namespace carom::render
