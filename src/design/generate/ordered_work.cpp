#include "design/generate/ordered_work.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <vector>

#include "support/parallel.hpp"

namespace carom::generating {
namespace {

/// How far each thread may run ahead of a slow level.
constexpr std::int64_t levels_ahead = 64;
constexpr std::chrono::milliseconds time_between_polls(10);

class OrderedWork {
 public:
  OrderedWork(const Job& job, Budget& budget, int makers)
      : job_(job), budget_(budget), ready_(static_cast<std::size_t>(makers * levels_ahead)) {}

  void make_levels(Maker& maker) {
    std::unique_lock lock(mutex_);
    while (started_ < job_.count) {
      if (started_ - taken_ == std::ssize(ready_)) {
        wait(has_space_, lock);
      } else if (make_next(maker, lock) == taken_) {
        has_level_.notify_one();
      }
    }
  }

  /// It makes a level itself only if nobody else has begun the very next one, so that it never
  /// sits on a finished level, and still gets through them all if there are no other threads.
  void take_levels(Maker& maker) {
    std::unique_lock lock(mutex_);
    while (taken_ < job_.count) {
      if (place_of(taken_)) {
        take_next(maker, lock);
      } else if (started_ == taken_) {
        make_next(maker, lock);
      } else {
        wait(has_level_, lock);
      }
    }
  }

  void take_what_is_ready(Maker& maker) {
    std::unique_lock lock(mutex_);
    while (!taking_ && place_of(taken_)) take_next(maker, lock);
  }

 private:
  using Lock = std::unique_lock<std::mutex>;

  std::optional<Generated>& place_of(std::int64_t item) {
    return ready_[static_cast<std::size_t>(item % std::ssize(ready_))];
  }

  std::int64_t make_next(Maker& maker, Lock& lock) {
    const std::int64_t item = started_++;
    lock.unlock();
    Generated made = job_.make(maker, item);
    lock.lock();
    place_of(item) = std::move(made);
    return item;
  }

  void take_next(Maker& maker, Lock& lock) {
    const std::int64_t item = taken_++;
    Generated made = *std::exchange(place_of(item), std::nullopt);
    has_space_.notify_one();
    taking_ = true;
    lock.unlock();
    job_.take(maker, item, std::move(made));
    lock.lock();
    taking_ = false;
  }

  void wait(std::condition_variable& event, Lock& lock) {
    event.wait_for(lock, time_between_polls);
    lock.unlock();
    budget_.poll();
    lock.lock();
  }

  const Job& job_;
  Budget& budget_;
  std::mutex mutex_;
  std::condition_variable has_level_;
  std::condition_variable has_space_;
  std::vector<std::optional<Generated>> ready_;
  std::int64_t started_ = 0;
  std::int64_t taken_ = 0;
  /// It stays set if `take` throws, since the levels after a missing one would be out of place.
  bool taking_ = false;
};

}  // namespace

void make_in_order(const GenerateRequest& request, const Room& room, Budget& budget,
                   const Job& job) {
  const auto makers = static_cast<int>(std::clamp<std::int64_t>(job.count, 1, budget.threads()));
  OrderedWork work(job, budget, makers);
  const std::unique_ptr<Maker> own = maker_for(request, room, budget);
  try {
    run_workers(budget, makers == 1 ? 1 : makers + 1, [&](int worker) {
      if (worker == 0) {
        work.take_levels(*own);
      } else {
        const std::unique_ptr<Maker> maker = maker_for(request, room, budget);
        work.make_levels(*maker);
      }
    });
  } catch (const LimitReached&) {
    work.take_what_is_ready(*own);
    throw;
  }
}

}  // namespace carom::generating
