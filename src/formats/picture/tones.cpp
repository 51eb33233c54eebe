#include "formats/picture/tones.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <complex>
#include <cstring>
#include <map>
#include <numeric>
#include <utility>

namespace carom::picture {
namespace {

constexpr std::size_t tone_count = 1 << 16;
constexpr int no_tint = 0x88;
/// How far a mark lies from the colours of walls and floor, in steps of a tone.
constexpr double strong = 2.5;
/// How far mid-grey lies from the greys of walls and floor.
constexpr int grey_gap = 40;

int grey_of(Tone tone) { return tone >> 8U; }
bool is_dark(Tone tone) { return grey_of(tone) < 128; }
int tint_of(Tone tone) { return tone & 0xFF; }

/// Its length is the strength of a colour, and its angle the hue.
using Chroma = std::complex<double>;
Chroma chroma_of(int tint) { return {(tint >> 4) - 8.0, (tint & 15) - 8.0}; }

using Counts = std::map<Tone, ToneFilter::Count>;

/// The colour of most dark runs, or of most light ones.
Chroma usual_chroma(const Counts& counts, bool dark) {
  std::array<std::int64_t, 256> runs{};
  for (const auto& [tone, count] : counts)
    runs[tint_of(tone)] += is_dark(tone) == dark ? count.runs : 0;
  const std::int64_t plain = std::exchange(runs[no_tint], 0);
  if (std::reduce(runs.begin(), runs.end()) <= plain) return {};
  return chroma_of(static_cast<int>(std::ranges::max_element(runs) - runs.begin()));
}

/// Whether no paler or somewhat deeper form of `usual` is near the tone.
bool stands_out(Tone tone, Chroma usual) {
  const Chroma chroma = chroma_of(tint_of(tone));
  const double along = usual == Chroma{} ? 0 : std::clamp((chroma / usual).real(), 0.0, 1.5);
  return std::abs(chroma - along * usual) >= strong;
}

std::vector<Tone> find_marks(const Counts& counts, Chroma walls, Chroma floor) {
  std::vector<Tone> marks;
  std::int64_t lead = 0;
  for (const auto& [tone, count] : counts) {
    const bool is_mark = stands_out(tone, walls) && (is_dark(tone) || stands_out(tone, floor));
    if (is_mark) marks.push_back(tone);
    if (is_dark(tone)) lead += std::int64_t{count.runs} * (is_mark ? -2 : 1);
  }
  // Walls that are coloured at all may be of many colours.
  if (walls != Chroma{} && lead < 0) std::erase_if(marks, is_dark);
  return marks;
}

using Greys = std::array<std::int64_t, 256>;

/// Many greys between dark and light, some of them close to the middle. A marker or two in a shade
/// of its own is no smoothing.
bool shows_smoothing(const Greys& pixels) {
  const auto kinds = [&](int reach) {
    return std::count_if(&pixels[128 - reach], &pixels[128 + reach], [](auto n) { return n > 0; });
  };
  return kinds(16) > 0 && kinds(64) > 4;
}

std::vector<Tone> find_mid_greys(const Counts& counts, const Greys& pixels) {
  const std::int64_t all = std::reduce(pixels.begin(), pixels.end());
  int low = 0;
  int high = 255;
  while (low < 128 && 2000 * pixels[low] <= all) ++low;
  while (high >= 128 && 2000 * pixels[high] <= all) --high;
  std::vector<Tone> greys;
  std::int64_t most = 0;
  std::int64_t sum = 0;
  for (const auto& [tone, count] : counts) {
    const bool is_between = grey_of(tone) >= low + grey_gap && grey_of(tone) <= high - grey_gap;
    if (!is_between || tint_of(tone) != no_tint) continue;
    greys.push_back(tone);
    most = std::max<std::int64_t>(most, count.pixels);
    sum += count.pixels;
  }
  // Smoothing and lighting spread over many greys.
  if (3 * most < sum || 100 * most < all) greys.clear();
  return greys;
}

/// Whether the legend makes this a wall, if it says either.
std::optional<bool> is_called_wall(const Legend& legend, const char* key, const char* spelling) {
  const auto is_new = [](const Legend::Entry& entry) { return !entry.meaning.is_version_1(); };
  if (std::ranges::any_of(legend.entries(), is_new) ||
      (legend.other() != nullptr && !legend.other()->is_version_1())) {
    throw Error("in the legend: a picture holds only walls and floor");
  }
  const Meaning* meaning = legend.find(key) ? legend.find(key) : legend.find(spelling);
  if (!meaning) return std::nullopt;
  if (*meaning != Meaning{} && *meaning != Meaning{Tile::wall}) {
    throw Error(fmt::format("in the legend: in a picture, '{}' can be wall or floor", key));
  }
  return meaning->tile == Tile::wall;
}

}  // namespace

Tone tone_of(int red, int green, int blue, int alpha) {
  const int grey = (77 * red + 150 * green + 29 * blue + 128) / 256;
  const auto step = [&](int channel) {
    return ((channel - grey) * alpha / 255 + 8 * 32 + 16) / 32;
  };
  return static_cast<Tone>((255 - ((255 - grey) * alpha + 127) / 255) << 8 | step(blue) << 4 |
                           step(red));
}

ToneFilter::ToneFilter() : picks(tone_count), counts(tone_count) {
  std::fill_n(picks.begin(), tone_count / 2, 1);
}

void ToneFilter::apply(std::span<const std::uint8_t> row, std::span<const Tone> palette,
                       std::span<std::uint64_t> picked) {
  const auto pick = [&]<std::size_t Size>(auto tone_at) {
    const std::size_t width = row.size() / Size;
    last_picked_.assign((width + 63) / 64, 0);
    for (std::size_t x = 0; x < width;) {
      const std::uint8_t* pixel = &row[Size * x];
      const Tone tone = tone_at(pixel);
      const std::uint64_t bit = picks[tone];
      const std::size_t first = x;
      for (; x < width && std::memcmp(&row[Size * x], pixel, Size) == 0; ++x) {
        last_picked_[x / 64] |= bit << (x % 64);
      }
      counts[tone].pixels += x - first;
      ++counts[tone].runs;
    }
  };
  if (!std::ranges::equal(row, last_row_)) {
    last_row_.assign(row.begin(), row.end());
    if (palette.empty()) {
      pick.operator()<4>(
          [](const std::uint8_t* at) { return tone_of(at[0], at[1], at[2], at[3]); });
    } else {
      pick.operator()<1>([&](const std::uint8_t* at) { return palette[*at]; });
    }
  }
  std::ranges::copy(last_picked_, picked.begin());
}

Tones::Tones(Scan scan, const Legend& legend) : scan_(std::move(scan)) {
  const std::optional<bool> colour = is_called_wall(legend, "colour", "color");
  const std::optional<bool> grey = is_called_wall(legend, "grey", "gray");
  ToneFilter filter;
  walls_ = scan_(filter);
  Counts counts;
  for (std::size_t tone = 0; tone < tone_count; ++tone) {
    if (filter.counts[tone].runs > 0) counts.emplace_hint(counts.end(), tone, filter.counts[tone]);
  }
  marks_ = colour ? find_marks(counts, {}, {})
                  : find_marks(counts, usual_chroma(counts, true), usual_chroma(counts, false));
  for (const Tone tone : marks_) counts.erase(tone);
  Greys pixels{};
  for (const auto& [tone, count] : counts) pixels[grey_of(tone)] += count.pixels;
  mid_greys_ = find_mid_greys(counts, pixels);

  bool has_changed = false;
  const auto decide = [&](const std::vector<Tone>& tones, bool is_wall) {
    for (const Tone tone : tones) filter.picks[tone] = is_wall ? 1 : 0;
    has_changed = has_changed || std::ranges::count(tones, !is_wall, is_dark) > 0;
  };
  decide(marks_, colour.value_or(false));
  has_dark_marks_ = has_changed && !colour;
  if (colour.value_or(false)) marks_.clear();
  if (grey) decide(std::exchange(mid_greys_, {}), *grey);
  if (has_changed) {
    ToneFilter again;
    again.picks = std::move(filter.picks);
    walls_ = scan_(again);
  }
  walls_.is_smoothed = shows_smoothing(pixels);
}

std::optional<Bitmap> Tones::green_marks() const {
  std::vector<Tone> greens = marks_;
  std::erase_if(greens, [](Tone tone) {
    const Chroma chroma = chroma_of(tint_of(tone));
    return chroma.real() >= 0 || chroma.imag() >= 0;
  });
  return pixels_of(greens);
}

std::optional<Bitmap> Tones::pixels_of(const std::vector<Tone>& tones) const {
  if (tones.empty()) return std::nullopt;
  ToneFilter filter;
  std::ranges::fill(filter.picks, 0);
  for (const Tone tone : tones) filter.picks[tone] = 1;
  return scan_(filter);
}

}  // namespace carom::picture
