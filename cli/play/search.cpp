#include "play/search.hpp"

#include <exception>
#include <utility>

#include "solve/engine.hpp"

namespace carom::cli::playing {

Search::Search(const Level& level, Route played, const SearchPolicy& policy)
    : thread_([this, &level, played = std::move(played), policy] {
        Control control = policy.control;
        control.stop = &stop_;
        try {
          result_ = solve_after(level, played, control);
        } catch (const std::exception& error) {
          result_ = {.status = Status::limit, .reason = error.what()};
        }
        done_ = true;
        policy.on_done();
      }) {}

Search::~Search() {
  stop_ = true;
  thread_.join();
}

}  // namespace carom::cli::playing
