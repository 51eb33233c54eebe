#include "formats/picture/survey.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <tuple>
#include <utility>

namespace carom::picture {
namespace {

int count_bits(std::span<const std::uint64_t> words) {
  int count = 0;
  for (const std::uint64_t word : words) count += std::popcount(word);
  return count;
}

void tally(std::uint64_t bits, int first, std::vector<int>& counts) {
  for (; bits != 0; bits &= bits - 1) ++counts[first + std::countr_zero(bits)];
}

/// Word `i` of row `y`. All is light beyond the picture.
std::uint64_t word_at(const Bitmap& picture, int i, int y) {
  const bool inside = y >= 0 && y < picture.height() && i >= 0 && i * 64 < picture.width();
  return inside ? picture.row(y)[i] : 0;
}

/// For each pixel of a word, the one to its left.
std::uint64_t left_of(const Bitmap& picture, int i, int y) {
  return word_at(picture, i, y) << 1U | word_at(picture, i - 1, y) >> 63U;
}

std::uint64_t right_of(const Bitmap& picture, int i, int y) {
  return word_at(picture, i, y) >> 1U | word_at(picture, i + 1, y) << 63U;
}

Changes column_changes(const Bitmap& picture, int least_edge) {
  const std::vector<int> none(picture.width() + 1);
  Changes changes{none, none};
  for (int y = 0; y < picture.height(); ++y) {
    for (int i = 0; i * 64 <= picture.width(); ++i) {
      const auto to_dark = [&](int at) {
        return word_at(picture, i, at) & ~left_of(picture, i, at);
      };
      const auto to_light = [&](int at) {
        return left_of(picture, i, at) & ~word_at(picture, i, at);
      };
      const auto kept = [&](const auto& edge) {
        std::uint64_t bits = edge(y);
        if (least_edge > 1) bits &= edge(y - 1);
        if (least_edge > 2) bits &= edge(y + 1);
        return bits;
      };
      tally(kept(to_dark), i * 64, changes.to_dark);
      tally(kept(to_light), i * 64, changes.to_light);
    }
  }
  return changes;
}

Changes row_changes(const Bitmap& picture, int least_edge) {
  const std::vector<int> none(picture.height() + 1);
  Changes changes{none, none};
  for (int y = 0; y <= picture.height(); ++y) {
    for (int i = 0; i * 64 < picture.width(); ++i) {
      const auto length = [&](int dark, int light) {
        std::uint64_t edge = word_at(picture, i, dark) & ~word_at(picture, i, light);
        if (edge == 0) return 0;
        if (least_edge > 1) edge &= left_of(picture, i, dark) & ~left_of(picture, i, light);
        if (least_edge > 2) edge &= right_of(picture, i, dark) & ~right_of(picture, i, light);
        return std::popcount(edge);
      };
      changes.to_dark[y] += length(y, y - 1);
      changes.to_light[y] += length(y - 1, y);
    }
  }
  return changes;
}

/// The box narrowed, across or down, to its longest stretch between blank lines. A corridor that
/// runs from gap to gap is blank too, so a neighbour that lines up with that stretch is kept.
Box longest_stretch(const Bitmap& picture, const Box& box, bool across) {
  const Bitmap inside = picture.only(box);
  const std::vector<int> profile = across ? column_profile(inside) : row_profile(inside);
  std::vector<Box> stretches;
  for (int at = 0; at < std::ssize(profile); ++at) {
    const int first = at;
    while (at < std::ssize(profile) && profile[at] > 0) ++at;
    if (at == first) continue;
    stretches.push_back(across ? Box{first, box.top, at, box.bottom}
                               : Box{box.left, first, box.right, at});
  }
  if (stretches.empty()) return box;
  const auto longest = std::ranges::max_element(stretches, {}, [across](const Box& stretch) {
    return across ? stretch.right - stretch.left : stretch.bottom - stretch.top;
  });
  const Box main = *dark_bounds(inside.only(*longest));
  const auto lines_up = [&](const Box& stretch) {
    const Box other = *dark_bounds(inside.only(stretch));
    return across ? std::abs(other.top - main.top) + std::abs(other.bottom - main.bottom) < 5
                  : std::abs(other.left - main.left) + std::abs(other.right - main.right) < 5;
  };
  const Box first = longest != stretches.begin() && lines_up(longest[-1]) ? longest[-1] : *longest;
  const Box last = longest + 1 != stretches.end() && lines_up(longest[1]) ? longest[1] : *longest;
  return {first.left, first.top, last.right, last.bottom};
}

/// The stretch from the first line that is not all dark to the last.
std::pair<int, int> within_solid(const std::vector<int>& profile, int solid) {
  int first = 0;
  auto end = static_cast<int>(profile.size());
  while (first < end && profile[first] == solid) ++first;
  while (first < end && profile[end - 1] == solid) --end;
  return {first, end};
}

}  // namespace

std::optional<Box> dark_bounds(const Bitmap& picture) {
  Box box{picture.width(), picture.height(), 0, 0};
  const auto set = [](std::uint64_t word) { return word != 0; };
  for (int y = 0; y < picture.height(); ++y) {
    const auto row = picture.row(y);
    const auto first = std::ranges::find_if(row, set);
    if (first == row.end()) continue;
    std::size_t last = row.size() - 1;
    while (row[last] == 0) --last;
    box.left = std::min<int>(box.left, (first - row.begin()) * 64 + std::countr_zero(*first));
    box.right = std::max<int>(box.right, (last + 1) * 64 - std::countl_zero(row[last]));
    box.top = std::min(box.top, y);
    box.bottom = y + 1;
  }
  return box.bottom > 0 ? std::optional(box) : std::nullopt;
}

std::vector<int> row_profile(const Bitmap& picture) {
  std::vector<int> profile(picture.height());
  for (int y = 0; y < picture.height(); ++y) profile[y] = count_bits(picture.row(y));
  return profile;
}

std::vector<int> column_profile(const Bitmap& picture) {
  std::vector<int> profile(picture.width());
  for (int y = 0; y < picture.height(); ++y) {
    for (int i = 0; i * 64 < picture.width(); ++i) tally(picture.row(y)[i], i * 64, profile);
  }
  return profile;
}

std::optional<Box> main_part(const Bitmap& picture) {
  Box page;
  std::tie(page.top, page.bottom) = within_solid(row_profile(picture), picture.width());
  std::tie(page.left, page.right) = within_solid(column_profile(picture), picture.height());
  const Box box = longest_stretch(picture, longest_stretch(picture, page, false), true);
  // Where it touches a solid line, that line was its frame.
  const auto is_clear = [](int side, int page_side, int edge) {
    return side != page_side || side == edge;
  };
  const bool stands_free = is_clear(box.left, page.left, 0) && is_clear(box.top, page.top, 0) &&
                           is_clear(box.right, page.right, picture.width()) &&
                           is_clear(box.bottom, page.bottom, picture.height());
  if (!stands_free || box == dark_bounds(picture) || !is_frame(picture.only(box), box)) return {};
  return box;
}

bool is_frame(const Bitmap& picture, const Box& box) {
  const int width = box.right - box.left;
  const int height = box.bottom - box.top;
  if (width < 3 || height < 3) return false;
  const auto dark_row = [&](int y) { return 2 * count_bits(picture.row(y)) > width; };
  const auto dark_column = [&](int x) {
    int count = 0;
    for (int y = box.top; y < box.bottom; ++y) count += static_cast<int>(picture.dark(x, y));
    return 2 * count > height;
  };
  return (dark_row(box.top) || dark_row(box.top + 1)) &&
         (dark_row(box.bottom - 1) || dark_row(box.bottom - 2)) &&
         (dark_column(box.left) || dark_column(box.left + 1)) &&
         (dark_column(box.right - 1) || dark_column(box.right - 2));
}

bool has_pixel_corridor(const Bitmap& picture, const Box& box) {
  for (int y = box.top + 1; y + 1 < box.bottom; ++y) {
    const auto above = picture.row(y - 1);
    const auto row = picture.row(y);
    const auto below = picture.row(y + 1);
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::uint64_t between = above[i] & ~row[i] & below[i];
      if ((between & between >> 1U & between >> 2U) != 0) return true;
    }
  }
  return false;
}

bool is_pixel_lattice(const Bitmap& picture, const Box& box) {
  constexpr int sample_rows = 64;
  if ((box.right - box.left) % 2 == 0 || (box.bottom - box.top) % 2 == 0) return false;
  const std::uint64_t post_columns = std::uint64_t{0x5555555555555555} << (box.left % 2);
  std::int64_t posts = 0;
  std::int64_t places = 0;
  for (int y = box.top + 1; y + 1 < std::min(box.bottom, box.top + sample_rows); y += 2) {
    for (int i = 0; i * 64 < picture.width(); ++i) {
      if ((picture.row(y)[i] & ~post_columns) != 0) return false;
      posts += std::popcount(picture.row(y + 1)[i] & post_columns);
    }
    places += (box.right - box.left + 1) / 2;
  }
  return 8 * posts > 7 * places;
}

bool repeats_a_row(const Bitmap& picture, const Box& box) {
  for (int y = box.top + 1; y < box.bottom; ++y) {
    if (std::ranges::equal(picture.row(y), picture.row(y - 1))) return true;
  }
  return false;
}

bool has_thick_walls(const Bitmap& picture, const Box& box) {
  constexpr int sample_rows = 64;
  // An odd step meets rows of walls and rows of corridors alike.
  const int step = (box.bottom - box.top) / sample_rows / 2 * 2 + 1;
  std::int64_t dark = 0;
  std::int64_t thin = 0;
  for (int y = box.top; y < box.bottom; y += step) {
    for (int i = 0; i * 64 < picture.width(); ++i) {
      const std::uint64_t across = left_of(picture, i, y) | right_of(picture, i, y);
      const std::uint64_t down = word_at(picture, i, y - 1) | word_at(picture, i, y + 1);
      dark += std::popcount(word_at(picture, i, y));
      thin += std::popcount(word_at(picture, i, y) & ~(across & down));
    }
  }
  return 4 * thin < dark;
}

bool is_sparse(const Bitmap& picture, const Box& box) {
  std::int64_t dark = 0;
  for (int y = box.top; y < box.bottom; ++y) dark += count_bits(picture.row(y));
  return 4 * dark < std::int64_t{box.right - box.left} * (box.bottom - box.top);
}

Outline outline_of(const Bitmap& picture, int least_edge) {
  return {column_changes(picture, least_edge), row_changes(picture, least_edge), least_edge};
}

}  // namespace carom::picture
