#include "carom/campaign.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <set>

#include "carom/error.hpp"
#include "design/generate/room.hpp"
#include "support/text.hpp"

namespace carom {
namespace {

/// A small level with nothing in it but the new mechanics, or the world's own if none is new.
GenerateRequest opener_of(const GenerateRequest& world, std::set<Mechanic>& known) {
  std::set<Mechanic> kinds(world.mechanics.begin(), world.mechanics.end());
  for (const Mechanic kind : generating::mechanics_in(world.room)) kinds.insert(kind);
  const RuleSet rules(world.room.settings);
  // Those of a room may be ones that could never be needed.
  std::erase_if(kinds,
                [&](Mechanic kind) { return !generating::why_never_needed(kind, world).empty(); });
  std::vector<Mechanic> mechanics;
  std::ranges::set_difference(kinds, known, std::back_inserter(mechanics));
  if (mechanics.empty() && !kinds.empty()) mechanics.push_back(*kinds.rbegin());
  known.merge(kinds);

  const int pieces =
      world.pieces.value_or(std::max<int>(1, static_cast<int>(world.room.pieces.size())));
  const auto side = static_cast<std::int32_t>(4 + std::clamp<std::size_t>(mechanics.size(), 1, 4));
  const Board& board = world.room.board;
  const double least = *world.demands.min_difficulty;
  GenerateRequest opener{
      .room = {.board = {std::clamp(board.rows(), 4, side), std::clamp(board.cols(), 4, side)},
               .settings = world.room.settings},
      .demands = world.demands,
      .seed = ~world.seed,
      .pieces = pieces,
      .mechanics = mechanics,
      .record = world.record};
  opener.demands.max_moves = std::min(
      (rules.walking() ? 8 : 4) + 2 * std::ssize(mechanics) + std::int64_t{0}, rules.max_moves);
  opener.demands.min_moves = std::min<std::int64_t>(3, rules.max_moves);
  opener.demands.min_difficulty.reset();
  opener.demands.max_difficulty =
      std::max(least, std::min(1.0, (least + *world.demands.max_difficulty) / 2));
  return opener;
}

void check_world(const CampaignWorld& world) {
  const GenerateRequest& request = world.request;
  if (!request.demands.min_difficulty || !request.demands.max_difficulty) {
    throw Error("it needs a range of difficulty with both ends, such as 2..5");
  }
  if (request.hardest) throw Error("its levels ramp by difficulty, so they cannot be the longest");
  static_cast<void>(generate_slots(request, {}, {}));
}

class CampaignMaker {
 public:
  CampaignMaker(std::span<const CampaignWorld> worlds, const TakeLevel& take,
                const Control& control)
      : worlds_(worlds), take_(take), control_(control) {
    if (worlds.empty()) throw Error("a campaign needs at least one world");
    std::set<std::string_view> names;
    std::set<Mechanic> known;
    for (const CampaignWorld& world : worlds) {
      if (world.name.empty()) throw Error(fmt::format("world {} has no name", names.size() + 1));
      if (!names.insert(world.name).second) {
        throw Error(fmt::format("two worlds are called {}; rename one", quote(world.name)));
      }
      try {
        check_world(world);
        static_cast<void>(
            generate_slots(openers_.emplace_back(opener_of(world.request, known)), {}, {}));
      } catch (const Error& error) {
        throw Error(fmt::format("world {}: {}", quote(world.name), error.message()));
      }
      total_ += world.request.count;
      keys_.insert(keys_.end(), world.request.exclude.begin(), world.request.exclude.end());
    }
  }

  GenerateResult run() {
    GenerateResult result{.status = Status::solved};
    for (std::size_t index = 0; index < worlds_.size() && result.status == Status::solved;
         ++index) {
      const CampaignWorld& world = worlds_[index];
      number_ = 0;
      result = make(world, openers_[index]);
      GenerateRequest rest = world.request;
      if (result.status != Status::solved || --rest.count == 0) continue;
      rest.demands.min_difficulty = std::max(*rest.demands.min_difficulty, difficulty_);
      result = make(world, std::move(rest));
    }
    result.count = made_;
    return result;
  }

 private:
  GenerateResult make(const CampaignWorld& world, GenerateRequest request) {
    const double spent =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    Control control = control_;
    if (control.time_limit > 0) control.time_limit = std::max(*control.time_limit - spent, 1e-9);
    if (control.progress) {
      control.progress = [&](Progress progress) {
        progress.seconds += spent;
        progress.done = made_;
        progress.total = total_;
        control_.progress(progress);
      };
    }
    request.exclude = keys_;
    const auto take = [&](Generated made) {
      keys_.push_back(canonical_key(made.level));
      keys_.push_back(made.route_key);
      difficulty_ = *made.difficulty;
      made.level.name = fmt::format("{} {}", world.name, ++number_);
      write_record(made.level, {.world = world.name});
      ++made_;
      take_(std::move(made));
    };
    GenerateResult result = generate(request, take, control);
    if (result.status == Status::solved) return result;
    result.reason =
        fmt::format("level {} of world {}: {}", number_ + 1, quote(world.name), result.reason);
    return result;
  }

  std::span<const CampaignWorld> worlds_;
  const TakeLevel& take_;
  const Control& control_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::vector<GenerateRequest> openers_;
  std::vector<std::string> keys_;
  std::int64_t total_ = 0;
  std::int64_t made_ = 0;
  /// How many levels the present world has, and the difficulty of the last.
  std::int64_t number_ = 0;
  double difficulty_ = 0;
};

}  // namespace

GenerateResult generate_campaign(std::span<const CampaignWorld> worlds, const TakeLevel& take,
                                 const Control& control) {
  return CampaignMaker(worlds, take, control).run();
}

}  // namespace carom
