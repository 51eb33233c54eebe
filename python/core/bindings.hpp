// carom._core is private: python/carom checks the arguments, and gives the results their classes.
// A Level never changes once Python holds it, so any thread may read it without the GIL.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "carom/error.hpp"
#include "carom/names.hpp"
#include "carom/solve.hpp"
#include "formats/results/results.hpp"
#include "gil.hpp"

namespace carom::python {

namespace nb = nanobind;

void bind_levels(nb::module_& module);
void bind_files(nb::module_& module);
void bind_packs(nb::module_& module);
void bind_playing(nb::module_& module);
void bind_solving(nb::module_& module);
void bind_terrain(nb::module_& module);
void bind_design(nb::module_& module);

using Pair = std::pair<std::int32_t, std::int32_t>;

inline Cell to_cell(Pair pair) { return {pair.first, pair.second}; }
std::vector<Cell> to_cells(const std::vector<Pair>& pairs);

/// A tuple of (row, col) tuples.
nb::tuple to_python(std::span<const Cell> cells);
/// Bytes that are not UTF-8 become U+FFFD.
nb::str to_python(std::string_view text);
/// A carom.Error, not yet raised.
nb::object to_python(const Error& error);

inline nb::bytes to_bytes(std::string_view bytes) { return nb::bytes(bytes.data(), bytes.size()); }
inline std::string_view view_of(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

/// Results reach Python as dictionaries of their classes' fields, less those that do not apply.
class DictFields final : public Fields {
 public:
  DictFields() { always_has_breaks = true; }

  Fields& text(std::string_view key, std::string_view value) override;
  Fields& texts(std::string_view key, std::span<const std::string> values) override;
  Fields& number(std::string_view key, std::int64_t value) override;
  Fields& real(std::string_view key, double value, std::optional<int> decimals) override;
  Fields& boolean(std::string_view key, bool value) override;
  Fields& cells(std::string_view key, std::span<const Cell> values) override;
  Fields& level(std::string_view key, const Level& value) override;
  Fields& json(std::string_view key, std::string_view value) override;

  nb::dict dict;

 private:
  Fields& set(std::string_view key, nb::handle value);
};

/// For carom.dask: a level's status, and its line of JSON.
nb::tuple to_row(Status status, const JsonLine& line);

/// The row of the table of tiles that `holder` has on each cell of the board, in row-major order.
template <class Holder>
std::vector<std::uint8_t> tile_numbers(const Board& board, const Holder& holder) {
  std::vector<std::uint8_t> tiles;
  tiles.reserve(static_cast<std::size_t>(board.rows()) * board.cols());
  for (Cell at; at.row < board.rows(); ++at.row) {
    for (at.col = 0; at.col < board.cols(); ++at.col) {
      tiles.push_back(static_cast<std::uint8_t>(holder.tile(at)));
    }
  }
  return tiles;
}

/// A level's own tile goes by its character.
inline std::string tile_name(const Board& board, Tile tile) {
  if (!name_of(tile).empty()) return std::string(name_of(tile));
  if (!board.symbol(tile).empty()) return std::string(board.symbol(tile));
  return tile_name(board, static_cast<Tile>(static_cast<int>(tile) - 1)) + " without its gem";
}

template <class Value>
using Array = nb::ndarray<nb::numpy, Value>;

/// Hands the values to NumPy, with no copy.
template <class Value>
Array<Value> to_array(std::vector<Value> values, std::size_t rows, std::size_t cols) {
  auto kept = std::make_unique<std::vector<Value>>(std::move(values));
  const nb::capsule owner(
      kept.get(), [](void* vector) noexcept { delete static_cast<std::vector<Value>*>(vector); });
  return Array<Value>(kept.release()->data(), {rows, cols}, owner);
}

}  // namespace carom::python
