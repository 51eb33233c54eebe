#include "batch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>
#include <new>

#include "feed.hpp"
#include "formats/results/results.hpp"
#include "output.hpp"
#include "support/parallel.hpp"

namespace carom::cli {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// Quick levels go out in bundles, which spread the cost of the locks.
constexpr std::size_t largest_bundle = 64;
// How far the workers may run ahead of a slow level, whose report must be printed first.
constexpr std::size_t most_bundles_waiting = 128;

struct Finished {
  /// Its label is the level's name, once that is known.
  LevelSource::Entry source;
  Report report;
  std::optional<Error> error;
};

class Batch {
 public:
  Batch(const InputFlags& input, const LimitFlags& limits, bool json,
        const std::function<Report(Job&)>& work, QueryLevels queries)
      : control_(limits.control()), feed_(input), json_(json), queries_(queries), work_(work) {}

  Exit run();

 private:
  int share_out();
  void work_until_done();
  Finished process(LevelSource::Entry entry, const Control& control) const;
  void hand_in(std::size_t number, std::vector<Finished> bundle);
  void print_report(Finished& finished);
  void give_up();

  Control control_;
  Feed feed_;
  bool json_;
  QueryLevels queries_;
  bool alone_ = false;
  const std::function<Report(Job&)>& work_;

  std::mutex taking_;
  std::size_t bundles_taken_ = 0;

  std::mutex printing_;
  std::condition_variable printed_;
  std::map<std::size_t, std::vector<Finished>> waiting_;
  std::atomic<std::size_t> bundles_printed_ = 0;
  std::int64_t levels_printed_ = 0;
  Clock::time_point next_count_ = Clock::now() + 300ms;
  bool failed_ = false;
  Exit exit_ = Exit::done;
};

/// Divides the threads and the memory, and returns the number of workers.
int Batch::share_out() {
  const Budget whole(control_);
  const auto threads = static_cast<std::size_t>(whole.threads());
  // People's output depends on whether a level is alone. A program that feeds levels one at a time
  // and waits for each answer must not be kept waiting for a second.
  feed_.look_ahead(json_ ? 1 : 2, Feed::Patience::unbounded);
  const std::size_t ready = feed_.look_ahead(threads + 1, Feed::Patience::a_moment);
  const bool all_seen = feed_.ended() && ready == feed_.look_ahead(threads + 1, {});
  alone_ = all_seen && ready == 1;

  const std::size_t workers = all_seen ? std::clamp<std::size_t>(ready, 1, threads) : threads;
  control_.threads = static_cast<int>(threads / workers);
  if (workers > 1) {
    control_.memory_limit =
        static_cast<double>(std::max(whole.memory_left() / workers, std::size_t{1})) / (1 << 20);
  }
  return static_cast<int>(workers);
}

Finished Batch::process(LevelSource::Entry entry, const Control& control) const {
  Finished finished{std::move(entry)};
  LevelSource::Entry& source = finished.source;
  try {
    Job job{{}, source.label, source.entry.where, alone_, control, std::move(source.query)};
    if (!job.query || queries_ == QueryLevels::copied) job.level = source.entry.parse();
    source.entry.parse = nullptr;
    if (!job.level.name.empty()) source.label = job.name = job.level.name;
    finished.report = work_(job);
  } catch (const Error& error) {
    finished.error = error;
  } catch (const std::bad_alloc&) {
    const char* reason = LimitReached(LimitReached::Cause::memory).what();
    finished.report.exit = Exit::limit;
    finished.report.text =
        json_
            ? JsonLine(source.label, "limit").number("lower_bound", 0).text("reason", reason).line()
            : "";
    finished.report.then = [note = Error(reason, source.entry.where)] { print_error(note); };
  }
  return finished;
}

void Batch::print_report(Finished& finished) {
  if (!finished.error) {
    print(finished.report.text);
    exit_ = worse(exit_, finished.report.exit);
    try {
      if (finished.report.then) finished.report.then();
      return;
    } catch (const Error& error) {
      finished.error = error;
    }
  }
  const Error error = finished.source.explain(*finished.error);
  // A level has one line, even if writing its file fails afterwards.
  if (json_ && finished.report.text.empty()) print(error_line(finished.source.label, error).line());
  print_error(error);
  exit_ = Exit::bad_input;
}

void Batch::hand_in(std::size_t number, std::vector<Finished> bundle) {
  std::unique_lock lock(printing_);
  waiting_.emplace(number, std::move(bundle));
  while (!failed_ && !waiting_.empty() && waiting_.begin()->first == bundles_printed_) {
    const auto next = waiting_.extract(waiting_.begin());
    for (Finished& finished : next.mapped()) print_report(finished);
    levels_printed_ += std::ssize(next.mapped());
    ++bundles_printed_;
    flush_output();
    printed_.notify_all();
  }
  if (control_.progress && !alone_ && Clock::now() >= next_count_) {
    show_progress(fmt::format("{} levels done", levels_printed_));
    next_count_ = Clock::now() + 50ms;
  }
  printed_.wait(lock, [this] { return failed_ || waiting_.size() < most_bundles_waiting; });
}

void Batch::work_until_done() {
  std::size_t bundle_size = 1;
  std::size_t number = 0;
  Control control = control_;
  // Only the level that holds up the output shows its progress. A failed write ends any level.
  control.progress = [&](const Progress& progress) {
    if (control_.progress && number == bundles_printed_) control_.progress(progress);
    print("");
  };

  while (true) {
    std::unique_lock lock(taking_);
    std::vector<LevelSource::Entry> entries = feed_.take(bundle_size);
    if (entries.empty()) return;
    number = bundles_taken_++;
    lock.unlock();

    const Clock::time_point start = Clock::now();
    std::vector<Finished> bundle;
    bundle.reserve(entries.size());
    for (LevelSource::Entry& entry : entries) bundle.push_back(process(std::move(entry), control));
    bundle_size = Clock::now() - start < 1ms ? std::min(bundle_size * 2, largest_bundle)
                                             : std::max<std::size_t>(bundle_size / 4, 1);
    hand_in(number, std::move(bundle));
  }
}

void Batch::give_up() {
  feed_.close();
  const std::scoped_lock lock(printing_);
  failed_ = true;
  printed_.notify_all();
}

Exit Batch::run() {
  const int workers = share_out();
  Budget unlimited;
  run_workers(unlimited, workers, [this](int /*worker*/) {
    try {
      work_until_done();
    } catch (...) {
      give_up();
      throw;
    }
  });
  if (interrupted() && (!feed_.ended() || feed_.look_ahead(1, {}) > 0)) {
    print_note("interrupted; the rest of the input was not read");
    return worse(exit_, Exit::limit);
  }
  return exit_;
}

}  // namespace

Exit for_each_level(const InputFlags& input, const LimitFlags& limits, bool json,
                    const std::function<Report(Job&)>& work, QueryLevels queries) {
  return Batch(input, limits, json, work, queries).run();
}

}  // namespace carom::cli
