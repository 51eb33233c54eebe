#include "formats/picture/lines.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <numeric>
#include <span>
#include <utility>

namespace carom::picture {
namespace {

// Less than these is too little evidence for a loose fit.
constexpr int least_loose_cells = 5;
constexpr double least_loose_size = 2.5;

/// How far rounding to whole pixels can move an edge from where the others say it is.
constexpr double rounding_slack = 1.25;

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

/// How far apart the edges' offsets from their teeth lie, for the best size of cell near `pitch`.
template <class Tooth>
double least_spread(double pitch, int cells, std::span<const int> edges, Tooth tooth_of) {
  const auto spread = [&](double size) {
    double least = std::numeric_limits<double>::max();
    double most = -least;
    for (const int& edge : edges) {
      const double offset = edge - static_cast<double>(tooth_of(edge)) * size;
      least = std::min(least, offset);
      most = std::max(most, offset);
    }
    return most - least;
  };
  // The spread is convex in the size of a cell.
  double low = pitch - 1.0 / cells;
  double high = 2 * pitch - low;
  for (int step = 0; step < 30; ++step) {
    const double third = (high - low) / 3;
    if (spread(low + third) < spread(high - third)) {
      high -= third;
    } else {
      low += third;
    }
  }
  return spread(low);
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

  /// Whether some comb near this one, rounded to whole pixels, gives the edges exactly.
  [[nodiscard]] bool rounds_to(std::span<const int> edges) const {
    const auto tooth = [this](int edge) { return tooth_near(edge); };
    return least_spread(pitch, tooth(edges.back()), edges, tooth) < 1;
  }

  /// Whether a start and an end that share a tooth are too far apart to be one blurred line.
  [[nodiscard]] bool merges(const Edges& edges) const {
    auto end = edges.ends.begin();
    return std::ranges::any_of(edges.starts, [&](int start) {
      const int tooth = tooth_near(start);
      while (end != edges.ends.end() && tooth_near(*end) < tooth) ++end;
      return end != edges.ends.end() && tooth_near(*end) == tooth &&
             std::abs(*end - start) >= std::max(2.0, pitch / 2);
    });
  }

  /// The teeth around `cells` cells, each moved to its edge if it has one.
  [[nodiscard]] Lines lines(int cells, const Edges& edges) const {
    Lines places(cells + 1);
    for (int tooth = 0; tooth <= cells; ++tooth) places[tooth] = place_of(tooth);
    for (const int edge : edges.starts) places[std::clamp(tooth_near(edge), 0, cells)] = edge;
    for (const int edge : edges.ends) places[std::clamp(tooth_near(edge), 0, cells)] = edge;
    return places;
  }
};

/// That of the thicker side, since the other may be cut short.
int frame_thickness(const Edges& edges) {
  return std::max(edges.ends.front() - edges.starts.front(),
                  edges.ends.back() - edges.starts.back());
}

/// All but the outside of the frame.
Edges inner_edges(const Edges& edges) {
  return {{edges.starts.begin() + 1, edges.starts.end()},
          {edges.ends.begin(), edges.ends.end() - 1}};
}

/// Whether there is a wall at each end, and room between them.
bool is_enclosed(const Edges& edges) {
  const auto& [starts, ends] = edges;
  return !starts.empty() && !ends.empty() && starts.front() < ends.front() &&
         ends.front() < starts.back() && starts.back() < ends.back();
}

/// Adds to the cells inside a frame those of the frame: at least one a side, however thin it is.
std::optional<Lines> with_frame(const Lines& inner, const Edges& edges) {
  const double size = 1.0 * (inner.back() - inner.front()) / static_cast<double>(inner.size() - 1);
  const auto cells_in = [size](int pixels) { return rounded((pixels - 0.75) / size); };
  Lines lines{edges.starts.front()};
  for (int cell = cells_in(inner.front() - lines.front()) - 1; cell > 0; --cell) {
    lines.push_back(inner.front() - rounded(cell * size));
  }
  lines.insert(lines.end(), inner.begin(), inner.end());
  for (int cell = 1; cell < cells_in(edges.ends.back() - inner.back()); ++cell) {
    lines.push_back(inner.back() + rounded(cell * size));
  }
  lines.push_back(edges.ends.back());
  return if_increasing(std::move(lines));
}

/// A loose fit of `fewest` cells or more, none above `most_size` pixels, from `first` to `end`.
std::optional<Lines> fit_between(const Edges& edges, int first, int end, int fewest,
                                 double most_size) {
  // Misfit is measured in cells, so a grid that is too fine loses to the true one.
  std::optional<Comb> best;
  const auto misfit = [&](const Comb& comb) {
    return (comb.misfit(edges.starts) + comb.misfit(edges.ends)) / comb.pitch;
  };
  double least_size = least_loose_size;
  for (int cells = fewest; cells * least_size <= end - first; ++cells) {
    const Comb comb{1.0 * first, 1.0 * (end - first) / cells};
    if (comb.pitch > most_size) continue;
    // Smoothing shortens the free end of a wall by up to a third of a cell.
    const double slack = std::clamp(rounding_slack, comb.pitch / 3, comb.pitch / 2.5);
    if (!comb.matches(edges.starts, slack) || !comb.matches(edges.ends, slack)) continue;
    if (comb.merges(edges)) continue;
    least_size = std::max(least_size, comb.pitch / 2);
    if (!best || misfit(comb) < misfit(*best)) best = comb;
  }
  if (!best) return std::nullopt;
  return if_increasing(best->lines(best->tooth_near(end), edges));
}

}  // namespace

std::optional<Lines> if_increasing(Lines lines) {
  if (std::ranges::adjacent_find(lines, std::greater_equal()) != lines.end()) return std::nullopt;
  return lines;
}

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

std::optional<Lines> fit_whole_blocks(const Edges& edges) {
  if (!is_enclosed(edges)) return std::nullopt;
  const int first = edges.starts.front();
  const int size = common_size(edges, first, edges.ends.back() - first);
  return size > 1 ? std::optional(even_lines(first, edges.ends.back(), size)) : std::nullopt;
}

std::optional<Lines> fit_loose_blocks(const Edges& edges) {
  if (!is_enclosed(edges)) return std::nullopt;
  const int first = edges.starts.front();
  return fit_between(edges, first, edges.ends.back(), least_loose_cells,
                     2.0 * (edges.ends.front() - first));
}

std::optional<Lines> fit_cut_blocks(const Edges& edges) {
  if (!is_enclosed(edges)) return std::nullopt;
  const int frame = frame_thickness(edges);
  if (frame < 2) return std::nullopt;
  const Edges inner = inner_edges(edges);
  const std::optional<Lines> lines = fit_between(inner, edges.ends.front(), edges.starts.back(),
                                                 least_loose_cells - 2, 2.0 * frame);
  return lines ? with_frame(*lines, edges) : std::nullopt;
}

std::vector<Lines> sharp_fits(const Edges& edges, double least_size) {
  constexpr std::size_t most_fits = 8;
  if (!is_enclosed(edges)) return {};
  const Edges inner = inner_edges(edges);
  Lines places;
  std::ranges::set_union(inner.starts, inner.ends, std::back_inserter(places));
  if (std::ssize(places) < least_loose_cells - 1) return {};
  const int length = places.back() - places.front();
  std::vector<Lines> fits;
  for (int cells = static_cast<int>(places.size()) - 1;
       cells * least_size <= length && fits.size() < most_fits; ++cells) {
    const Comb comb{1.0 * places.front(), 1.0 * length / cells};
    if (!comb.matches(places, 1) || !comb.rounds_to(places)) continue;
    if (std::optional<Lines> lines = with_frame(comb.lines(cells, inner), edges)) {
      fits.push_back(std::move(*lines));
    }
  }
  return fits;
}

std::optional<Lines> fit_doubled_lines(const Changes& changes) {
  const Edges edges = find_edges(changes, 0);
  Lines lines;
  std::ranges::set_union(edges.starts, edges.ends, std::back_inserter(lines));
  int doubled = 0;
  int longer = 0;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    doubled += static_cast<int>(lines[i] - lines[i - 1] == 2);
    longer += static_cast<int>(lines[i] - lines[i - 1] > 2);
  }
  const auto cells = std::ssize(lines) - 1;
  if (cells < 8 || 25 * doubled < cells || 8 * longer > cells) return std::nullopt;
  return lines;
}

bool is_even(const Lines& lines) {
  const double pitch = 1.0 * (lines.back() - lines.front()) / static_cast<double>(lines.size() - 1);
  return least_spread(pitch, static_cast<int>(lines.size()) - 1, lines,
                      [&](const int& line) { return &line - lines.data(); }) < 1.01;
}

std::optional<int> rhythm_of(const Changes& changes) {
  const std::vector<int>& lengths = changes.to_dark;
  const auto all = std::accumulate(lengths.begin(), lengths.end(), std::int64_t{0});
  const auto places = std::ssize(lengths) - std::ranges::count(lengths, 0);
  std::vector<int> steps;
  for (int at = 0, last = -1; at < std::ssize(lengths); ++at) {
    if (3 * places * lengths[at] <= all) continue;
    if (last >= 0) steps.push_back(at - last);
    last = at;
  }
  if (steps.size() < 3) return std::nullopt;
  const int common = std::accumulate(steps.begin(), steps.end(), 0, std::gcd<int, int>);
  if (common >= 3 && steps.size() >= 5) return common;
  std::ranges::sort(steps);
  const int usual = steps[steps.size() / 2];
  const auto is_usual = [usual](int step) { return std::abs(step - usual) <= (usual < 6 ? 0 : 1); };
  const auto agreeing = std::ranges::count_if(steps, is_usual);
  if (agreeing < 3 || 3 * agreeing < 2 * std::ssize(steps)) return std::nullopt;
  return usual;
}

}  // namespace carom::picture
