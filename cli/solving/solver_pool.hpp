#pragma once

#include <list>
#include <memory>
#include <mutex>

#include "carom/solve.hpp"
#include "input.hpp"

namespace carom::cli::solving {

/// Lends each thread a Solver that has the query's map already packed.
class SolverPool {
 public:
  Result solve(const MapQuery& query, const SolveOptions& options) {
    std::list<Solver> mine;
    {
      const std::scoped_lock lock(mutex_);
      if (map_ != query.map) idle_.clear();
      map_ = query.map;
      if (!idle_.empty()) mine.splice(mine.end(), idle_, idle_.begin());
    }
    if (mine.empty()) mine.emplace_back(*query.map);
    Result result = mine.front().solve(query.from, query.to, options);
    const std::scoped_lock lock(mutex_);
    if (map_ == query.map) idle_.splice(idle_.end(), mine);
    return result;
  }

 private:
  std::mutex mutex_;
  std::shared_ptr<const Level> map_;
  std::list<Solver> idle_;
};

}  // namespace carom::cli::solving
