// A solution to leetcode-1293, wrapped so that Carom can test it.
//
//   c++ -std=c++17 -O2 -o solution examples/judge/function_style.cpp
//   carom judge leetcode-1293 --test -- ./solution
#include <array>
#include <iostream>
#include <queue>
#include <utility>
#include <vector>

#include "read_arguments.hpp"

class Solution {
 public:
  static int shortestPath(const std::vector<std::vector<int>>& grid, int k) {
    const int rows = static_cast<int>(grid.size());
    const int cols = static_cast<int>(grid[0].size());
    // A later visit to a cell matters only if it has more breaks left.
    std::vector<std::vector<int>> most_left(rows, std::vector<int>(cols, -1));
    std::queue<std::array<int, 4>> queue;
    for (queue.push({0, 0, k, 0}); !queue.empty(); queue.pop()) {
      const auto [row, col, left, steps] = queue.front();
      if (row == rows - 1 && col == cols - 1) return steps;
      for (const auto& [r, c] :
           {std::pair{row - 1, col}, {row + 1, col}, {row, col - 1}, {row, col + 1}}) {
        if (r < 0 || r == rows || c < 0 || c == cols) continue;
        if (left - grid[r][c] <= most_left[r][c]) continue;
        most_left[r][c] = left - grid[r][c];
        queue.push({r, c, most_left[r][c], steps + 1});
      }
    }
    return -1;
  }
};

// The wrapper: declare the arguments, read them, and print the result.
int main() {
  std::vector<std::vector<int>> grid;
  int k = 0;
  read_argument(grid);
  read_argument(k);
  std::cout << std::boolalpha << Solution::shortestPath(grid, k) << '\n';
}
