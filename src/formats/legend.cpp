#include "formats/legend.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "carom/error.hpp"
#include "formats/notation.hpp"
#include "support/ascii.hpp"
#include "support/text.hpp"

namespace carom {
namespace {

// A symbol that is no key is tried against every range.
constexpr std::size_t max_ranges = 256;

/// Splits "cave:12" into "cave:" and 12.
std::optional<std::int64_t> take_last_number(std::string_view& key) {
  const std::size_t digits = key.find_last_not_of("0123456789") + 1;
  const std::optional<std::int64_t> number = parse_integer(key.substr(digits));
  key = key.substr(0, digits);
  return number;
}

GridSize parse_grid_size(std::string_view text) {
  if (text == "pixels") return {};
  const auto [rows, cols] = parse_size(text);
  return {rows, cols};
}

}  // namespace

Legend::Legend(std::string_view text) {
  // A key has at least one character, so ",=wall" and "==wall" need no escapes.
  const auto skip_commas = [](std::string_view rest) {
    rest = trim(rest);
    while (rest.starts_with(',') && (!rest.starts_with(",=") || rest.starts_with(",=="))) {
      rest = trim(rest.substr(1));
    }
    return rest;
  };
  for (std::string_view rest = skip_commas(text); !rest.empty();) {
    const std::size_t equals = rest.find('=', 1);
    const std::size_t end = std::min(rest.find(',', 1), rest.size());
    try {
      if (equals > end) {
        throw Error(quote(rest.substr(0, end)) +
                    " is not a legend entry; write SYMBOL=MEANING, as in 1=wall or space=floor");
      }
      const std::string_view key = trim(rest.substr(0, equals));
      const std::string_view value = trim(rest.substr(equals + 1, end - equals - 1));
      if (key == "grid" && (value == "pixels" || (!value.empty() && is_digit(value[0])))) {
        grid_ = parse_grid_size(value);
      } else if (key == "numbers" && (value == "cost" || value == "costs")) {
        reads_costs_ = true;
      } else {
        add(key, parse_meaning(value));
      }
    } catch (const Error& error) {
      throw Error(error.message(), {.column = rest.data() - text.data() + 1});
    }
    rest = skip_commas(rest.substr(std::min(end + 1, rest.size())));
  }
}

void Legend::add(std::string_view key, Meaning meaning) {
  const auto twice = [&] { return Error("the legend gives " + quote(key) + " twice"); };
  if (key == "other") {
    if (other_) throw twice();
    other_ = std::move(meaning);
    return;
  }
  Entry entry{std::string(key == "space" ? " " : key == "empty" ? "" : key), std::move(meaning)};
  std::string_view prefix = key;
  if (const auto last = take_last_number(prefix); last && prefix.ends_with('-')) {
    prefix.remove_suffix(1);
    if (const auto first = take_last_number(prefix)) {
      if (*first > *last) throw Error("the range " + quote(key) + " runs backward");
      if (ranges_.size() == max_ranges) {
        throw Error(fmt::format("a legend has at most {} ranges", max_ranges));
      }
      entry = {std::string(prefix), std::move(entry.meaning), true, *first, *last};
    }
  }
  if (!entry.is_range && by_key_.contains(entry.key)) throw twice();
  insert(std::move(entry));
}

void Legend::insert(Entry entry) {
  if (entry.is_range) {
    ranges_.push_back(entries_.size());
  } else {
    by_key_.emplace(entry.key, entries_.size());
  }
  entries_.push_back(std::move(entry));
}

const Meaning* Legend::find(std::string_view key) const {
  if (const auto found = by_key_.find(key); found != by_key_.end()) {
    return &entries_[found->second].meaning;
  }
  if (ranges_.empty()) return nullptr;
  const std::optional<std::int64_t> number = take_last_number(key);
  for (const std::size_t index : ranges_) {
    const Entry& range = entries_[index];
    if (number && range.key == key && *number >= range.first && *number <= range.last) {
      return &range.meaning;
    }
  }
  return nullptr;
}

void Legend::fill_from(const Legend& fallback) {
  for (const Entry& entry : fallback.entries_) {
    if (entry.is_range || find(entry.key) == nullptr) insert(entry);
  }
  if (!other_) other_ = fallback.other_;
  reads_costs_ |= fallback.reads_costs_;
  if (!grid_) grid_ = fallback.grid_;
}

}  // namespace carom
