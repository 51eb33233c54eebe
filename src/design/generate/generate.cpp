#include "carom/generate.hpp"

#include <fmt/format.h>

#include "carom/error.hpp"
#include "design/generate/hardest.hpp"
#include "design/generate/ordered_work.hpp"
#include "design/generate/string_set.hpp"
#include "support/text.hpp"

namespace carom {
namespace {

using generating::LevelMaker;
using generating::Room;

Generated titled(Generated made, std::int64_t index) {
  made.level.name = fmt::format("Level {}: {}", index + 1, counted(made.moves, "move"));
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
    const auto make = [&](LevelMaker& maker, std::int64_t index) {
      return make_slot(maker, {index, 0});
    };
    const auto take = [&](LevelMaker& maker, std::int64_t index, Generated made) {
      if (!keys) keys.emplace(budget_);
      for (Slot slot{index, 1}; !keys->insert(canonical_key(made.level)); ++slot.attempt) {
        repeats_ = slot.attempt;
        made = make_slot(maker, slot);
      }
      repeats_ = 0;
      hand_over(std::move(made), request_.count);
    };
    return run({request_.count, make, take});
  }

  GenerateResult make_slots(std::span<const Slot> slots) {
    const auto make = [&](LevelMaker& maker, std::int64_t item) {
      return make_slot(maker, slots[static_cast<std::size_t>(item)]);
    };
    const auto take = [&](LevelMaker&, std::int64_t, Generated made) {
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
    return request_.count > 1 && room_.least_moves < room_.most_moves;
  }

  Generated make_slot(LevelMaker& maker, Slot slot) {
    budget_.poll();
    if (!ramps()) return titled(maker.make(room_.least_moves, room_.most_moves, slot), slot.index);
    // Every par gets an equal share of the pack, or as near as leaves both ends in it.
    const std::int64_t rise = top_moves_ - room_.least_moves;
    const std::int64_t step = request_.count > rise ? slot.index * (rise + 1) / request_.count
                                                    : slot.index * rise / (request_.count - 1);
    // A low par has few levels, and once they are used up its places go to the next.
    constexpr std::int64_t repeats_a_par = 256;
    const auto moves = static_cast<std::int32_t>(std::min<std::int64_t>(
        room_.least_moves + step + slot.attempt / repeats_a_par, room_.most_moves));
    return titled(maker.make(moves, moves, slot), slot.index);
  }

  void hand_over(Generated made, std::int64_t total) {
    take_(std::move(made));
    budget_.set_items(++handed_over_, total);
    last_level_at_ = budget_.seconds();
  }

  GenerateResult run(const generating::Job& job) {
    budget_.set_items(0, job.count);
    try {
      if (ramps()) top_moves_ = LevelMaker(request_, room_, budget_).ready_moves();
      last_level_at_ = budget_.seconds();
      generating::make_in_order(request_, room_, budget_, job);
    } catch (const LimitReached& limit) {
      if (handed_over_ < job.count) return {Status::limit, handed_over_, explain(limit)};
    }
    if (ramps() && request_.demands.max_moves > top_moves_) {
      return {Status::solved, handed_over_,
              fmt::format("the ramp ends at {}, since more do not come readily on this board",
                          counted(top_moves_, "move"))};
    }
    return {Status::solved, handed_over_};
  }

  [[nodiscard]] std::string explain(const LimitReached& limit) const {
    std::string reason = limit.what();
    if (out_of_patience_) {
      reason = fmt::format("no new level turned up in {} seconds", default_generate_seconds);
    }
    if (limit.cause() == LimitReached::Cause::time && repeats_ >= 100) {
      reason += fmt::format("; the last {} all repeated earlier ones", repeats_);
    }
    return reason;
  }

  const GenerateRequest& request_;
  Room room_;
  const TakeLevel& take_;
  Control control_;
  Budget budget_;
  std::int32_t top_moves_ = 0;
  // These belong to the calling thread.
  std::int64_t handed_over_ = 0;
  std::int64_t repeats_ = 0;
  double last_level_at_ = 0;
  bool out_of_patience_ = false;
};

GenerateResult generate_hardest(const GenerateRequest& request, const TakeLevel& take,
                                Control control) {
  if (!control.time_limit && !request.rounds) control.time_limit = default_generate_seconds;
  generating::Hardest hardest = generating::find_hardest(request, Room(request), control);
  GenerateResult result;
  for (Generated& made : hardest.levels) take(titled(std::move(made), result.count++));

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
    throw Error("a search for the hardest level has no slots; give each machine its own seed");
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
