// The tiles that one search has come near, packed in the order that it did.
#pragma once

#include <hwy/cache_control.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <new>
#include <span>

#include "model/geometry.hpp"
#include "solve/flood/scratch.hpp"
#include "solve/flood/tile.hpp"

namespace carom::flood {

using TileId = std::uint32_t;

/// Stands for every tile off the board. Nothing can enter it.
inline constexpr TileId outside = 0;

/// How each record of a pool begins.
struct TileHeader {
  Cell corner;
  /// By Direction, once `linked`.
  std::array<TileId, 4> neighbours;
  bool linked;
};

/// Time and memory follow the tiles in use, not the board. A front's tiles also end up side by side
/// in memory, whichever way it runs.
template <class Record>
class TilePool {
 public:
  /// Each tile gets a Record, `extras` more planes, and room in each of three work lists.
  TilePool(const Board& board, TileScratch& scratch, Budget& budget, std::size_t extras = 0)
      : board_(board),
        budget_(budget),
        across_(tiles_along(board.cols())),
        extras_(extras),
        tile_bytes_(sizeof(Record) + extras * sizeof(Plane) + lists * sizeof(TileId)) {
    constexpr std::size_t worth_asking = 1 << 16;
    const std::size_t tiles = across_ * tiles_along(board.rows());
    capacity_ = tiles + 1;
    if (tiles > worth_asking) capacity_ = std::min(capacity_, budget.memory_left() / tile_bytes_);
    directory_charge_ = Charge(budget, tiles * sizeof(TileId));
    if (scratch.directory.size() < tiles) scratch.directory = ZeroedArray<TileId>(tiles);
    directory_ = scratch.directory.data();

    std::byte* memory = scratch.block.reserve(capacity_ * tile_bytes_);
    records_ = reinterpret_cast<Record*>(memory);
    extra_planes_ = reinterpret_cast<Plane*>(memory + capacity_ * sizeof(Record));
    lists_ = reinterpret_cast<TileId*>(extra_planes_ + capacity_ * extras);

    pay_for_more();
    new (records_) Record{};
    std::fill_n(extra_planes_, extras, Plane{});
  }
  TilePool(const TilePool&) = delete;
  TilePool& operator=(const TilePool&) = delete;
  ~TilePool() {
    for (const Record& record : in_use()) entry(record.corner) = outside;
    budget_.refund(paid_ * tile_bytes_);
  }

  [[nodiscard]] Record* records() const { return records_; }
  Record& operator[](TileId id) const { return records_[id]; }
  [[nodiscard]] std::span<const Record> in_use() const { return {records_ + 1, size_ - 1}; }
  [[nodiscard]] Plane* extras(TileId id) const { return extra_planes_ + id * extras_; }
  /// Room for every tile once, and one more.
  [[nodiscard]] TileId* list(std::size_t which) const { return lists_ + which * capacity_; }

  /// The tile that holds a cell. A new one has its corner set, and `fill(id)` must do the rest.
  template <class Fill>
  TileId at(Cell cell, Fill fill) {
    if (!board_.contains(cell)) return outside;
    TileId& id = entry(cell);
    if (id == outside) {
      if (size_ == paid_) pay_for_more();
      prefetch(records_[std::min(size_ + 8, capacity_ - 1)]);
      auto* record = new (records_ + size_) Record;
      record->corner = corner_of(cell);
      record->linked = false;
      id = static_cast<TileId>(size_++);
      fill(id);
    }
    return id;
  }

  template <class Fill>
  void link(Record& record, Fill fill) {
    const auto [above, below, leftward, rightward] = tiles_around(record.corner);
    record.neighbours = {at(above, fill), at(below, fill), at(leftward, fill), at(rightward, fill)};
    record.linked = true;
  }

  /// Makes a tile and those around it count as not linked.
  void unlink_around(Record& record) const {
    record.linked = false;
    for (const Cell near : tiles_around(record.corner)) {
      if (board_.contains(near)) records_[entry(near)].linked = false;
    }
  }

 private:
  static constexpr std::size_t lists = 3;

  static std::size_t tiles_along(std::int32_t cells) { return (cells + tile_side - 1) / tile_side; }

  static void prefetch(const Record& record) {
    for (std::size_t offset = 0; offset < sizeof record; offset += 64) {
      hwy::Prefetch(reinterpret_cast<const std::byte*>(&record) + offset);
    }
  }

  TileId& entry(Cell cell) const {
    return directory_[static_cast<std::size_t>(cell.row) / tile_side * across_ +
                      static_cast<std::size_t>(cell.col) / tile_side];
  }

  void pay_for_more() {
    constexpr std::size_t instalment = 128;
    const std::size_t more = std::min(instalment, capacity_ - paid_);
    if (more == 0) throw LimitReached(LimitReached::Cause::memory);
    budget_.charge(more * tile_bytes_);
    paid_ += more;
  }

  const Board& board_;
  Budget& budget_;
  std::size_t across_;
  std::size_t extras_;
  std::size_t tile_bytes_;
  std::size_t capacity_;
  std::size_t size_ = 1;
  std::size_t paid_ = 0;
  Charge directory_charge_;
  TileId* directory_;
  Record* records_;
  Plane* extra_planes_;
  TileId* lists_;
};

/// Adds a tile to a work list if it is wanted and not there yet. The list is written either way,
/// since a branch on this could not be predicted.
inline void enlist(TileId id, bool wanted, bool& listed, TileId*& list) {
  *list = id;
  list += static_cast<int>(static_cast<int>(wanted) > static_cast<int>(listed));
  listed |= wanted;
}

/// Why a search on tiles came back.
enum class Halt : std::uint8_t { arrived, exhausted, paused };

}  // namespace carom::flood
