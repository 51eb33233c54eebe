#include "formats/picture/lines.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace carom::picture {
namespace {

/// Fewer runs than this are too little evidence for a fit that is not exact.
constexpr std::size_t least_runs = 5;

/// The distances between neighbouring edges.
std::vector<int> runs_of(const Lines& edges) {
  std::vector<int> runs;
  for (std::size_t i = 1; i < edges.size(); ++i) runs.push_back(edges[i] - edges[i - 1]);
  return runs;
}

/// Rounding to pixels moves an edge by up to one; smoothing moves it a little further.
bool near(double found, double expected, double cell_size) {
  return std::abs(found - expected) <= std::max(1.0, cell_size / 6);
}

/// The mean of the runs that are about as short as the shortest.
double shortest_kind(const std::vector<int>& runs) {
  const int shortest = *std::ranges::min_element(runs);
  double sum = 0;
  int count = 0;
  for (const int run : runs) {
    if (2 * run > 3 * shortest) continue;
    sum += run;
    ++count;
  }
  return sum / count;
}

int rounded(double value) { return static_cast<int>(std::lround(value)); }

}  // namespace

Lines even_lines(int first, int end, int size) {
  Lines lines;
  lines.reserve((end - first) / size + 1);
  for (int at = first; at <= end; at += size) lines.push_back(at);
  return lines;
}

int common_size(const Lines& edges) {
  int size = 0;
  for (const int run : runs_of(edges)) size = std::gcd(size, run);
  return size;
}

std::optional<Lines> fit_blocks(const Lines& edges) {
  const std::vector<int> runs = runs_of(edges);
  const int shortest = *std::ranges::min_element(runs);
  if (shortest < 2) return std::nullopt;
  if (shortest == common_size(edges)) return even_lines(edges.front(), edges.back(), shortest);
  if (runs.size() < least_runs) return std::nullopt;

  const double guess = shortest_kind(runs);
  Lines lines{edges.front()};
  for (const int run : runs) {
    const int first = lines.back();
    const int cells = std::max(1, rounded(run / guess));
    for (int cell = 1; cell <= cells; ++cell) {
      lines.push_back(first + rounded(1.0 * run * cell / cells));
    }
  }
  const double size = (edges.back() - edges.front()) / static_cast<double>(lines.size() - 1);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (!near(lines[i] - edges.front(), size * static_cast<double>(i), size)) return std::nullopt;
  }
  return lines;
}

std::optional<Lines> fit_thin_lines(const Lines& edges) {
  const std::vector<int> runs = runs_of(edges);
  if (runs.size() < 3 || runs.size() % 2 == 0) return std::nullopt;
  std::vector<int> walls;
  std::vector<int> corridors;
  for (std::size_t i = 0; i < runs.size(); ++i) (i % 2 == 0 ? walls : corridors).push_back(runs[i]);
  if (*std::ranges::max_element(walls) >= *std::ranges::min_element(corridors)) return std::nullopt;

  // Where no wall starts or ends along a whole line, one run covers several corridors.
  const double wall = shortest_kind(walls);
  const double pitch = shortest_kind(corridors) + wall;
  Lines lines{edges[0], edges[1]};
  for (std::size_t i = 0; i < corridors.size(); ++i) {
    const int first = lines.back();
    const double span = corridors[i] + wall;
    const int count = std::max(1, rounded(span / pitch));
    if (!near(span, count * pitch, pitch)) return std::nullopt;
    for (int passed = 1; passed < count; ++passed) {
      lines.push_back(first + rounded(span * passed / count - wall));
      lines.push_back(first + rounded(span * passed / count));
    }
    lines.push_back(edges[2 * i + 2]);
    lines.push_back(edges[2 * i + 3]);
  }
  return lines;
}

Lines join_narrow_runs(const Lines& edges) {
  // Corridors cover most of a maze of thin lines, so the median pixel lies in one.
  std::vector<int> runs = runs_of(edges);
  std::ranges::sort(runs);
  auto corridor = runs.begin();
  for (int covered = *corridor; 2 * covered < edges.back() - edges.front();) covered += *++corridor;

  const auto narrow = [&](std::size_t end) {
    return 2 * (edges[end] - edges[end - 1]) < *corridor;
  };
  Lines kept{edges.front()};
  for (std::size_t i = 1; i + 1 < edges.size(); ++i) {
    if (!narrow(i) || !narrow(i + 1)) kept.push_back(edges[i]);
  }
  kept.push_back(edges.back());
  return kept;
}

Lines drop_weak_edges(const Lines& edges, const std::vector<int>& lengths) {
  if (edges.size() <= least_runs) return edges;
  std::vector<int> inner(lengths.begin() + 1, lengths.end() - 1);
  const auto typical = inner.begin() + std::ssize(inner) * 9 / 10;
  std::ranges::nth_element(inner, typical);
  Lines strong;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (3 * lengths[i] >= 2 * *typical) strong.push_back(edges[i]);
  }
  std::vector<int> runs = runs_of(strong);
  if (runs.empty()) return edges;
  const auto usual_run = runs.begin() + std::ssize(runs) / 4;
  std::ranges::nth_element(runs, usual_run);
  const int reach = *usual_run / 2;

  // An edge gives way to a longer one within half a cell.
  Lines kept{edges.front()};
  int kept_length = lengths.front();
  for (std::size_t i = 1; i < edges.size(); ++i) {
    if (edges[i] - kept.back() > reach) {
      kept.push_back(edges[i]);
    } else if (lengths[i] > kept_length) {
      kept.back() = edges[i];
    } else {
      continue;
    }
    kept_length = lengths[i];
  }
  return kept.size() > least_runs ? kept : edges;
}

}  // namespace carom::picture
