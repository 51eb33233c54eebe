#include "formats/picture/lines.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <utility>

namespace carom::picture {
namespace {

// Less than these is too little evidence for a loose fit.
constexpr int least_loose_cells = 5;
constexpr double least_loose_size = 2.5;
constexpr double least_loose_pitch = 6.5;

/// How far rounding to whole pixels can move an edge from where the others say it is.
constexpr double rounding_slack = 1.25;

int rounded(double value) { return static_cast<int>(std::lround(value)); }

int lower_quartile(std::vector<int> values) {
  const auto place = values.begin() + std::ssize(values) / 4;
  std::ranges::nth_element(values, place);
  return *place;
}

/// The places whose length is above 0, and is not outdone within `reach`.
Lines peaks(const std::vector<int>& lengths, int reach) {
  Lines kept;
  for (int at = 0; at < std::ssize(lengths); ++at) {
    if (lengths[at] == 0) continue;
    if (kept.empty() || at - kept.back() > reach) {
      kept.push_back(at);
    } else if (lengths[at] > lengths[kept.back()]) {
      kept.back() = at;
    }
  }
  return kept;
}

/// Places `pitch` apart, from `origin`.
struct Comb {
  double origin;
  double pitch;

  [[nodiscard]] int tooth_near(int edge) const { return rounded((edge - origin) / pitch); }
  [[nodiscard]] int place_of(int tooth) const { return rounded(origin + tooth * pitch); }

  /// Whether each edge has a tooth to itself, no more than `slack` pixels away.
  [[nodiscard]] bool matches(std::span<const int> edges, double slack) const {
    int previous = -1;
    return std::ranges::all_of(edges, [&](int edge) {
      const int tooth = tooth_near(edge);
      return std::exchange(previous, tooth) < tooth &&
             std::abs(origin + tooth * pitch - edge) <= slack;
    });
  }

  [[nodiscard]] double misfit(std::span<const int> edges) const {
    double sum = 0;
    for (const int edge : edges) sum += std::abs(origin + tooth_near(edge) * pitch - edge);
    return sum;
  }
};

/// The usual thickness of the walls inside the frame, or else that of the frame.
double wall_thickness(const Edges& edges) {
  std::vector<int> widths;
  for (std::size_t i = 1; i + 1 < edges.starts.size(); ++i) {
    widths.push_back(*std::ranges::upper_bound(edges.ends, edges.starts[i]) - edges.starts[i]);
  }
  // A line with one side missing measures as far as the next line, and a thick frame is no guide.
  const int frame = edges.ends.front() - edges.starts.front();
  std::erase_if(widths, [frame](int width) { return width > frame + 1; });
  if (widths.empty()) return frame;
  const int usual = lower_quartile(widths);
  std::erase_if(widths, [usual](int width) { return std::abs(width - usual) > 1; });
  return std::accumulate(widths.begin(), widths.end(), 0.0) / static_cast<double>(widths.size());
}

/// Whether there is a wall at each end, and room between them.
bool is_enclosed(const Edges& edges) {
  const auto& [starts, ends] = edges;
  return !starts.empty() && !ends.empty() && starts.front() < ends.front() &&
         ends.front() < starts.back() && starts.back() < ends.back();
}

std::optional<Lines> if_increasing(Lines lines) {
  if (std::ranges::adjacent_find(lines, std::greater_equal()) != lines.end()) return std::nullopt;
  return lines;
}

}  // namespace

Edges find_edges(const Changes& changes, int reach) {
  return {peaks(changes.to_dark, reach), peaks(changes.to_light, reach)};
}

Lines even_lines(int first, int end, int size) {
  Lines lines;
  lines.reserve((end - first) / size + 1);
  for (int at = first; at <= end; at += size) lines.push_back(at);
  return lines;
}

int common_size(const Edges& edges, int first, int length) {
  int size = length;
  for (const int edge : edges.starts) size = std::gcd(size, edge - first);
  for (const int edge : edges.ends) size = std::gcd(size, edge - first);
  return size;
}

std::optional<Lines> fit_blocks(const Edges& edges, Fit fit) {
  if (!is_enclosed(edges)) return std::nullopt;
  const int first = edges.starts.front();
  const int length = edges.ends.back() - first;
  if (fit == Fit::exact) {
    const int size = common_size(edges, first, length);
    return size > 1 ? std::optional(even_lines(first, first + length, size)) : std::nullopt;
  }
  // Misfit is measured in cells, so a grid that is too fine loses to the true one.
  std::optional<Comb> best;
  const auto misfit = [&](const Comb& comb) {
    return (comb.misfit(edges.starts) + comb.misfit(edges.ends)) / comb.pitch;
  };
  double least_size = least_loose_size;
  for (int cells = least_loose_cells; cells * least_size <= length; ++cells) {
    const Comb comb{1.0 * first, 1.0 * length / cells};
    if (comb.tooth_near(edges.ends.front()) == 0) continue;
    // Smoothing shortens the free end of a wall by up to a third of a cell.
    const double slack = std::clamp(rounding_slack, comb.pitch / 3, comb.pitch / 2.5);
    if (!comb.matches(edges.starts, slack) || !comb.matches(edges.ends, slack)) continue;
    least_size = std::max(least_size, comb.pitch / 2);
    if (!best || misfit(comb) < misfit(*best)) best = comb;
  }
  if (!best) return std::nullopt;
  Lines lines(best->tooth_near(first + length) + 1);
  for (int tooth = 0; tooth < std::ssize(lines); ++tooth) lines[tooth] = best->place_of(tooth);
  for (const int edge : edges.starts) lines[best->tooth_near(edge)] = edge;
  for (const int edge : edges.ends) lines[best->tooth_near(edge)] = edge;
  return if_increasing(std::move(lines));
}

std::optional<Lines> fit_thin_lines(const Edges& edges, Fit fit) {
  if (!is_enclosed(edges)) return std::nullopt;
  const auto starts = std::span(edges.starts).subspan(1);
  const auto ends = std::span(edges.ends).first(edges.ends.size() - 1);
  const double wall = wall_thickness(edges);
  const double length = starts.back() - ends.front() + wall;
  const int frame =
      std::max(ends.front() - edges.starts.front(), edges.ends.back() - starts.back());
  const int fewest = fit == Fit::exact ? 1 : least_loose_cells / 2;
  const double least_pitch =
      std::max({2 * wall + 0.5, wall + frame, fit == Fit::loose ? least_loose_pitch : 0});
  for (int corridors = fewest; corridors * least_pitch < length; ++corridors) {
    const Comb openings{1.0 * ends.front(), length / corridors};
    const Comb closings{openings.origin + openings.pitch - wall, openings.pitch};
    if (openings.tooth_near(ends.back()) >= corridors) continue;
    const double slack = fit == Fit::exact ? 0 : std::max(rounding_slack, openings.pitch / 6);
    if (!openings.matches(ends, slack) || !closings.matches(starts, slack)) continue;
    Lines lines{edges.starts.front()};
    for (int tooth = 0; tooth < corridors; ++tooth) {
      lines.insert(lines.end(), {openings.place_of(tooth), closings.place_of(tooth)});
    }
    for (const int edge : ends) lines[2 * openings.tooth_near(edge) + 1] = edge;
    for (const int edge : starts) lines[2 * closings.tooth_near(edge) + 2] = edge;
    lines.push_back(edges.ends.back());
    for (int tooth = 1; tooth < corridors; ++tooth) {
      // Where lines only meet end to end, the post between them seems to have no width.
      if (lines[2 * tooth] < lines[2 * tooth + 1]) continue;
      lines[2 * tooth] = closings.place_of(tooth - 1);
      lines[2 * tooth + 1] = openings.place_of(tooth);
    }
    return if_increasing(std::move(lines));
  }
  return std::nullopt;
}

}  // namespace carom::picture
