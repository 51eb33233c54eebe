#include <array>
#include <carom/carom.hpp>
#include <iostream>

int main() try {
  const carom::Level ice = carom::parse("S..#\n..G.\n#.#.\n");
  std::cout << carom::format_route(ice, carom::solve(ice).route) << '\n';

  const std::array walls{0, 1, 1,  //
                         1, 1, 0,  //
                         0, 1, 0};
  carom::Level maze = carom::Level::from_array(walls.data(), 3, 3, {0, 0}, {2, 2});
  maze.settings.rules = carom::Rules::dig;
  std::cout << carom::solve(maze).breaks << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
