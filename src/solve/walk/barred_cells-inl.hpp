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
      : board_(query.board),
        size_(static_cast<std::size_t>(cell_count(board_) / 64 + 2)),
        words_(query.budget, 4 * size_) {
    const Terrain terrain(board_);
    Ticker ticker(query.budget);
    for (Cell first; first.row < board_.rows(); first.row += patch_side) {
      for (first.col = 0; first.col < board_.cols(); first.col += group * patch_side) {
        const int rows = std::min(board_.rows() - first.row, patch_side);
        const int cols = std::min(board_.cols() - first.col, group * patch_side);
        bool is_plain = !terrain.has_fences();
        for (int col = 0; is_plain && dug != nullptr && col < cols; col += patch_side)
          is_plain = !dug->is_near({first.row, first.col + col});
        if (is_plain) {
          bar_tiles(first, rows, cols);
        } else {
          bar_steps(terrain, dug, first, rows, cols);
        }
        ticker.tick(group);
      }
    }
  }

  [[nodiscard]] BarredCells cells() const {
    return {words_.data(), &words_[size_], &words_[2 * size_], &words_[3 * size_]};
  }

 private:
  /// The patches go across in groups, each of which fills whole words.
  static constexpr int group = 32;
  using Row = std::array<std::uint64_t, group * patch_side / 64>;

  void bar_tiles(Cell first, int rows, int cols) {
    for (Cell at = first; at.row < first.row + rows; ++at.row) {
      Row row{};
      for (const Tile tile : {Tile::wall, Tile::bedrock, Tile::pit}) {
        const BitPlane& plane = BoardPlanes::tiles(board_, tile);
        for (int col = 0; col < cols && plane.count() > 0; col += 64)
          row[col / 64] |= bits_from(plane, index_of(board_, at) + col);
      }
      for (std::size_t way = 0; way < 4; ++way) bar(way, at, cols, row);
    }
  }

  void bar_steps(const Terrain& terrain, DigFlood* dug, Cell first, int rows, int cols) {
    std::array<std::array<Plane, group>, 4> barred{};
    for (int i = 0; i * patch_side < cols; ++i) {
      const FourWays enters = allowed_steps(terrain, dug, {first.row, first.col + i * patch_side});
      store(barred[0][i], all_cells() - enters.up);
      store(barred[1][i], all_cells() - enters.down);
      store(barred[2][i], all_cells() - enters.left);
      store(barred[3][i], all_cells() - enters.right);
    }
    for (std::size_t way = 0; way < barred.size(); ++way) {
      for (int row = 0; row < rows; ++row) {
        std::array<std::uint16_t, group> lanes;
        for (int i = 0; i < group; ++i) lanes[i] = barred[way][i].lanes[lane_of(row)];
        bar(way, {first.row + row, first.col}, cols, std::bit_cast<Row>(lanes));
      }
    }
  }

  void bar(std::size_t way, Cell at, int cols, Row row) {
    const std::size_t last = static_cast<std::size_t>(cols - 1) / 64;
    row[last] &= low_bits(cols - 64 * last);
    const Spot first = index_of(board_, at);
    merge_bits({row.data(), last + 1}, first % 64, &words_[way * size_ + first / 64]);
  }

  const Board& board_;
  /// Of each plane.
  std::size_t size_;
  ZeroedArray<std::uint64_t> words_;
};

}  // namespace carom::walk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
