#include <algorithm>
#include <utility>

#include "design/demands.hpp"
#include "design/repair/digging.hpp"
#include "design/repair/search.hpp"

namespace carom::repairing {
namespace {

// Any other way through as few walls spares one of `walls`. Those that spare the first come from
// one more dig, those that break it and spare the second from the next, and so on.
void find_other_ways(Level& dig, std::vector<Cell> walls, Findings& findings, Budget& budget) {
  struct Way {
    std::vector<Cell> walls;
    std::size_t tried = 0;
  };
  std::vector<Way> ways{{std::move(walls)}};
  std::vector<Cell> removed;
  while (!ways.empty() && !findings.complete()) {
    Way& way = ways.back();
    if (way.tried > 0) {
      removed.push_back(way.walls[way.tried - 1]);
      dig.board.set_tile(removed.back(), Tile::floor);
    }
    if (way.tried == way.walls.size()) {
      for (const Cell at : way.walls) dig.board.set_tile(at, Tile::wall);
      removed.resize(removed.size() - way.walls.size());
      ways.pop_back();
      continue;
    }
    dig.board.set_tile(way.walls[way.tried++], Tile::bedrock);
    Result other = dig_through(dig, budget);
    if (other.status != Status::solved) continue;
    if (std::ssize(removed) + other.breaks > findings.most_edits()) continue;
    Repair repair{.remove = removed};
    repair.remove.insert(repair.remove.end(), other.broken.begin(), other.broken.end());
    findings.accept(std::move(repair));
    ways.push_back({std::move(other.broken)});
  }
}

}  // namespace

std::optional<std::string> open_way(const Level& level, const RepairOptions& options,
                                    Findings& findings, Budget& budget) {
  Level dig = as_dig(level, options);
  const Result way = dig_through(dig, budget);
  const std::int64_t free_breaks = RuleSet(level.settings).max_breaks;
  const std::int64_t edits = std::max<std::int64_t>(way.breaks - free_breaks, 0);
  if (way.status != Status::solved || (edits > 0 && options.edits == Edits::add)) {
    return dig.settings.max_moves ? "no edits that are allowed open a short enough way to the goal"
                                  : "no edits that are allowed open a way to the goal";
  }
  if (edits > findings.most_edits()) return none_within(findings.most_edits());
  budget.raise_lower_bound(edits);

  std::vector<Cell> kept = options.keep;
  std::ranges::sort(kept);
  std::vector<Cell> walls = way.broken;
  std::erase_if(walls, [&](Cell at) { return std::ranges::binary_search(kept, at); });
  if (std::ssize(walls) < edits) return std::nullopt;
  walls.resize(static_cast<std::size_t>(edits));
  if (!findings.offer({.remove = walls})) return std::nullopt;
  if (findings.complete()) return "";

  const Demands& demands = options.demands;
  if (free_breaks > 0 || demands.unique || demands.min_moves.value_or(0) > 1 ||
      demands_difficulty(demands)) {
    return std::nullopt;
  }
  find_other_ways(dig, std::move(walls), findings, budget);
  return "";
}

}  // namespace carom::repairing
