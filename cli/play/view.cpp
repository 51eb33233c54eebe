#include "play/view.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "carom/names.hpp"
#include "formats/instructions.hpp"
#include "output.hpp"
#include "pictures.hpp"
#include "render/terminal/text_grid.hpp"
#include "support/text.hpp"

namespace carom::cli::playing {
namespace {

constexpr render::Ink heading_ink{.bold = true};
constexpr render::Ink quiet_ink{.colour = 244};
constexpr render::Ink good_ink{.colour = 34, .bold = true};
constexpr render::Ink bad_ink{.colour = 166, .bold = true};

std::string inked(std::string_view text, render::Ink ink) {
  return render::inked(text, ink, use_colour());
}

std::string par_text(const Attempt& attempt) {
  const std::optional<Result>& par = attempt.par();
  if (!par) return "Par: searching...";
  if (par->status == Status::unsolvable) return "Par: none";
  if (par->status == Status::limit) {
    return par->lower_bound > 0 ? fmt::format("Par at least {}", par->lower_bound) : "Par unknown";
  }
  if (settings_in_force(attempt.level()).minimize == Minimize::moves) {
    return fmt::format("Par {}", par->moves);
  }
  return fmt::format("Par {}", describe_score(attempt.level(), *par));
}

std::string score_line(const Attempt& attempt) {
  std::string line;
  for (const std::string& tally : describe_tallies(attempt.game())) line += tally + "   ";
  line += par_text(attempt);
  if (const auto piece = attempt.chosen()) {
    line += "   Moving " + printable(attempt.level().pieces[*piece].name);
  }
  return line;
}

std::string hint(const Attempt& attempt) {
  const std::optional<Result>& onward = attempt.onward();
  if (!onward) return "Looking for a hint... You can play on meanwhile.";
  if (onward->status == Status::limit) return "No hint: " + printable(onward->reason) + ".";
  const Move move = onward->route.front();
  const std::string piece =
      attempt.chosen() ? printable(attempt.level().pieces[move.piece].name) + " " : "";
  std::string way(name_of(move.direction));
  std::ranges::replace(way, '_', ' ');
  return inked(fmt::format("Hint: {}{} ({} to go).", piece, way, counted(onward->moves, "move")),
               heading_ink);
}

std::string message(const Attempt& attempt, const Place& place) {
  if (!attempt.remark().empty()) return printable(attempt.remark());
  if (attempt.game().won() && !attempt.pause()) {
    return inked("You won " + describe_win(attempt) + ".", good_ink) +
           (place.has_next ? " Enter goes on." : "");
  }
  if (attempt.onward() && attempt.onward()->status == Status::unsolvable) {
    const bool ever = !attempt.par() || attempt.par()->status != Status::unsolvable;
    return inked(ever ? "This level can no longer be won. Undo with u, or restart with r."
                      : "This level cannot be won.",
                 bad_ink);
  }
  return attempt.wants_hint() && !attempt.game().won() ? hint(attempt)
                                                       : describe_task(attempt.level());
}

std::string keys_line(const Attempt& attempt, const Place& place, int width) {
  std::string line = attempt.chosen() ? "Tab piece  " : "";
  if (attempt.level().settings.diagonal > Diagonal::never) line += "7 9 1 3 diagonals  ";
  line += "u undo  r restart  h hint  ";
  if (place.has_next) line += "n next  ";
  if (place.number > 1) line += "p back  ";
  line += "q quit";
  for (const std::string_view moving : {"Arrows or WASD move  ", "Arrows move  "}) {
    if (std::ssize(moving) + std::ssize(line) <= width) return std::string(moving) + line;
  }
  return std::ssize(line) <= width ? line : "h hint  q quit";
}

}  // namespace

std::string describe_win(const Attempt& attempt) {
  const std::string own = describe_score(attempt.game());
  if (!attempt.par() || attempt.par()->status != Status::solved) return "in " + own;
  const std::string par = describe_score(attempt.level(), *attempt.par());
  return "in " + own + (own == par ? ", which is par" : "; par is " + par);
}

std::vector<std::string> draw_view(const Attempt& attempt, const Place& place,
                                   render::Viewport& viewport, Screen::Size size) {
  constexpr int lines_of_text = 4;
  const std::vector<std::string> board =
      viewport.draw(attempt.level(), {.broken = attempt.game().broken()}, attempt.standing(),
                    size.width, size.height - lines_of_text, terminal_style());
  if (board.empty()) return {"The window is too small."};

  std::string heading = inked(printable(place.name), heading_ink);
  if (place.has_next || place.number > 1) heading += fmt::format("   level {}", place.number);
  std::vector<std::string> lines{heading, score_line(attempt)};
  lines.insert(lines.end(), board.begin(), board.end());
  std::string said = message(attempt, place);
  if (std::ssize(board) + lines_of_text < size.height) {
    // The spare line takes the start of a long task.
    const bool is_long = std::ssize(said) > size.width && said == describe_task(attempt.level());
    const std::size_t cut = is_long ? said.rfind(' ', size.width) + 1 : 0;
    lines.push_back(said.substr(0, cut));
    said.erase(0, cut);
  }
  lines.push_back(said);
  lines.push_back(inked(keys_line(attempt, place, size.width), quiet_ink));
  return lines;
}

}  // namespace carom::cli::playing
