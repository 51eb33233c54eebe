// The maker for a request of walls and a par alone: searches, clears the walls that change nothing,
// and checks the result.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "design/generate/annealer.hpp"
#include "support/memory.hpp"

namespace carom::generating {

class LevelMaker final : public Maker {
 public:
  LevelMaker(const GenerateRequest& request, const Room& room, Budget& budget);

  Generated make(std::int32_t least_moves, std::int32_t most_moves, Slot slot) override;
  std::int32_t ready_moves() override;
  void climb(std::int64_t round, Find& best) override;
  std::optional<Generated> finish(const Find& find, Random& random) override;
  std::optional<Generated> finish_with_decoys(const Find& find) override;

  [[nodiscard]] std::int64_t candidates() const { return annealer_.candidates(); }

 private:
  [[nodiscard]] Aim aim_for(std::int32_t least_moves, std::int32_t most_moves, std::int64_t effort,
                            Random& random) const;
  void anneal(const Aim& aim, std::int64_t effort, std::int64_t temperature, Random& random,
              Find& best);
  void carve_and_polish(const Aim& aim, std::int64_t effort, Random& random, Find& best);
  void clear_walls(std::int32_t moves, Random& random);
  bool try_clearing(std::span<const Spot> walls, const Aim& aim);
  [[nodiscard]] bool solver_agrees(std::int32_t moves);
  std::optional<Generated> checked_draft(std::int32_t moves);

  const GenerateRequest& request_;
  const Room& room_;
  Budget budget_;
  Charge charge_;
  bool lone_;
  Draft draft_;
  std::unique_ptr<Evaluator> evaluator_;
  Annealer annealer_;
};

}  // namespace carom::generating
