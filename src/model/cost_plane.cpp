#include "model/cost_plane.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>
#include <new>
#include <utility>

namespace carom {
namespace {

constexpr std::size_t costs_a_chunk = 512;

/// A cost as the word that keeps it, and back.
template <class Word>
Word encoded(double cost) {
  if constexpr (sizeof(Word) <= 2) {
    return static_cast<Word>(static_cast<std::int32_t>(cost) - 1);
  } else {
    using Real = std::conditional_t<sizeof(Word) == 4, float, double>;
    return std::bit_cast<Word>(static_cast<Real>(cost)) ^ std::bit_cast<Word>(Real{1});
  }
}

template <class Word>
auto decoded(Word word) {
  if constexpr (sizeof(Word) <= 2) {
    return word + 1;
  } else {
    using Real = std::conditional_t<sizeof(Word) == 4, float, double>;
    return std::bit_cast<Real>(word ^ std::bit_cast<Word>(Real{1}));
  }
}

/// Calls `use` with a word of this width, which is at least a byte.
template <class Use>
void with_word(CostWidth width, Use use) {
  if (width == CostWidth::byte) return use(std::uint8_t{});
  if (width == CostWidth::two_bytes) return use(std::uint16_t{});
  return width == CostWidth::single ? use(std::uint32_t{}) : use(std::uint64_t{});
}

ZeroedArray<std::uint8_t> cost_bytes(std::uint64_t cells, CostWidth width) {
  const std::uint64_t bytes = ((cells << static_cast<unsigned>(width)) + 1) / 2;
  try {
    if (std::in_range<std::size_t>(bytes))
      return ZeroedArray<std::uint8_t>(static_cast<std::size_t>(bytes));
  } catch (const LimitReached&) {
    throw std::bad_alloc();  // A board is under no budget.
  }
  throw std::bad_alloc();
}

}  // namespace

// It works on bits alone, so that the compiler makes vector code of it.
CostWidth width_for(std::span<const double> costs) {
  // Adding 2^52 leaves a whole number in the low bits, and rounds any other.
  constexpr double shift = 0x1p52;
  std::uint64_t rounded = 0;
  std::uint64_t wholes = 0;
  for (const double cost : costs) {
    const double shifted = cost + (shift - 1);
    rounded |=
        std::bit_cast<std::uint64_t>(shifted - (shift - 1)) ^ std::bit_cast<std::uint64_t>(cost);
    wholes |= std::bit_cast<std::uint64_t>(shifted) ^ std::bit_cast<std::uint64_t>(shift);
  }
  if (rounded == 0 && wholes < 1U << 16U) {
    if (wholes < 16) return CostWidth::half_byte;
    return wholes < 256 ? CostWidth::byte : CostWidth::two_bytes;
  }
  const auto is_single = [](double cost) {
    return cost <= std::numeric_limits<float>::max() && static_cast<float>(cost) == cost;
  };
  return std::ranges::all_of(costs, is_single) ? CostWidth::single : CostWidth::full;
}

CostPlane::CostPlane(std::uint64_t cells, CostWidth width)
    : cells_(cells), width_(width), bytes_(cost_bytes(cells, width)) {}

CostPlane::CostPlane(const CostPlane& other) : CostPlane(other.cells_, other.width_) {
  is_blank_ = other.is_blank_;
  std::ranges::copy(other.bytes_, bytes_.begin());
}

double CostPlane::operator[](std::uint64_t cell) const {
  double cost = 0;
  read(cell, std::span(&cost, 1));
  return cost;
}

template <class Cost>
void CostPlane::read(std::uint64_t first, std::span<Cost> out) const {
  const std::uint8_t* const bytes = bytes_.data();
  if (width_ != CostWidth::half_byte) {
    with_word(width_, [&]<class Word>(Word word) {
      for (std::size_t i = 0; i < out.size(); ++i) {
        std::memcpy(&word, bytes + (first + i) * sizeof word, sizeof word);
        out[i] = static_cast<Cost>(decoded(word));
      }
    });
    return;
  }
  const std::uint8_t* pairs = bytes + first / 2;
  if (first % 2 == 1 && !out.empty()) {
    out.front() = static_cast<Cost>((*pairs++ >> 4U) + 1);
    out = out.subspan(1);
  }
  for (std::size_t pair = 0; pair < out.size() / 2; ++pair) {
    const std::uint8_t both = pairs[pair];
    out[2 * pair] = static_cast<Cost>(both % 16 + 1);
    out[2 * pair + 1] = static_cast<Cost>((both >> 4U) + 1);
  }
  if (out.size() % 2 == 1) out.back() = static_cast<Cost>(pairs[out.size() / 2] % 16 + 1);
}

template void CostPlane::read(std::uint64_t, std::span<std::uint8_t>) const;
template void CostPlane::read(std::uint64_t, std::span<std::uint16_t>) const;
template void CostPlane::read(std::uint64_t, std::span<float>) const;
template void CostPlane::read(std::uint64_t, std::span<double>) const;

void CostPlane::gather(std::span<const std::uint32_t> cells, double* costs) const {
  const std::uint8_t* const bytes = bytes_.data();
  if (width_ == CostWidth::half_byte) {
    for (const std::uint32_t cell : cells) *costs++ = (bytes[cell / 2] >> cell % 2 * 4) % 16 + 1;
    return;
  }
  with_word(width_, [&]<class Word>(Word word) {
    for (const std::size_t cell : cells) {
      std::memcpy(&word, bytes + cell * sizeof word, sizeof word);
      *costs++ = decoded(word);
    }
  });
}

void CostPlane::write(std::uint64_t first, std::span<const double> costs) {
  if (is_blank_ && std::ranges::count(costs, 1) == std::ssize(costs)) return;
  if (width_ != CostWidth::full) {
    if (const CostWidth needed = width_for(costs); needed > width_) widen(needed);
  }
  is_blank_ = false;
  store(first, costs);
}

void CostPlane::store(std::uint64_t first, std::span<const double> costs) {
  std::uint8_t* const bytes = bytes_.data();
  if (width_ != CostWidth::half_byte) {
    with_word(width_, [&, costs, first]<class Word>(Word word) {
      for (std::size_t i = 0; i < costs.size(); ++i) {
        word = encoded<Word>(costs[i]);
        std::memcpy(bytes + (first + i) * sizeof word, &word, sizeof word);
      }
    });
    return;
  }
  const auto half = encoded<std::uint8_t>;
  std::uint8_t* pairs = bytes + first / 2;
  if (first % 2 == 1 && !costs.empty()) {
    *pairs = *pairs % 16 + half(costs.front()) * 16;
    ++pairs;
    costs = costs.subspan(1);
  }
  for (std::size_t pair = 0; pair < costs.size() / 2; ++pair) {
    pairs[pair] = half(costs[2 * pair]) + half(costs[2 * pair + 1]) * 16;
  }
  if (costs.size() % 2 == 0) return;
  std::uint8_t& last = pairs[costs.size() / 2];
  last = last / 16 * 16 + half(costs.back());
}

void CostPlane::widen(CostWidth width) {
  CostPlane wider(cells_, width);
  std::array<double, costs_a_chunk> chunk{};
  for (std::uint64_t first = 0; !is_blank_ && first < cells_; first += chunk.size()) {
    const std::span part(chunk.data(), static_cast<std::size_t>(
                                           std::min<std::uint64_t>(chunk.size(), cells_ - first)));
    read(first, part);
    wider.store(first, part);
  }
  width_ = width;
  bytes_ = std::move(wider.bytes_);
}

bool CostPlane::equals(const CostPlane& other) const {
  if (width_ == other.width_) return std::ranges::equal(bytes_, other.bytes_);
  for (std::uint64_t cell = 0; cell < cells_; ++cell) {
    if ((*this)[cell] != other[cell]) return false;
  }
  return true;
}

}  // namespace carom
