#include "feed.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>

#include "limits.hpp"
#include "support/path.hpp"

namespace carom::cli {
namespace {

using namespace std::chrono_literals;
constexpr std::size_t most_ready = 256;

bool can_stall(const std::string& file) {
  std::error_code ignored;
  return file == "-" || std::filesystem::is_other(to_path(file), ignored);
}

}  // namespace

struct Feed::Shared {
  explicit Shared(const InputFlags& flags) : source(flags) {}

  void accept(std::optional<LevelSource::Entry> entry) {
    ended = !entry;
    if (entry) ready.push_back(std::move(*entry));
  }

  void read_all() {
    std::unique_lock lock(mutex);
    while (!ended && !closed) {
      lock.unlock();
      try {
        std::optional<LevelSource::Entry> entry = source.next();
        lock.lock();
        accept(std::move(entry));
      } catch (...) {
        if (!lock) lock.lock();
        failure = std::current_exception();
        ended = true;
      }
      arrived.notify_all();
      if (ready.size() < most_ready) continue;
      drained.wait(lock, [this] { return closed || ready.size() <= most_ready / 2; });
    }
  }

  LevelSource source;
  std::mutex mutex;
  std::condition_variable arrived;
  std::condition_variable drained;
  std::deque<LevelSource::Entry> ready;
  std::exception_ptr failure;
  bool ended = false;
  bool closed = false;
};

Feed::Feed(const InputFlags& flags)
    : shared_(std::make_shared<Shared>(flags)),
      has_reader_(std::ranges::any_of(flags.files, can_stall) || can_stall(flags.queries)) {
  // Detached, since nothing can end its wait for a writer that has gone quiet.
  if (has_reader_) std::thread([shared = shared_] { shared->read_all(); }).detach();
}

Feed::~Feed() { close(); }

void Feed::close() {
  const std::scoped_lock lock(shared_->mutex);
  shared_->closed = true;
  shared_->drained.notify_all();
}

bool Feed::ended() const {
  const std::scoped_lock lock(shared_->mutex);
  return shared_->ended;
}

std::size_t Feed::look_ahead(std::size_t count, Patience patience) {
  Shared& shared = *shared_;
  std::unique_lock lock(shared.mutex);
  const auto enough = [&] {
    return shared.ready.size() >= std::min(count, most_ready / 2) || shared.ended ||
           shared.closed || interrupted();
  };
  while (!enough()) {
    if (!has_reader_) {
      shared.accept(shared.source.next());
    } else if (!shared.arrived.wait_for(lock, 50ms, enough) && patience == Patience::a_moment) {
      break;
    }
  }
  return shared.ready.size();
}

std::vector<LevelSource::Entry> Feed::take(std::size_t most) {
  look_ahead(has_reader_ ? 1 : most, Patience::unbounded);
  Shared& shared = *shared_;
  const std::scoped_lock lock(shared.mutex);
  if (shared.ready.empty() && shared.failure) std::rethrow_exception(shared.failure);
  if (shared.closed || interrupted()) return {};

  const auto end = shared.ready.begin() + std::min(most, shared.ready.size());
  std::vector<LevelSource::Entry> taken(std::make_move_iterator(shared.ready.begin()),
                                        std::make_move_iterator(end));
  shared.ready.erase(shared.ready.begin(), end);
  if (has_reader_ && shared.ready.size() <= most_ready / 2) shared.drained.notify_all();
  return taken;
}

}  // namespace carom::cli
