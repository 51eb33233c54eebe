#include <fmt/format.h>

#include <algorithm>

#include "carom/error.hpp"
#include "carom/route.hpp"
#include "model/geometry.hpp"
#include "support/ascii.hpp"
#include "support/text.hpp"

namespace carom {
namespace {

constexpr std::string_view separators = " ,\t\r\n";

bool names_pieces(const Level& level) {
  return level.pieces.size() > 1 && level.settings.rules != Rules::tilt;
}

[[noreturn]] void fail_at(std::size_t offset, std::string message) {
  throw Error(std::move(message), {.line = 1, .column = static_cast<std::int64_t>(offset) + 1});
}

std::uint8_t piece_named(const Level& level, std::string_view word, std::size_t offset) {
  std::string name(word);
  for (char& letter : name) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  const auto found = std::ranges::find(level.pieces, name, &Piece::name);
  if (found == level.pieces.end()) {
    fail_at(offset, fmt::format("the level has no piece called {}", quote(word)));
  }
  if (level.settings.rules == Rules::tilt) {
    fail_at(offset, "a tilt moves every piece; give only letters, as in LDR");
  }
  return static_cast<std::uint8_t>(found - level.pieces.begin());
}

/// Reads "LDR" or "red:LD", which starts at `offset` in the whole text.
void read_word(const Level& level, std::string_view word, std::size_t offset, Route& route) {
  std::uint8_t piece = 0;
  std::size_t first_letter = 0;
  if (const std::size_t colon = word.find(':'); colon != std::string_view::npos) {
    piece = piece_named(level, word.substr(0, colon), offset);
    first_letter = colon + 1;
    if (first_letter == word.size()) fail_at(offset + colon, "U, D, L or R must follow the colon");
  } else if (names_pieces(level)) {
    fail_at(offset, fmt::format("{} does not say which piece moves; write it as in {}:U",
                                quote(word), printable(level.pieces[0].name)));
  }
  for (std::size_t i = first_letter; i < word.size(); ++i) {
    const std::size_t direction = direction_letters.find(to_upper(word[i]));
    if (direction == std::string_view::npos) {
      const std::size_t length = std::max<std::size_t>(1, utf8_length(word.substr(i)));
      fail_at(offset + i,
              fmt::format("{} is not a move; use U, D, L or R{}", quote(word.substr(i, length)),
                          level.settings.diagonal > Diagonal::never ? ", or 7, 9, 1 or 3" : ""));
    }
    route.push_back({eight_directions[direction], piece});
  }
}

}  // namespace

std::string format_route(const Level& level, const Route& route) {
  std::string text;
  text.reserve(route.size());
  const bool named = names_pieces(level);
  for (const Move move : route) {
    if (move.direction > eight_directions.back() || (named && move.piece >= level.pieces.size())) {
      throw Error("the route is not for this level: a move has no such piece or direction");
    }
    if (named) text.append(text.empty() ? "" : " ").append(level.pieces[move.piece].name) += ':';
    text += letter_of(move.direction);
  }
  return text;
}

Route parse_route(const Level& level, std::string_view text) {
  Route route;
  std::size_t begin = text.find_first_not_of(separators);
  while (begin != std::string_view::npos) {
    const std::size_t end = std::min(text.find_first_of(separators, begin), text.size());
    read_word(level, text.substr(begin, end - begin), begin, route);
    begin = text.find_first_not_of(separators, end);
  }
  return route;
}

}  // namespace carom
