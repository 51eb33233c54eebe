#include "render/picture/route_line.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <span>

#include "model/geometry.hpp"

namespace carom::render {
namespace {

/// In cells, from the middle of a row or column.
constexpr std::array lane_offsets{0.0, 0.19, -0.19, 0.36, -0.36};

constexpr double max_play_seconds = 20;
constexpr std::size_t max_keyed_legs = 500;

/// Which lanes are taken on the way from each cell to its right and lower neighbours.
class RouteLanes {
 public:
  RouteLanes(const BoardView& view, bool wanted)
      : board_(view.level.board),
        cell_(view.frame.cell()),
        taken_(wanted ? 2 * static_cast<std::size_t>(cell_count(board_)) : 0) {}

  /// Takes the first lane that is free all along a straight run, and gives its offset in pixels.
  Point take(std::span<const Event> run) {
    if (taken_.empty()) return {};
    const bool vertical = is_vertical(run[1].direction);
    const auto edge = [&](std::size_t i) -> std::uint8_t& {
      return taken_[2 * index_of(board_, std::min(run[i - 1].at, run[i].at)) + (vertical ? 1 : 0)];
    };
    unsigned busy = 0;
    for (std::size_t i = 1; i < run.size(); ++i) busy |= edge(i);
    const std::size_t lane = std::countr_one(busy) % lane_offsets.size();
    for (std::size_t i = 1; i < run.size(); ++i) edge(i) |= 1U << lane;
    const double offset = lane_offsets[lane] * cell_;
    return vertical ? Point{offset, 0} : Point{0, offset};
  }

 private:
  const Board& board_;
  double cell_;
  std::vector<std::uint8_t> taken_;
};

RouteLine plot(std::span<const Event> track, const BoardFrame& frame, RouteLanes& lanes) {
  const Point start = frame.centre(track[0].at);
  RouteLine route{.line = {start}, .waypoints = {{start}}};
  route.parts.push_back({route.line});
  double distance = 0;
  const auto go_to = [&](Point point) {
    // Detail finer than a pixel would only swell the file.
    const double step = length(point - route.line.back());
    if (step < 0.9) return;
    distance += step;
    route.line.push_back(point);
    route.parts.back().line.push_back(point);
    route.parts.back().end = distance;
  };

  Point offset;
  for (std::size_t first = 0; first + 1 < track.size();) {
    const Direction way = track[first + 1].direction;
    std::size_t last = first + 1;
    if (!is_step(track[first], track[last])) {
      const Point to_edge = vector_of(way) * (is_jump(track[last]) ? 0 : frame.cell() / 2);
      const Point landing = frame.centre(track[last].at);
      go_to(route.waypoints.back().at);
      offset = {};
      go_to(frame.centre(track[first].at));
      go_to(frame.centre(track[first].at) + to_edge);
      distance += length(landing - to_edge - route.line.back());
      route.line.push_back(landing - to_edge);
      route.parts.push_back({{route.line.back()}, distance, distance});
      go_to(landing);
      route.waypoints.push_back({landing, distance, route.parts.size() - 1});
      first = last;
      continue;
    }
    while (last + 1 < track.size() && track[last + 1].direction == way &&
           is_step(track[last], track[last + 1])) {
      ++last;
    }

    const Point before = offset;
    offset = lanes.take(track.subspan(first, last - first + 1));
    const Point joint = frame.centre(track[first].at);
    if (first > 0 && is_vertical(track[first].direction) != is_vertical(way)) {
      go_to(joint + before + offset);
    } else {
      go_to(joint + before);
      go_to(joint + offset);
    }
    for (std::size_t i = first + 1; i <= last; ++i) {
      const Point at = frame.centre(track[i].at) + offset;
      route.waypoints.push_back(
          {at, distance + length(at - route.line.back()), route.parts.size() - 1});
    }
    first = last;
  }
  go_to(route.waypoints.back().at);
  go_to(frame.centre(track.back().at));
  route.waypoints.back().distance = distance;
  return route;
}

}  // namespace

std::vector<RouteLine> plot_routes(const BoardView& view) {
  // Diagonals have no lanes.
  RouteLanes lanes(view, view.frame.detailed && view.level.settings.diagonal <= Diagonal::never);
  RouteLanes no_lanes(view, false);
  std::vector<RouteLine> routes;
  routes.reserve(view.playback.tracks.size());
  for (const auto& track : view.playback.tracks) {
    const bool is_piece = routes.size() < view.level.pieces.size();
    routes.push_back(plot(track, view.frame, is_piece ? lanes : no_lanes));
  }
  return routes;
}

Timeline::Timeline(const Playback& playback)
    : playback_(playback), slots_(static_cast<std::size_t>(playback.moves) + 1) {
  for (const auto* legs : {&playback.legs, &playback.block_legs}) {
    for (const Leg& leg : *legs) {
      Slot& slot = slots_[static_cast<std::size_t>(leg.move)];
      slot.reach = std::max(slot.reach, playback.beats[leg.piece][leg.last]);
    }
  }
  const double rest = playback.walking ? 0 : 0.22;
  double now = 0;
  for (Slot& slot : std::span(slots_).subspan(1)) {
    slot.begin = now;
    slot.end = now + 0.17 * std::sqrt(slot.reach);
    now = slot.end + rest;
  }
  const double pace = now > max_play_seconds ? max_play_seconds / now : 1;
  for (Slot& slot : slots_) {
    slot.begin = opening_seconds + slot.begin * pace;
    slot.end = opening_seconds + slot.end * pace;
  }
  seconds_ = slots_.back().end + closing_seconds;
}

/// Pieces that tilt together go at one speed, so that none runs into another.
double Timeline::seconds_at(Moment moment) const {
  const Slot& slot = slots_[static_cast<std::size_t>(moment.move)];
  return std::lerp(slot.begin, slot.end, moment.beat / slot.reach);
}

std::vector<Animation::Key> Timeline::progress(std::size_t piece, const RouteLine& route) const {
  const double whole = std::max(route.waypoints.back().distance, 1e-9);
  std::vector<Animation::Key> keys{{0, 0}};
  const std::vector<Leg>& legs = std::ranges::count(playback_.legs, piece, &Leg::piece) > 0
                                     ? playback_.legs
                                     : playback_.block_legs;
  const std::vector<double>& beats = playback_.beats[piece];
  const std::size_t stride = legs.size() / max_keyed_legs + 1;
  std::size_t seen = 0;
  for (const Leg& leg : legs) {
    if (leg.piece != piece) continue;
    if (seen++ % stride != 0 && leg.last + 1 != route.waypoints.size()) continue;
    const auto reach = [&](double beat, double distance) {
      keys.push_back(
          {seconds_at({leg.move, beat}), std::clamp(distance / whole, keys.back().value, 1.0)});
    };
    reach(beats[leg.first + 1] - 1, route.waypoints[leg.first].distance);
    for (std::size_t i = leg.first + 1; i <= leg.last; ++i) {
      const RouteLine::Waypoint& from = route.waypoints[i - 1];
      if (i > leg.first + 1 && beats[i] > beats[i - 1] + 1) {  // a block waits for another shove
        reach(beats[i - 1], from.distance);
        reach(beats[i] - 1, from.distance);
      }
      if (route.waypoints[i].part == from.part) continue;
      const double beat = beats[i] - (is_jump(playback_.tracks[piece][i]) ? 0 : 0.5);
      reach(beat, route.parts[from.part].end);
      reach(beat, route.parts[from.part + 1].begin);
    }
    reach(beats[leg.last], route.waypoints[leg.last].distance);
  }
  keys.push_back({seconds_, 1});
  return keys;
}

Animation Timeline::between(std::optional<Moment> from, std::optional<Moment> to) const {
  const double at_first = from ? 0 : 1;
  Animation fade{Animation::Kind::fade, {{0, at_first}}};
  const auto turn = [&](Moment moment, double value) {
    const double seconds = std::max(seconds_at(moment), fade.keys.back().seconds);
    fade.keys.insert(fade.keys.end(), {{seconds, 1 - value}, {seconds + 0.08, value}});
  };
  if (from) turn(*from, 1);
  if (to) turn(*to, 0);
  fade.keys.insert(fade.keys.end(), {{seconds_, fade.keys.back().value}, {seconds_, at_first}});
  return fade;
}

Animation Timeline::appear_after(std::int64_t move) const {
  return fade_in(slots_[static_cast<std::size_t>(move)].end, seconds_);
}

}  // namespace carom::render
