#include "design/generate/hardest.hpp"

#include <algorithm>
#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <string>

#include "design/generate/maker.hpp"
#include "design/generate/string_set.hpp"
#include "support/parallel.hpp"

namespace carom::generating {
namespace {

/// Minus the moves, then the round.
using Rank = std::pair<std::int64_t, std::int64_t>;

/// The best levels so far. What it ends with does not depend on the order that they came in.
class Ranking {
 public:
  Ranking(const GenerateRequest& request, Budget& budget)
      : places_(request.count), budget_(budget), excluded_(budget, request.exclude) {}

  [[nodiscard]] bool has_place_for(std::int32_t moves, std::int64_t round) {
    const std::scoped_lock lock(mutex_);
    return moves > 0 && (!full() || Rank{-moves, round} < entries_.rbegin()->first);
  }

  [[nodiscard]] bool has_empty_place() {
    const std::scoped_lock lock(mutex_);
    return !full();
  }

  [[nodiscard]] bool is_full_of(std::int32_t moves) {
    const std::scoped_lock lock(mutex_);
    return full() && entries_.rbegin()->second.made.moves == moves;
  }

  void add(Generated made, std::int64_t round) {
    const Rank rank{-made.moves, round};
    std::string key = canonical_key(made.level);
    Charge charge(budget_, 512 + 3 * key.size());
    const std::scoped_lock lock(mutex_);
    if (excluded_.contains(key)) return;
    if (!made.route_key.empty()) key = made.route_key;
    const auto [twin, is_new] = rank_of_key_.try_emplace(key, rank);
    if (!is_new) {
      if (twin->second < rank) return;
      entries_.erase(std::exchange(twin->second, rank));
    }
    entries_[rank] = {std::move(made), std::move(key), std::move(charge)};
    if (std::ssize(entries_) > places_) {
      rank_of_key_.erase(entries_.rbegin()->second.key);
      entries_.erase(std::prev(entries_.end()));
    }
    budget_.set_best(entries_.begin()->second.made.moves);
  }

  std::vector<Generated> levels() && {
    std::vector<Generated> levels;
    levels.reserve(entries_.size());
    for (auto& [rank, entry] : entries_) levels.push_back(std::move(entry.made));
    return levels;
  }

 private:
  struct Entry {
    Generated made;
    std::string key;
    Charge charge;
  };

  [[nodiscard]] bool full() const { return std::ssize(entries_) == places_; }

  std::int64_t places_;
  Budget& budget_;
  StringSet excluded_;
  std::mutex mutex_;
  std::map<Rank, Entry> entries_;
  std::map<std::string, Rank> rank_of_key_;
};

class HardestSearch {
 public:
  HardestSearch(const GenerateRequest& request, const Room& room, const Control& control)
      : request_(request),
        room_(room),
        control_(control),
        budget_(control),
        ranking_(request, budget_) {}

  Hardest run() && {
    Hardest hardest;
    try {
      run_workers(budget_, budget_.threads(), [&](int) { run_rounds(); });
    } catch (const LimitReached& limit) {
      hardest.limit = limit;
    }
    hardest.has_decoys = fill_empty_places();
    hardest.levels = std::move(ranking_).levels();
    return hardest;
  }

 private:
  void run_rounds() {
    const std::unique_ptr<Maker> maker = maker_for(request_, room_, budget_);
    while (!ranking_.is_full_of(room_.most_moves)) {
      const std::int64_t round = next_round_++;
      if (round >= request_.rounds.value_or(unlimited)) return;
      Find find;
      try {
        budget_.poll();
        maker->climb(round, find);
        enter(*maker, find, round);
      } catch (const LimitReached&) {
        enter_in_overtime(find, round);
        throw;
      }
    }
  }

  void enter(Maker& maker, const Find& find, std::int64_t round) {
    if (!ranking_.has_place_for(find.moves, round)) return;
    Random random(request_.seed, static_cast<std::uint64_t>(round));
    if (std::optional<Generated> made = maker.finish(find, random)) {
      ranking_.add(std::move(*made), round);
    }
  }

  /// The round that a limit cuts short is the longest, so it gets a moment to clear and check.
  void enter_in_overtime(const Find& find, std::int64_t round) {
    if (!ranking_.has_place_for(find.moves, round)) return;
    if (in_overtime([&](Maker& maker) { enter(maker, find, round); })) return;
    const std::scoped_lock lock(mutex_);
    uncleared_.emplace(Rank{-find.moves, round}, find);
  }

  /// A level with idle walls is better than none. Says whether it took any.
  bool fill_empty_places() {
    if (uncleared_.empty()) return false;
    bool filled = false;
    in_overtime([&](Maker& maker) {
      for (const auto& [rank, find] : uncleared_) {
        if (!ranking_.has_empty_place()) return;
        if (std::optional<Generated> made = maker.finish_with_decoys(find)) {
          ranking_.add(std::move(*made), rank.second);
          filled = !request_.decoys;
        }
      }
    });
    return filled;
  }

  /// Says whether the work was done in time.
  bool in_overtime(const std::function<void(Maker&)>& work) const {
    const Control overtime{.time_limit = 0.5, .memory_limit = control_.memory_limit};
    Budget budget(overtime);
    try {
      const std::unique_ptr<Maker> maker = maker_for(request_, room_, budget);
      work(*maker);
      return true;
    } catch (const LimitReached&) {
      return false;
    }
  }

  const GenerateRequest& request_;
  const Room& room_;
  const Control& control_;
  Budget budget_;
  Ranking ranking_;
  std::atomic<std::int64_t> next_round_ = 0;
  std::mutex mutex_;
  /// The finds that even overtime was too short for.
  std::map<Rank, Find> uncleared_;
};

}  // namespace

Hardest find_hardest(const GenerateRequest& request, const Room& room, const Control& control) {
  return HardestSearch(request, room, control).run();
}

}  // namespace carom::generating
