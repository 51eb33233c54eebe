// What --picture draws on a judge's board.
#pragma once

#include "carom/render.hpp"
#include "judge/answer.hpp"

namespace carom::judge {

/// The answer must have been found with its route.
[[nodiscard]] Overlay answer_overlay(const Level& level, const JudgeAnswer& found);

}  // namespace carom::judge
