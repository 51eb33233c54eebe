#include "carom/generate.hpp"

#include <fmt/format.h>

#include <map>
#include <mutex>

#include "carom/error.hpp"
#include "design/demands.hpp"
#include "design/generate/hardest.hpp"
#include "design/generate/ordered_work.hpp"
#include "design/generate/string_set.hpp"
#include "support/text.hpp"

namespace carom {
namespace {

using generating::Maker;
using generating::maker_for;
using generating::Room;

Generated titled(Generated made, const Room& room, std::int64_t index) {
  made.level.name = fmt::format("Level {}", index + 1);
  if (!room.is_designed) made.level.name += ": " + counted(made.moves, "move");
  return made;
}

Generated recorded(Generated made, const GenerateRequest& request, Budget& budget) {
  if (!request.record) return made;
  const Verdict verdict = check_demands(Game(made.level), {.min_difficulty = 0}, budget);
  write_record(made.level, record_of(made.level, verdict));
  made.difficulty = verdict.difficulty;
  return made;
}

/// One call's worth of levels with a demanded par.
class PackMaker {
 public:
  PackMaker(const GenerateRequest& request, const TakeLevel& take, const Control& control)
      : request_(request),
        room_(request),
        take_(take),
        control_(with_patience(control)),
        budget_(control_) {}

  GenerateResult make_pack() {
    std::optional<generating::StringSet> keys;
    const auto make = [&](Maker& maker, std::int64_t index) {
      return make_slot(maker, {index, 0});
    };
    const auto take = [&](Maker& maker, std::int64_t index, Generated made) {
      if (!keys) keys.emplace(budget_, request_.exclude);
      for (Slot slot{index, 1}; !keys->insert_both(canonical_key(made.level), made.route_key);
           ++slot.attempt) {
        repeats_ = slot.attempt;
        made = make_slot(maker, slot);
      }
      repeats_ = 0;
      hand_over(std::move(made), request_.count);
    };
    return run({request_.count, make, take});
  }

  GenerateResult make_slots(std::span<const Slot> slots) {
    const auto make = [&](Maker& maker, std::int64_t item) {
      return make_slot(maker, slots[static_cast<std::size_t>(item)]);
    };
    const auto take = [&](Maker&, std::int64_t, Generated made) {
      hand_over(std::move(made), std::ssize(slots));
    };
    return run({std::ssize(slots), make, take});
  }

 private:
  /// With no time limit, the progress callback keeps the time since the last level.
  Control with_patience(Control control) {
    if (control.time_limit) return control;
    control.progress = [this, report = control.progress](const Progress& progress) {
      const double waited = progress.seconds - last_level_at_;
      if (report) report(progress);
      // Time in the caller's hands, such as on a full pipe, is not time spent looking.
      last_level_at_ = budget_.seconds() - waited;
      out_of_patience_ = waited > default_generate_seconds;
      if (out_of_patience_) throw LimitReached(LimitReached::Cause::time);
    };
    return control;
  }

  [[nodiscard]] bool ramps() const {
    return request_.count > 1 && room_.least_moves < room_.most_moves && room_.demands_moves &&
           !room_.ramps_by_difficulty;
  }

  Generated make_slot(Maker& maker, Slot slot) {
    budget_.poll();
    try {
      return recorded(titled(search(maker, slot), room_, slot.index), request_, budget_);
    } catch (const LimitReached&) {
      if (std::optional<Generated> made = maker.nearest()) {
        const std::scoped_lock lock(mutex_);
        nearest_.insert_or_assign(slot.index, *std::move(made));
      }
      throw;
    }
  }

  Generated search(Maker& maker, Slot slot) const {
    if (!ramps()) return maker.make(room_.least_moves, room_.most_moves, slot);
    // Every par gets an equal share of the pack, or as near as leaves both ends in it.
    const std::int64_t rise = top_moves_ - room_.least_moves;
    const std::int64_t step = request_.count > rise ? slot.index * (rise + 1) / request_.count
                                                    : slot.index * rise / (request_.count - 1);
    // A low par has few levels, and once they are used up its places go to the next.
    constexpr std::int64_t repeats_a_par = 256;
    const auto moves = static_cast<std::int32_t>(std::min<std::int64_t>(
        room_.least_moves + step + slot.attempt / repeats_a_par, room_.most_moves));
    return maker.make(moves, moves, slot);
  }

  void hand_over(Generated made, std::int64_t total) {
    take_(std::move(made));
    budget_.set_items(++handed_over_, total);
    last_level_at_ = budget_.seconds();
  }

  GenerateResult run(const generating::Job& job) {
    budget_.set_items(0, job.count);
    try {
      if (ramps()) top_moves_ = maker_for(request_, room_, budget_)->ready_moves();
      last_level_at_ = budget_.seconds();
      generating::make_in_order(request_, room_, budget_, job);
    } catch (const LimitReached& limit) {
      if (handed_over_ < job.count) return cut_short(limit);
    }
    if (ramps() && request_.demands.max_moves > top_moves_) {
      return {Status::solved, handed_over_,
              fmt::format("the ramp ends at {}, since more do not come readily on this board",
                          counted(top_moves_, "move"))};
    }
    return {Status::solved, handed_over_};
  }

  [[nodiscard]] GenerateResult cut_short(const LimitReached& limit) const {
    std::string reason = limit.what();
    if (out_of_patience_) {
      reason = fmt::format("no new level turned up in {} seconds", default_generate_seconds);
    }
    if (limit.cause() == LimitReached::Cause::time && repeats_ >= 100) {
      reason += fmt::format("; the last {} all repeated earlier ones", repeats_);
    }
    const auto found = nearest_.find(handed_over_);
    if (found == nearest_.end() || repeats_ >= 100) return {Status::limit, handed_over_, reason};
    Generated nearest = found->second;
    nearest.level.name = "Nearest found";
    reason += fmt::format("; the nearest found has a difficulty of {:.2f}", *nearest.difficulty);
    return {Status::limit, handed_over_, reason, std::move(nearest)};
  }

  const GenerateRequest& request_;
  Room room_;
  const TakeLevel& take_;
  Control control_;
  Budget budget_;
  std::int32_t top_moves_ = 0;
  std::mutex mutex_;
  /// For each place whose search a limit ended.
  std::map<std::int64_t, Generated> nearest_;
  // These belong to the calling thread.
  std::int64_t handed_over_ = 0;
  std::int64_t repeats_ = 0;
  double last_level_at_ = 0;
  bool out_of_patience_ = false;
};

GenerateResult generate_hardest(const GenerateRequest& request, const TakeLevel& take,
                                Control control) {
  if (!control.time_limit && !request.rounds) control.time_limit = default_generate_seconds;
  const Room room(request);
  generating::Hardest hardest = generating::find_hardest(request, room, control);
  GenerateResult result;
  // The search has had all the time, so only a stop or the memory can cut the records short.
  const Control untimed{.memory_limit = control.memory_limit,
                        .stop = hardest.limit && hardest.limit->cause() == LimitReached::Cause::stop
                                    ? nullptr
                                    : control.stop};
  Budget budget(untimed);
  for (Generated& made : hardest.levels) {
    if (const auto limit = limit_in([&] { made = recorded(std::move(made), request, budget); })) {
      result.reason = limit->what();
      return result;
    }
    take(titled(std::move(made), room, result.count++));
  }

  const bool ran_its_course = !hardest.limit || hardest.limit->cause() == LimitReached::Cause::time;
  if (ran_its_course && result.count == request.count) {
    result.status = Status::solved;
    if (hardest.has_decoys) result.reason = "the time ran out before all idle walls were cleared";
  } else {
    result.reason = hardest.limit ? hardest.limit->what() : "the rounds ran out";
  }
  return result;
}

}  // namespace

GenerateResult generate(const GenerateRequest& request, const TakeLevel& take,
                        const Control& control) {
  if (request.hardest) return generate_hardest(request, take, control);
  return PackMaker(request, take, control).make_pack();
}

GenerateResult generate_slots(const GenerateRequest& request, std::span<const Slot> slots,
                              const TakeLevel& take, const Control& control) {
  if (request.hardest) {
    throw Error("a search for the longest level has no slots; give each machine its own seed");
  }
  PackMaker maker(request, take, control);
  for (const Slot slot : slots) {
    if (slot.index < 0 || slot.index >= request.count || slot.attempt < 0) {
      throw Error(fmt::format("a pack of {} has no index {} with attempt {}; both count from 0",
                              counted(request.count, "level"), slot.index, slot.attempt));
    }
  }
  return maker.make_slots(slots);
}

}  // namespace carom
