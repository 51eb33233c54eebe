#include "formats/text/lines.hpp"

#include <algorithm>
#include <bitset>
#include <limits>
#include <numeric>
#include <span>
#include <vector>

#include "carom/names.hpp"
#include "formats/grid/grid.hpp"
#include "formats/text/list.hpp"
#include "support/ascii.hpp"
#include "support/text.hpp"

namespace carom {
namespace {

/// How much of a line decides what it is.
constexpr std::size_t sample_size = 96;

constexpr bool is_separator(char c) { return c == ' ' || c == '\t' || c == ',' || c == ';'; }

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> costs(b.size() + 1);
  std::iota(costs.begin(), costs.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = costs[0]++;
    for (std::size_t at = 1; at < costs.size(); ++at) {
      const std::size_t swap = diagonal + (letter == b[at - 1] ? 0 : 1);
      diagonal = costs[at];
      costs[at] = std::min({swap, costs[at] + 1, costs[at - 1] + 1});
    }
  }
  return costs.back();
}

/// The keys that no title can start with. "Push: the first room" was one before version 2.
std::span<const std::string_view> sure_keys(const SymbolTable& symbols) {
  return {setting_keys.begin(), symbols.is_version_2()
                                    ? setting_keys.end()
                                    : std::ranges::find(setting_keys, std::string_view("win"))};
}

bool is_setting(const KeyLine& line) {
  if (std::ranges::count(setting_keys, line.key) == 0) return false;
  try {
    Settings().set(line.key, lower_case(line.text()));
    return true;
  } catch (const Error&) {
    return false;
  }
}

/// Skipping a mistyped setting as a title would change the answer, so such a line counts as a key.
bool is_key_line(std::string_view line, std::span<const std::string_view> keys) {
  if (const std::optional<KeyLine> split = split_key(line)) {
    const std::string& key = split->key;
    if (key == "carom" || key == "name" || key == "meta" || key == "legend") return true;
    if (key == "costs" && split->value.starts_with("[[")) return true;
    if (std::ranges::count(keys, key) > 0 || is_setting(*split)) return true;
    // A variable with a type, as in `grid: list[str] = [`.
    if (contains(split->value, '=') && starts_list(line, true)) return false;
    const auto is_near = [&](std::string_view known) {
      return edit_distance(key, known) <= (known.size() > 4 ? 2U : 1U);
    };
    if (std::ranges::any_of(keys, is_near) || is_near("legend")) return true;
    const bool is_one_word = !contains(trim(line.substr(0, line.find(':'))), ' ');
    return is_one_word && is_lower(line[0]) && !split->value.empty() && key != "title" &&
           key != "level";
  }
  const std::string word = lower_case(take_word(line, "=,;"));
  if (std::ranges::count(keys, word) == 0) return false;
  const bool has_equals = contains(line, '=');
  return has_equals ||
         (!take_word(line, ",;").empty() && take_word(line, ",;").empty() && word != "edge");
}

/// "Door" is made of grid symbols, but nobody types a row like that.
bool starts_capitalised(std::string_view line) {
  return line.size() >= 3 && is_upper(line[0]) && is_lower(line[1]) && is_lower(line[2]);
}

/// Letters of any script, as against the blocks, arrows, emoji and wide punctuation of grids.
bool is_foreign_letter(std::string_view character) {
  const auto lead = static_cast<unsigned char>(character[0]);
  if (character.size() == 1) return lead >= 0xC0;  // Latin-1
  if (character.starts_with("\xE3\x80")) return false;
  return lead >= 0xC3 && lead <= 0xED && lead != 0xE2;
}

/// What the characters of a line are, leaving out those that may separate cells.
struct Census {
  int characters = 0;
  int strangers = 0;
  int letters = 0;
  int foreign_letters = 0;
  int floors_and_walls = 0;
  bool has_word = false;
  std::bitset<128> strange_letters;

  Census(std::string_view text, const SymbolTable& symbols) {
    bool after_letter = false;
    while (!text.empty()) {
      const std::string_view character = first_character(text);
      text.remove_prefix(character.size());
      const char c = character[0];
      const bool is_strange = !symbols.knows(character);
      const bool is_foreign = is_strange && is_foreign_letter(character);
      has_word |= is_foreign || (after_letter && (is_letter(c) || is_digit(c)));
      after_letter = is_letter(c);
      if (is_separator(c)) continue;
      ++characters;
      strangers += is_strange || is_digit(c) ? 1 : 0;
      letters += is_letter(c) || is_foreign ? 1 : 0;
      foreign_letters += is_foreign ? 1 : 0;
      floors_and_walls += c == '.' || c == '#' ? 1 : 0;
      if (is_strange && is_letter(c)) strange_letters.set(static_cast<std::size_t>(to_lower(c)));
    }
  }
};

/// Whether most of what lies between separators is a symbol. Titles hold numbers too, so those
/// count for less.
bool has_cells(std::string_view text, const SymbolTable& symbols) {
  int words = 0;
  int known = 0;
  int numbers = 0;
  for (std::string_view word; !(word = take_word(text, ",;\"'")).empty(); ++words) {
    if (symbols.knows(word)) ++(only_digits(word) ? numbers : known);
  }
  return (known > 1 && known * 2 >= words) || (known + numbers) * 3 > words * 2;
}

/// Whether one word is a row by itself, as in "S..# <- start here".
bool holds_row(std::string_view text, const SymbolTable& symbols) {
  const auto is_known = [&](char c) { return symbols.knows(c); };
  for (std::string_view word; !(word = take_word(text)).empty();) {
    const bool has_tiles =
        word.find_first_of(".#") != std::string_view::npos && !contains(word, '1');
    if (word.size() >= 3 && has_tiles && std::ranges::all_of(word, is_known)) return true;
  }
  return false;
}

LineKind classify_words(std::string_view line, const SymbolTable& symbols) {
  if (has_cells(line, symbols)) return LineKind::row;
  // A heading or a comment: "## Cave", "; 12", "// easy".
  const std::size_t marks = line.find_first_not_of("#/;");
  const bool is_marked = marks != 0 && marks != std::string_view::npos && line[marks] == ' ';
  const std::string_view text = is_marked ? trim(line.substr(marks)) : line;
  if (is_marked && line[0] != '#' && only_digits(text)) return LineKind::title;

  // A heading may end as it began.
  if (holds_row(is_marked ? text.substr(0, text.find_last_not_of('#') + 1) : text, symbols))
    return LineKind::row;

  const Census census(text, symbols);
  const std::size_t variety = census.strange_letters.count() + census.foreign_letters;
  if (!census.has_word || census.floors_and_walls * 3 > census.characters) return LineKind::row;
  const bool has_spaces = is_marked || contains(text, ' ');
  const bool is_plain = census.floors_and_walls == 0;
  const bool is_heading = is_plain && starts_capitalised(text);
  const bool is_title =
      has_spaces ? is_heading || (variety >= 2 && census.strangers * 3 > census.characters)
                 : is_plain && variety >= (is_heading ? 2U : 3U);
  // Under `other`, any letters make a row.
  if (is_title && symbols.given().other() == nullptr) return LineKind::title;
  if (is_title || is_heading) return LineKind::maybe_title;
  if (variety == 0) return LineKind::row;
  const bool is_wordy =
      census.strangers >= 2 && (census.letters * 2 >= census.characters || is_plain);
  return is_wordy && census.floors_and_walls <= 1 ? LineKind::maybe_title : LineKind::row;
}

/// The kind of a line that only numbers a level: "#1", "1.", "1)", "1-1", "; 1" or "--- 1 ---".
std::optional<LineKind> classify_numbering(std::string_view line, const SymbolTable& symbols) {
  constexpr std::size_t longest = 80;
  // Most rows of a grid go no further than this.
  const char last = line.back();
  const bool may_end_it = is_digit(last) || last == ')' || last == '-' || last == '=' ||
                          last == '*' || (last == '.' && is_digit(line[0]));
  if (!may_end_it || line.size() > longest) return std::nullopt;
  const std::size_t first = line.find_first_of("0123456789");
  if (first == std::string_view::npos || line[first] == '0') return std::nullopt;
  const std::size_t end = line.find_last_of("0123456789") + 1;
  const std::string_view before = trim(line.substr(0, first));
  const std::string_view after = trim(line.substr(end));
  const std::string_view number = line.substr(first, end - first);
  const std::size_t dash = number.find('-');
  const bool has_parts = dash != std::string_view::npos;
  const auto is_count = [](std::string_view part) { return only_digits(part) && part.size() <= 4; };
  if (!is_count(number.substr(0, dash)) || (has_parts && !is_count(number.substr(dash + 1))))
    return std::nullopt;

  // The user's legend may make a true row of it.
  const auto is_cell = [&](char c) { return c == ' ' || c == ';' || symbols.knows(c); };
  const bool has_legend = !symbols.given().empty();
  if (symbols.given().other() != nullptr || symbols.knows(line) ||
      (has_legend &&
       (std::ranges::all_of(line, is_cell) || (before == ";" && symbols.knows(number))))) {
    return std::nullopt;
  }
  const bool is_framed = before.size() >= 2 && before == after && contains("-=*", before[0]) &&
                         before.find_first_not_of(before[0]) == std::string_view::npos;
  if (is_framed && !symbols.knows(before[0])) return LineKind::title;
  if (before == ";" && after.empty()) return LineKind::title;
  const bool is_numbering = before.empty()
                                ? after == "." || after == ")" || (has_parts && after.empty())
                                : before == "#" && after.empty();
  return is_numbering ? std::optional(LineKind::maybe_title) : std::nullopt;
}

bool is_fence(std::string_view line, const SymbolTable& symbols) {
  return line.starts_with("```") || (line.starts_with("~~~") && !symbols.knows('~')) ||
         line == R"(""")" || line == "'''" || (line.starts_with("sep=") && line.size() <= 5);
}

bool starts_json_object(std::string_view line) {
  if (!line.starts_with('{')) return false;
  line = trim(line.substr(1));
  if (line.empty() || !is_quote(line[0])) return !line.starts_with('{') && contains(line, ':');
  const std::size_t close = closing_quote(line);
  if (close == std::string_view::npos) return true;
  const std::string_view rest = trim(line.substr(close + 1));
  return !rest.starts_with(',') && !rest.starts_with('}');
}

}  // namespace

std::string KeyLine::text() const {
  if (!is_quoted) return std::string(value);
  std::string text;
  bool is_inside = true;
  for (std::size_t at = 0; at < value.size(); ++at) {
    if (value[at] != '"') {
      text += value[at];
    } else if (is_inside && value.substr(at).starts_with(R"("")")) {
      text += value[++at];
    } else {
      is_inside = !is_inside;
    }
  }
  return text;
}

std::optional<KeyLine> split_key(std::string_view line) {
  const bool is_quoted = line.starts_with('"');
  if (is_quoted) line.remove_prefix(1);
  const std::size_t colon = line.substr(0, 32).find(':');
  if (colon == std::string_view::npos || !is_letter(line[0])) return std::nullopt;
  const auto unpadded = [](std::string_view text) {
    return trim(text.substr(0, text.find_last_not_of(",;\t ") + 1));
  };
  std::string_view value = unpadded(line.substr(colon + 1));
  if (is_quoted) {
    // The padding may be in quotes too.
    while (value.size() > 2 && value.ends_with(R"("")") &&
           contains(",;\t", value[value.size() - 3])) {
      value = unpadded(value.substr(0, value.size() - 2));
    }
    if (value.ends_with('"')) value = unpadded(value.substr(0, value.size() - 1));
  }
  KeyLine split{lower_case(trim(line.substr(0, colon))), value, is_quoted};
  for (char& c : split.key) {
    if (c == ' ' || c == '-') c = '_';
    if (!is_lower(c) && c != '_') return std::nullopt;
  }
  return split;
}

std::optional<SizeLine> read_size(std::string_view line) {
  constexpr std::string_view separators = ",;xX*\xC3\x97";  // The last two bytes are a times sign.
  if (line.empty() || line.size() > sample_size || !is_digit(line[0])) return std::nullopt;
  const auto number = [](std::string_view word) -> std::optional<std::int64_t> {
    if (!only_digits(word) || word[0] == '0') return std::nullopt;
    return parse_integer(word).value_or(std::numeric_limits<std::int64_t>::max());
  };
  const std::optional<std::int64_t> first = number(take_word(line, separators));
  const std::string_view word = take_word(line, separators);
  const std::optional<std::int64_t> second = number(word);
  if (!first || (!second && !word.empty()) || !take_word(line, separators).empty()) {
    return std::nullopt;
  }
  return SizeLine{*first, second};
}

bool could_be_row(std::string_view title) {
  title = trim(title);
  return !contains(title, ' ') && !starts_capitalised(title) &&
         std::ranges::all_of(title, is_ascii);
}

LineKind classify(std::string_view line, const SymbolTable& symbols) {
  const bool has_blank_cells = symbols.knows(' ') || symbols.knows("");
  if (has_blank_cells && !line.empty() && trim(line).empty() &&
      (symbols.knows(line[0]) || (line[0] == '\t' && symbols.knows("")))) {
    return LineKind::row;
  }
  line = trim(line);
  if (line.empty()) return LineKind::blank;
  if (const std::optional<LineKind> kind = classify_numbering(line, symbols)) return *kind;
  const std::string_view sample = line.substr(0, sample_size);
  const auto is_known = [&](char c) { return symbols.knows(c); };
  if (std::ranges::all_of(sample, is_known) && !contains(sample, ':')) {
    const bool is_word = symbols.given().empty() && !symbols.is_version_2() &&
                         starts_capitalised(line) && std::ranges::all_of(sample, is_letter);
    return is_word ? LineKind::maybe_title : LineKind::row;
  }
  if (std::ranges::all_of(line, is_separator)) {
    return symbols.knows("") ? LineKind::row : LineKind::blank;
  }
  if (starts_json_object(line) || line == "{}") return LineKind::json;
  if (is_fence(line, symbols)) return LineKind::fence;
  if ((is_letter(line[0]) || line[0] == '"') && is_key_line(sample, sure_keys(symbols)))
    return LineKind::key;
  if (std::string_view rest = sample;
      lower_case(take_word(rest)) == "type" && lower_case(trim(rest)) == "octile") {
    return LineKind::moving_ai;
  }
  if (line.size() >= 3 && contains("-=*", line[0]) &&
      line.find_first_not_of(line[0]) == std::string_view::npos) {
    return LineKind::rule;
  }
  const LineKind kind = classify_words(sample, symbols);
  if (starts_list(line, kind == LineKind::row) && !is_known(line[list_start(line)])) {
    return LineKind::list;
  }
  if (kind == LineKind::row && has_cells(sample, symbols)) return kind;
  return read_size(line) ? LineKind::size : kind;
}

}  // namespace carom
