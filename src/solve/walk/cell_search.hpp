// The searches that go cell by cell: for corridors and narrow boards, where most of a patch would
// be wasted, for fields, and for limits on the number that is not minimised.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "solve/walk/query.hpp"

namespace carom::walk {

/// Fewest moves over floor alone, within `max_moves`.
[[nodiscard]] Answer walk_on_cells(const Query& query);
void fill_walk_field(const Query& query, std::span<std::int64_t> values);

/// Where a drawn maze has its rooms: on every other row and column, from `first` on. The cells
/// between two rooms are doors, and those between four are all blocked.
struct Lattice {
  Cell first;
};
/// Only for a query that walk_on_lattice() takes. O(cells / 64).
[[nodiscard]] std::optional<Lattice> find_lattice(const Query& query);
/// As walk_on_cells(), from room to room.
[[nodiscard]] Answer walk_on_lattice(const Query& query, Lattice lattice);

/// Fewest breaks within `max_breaks`, then fewest moves. It ignores `max_moves`.
[[nodiscard]] Answer dig_on_cells(const Query& query);
void fill_dig_field(const Query& query, std::span<std::int64_t> values);

/// Whether the board is long and narrow, and the query one that dig_along_strip() takes.
[[nodiscard]] bool is_strip(const Query& query);
/// As dig_on_cells(), by sweeping along the board.
[[nodiscard]] Answer dig_along_strip(const Query& query);

/// Whether it is a strip with one goal, and most of its slices are all floor.
[[nodiscard]] bool is_bare_strip(const Query& query);
/// Any such query, by `search` on a copy that leaves out most of those slices.
[[nodiscard]] Answer on_shortened_strip(const Query& query, Answer (*search)(const Query&));

/// Any query, by weighing moves against breaks. A cell may be visited once for each number of
/// breaks.
[[nodiscard]] Answer trade_off(const Query& query);
void fill_trade_off_field(const Query& query, std::span<std::int64_t> values);

/// trade_off() on just the part of the board that `max_moves` leaves within reach, if that is
/// small.
[[nodiscard]] Answer trade_off_nearby(const Query& query);

/// Any query on a board of one row or one column.
[[nodiscard]] Answer along_line(const Query& query);

}  // namespace carom::walk
