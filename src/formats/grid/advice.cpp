#include "formats/grid/advice.hpp"
#include "formats/costs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "carom/names.hpp"
#include "formats/symbols.hpp"
#include "support/ascii.hpp"
#include "support/text.hpp"

namespace carom {
namespace {

/// A symbol of the grid that has no meaning.
struct UnknownSymbol {
  /// As a legend names it.
  std::string key;
  std::int64_t count = 0;
  /// In the first row and the first column.
  std::int64_t on_rim = 0;
  std::string_view guess;

  [[nodiscard]] bool is_among(std::string_view words) const {
    return words.find(fmt::format(" {} ", lower_case(key))) != std::string_view::npos;
  }
};

/// Guesses a meaning for each unknown symbol, from what the known ones leave missing.
class LegendGuess {
 public:
  LegendGuess(const GridText& grid, const SymbolTable& symbols) {
    for (const std::string_view& row : grid.rows) {
      bool is_on_rim = true;
      for (CellScanner cell(grid, row); cell.next(); is_on_rim = &row == grid.rows.data()) {
        const std::string_view symbol = cell.symbol();
        add(symbol, symbols.is_assumed(symbol) ? nullptr : symbols.find(symbol), is_on_rim);
      }
    }
    using Symbol = const UnknownSymbol&;
    // First the symbols that are usual for a meaning, then those that are as common as it is.
    give("floor", [](Symbol s) { return s.count > 1 && s.is_among(usual_floors); });
    give("wall", [](Symbol s) { return s.count > 1 && s.is_among(usual_walls); });
    give("start", [](Symbol s) { return s.count == 1 && s.is_among(usual_starts); });
    give("goal", [](Symbol s) { return s.is_among(" e goal end exit finish "); });
    give("goal", [](Symbol s) { return s.count == 1 && s.is_among(" f t b z $ * 3 🏁 "); });
    give("wall", [&](Symbol s) { return s.count > 2 && s.on_rim + 1 >= rim_; });
    give("floor", [](Symbol s) { return s.count > 1; });
    give("start", [](Symbol s) { return s.count == 1; });
    give("goal", [](Symbol s) { return s.count == 1; });
    give("wall", [](Symbol /*any*/) { return true; });
  }

  /// In quotes, for a shell. Where nothing is missing, there is no telling what `symbol` is.
  [[nodiscard]] std::string example(std::string_view symbol) const {
    std::string entries;
    for (const UnknownSymbol& each : unknown_) {
      if (each.guess.empty()) continue;
      entries += fmt::format("{}{}={}", entries.empty() ? "" : ",", each.key, each.guess);
    }
    if (!entries.empty()) return fmt::format("'{}'", printable(entries));
    return fmt::format("'{0}=wall' or '{0}=floor'", printable(symbol.substr(0, longest_key)));
  }

 private:
  static constexpr std::size_t most_symbols = 16;
  static constexpr std::size_t longest_key = 20;
  static constexpr std::string_view usual_floors = " space empty f - 0 · ⬜ □ ░ floor ice path ";
  static constexpr std::string_view usual_walls = " w * 1 0 d @ █ ■ ⬛ ▓ wall rock ";
  static constexpr std::string_view usual_starts = " @ p a r m 2 start player ";

  void add(std::string_view symbol, const Meaning* meaning, bool is_on_rim) {
    rim_ += is_on_rim ? 1 : 0;
    if (meaning != nullptr) {
      if (!meaning->piece.empty()) present_.insert("start");
      if (!meaning->goals.empty()) present_.insert("goal");
      const Tile tile = meaning->tile == Tile::bedrock ? Tile::wall : meaning->tile;
      if (meaning->is_plain_tile()) present_.insert(name_of(tile));
      return;
    }
    const std::string_view key = symbol.empty()  ? "empty"
                                 : symbol == " " ? "space"
                                                 : symbol.substr(0, longest_key);
    auto found = std::ranges::find(unknown_, key, &UnknownSymbol::key);
    if (found == unknown_.end()) {
      if (unknown_.size() == most_symbols) return;
      found = unknown_.insert(found, {std::string(key)});
    }
    ++found->count;
    found->on_rim += is_on_rim ? 1 : 0;
  }

  /// To the commonest symbol that fits, unless the grid has this already.
  template <class Fits>
  void give(std::string_view meaning, const Fits& fits) {
    UnknownSymbol* best = nullptr;
    for (UnknownSymbol& each : unknown_) {
      if (!each.guess.empty() || !fits(each)) continue;
      if (best == nullptr || each.count > best->count) best = &each;
    }
    if (best != nullptr && present_.insert(meaning).second) best->guess = meaning;
  }

  std::vector<UnknownSymbol> unknown_;
  std::set<std::string_view> present_;
  std::int64_t rim_ = 0;
};

std::string symbols_in_use(const GridText& grid, const SymbolTable& symbols) {
  if (grid.base == BaseLegend::drg) return "this grid uses . D R G";
  if (grid.base == BaseLegend::zero_sf) return "this grid uses . 0 S F";
  if (!symbols.given().empty()) {
    return grid.has_tiles ? "it is not among the level's 'tiles'" : "it is not in the legend";
  }
  std::string list = "the tiles are";
  const std::size_t count = symbols.is_version_2() ? npos : static_cast<std::size_t>(Tile::pit) + 1;
  for (const char symbol : tile_symbols().substr(0, count)) list.append(" ") += symbol;
  if (symbols.is_version_2()) list.append(" ") += block_symbol;
  return fmt::format("{} {} {}", list, start_symbol, goal_symbol);
}

}  // namespace

std::string describe_unknown(std::string_view symbol, const GridText& grid,
                             const SymbolTable& symbols) {
  const bool is_bit = symbol.starts_with('0') || symbol.starts_with('1');
  if (symbols.given().empty() && is_bit && !holds_any(grid, "#23456789") &&
      (holds_any(grid, "1") || !holds_any(grid, "."))) {
    return "in a grid of 0 and 1 either may be the wall; say which with --legend 0=floor,1=wall "
           "or --legend 0=wall,1=floor";
  }
  if (symbol.empty()) return "an empty cell; fill it in, or give --legend empty=floor";
  if (symbol == " ") {
    return "a space inside a row; if spaces part the cells, put one between every two or remove "
           "them, and if they are floor, give --legend space=floor";
  }
  if (is_spreadsheet_error(symbol)) return quote(symbol) + " is a spreadsheet's error; correct it";
  if (!symbols.given().reads_costs() && !grid.has_tiles && parse_cost(symbol) &&
      holds_any(grid, "456789")) {
    return fmt::format(
        "unknown {} {}: {}; if the numbers are costs give --legend numbers=cost, or else say what "
        "each means, as in --legend {}",
        first_character(symbol) == symbol ? "character" : "symbol", quote(symbol),
        symbols_in_use(grid, symbols), LegendGuess(grid, symbols).example(symbol));
  }
  const bool has_lines = grid.syntax != CellSyntax::drawn && holds_any(grid, "|") &&
                         holds_any(grid, "-") && contains("+-|", symbol[0]);
  return fmt::format(
      "unknown {} {}: {}; {}correct it, or say what it means, as in --legend {}",
      first_character(symbol) == symbol ? "character" : "symbol", quote(symbol),
      symbols_in_use(grid, symbols),
      has_lines ? "a maze drawn with lines needs a + at every corner; if this is none, " : "",
      LegendGuess(grid, symbols).example(symbol));
}

}  // namespace carom
