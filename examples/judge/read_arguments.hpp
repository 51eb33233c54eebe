// Reads the arguments of a function-style problem from standard input. Call these in the order of
// the arguments, each in a statement of its own.
#pragma once

#include <cctype>
#include <iomanip>
#include <iostream>
#include <string>
#include <vector>

inline void read_argument(int& number) {
  while (std::cin && std::isdigit(std::cin.peek()) == 0) std::cin.ignore();
  std::cin >> number;
}

inline void read_argument(std::string& text) { std::cin >> std::quoted(text); }

template <class Item>
void read_argument(std::vector<Item>& list) {
  while (std::cin && std::cin.get() != '[') {
  }
  do {
    read_argument(list.emplace_back());
  } while (std::cin.get() == ',');
}
