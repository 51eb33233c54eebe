#include "formats/grid/symbol_table.hpp"

#include <fmt/format.h>

#include <utility>

#include "carom/names.hpp"
#include "formats/costs.hpp"
#include "formats/symbols.hpp"
#include "support/ascii.hpp"

namespace carom {
namespace {

std::string own_legend() {
  std::string text =
      fmt::format("{}=start,{}=goal,{}=block", start_symbol, goal_symbol, block_symbol);
  for (std::size_t tile = 0; tile < tile_symbols().size(); ++tile) {
    text += fmt::format(",{}={}", tile_symbols()[tile], name_of(static_cast<Tile>(tile)));
  }
  return text;
}

const Legend& legend_of(BaseLegend base) {
  static const std::array legends{
      Legend(own_legend()), Legend(".=floor,D=wall,R=start,G=goal"),
      Legend(".=floor,0=wall,S=start,F=goal"), Legend(".=floor,G=floor,S=floor,@=wall,other=wall"),
      Legend("space=floor,-=floor,_=floor,#=wall,@=start,+=start+target,$=block,*=block+target,"
             ".=target,p=start,P=start+target,b=block,B=block+target")};
  return legends[base == BaseLegend::carom_2 ? 0 : static_cast<std::size_t>(base)];
}

/// "1" for the ways that programs print it: "1.", "1.0" and "1.000e+00".
std::string_view without_zero_fraction(std::string_view number) {
  std::string_view digits = number;
  if (digits.ends_with("e+00") || digits.ends_with("E+00")) digits.remove_suffix(4);
  const std::size_t point = std::min(digits.find('.'), digits.size());
  const bool is_whole = point > 0 && is_digit(digits[point - 1]) &&
                        digits.find_first_not_of('0', point + 1) == std::string_view::npos;
  return is_whole ? digits.substr(0, point) : number;
}

}  // namespace

void SymbolTable::fill_bytes(BaseLegend base) {
  std::array<const Meaning*, 128> exact{};
  by_byte_.fill(other());
  for (const Legend* legend : {&base_, &std::as_const(given_)}) {
    for (const Legend::Entry& entry : legend->entries()) {
      if (entry.key.size() != 1 || entry.is_range || !is_ascii(entry.key[0])) continue;
      const auto byte = static_cast<unsigned char>(entry.key[0]);
      if (legend == &given_ || base != BaseLegend::carom || entry.meaning.is_version_1()) {
        exact[byte] = &entry.meaning;
      } else if (other() == nullptr) {
        by_byte_[byte] = &entry.meaning;
      }
    }
  }
  for (char digit = '0'; digit <= '9'; ++digit) {
    if (const Meaning* meaning = given_.find({&digit, 1})) {
      exact[static_cast<unsigned char>(digit)] = meaning;
    } else if (given_.reads_costs()) {
      exact[static_cast<unsigned char>(digit)] = &cost_;
    }
  }
  for (std::size_t byte = 0; byte < exact.size(); ++byte) {
    const auto symbol = static_cast<char>(byte);
    const Meaning* meaning = exact[byte];
    const Meaning* twin =
        exact[static_cast<unsigned char>(is_upper(symbol) ? to_lower(symbol) : to_upper(symbol))];
    // With a key called a, an A is more likely a door that was left out than another key.
    const bool folds = base != BaseLegend::moving_ai && twin != nullptr && twin->is_version_1();
    if (meaning == nullptr && folds) meaning = twin;
    if (meaning != nullptr) by_byte_[byte] = meaning;
    known_[byte] = meaning != nullptr;
  }
}

SymbolTable::SymbolTable(Legend given, BaseLegend base, char common_wall)
    : given_(std::move(given)), base_(legend_of(base)), is_version_2_(base == BaseLegend::carom_2) {
  fill_bytes(base);
  if (given_.empty()) {
    // The legends that are detected, and the grid of 0 and 1 that is refused by name.
    for (const unsigned char byte : std::string_view("DRFdrf01")) known_[byte] = true;
  }

  const Meaning* hinted = common_wall == '\0' ? nullptr : find({&common_wall, 1});
  const bool take_hint = hinted != nullptr && hinted->tile == Tile::wall && is_ascii(common_wall);
  plain_tiles_ = ByteTiles(byte_for(Tile::floor), take_hint ? common_wall : byte_for(Tile::wall));
  for (std::size_t byte = ' '; is_ascii(static_cast<char>(byte)); ++byte) {
    const Meaning* meaning = by_byte_[byte];
    if (meaning != nullptr && meaning->is_plain_tile() && !is_cost(meaning)) {
      plain_tiles_.set(static_cast<char>(byte), meaning->tile);
    }
  }
}

const SymbolTable& SymbolTable::of(BaseLegend base) {
  static const SymbolTable tables[] = {{{}, BaseLegend::carom},   {{}, BaseLegend::drg},
                                       {{}, BaseLegend::zero_sf}, {{}, BaseLegend::moving_ai},
                                       {{}, BaseLegend::sokoban}, {{}, BaseLegend::carom_2}};
  return tables[static_cast<std::size_t>(base)];
}

const Meaning* SymbolTable::other() const {
  return given_.other() != nullptr ? given_.other() : base_.other();
}

const Meaning* SymbolTable::find_word(std::string_view symbol) const {
  if (given_.empty()) return nullptr;
  if (const Meaning* meaning = given_.find(symbol)) return meaning;
  if (symbol.ends_with(emoji_selector) && symbol != emoji_selector) {
    return given_.find(symbol.substr(0, symbol.size() - emoji_selector.size()));
  }
  const std::string_view whole = without_zero_fraction(symbol);
  const Meaning* meaning = whole.size() == symbol.size() ? nullptr : given_.find(whole);
  return meaning == nullptr && given_.reads_costs() && parse_cost(symbol) ? &cost_ : meaning;
}

std::optional<std::string> SymbolTable::symbol_for(const Meaning& wanted) const {
  for (const Legend* legend : {&given_, &base_}) {
    for (const Legend::Entry& entry : legend->entries()) {
      std::string symbol = entry.is_range ? entry.key + std::to_string(entry.first) : entry.key;
      const Meaning* meaning = find(symbol);
      if (meaning != nullptr && *meaning == wanted) return symbol;
    }
  }
  return std::nullopt;
}

char SymbolTable::byte_for(Tile tile) const {
  const std::optional<std::string> symbol = symbol_for({tile});
  if (symbol && symbol->size() == 1 && is_ascii(symbol->front())) return symbol->front();
  return '\n';  // No row holds one.
}

SharedSymbols symbols_under(Legend given, bool is_version_2) {
  const BaseLegend base = is_version_2 ? BaseLegend::carom_2 : BaseLegend::carom;
  if (given.empty()) return {SharedSymbols(), &SymbolTable::of(base)};
  return std::make_shared<const SymbolTable>(std::move(given), base);
}

}  // namespace carom
