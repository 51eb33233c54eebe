// Costs as text: one number, and a level's `costs`, which every format writes as JSON does.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "carom/board.hpp"
#include "formats/source.hpp"

namespace carom {

/// The whole of `text` as a decimal number, "inf" or "nan", in any locale.
[[nodiscard]] std::optional<double> parse_cost(std::string_view text);

/// For people: to ten digits, with no fraction if it is whole.
[[nodiscard]] std::string describe_cost(double cost);

/// Gives the board the costs of a list of rows, such as "[[1,2],[3,4]]". Throws Error, placed in
/// the source, which holds `text`.
void read_costs(const Source& source, std::string_view text, Board& board);
/// That list, for a board that has_costs().
[[nodiscard]] std::string write_costs(const Board& board);

}  // namespace carom
