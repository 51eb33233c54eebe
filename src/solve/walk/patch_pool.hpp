// The patches that one search has come near, packed in the order that it did.
#pragma once

#include <hwy/cache_control.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <new>
#include <span>
#include <utility>

#include "model/geometry.hpp"
#include "solve/walk/patch.hpp"
#include "solve/walk/query.hpp"

namespace carom::walk {

using PatchId = std::uint32_t;

/// Stands for every patch off the board. Nothing can enter it.
inline constexpr PatchId outside = 0;

/// How each record of a pool begins.
struct PatchHeader {
  Cell corner;
  /// By Direction, once `linked`.
  std::array<PatchId, 4> neighbours;
  bool linked;
};

/// Time and memory follow the patches in use, not the board. A front's patches also end up side by
/// side in memory, whichever way it runs.
template <class Record>
class PatchPool {
 public:
  /// Each patch gets a Record, `extras` more planes, and room in each of two work lists.
  PatchPool(const Query& query, PatchScratch& scratch, std::size_t extras = 0)
      : board_(query.board),
        budget_(query.budget),
        across_(patches_along(board_.cols())),
        extras_(extras),
        patch_bytes_(sizeof(Record) + extras * sizeof(Plane) + lists * sizeof(PatchId)) {
    constexpr std::size_t worth_asking = 1 << 16;
    const std::size_t patches = across_ * patches_along(board_.rows());
    capacity_ = patches + 1;
    if (patches > worth_asking)
      capacity_ = std::min(capacity_, budget_.memory_left() / patch_bytes_);
    directory_charge_ = Charge(budget_, patches * sizeof(PatchId));
    // A count keeps few patches, and would lose more by clearing huge pages than it gained.
    constexpr std::size_t huge_board = 1 << 18;
    const bool sparse = query.want == Want::count && patches < huge_board;
    const Touch touch = sparse ? Touch::sparsely : Touch::densely;
    if (scratch.directory.size() < patches)
      scratch.directory = ZeroedArray<PatchId>(patches, touch);
    directory_ = scratch.directory.data();

    std::byte* memory = scratch.block.reserve(capacity_ * patch_bytes_, touch);
    records_ = reinterpret_cast<Record*>(memory);
    extra_planes_ = reinterpret_cast<Plane*>(memory + capacity_ * sizeof(Record));
    lists_ = reinterpret_cast<PatchId*>(extra_planes_ + capacity_ * extras);

    pay_for_more();
    new (records_) Record{};
    std::fill_n(extra_planes_, extras, Plane{});
  }
  PatchPool(const PatchPool&) = delete;
  PatchPool& operator=(const PatchPool&) = delete;
  ~PatchPool() {
    for (const Record& record : in_use()) entry(record.corner) = outside;
    if (first_retired_ != nullptr) std::fill(first_retired_, last_retired_ + 1, outside);
    budget_.refund(paid_ * patch_bytes_);
  }

  [[nodiscard]] Record* records() const { return records_; }
  Record& operator[](PatchId id) const { return records_[id]; }
  [[nodiscard]] std::span<const Record> in_use() const { return {records_ + 1, size_ - 1}; }
  [[nodiscard]] Plane* extras(PatchId id) const { return extra_planes_ + id * extras_; }
  /// Room for every patch once, and one more.
  [[nodiscard]] PatchId* list(std::size_t which) const { return lists_ + which * capacity_; }

  /// The patch that holds a cell. A new one has its corner set, and `fill(id)` must do the rest.
  template <class Fill>
  PatchId at(Cell cell, Fill fill) {
    if (!board_.contains(cell)) return outside;
    PatchId& id = entry(cell);
    if (id == outside) {
      id = allocate();
      auto* record = new (records_ + id) Record;
      record->corner = corner_of(cell);
      record->linked = false;
      record->neighbours = {};
      fill(id);
    }
    return id == retired ? outside : id;
  }

  /// As at(), but a patch that is not in use counts as outside.
  [[nodiscard]] PatchId find(Cell cell) const {
    return board_.contains(cell) && entry(cell) != retired ? entry(cell) : outside;
  }

  template <class Fill>
  void link(Record& record, Fill fill) {
    const auto [above, below, leftward, rightward] = patches_around(record.corner);
    record.neighbours = {at(above, fill), at(below, fill), at(leftward, fill), at(rightward, fill)};
    record.linked = true;
  }

  /// Whether the patches in use are too many for a core's own cache.
  [[nodiscard]] bool outgrows_cache() const { return size_ * sizeof(Record) > (1U << 20U); }

  static void prefetch(const Record& record) {
    for (std::size_t offset = 0; offset < sizeof record; offset += 64) {
      hwy::Prefetch(reinterpret_cast<const std::byte*>(&record) + offset);
    }
  }

  /// Makes a patch and those around it count as not linked.
  void unlink_around(Record& record) const {
    record.linked = false;
    for (const Cell near : patches_around(record.corner)) {
      if (board_.contains(near) && entry(near) != retired) records_[entry(near)].linked = false;
    }
  }

  /// Frees a patch that has been linked, and treats it as off the board from now on.
  void retire(PatchId id) {
    Record& record = records_[id];
    for (std::size_t side = 0; side < record.neighbours.size(); ++side) {
      records_[record.neighbours[side]].neighbours[side ^ 1U] = outside;
    }
    record.neighbours[0] = std::exchange(free_, id);
    PatchId* const slot = &entry(record.corner);
    *slot = retired;
    if (first_retired_ == nullptr) first_retired_ = last_retired_ = slot;
    first_retired_ = std::min(first_retired_, slot);
    last_retired_ = std::max(last_retired_, slot);
  }

 private:
  static constexpr PatchId retired = ~PatchId{0};
  static constexpr std::size_t lists = 2;

  static std::size_t patches_along(std::int32_t cells) {
    return (cells + patch_side - 1) / patch_side;
  }

  PatchId& entry(Cell cell) const {
    return directory_[static_cast<std::size_t>(cell.row) / patch_side * across_ +
                      static_cast<std::size_t>(cell.col) / patch_side];
  }

  PatchId allocate() {
    if (free_ != outside) {
      const PatchId id = std::exchange(free_, records_[free_].neighbours[0]);
      prefetch(records_[free_]);
      return id;
    }
    if (size_ == paid_) pay_for_more();
    prefetch(records_[std::min(size_ + 8, capacity_ - 1)]);
    return static_cast<PatchId>(size_++);
  }

  void pay_for_more() {
    constexpr std::size_t instalment = 128;
    const std::size_t more = std::min(instalment, capacity_ - paid_);
    if (more == 0) throw LimitReached(LimitReached::Cause::memory);
    budget_.charge(more * patch_bytes_);
    paid_ += more;
  }

  const Board& board_;
  Budget& budget_;
  std::size_t across_;
  std::size_t extras_;
  std::size_t patch_bytes_;
  std::size_t capacity_;
  std::size_t size_ = 1;
  std::size_t paid_ = 0;
  Charge directory_charge_;
  /// The first of a chain of retired records.
  PatchId free_ = outside;
  PatchId* directory_;
  PatchId* first_retired_ = nullptr;
  PatchId* last_retired_ = nullptr;
  Record* records_;
  Plane* extra_planes_;
  PatchId* lists_;
};

/// Adds a patch to a work list if it is wanted and not there yet. The list is written either way,
/// since a branch on this could not be predicted.
inline void enlist(PatchId id, bool wanted, bool& listed, PatchId*& list) {
  *list = id;
  list += static_cast<int>(static_cast<int>(wanted) > static_cast<int>(listed));
  listed |= wanted;
}

/// Why a search on patches came back.
enum class Halt : std::uint8_t { arrived, exhausted, paused };

}  // namespace carom::walk
