// Looks up the symbols of a grid: in the user's legend first, then in the format's own.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "formats/legend.hpp"
#include "formats/source.hpp"
#include "model/board_builder.hpp"

namespace carom {

/// `carom` is for a level that does not say that it is version 2. The characters of that version
/// then have a meaning only where nothing else gives them one, and knows() never counts them.
enum class BaseLegend : std::uint8_t { carom, drg, zero_sf, moving_ai, sokoban, carom_2 };

class SymbolTable {
 public:
  /// `common_wall` names the wall byte to match by vector compare, if the caller knows better.
  SymbolTable(Legend given, BaseLegend base, char common_wall = '\0');
  SymbolTable(const SymbolTable&) = delete;
  SymbolTable& operator=(const SymbolTable&) = delete;
  ~SymbolTable() = default;

  /// The table with nothing given, which is built once.
  static const SymbolTable& of(BaseLegend base);

  /// Null if the symbol has no meaning. A letter also goes by its other case, and 1.0 by 1.
  [[nodiscard]] const Meaning* find(std::string_view symbol) const {
    if (symbol.size() == 1) return by_byte_[static_cast<unsigned char>(symbol[0])];
    const Meaning* meaning = find_word(symbol);
    return meaning != nullptr || is_spreadsheet_error(symbol) ? meaning : other();
  }
  /// Whether the symbol has a meaning of its own, not that of `other`, in a legend that may apply.
  [[nodiscard]] bool knows(std::string_view symbol) const {
    return symbol.size() == 1 ? knows(symbol[0]) : find_word(symbol) != nullptr;
  }
  [[nodiscard]] bool knows(char byte) const { return known_[static_cast<unsigned char>(byte)]; }

  [[nodiscard]] std::optional<std::string> symbol_for(const Meaning& wanted) const;

  /// Whether find() gave this for a number that is the cost of its cell.
  [[nodiscard]] bool is_cost(const Meaning* meaning) const { return meaning == &cost_; }

  /// The ASCII symbols that mean a plain tile.
  [[nodiscard]] const ByteTiles& plain_tiles() const { return plain_tiles_; }
  [[nodiscard]] const Legend& given() const { return given_; }
  [[nodiscard]] bool is_version_2() const { return is_version_2_; }
  /// Whether the symbol has its meaning of version 2 only for want of any other.
  [[nodiscard]] bool is_assumed(std::string_view symbol) const {
    return symbol.size() == 1 && !knows(symbol) && other() == nullptr && find(symbol) != nullptr;
  }

 private:
  void fill_bytes(BaseLegend base);
  [[nodiscard]] const Meaning* find_word(std::string_view symbol) const;
  [[nodiscard]] const Meaning* other() const;
  [[nodiscard]] char byte_for(Tile tile) const;

  Legend given_;
  const Legend& base_;
  bool is_version_2_;
  Meaning cost_;
  std::array<const Meaning*, 256> by_byte_{};
  std::array<bool, 256> known_{};
  ByteTiles plain_tiles_{'.', '#'};
};

using SharedSymbols = std::shared_ptr<const SymbolTable>;

/// Carom's legend under the one given, which may be empty.
[[nodiscard]] SharedSymbols symbols_under(Legend given, bool is_version_2 = false);

}  // namespace carom
