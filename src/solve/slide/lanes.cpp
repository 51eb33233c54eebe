#include "solve/slide/lanes.hpp"

namespace carom::slide {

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
