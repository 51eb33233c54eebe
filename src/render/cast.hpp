// How each piece is told from the others: by a colour and, since colour may be missing, a letter.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "carom/level.hpp"

namespace carom::render {

enum class Hue : std::uint8_t { blue, red, green, yellow, silver, purple, orange, teal };
inline constexpr std::size_t hue_count = 8;

struct Role {
  std::string name;
  /// Lower case.
  char letter = '?';
  Hue hue = Hue::silver;
};

/// A role for each piece, and for each other name on a goal or a deflector.
class Cast {
 public:
  explicit Cast(const Level& level);

  /// Whether there is a need to tell pieces apart.
  [[nodiscard]] bool several() const { return roles_.size() > 1; }
  /// By index into Level::pieces.
  [[nodiscard]] const Role& operator[](std::size_t piece) const { return roles_[piece]; }
  [[nodiscard]] const Role& named(std::string_view name) const;

 private:
  void add(const std::string& name);
  void assign_hues();
  void assign_letters();

  std::vector<Role> roles_;
  Role extra_{"another piece"};
};

}  // namespace carom::render
