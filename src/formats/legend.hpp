// What an input's symbols mean: the value of --legend, and of a text level's `legend:` line.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/meaning.hpp"

namespace carom {

/// The cells that a picture shows.
struct GridSize {
  int rows = 0;
  int cols = 0;

  [[nodiscard]] bool is_pixels() const { return rows == 0; }
};

/// KEY=MEANING entries between commas. A key is any text, and may end in a range of numbers, as
/// "1-9" and "cave:10-19" do. Three words are special keys: `space`, `empty` and `other`.
/// The entry grid=ROWSxCOLS, or grid=pixels, gives the scale of a picture, and numbers=cost makes
/// each number that has no other meaning the cost of its cell.
class Legend {
 public:
  struct Entry {
    /// " " for `space` and "" for `empty`. For a range, what comes before the numbers.
    std::string key;
    Meaning meaning;
    bool is_range = false;
    std::int64_t first = 0;
    std::int64_t last = 0;
  };

  Legend() = default;
  /// Throws Error, whose column is the byte in `text` where the bad entry starts.
  explicit Legend(std::string_view text);

  /// The meaning of exactly this key, else of the first range that holds it, else null.
  [[nodiscard]] const Meaning* find(std::string_view key) const;
  /// What `other` means: all that has no meaning otherwise. Null if it is not given.
  [[nodiscard]] const Meaning* other() const { return other_ ? &*other_ : nullptr; }
  /// In the order given, without `other`.
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  [[nodiscard]] const std::optional<GridSize>& grid() const { return grid_; }
  [[nodiscard]] bool empty() const { return entries_.empty() && !other_ && !reads_costs_; }
  [[nodiscard]] bool reads_costs() const { return reads_costs_; }

  /// Takes the entries of `fallback` for the keys that have no meaning yet.
  void fill_from(const Legend& fallback);
  /// The key is taken as it is, and an earlier entry for it wins.
  void insert(Entry entry);

 private:
  void add(std::string_view key, Meaning meaning);

  std::vector<Entry> entries_;
  std::map<std::string, std::size_t, std::less<>> by_key_;
  std::vector<std::size_t> ranges_;
  std::optional<Meaning> other_;
  std::optional<GridSize> grid_;
  bool reads_costs_ = false;
};

}  // namespace carom
