// The steps that a search on patches would take, as planes for walk_by_jumps().
#if defined(CAROM_WALK_BARRED_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_WALK_BARRED_INL
#undef CAROM_WALK_BARRED_INL
#else
#define CAROM_WALK_BARRED_INL
#endif

#include "model/bit_kernels.hpp"
#include "solve/walk/jump_walk.hpp"
#include "solve/walk/tight_steps-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::walk::HWY_NAMESPACE {

class BarredPlanes {
 public:
  /// For a walk on floor, or else along the tight steps of `dug`. O(cells).
  BarredPlanes(const Query& query, DigFlood* dug)
      : size_(static_cast<std::size_t>(cell_count(query.board) / 64 + 2)),
        words_(query.budget, 4 * size_) {
    const Board& board = query.board;
    const Terrain terrain(board);
    Ticker ticker(query.budget);
    // The patches go across in groups, each of which fills whole words.
    constexpr int group = 32;
    std::array<std::array<Plane, group>, 4> barred{};
    for (std::int32_t top = 0; top < board.rows(); top += patch_side) {
      for (std::int32_t left = 0; left < board.cols(); left += group * patch_side) {
        const int cols = std::min(board.cols() - left, group * patch_side);
        for (int i = 0; i * patch_side < cols; ++i) {
          const FourWays enters = allowed_steps(terrain, dug, {top, left + i * patch_side});
          store(barred[0][i], all_cells() - enters.up);
          store(barred[1][i], all_cells() - enters.down);
          store(barred[2][i], all_cells() - enters.left);
          store(barred[3][i], all_cells() - enters.right);
        }
        for (std::size_t way = 0; way < barred.size(); ++way) {
          for (int row = 0; row < std::min(board.rows() - top, patch_side); ++row) {
            std::array<std::uint16_t, group> lanes;
            for (int i = 0; i < group; ++i) lanes[i] = barred[way][i].lanes[lane_of(row)];
            auto words = std::bit_cast<std::array<std::uint64_t, group / 4>>(lanes);
            const std::size_t last = static_cast<std::size_t>(cols - 1) / 64;
            words[last] &= low_bits(cols - 64 * last);
            const Spot first = index_of(board, {top + row, left});
            merge_bits({words.data(), last + 1}, first % 64, &words_[way * size_ + first / 64]);
          }
        }
        ticker.tick(group);
      }
    }
  }

  [[nodiscard]] BarredCells cells() const {
    return {words_.data(), &words_[size_], &words_[2 * size_], &words_[3 * size_]};
  }

 private:
  /// Of each plane.
  std::size_t size_;
  ZeroedArray<std::uint64_t> words_;
};

}  // namespace carom::walk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
