// The curve of a pack's difficulty, under its contact sheet.
#pragma once

#include <optional>
#include <span>

#include "render/picture/scene.hpp"

namespace carom::render {

/// A bar for each board, in `width` from this top left corner. Returns its height, which is 0 if
/// fewer than three boards have a figure.
double draw_curve(Shapes& shapes, std::span<const std::optional<double>> difficulties, Point corner,
                  double width);

}  // namespace carom::render
