// One level in play: the moves so far, and what the solver knows of the way on.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "model/game.hpp"
#include "play/keys.hpp"
#include "play/search.hpp"

namespace carom::cli::playing {

class Attempt {
 public:
  /// The level must be valid. Both must outlive the attempt.
  Attempt(const Level& level, const SearchPolicy& policy);

  /// Ignores a key that is not about this level.
  void press(const Key& key);
  /// Takes in the searches that have ended, and starts the one that the last keys call for.
  void think();
  /// Shown until the next key.
  void tell(std::string remark) { remark_ = std::move(remark); }

  [[nodiscard]] const Level& level() const { return level_; }
  [[nodiscard]] const RuleSet& rules() const { return rules_; }
  [[nodiscard]] const Route& route() const { return route_; }
  [[nodiscard]] const Replay& state() const { return state_; }
  /// Unset unless there is a choice of pieces.
  [[nodiscard]] std::optional<std::size_t> chosen() const;

  /// The best way from the start, and from here. Each is unset while it is looked for.
  [[nodiscard]] const std::optional<Result>& par() const { return par_; }
  [[nodiscard]] const std::optional<Result>& onward() const { return onward_; }
  [[nodiscard]] bool wants_hint() const { return wants_hint_; }
  /// Why the last key did nothing, or "".
  [[nodiscard]] const std::string& remark() const { return remark_; }

 private:
  void try_move(Move move);
  void rewind(std::size_t moves);
  void moved_on(std::optional<Result> onward);

  const Level& level_;
  const SearchPolicy& policy_;
  RuleSet rules_;
  Route route_;
  Replay state_;
  std::size_t piece_ = 0;
  bool wants_hint_ = false;
  std::string remark_;

  std::optional<Result> par_;
  /// Only its status, moves and route are kept up to date.
  std::optional<Result> onward_;
  std::unique_ptr<Search> par_search_;
  std::unique_ptr<Search> onward_search_;
};

}  // namespace carom::cli::playing
