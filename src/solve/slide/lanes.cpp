#include "solve/slide/lanes.hpp"

namespace carom::slide {

void Lanes::set(std::int32_t lane, std::int32_t place, bool is_marked) {
  const std::int64_t bit = std::int64_t{lane} * length_ + place;
  const auto word = static_cast<std::int32_t>(bit / 64);
  const std::uint64_t mask = std::uint64_t{1} << bit % 64;
  const bool was_empty = words_[word] == 0;
  words_[word] = is_marked ? words_[word] | mask : words_[word] & ~mask;
  if (marked_words_.empty() || was_empty == (words_[word] == 0)) return;
  const auto listed = std::ranges::lower_bound(marked_words_, word);
  was_empty ? marked_words_.insert(listed, word) : marked_words_.erase(listed);
}

const std::vector<std::int32_t>& Lanes::marked_words() {
  if (marked_words_.empty()) {
    std::vector<std::int32_t> marked{-1};
    const auto size = static_cast<std::int32_t>(words_.size());
    for (std::int32_t word = 0; word < size; ++word) {
      if (words_[word] != 0) marked.push_back(word);
    }
    marked.push_back(size);
    marked_words_ = std::move(marked);
  }
  return marked_words_;
}

std::int64_t Lanes::jump_up(std::int64_t word) {
  word = *std::ranges::lower_bound(marked_words(), word);
  return word * 64 + (word < std::ssize(words_) ? std::countr_zero(words_[word]) : 0);
}

std::int64_t Lanes::jump_down(std::int64_t word) {
  word = *std::prev(std::ranges::upper_bound(marked_words(), word));
  return word * 64 + 63 - (word >= 0 ? std::countl_zero(words_[word]) : 0);
}

}  // namespace carom::slide
