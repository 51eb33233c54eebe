#include "render/terminal/text_board.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <set>
#include <string_view>
#include <utility>

#include "model/board_planes.hpp"
#include "model/geometry.hpp"
#include "render/cost_shades.hpp"
#include "render/goal_looks.hpp"
#include "render/terminal/text_marks.hpp"
#include "support/text.hpp"

namespace carom::render {
namespace {

constexpr Ink floor_ink{.colour = 244};
constexpr Ink goal_ink{16, 220, true};

constexpr Ink block_ink{172, 0, true};
constexpr Ink placed_ink{34, 0, true};
constexpr Ink death_ink{231, 160, true};
/// In cells. What lies further from its corner is cut off.
constexpr int max_shape_side = 132;

/// By Direction.
constexpr std::array<std::string_view, 8> arrows{"↑", "↓", "←", "→", "↖", "↘", "↗", "↙"};
/// The cheapest cells are plain floor.
constexpr std::array<std::string_view, 4> cost_marks{".", "░", "▒", "▓"};
constexpr Ink cost_ink{.colour = 137};

Ink line_ink(const PieceStyle& style) { return {terminal_colour(style.hue)}; }
Ink bold_ink(const PieceStyle& style) { return {line_ink(style).colour, 0, true}; }
Ink piece_ink(const PieceStyle& style) { return {231, line_ink(style).colour, true}; }

/// A walk is numbered like milestones, since each of its cells ends a move.
std::int64_t number_stride(const Playback& playback) {
  if (!playback.walking) return 1;
  // A number would hide the arrow that shows a diagonal step.
  const auto has_diagonals = [](const Track& track) {
    return std::ranges::any_of(track, is_diagonal, &Event::direction);
  };
  if (playback.moves <= 20 && std::ranges::none_of(playback.tracks, has_diagonals)) return 1;
  return playback.moves < 100 ? 5 : 10;
}

/// In characters.
int widest_tile(const Board& board) {
  int widest = 1;
  for (const Tile tile : tiles_in_use(board)) {
    widest = std::max(widest, characters_in(mark_for(look_of(board, tile)).text));
  }
  return widest;
}

class BoardWriter {
 public:
  BoardWriter(const Level& level, const TextWindow& window)
      : level_(level),
        window_(window),
        styles_(level),
        costs_(level.board, cost_marks.size()),
        board_{TextGrid(window.width(), window.height())},
        cells_(static_cast<std::size_t>(window.rows) * window.cols) {}

  TextBoard run(const Overlay& overlay, const Playback& playback, const Standing* standing) && {
    place_pieces(standing);
    place_blocks(standing != nullptr ? standing->blocks : level_.blocks);
    level_.settings.win == Win::shape ? draw_shape() : place_goals();
    if (!overlay.wrong_turns.empty()) taken_["?"];
    place_tiles(standing);
    for (const Marking& marking : markings_of(overlay, playback)) place_marks(marking);
    place_numbers(playback);
    place_block_ends(playback);
    for (const WrongTurn& turn : overlay.wrong_turns) place_decision(turn.from);

    for (const Leg& leg : playback.block_legs) {
      draw_block_line(board_.grid, window_, playback, leg, block_ink);
      explain("┅", block_ink, "where a block goes");
    }
    for (const Leg& leg : playback.legs) {
      draw_line(board_.grid, window_, playback, leg, line_ink(styles_[leg.piece]));
    }
    for (const Leg& leg : playback.legs) draw_arrow(playback, leg);
    window_.for_each_cell([&](Cell at) { draw_cell(at); });
    for (const Deflector& deflector : level_.board.deflectors()) draw_deflector(deflector);
    for (std::size_t shade = 0; shade < costs_.size(); ++shade) {
      explain(cost_marks[shade], shade == 0 ? floor_ink : cost_ink,
              "cost " + costs_.describe(shade));
    }
    draw_borders(board_.grid, level_, window_);
    if (level_.settings.edge == Edge::wrap)
      explain("↔", floor_ink, "edge: wraps to the opposite side");
    return std::move(board_);
  }

 private:
  struct Content {
    /// Null for plain floor.
    const TextMark* mark = nullptr;
    /// A piece, a block, a goal, a target or a number.
    std::string label;
    Ink ink;
    bool numbered = false;
    /// The label in one character, for a cell that has more to show.
    std::string core;
  };

  /// Null outside the window.
  Content* content(Cell at) {
    if (!window_.contains(at)) return nullptr;
    return &cells_[(at.row - window_.corner.row) * window_.cols + at.col - window_.corner.col];
  }
  [[nodiscard]] bool fits(std::string_view text) const {
    return characters_in(text) <= window_.cell_width;
  }

  void explain(std::string_view sample, Ink ink, std::string_view meaning) {
    if (std::ranges::count(board_.legend, meaning, &LegendEntry::meaning) > 0) return;
    board_.legend.push_back({std::string(sample), ink, std::string(meaning)});
  }

  void place_pieces(const Standing* standing) {
    const bool playing = standing != nullptr;
    for (std::size_t piece = 0; piece < level_.pieces.size(); ++piece) {
      const PieceStyle& style = styles_[piece];
      if (playing && standing->gone[piece]) continue;
      const bool chosen = playing && standing->chosen == piece;
      std::string label(1, styles_.several() ? style.letter : playing ? '@' : 'S');
      if (styles_.several() && fits("(r)")) {
        label = {chosen ? '[' : '(', style.letter, chosen ? ']' : ')'};
      }
      explain(label, piece_ink(style),
              styles_.several() ? printable(style.name)
              : playing         ? "you"
                                : "start");
      if (Content* cell = content(playing ? standing->pieces[piece] : level_.pieces[piece].at)) {
        *cell = {.label = label, .ink = piece_ink(style), .core = {label[label.size() / 2]}};
      }
    }
    if (Content* cell =
            playing && standing->dead ? content(standing->pieces[*standing->dead]) : nullptr) {
      *cell = {.label = fits("†††") ? "†††" : "†", .ink = death_ink, .core = "†"};
    }
  }

  void place(Cell at, const std::string& label, Ink ink, std::string_view meaning) {
    Content* cell = content(at);
    if (cell == nullptr) return;
    if (cell->label.empty()) {
      *cell = {cell->mark, label, ink, false, label};
    } else if (fits(cell->core + label)) {
      cell->core = cell->label = cell->core + label;
    }
    explain(label, ink, meaning);
  }

  void place_blocks(const std::vector<Cell>& blocks) {
    std::set<Cell> targets(level_.targets.begin(), level_.targets.end());
    for (const Cell at : blocks) {
      targets.erase(at) > 0 ? place(at, "▣", placed_ink, "block on a target")
                            : place(at, "■", block_ink, "block");
    }
    for (const Cell at : targets) place(at, "□", block_ink, "target");
  }

  /// A target says enough.
  void place_block_ends(const Playback& playback) {
    for (std::size_t block = level_.pieces.size(); block < playback.tracks.size(); ++block) {
      const Cell at = playback.tracks[block].back().at;
      const Content* cell = content(at);
      if (cell == nullptr || !cell->label.empty() || playback.ends[block]) continue;
      if (playback.tracks[block].size() > 1) place(at, "▪", block_ink, "where a block ends");
    }
  }

  /// "G", then the letters of those that it is for, as far as they fit.
  Content goal_content(const GoalOwners& owners, int width) {
    Content goal{.label = "G", .ink = owners.size() == 1 ? piece_ink(*owners[0]) : goal_ink};
    for (const PieceStyle* owner : owners) goal.label += owner->letter;
    if (owners.size() > 1 && std::ssize(goal.label) > width) {
      goal.label.replace(std::max(1, width - 1), std::string::npos, "+");
    }
    explain(goal.label, goal.ink, describe_goal(owners));
    return goal;
  }

  void place_goals() {
    for (const GoalLook& goal : goal_looks(level_, styles_)) {
      Content* cell = content(goal.at);
      if (cell == nullptr) continue;
      if (cell->label.empty()) {
        *cell = goal_content(goal.owners, window_.cell_width);
      } else if (fits(cell->core + 'G')) {
        cell->label = cell->core + 'G';
        explain(cell->label, cell->ink, "on a goal");
      }
    }
    if (const auto all = describe_all_goals(level_); !all.empty()) explain("G", goal_ink, all);
  }

  void draw_shape() {
    constexpr std::string_view heading = "Make anywhere:";
    const ShapeBounds shape(level_);
    if (shape.rows == 0) return;
    const TextWindow inset{shape.corner, std::min(shape.rows, max_shape_side),
                           std::min(shape.cols, max_shape_side)};
    TextGrid& grid =
        board_.shape.emplace(std::max<int>(inset.width() - 2, heading.size()), inset.rows + 1);
    grid.write(0, 0, heading, {});
    inset.for_each_cell(
        [&](Cell at) { grid.put(inset.x_of(at) - 1, inset.y_of(at), ".", floor_ink); });
    for (const GoalLook& goal : goal_looks(level_, styles_)) {
      const Content shown = goal.owners.size() == 1
                                ? Content{.label = {'(', goal.owners[0]->letter, ')'},
                                          .ink = piece_ink(*goal.owners[0])}
                                : goal_content(goal.owners, 3);
      const int x = inset.left_of(goal.at) - (shown.label.size() == 1 ? 0 : 1);
      grid.write(x, inset.y_of(goal.at), shown.label, shown.ink);
    }
  }

  /// No two things share their characters, even in ASCII: the later takes a spare one.
  const TextMark* add_mark(TextMark mark) {
    const auto is_taken = [&](const std::string& text) {
      const auto holder = taken_.find(in_ascii(text));
      return holder != taken_.end() && holder->second != mark.meaning;
    };
    for (const char spare : std::string_view("?~:;$|,'`=CDEFJKLPQRUY")) {
      if (!is_taken(mark.text)) break;
      if (is_taken({spare})) continue;
      mark.text = characters_in(mark.text) > 1 ? first_characters(mark.text, 2) + spare
                                               : std::string{spare};
    }
    taken_.emplace(in_ascii(mark.text), mark.meaning);
    return &marks_.emplace_back(std::move(mark));
  }

  void place_tiles(const Standing* standing) {
    const Board& board = level_.board;
    for (const char used : std::string_view(".SG@&0123456789")) taken_[{used}];
    for (const char used : std::string_view(level_.blocks.empty() ? "" : "$TB;\"")) taken_[{used}];
    std::map<Tile, const TextMark*> marks{{Tile::floor, nullptr}};
    const auto mark_of = [&](Tile tile) {
      const auto [mark, fresh] = marks.try_emplace(tile);
      if (fresh && !is_only_a_cost(type_of(board, tile)))
        mark->second =
            add_mark(mark_for(look_of(board, tile, standing != nullptr ? standing->flags : 0)));
      return mark->second;
    };
    for (const Tile tile : tiles_in_use(board)) mark_of(tile);
    window_.for_each_cell([&](Cell at) {
      content(at)->mark = mark_of(standing != nullptr ? standing->tile(board, at) : board.tile(at));
    });
  }

  void place_marks(const Marking& marking) {
    const TextMark* mark = add_mark(mark_for(marking.look));
    for (const Cell at : marking.cells) {
      if (Content* cell = content(at)) cell->mark = mark;
    }
  }

  /// Whether a number would fit the cell without running into a label beside it.
  bool has_room(Cell at, std::string_view number) {
    if (!fits(number)) return false;
    const auto fills = [&](std::string_view text) {
      return std::ssize(text) == window_.cell_width + window_.gap;
    };
    const Content* left = content(neighbour(at, Direction::left));
    const Content* right = content(neighbour(at, Direction::right));
    const bool meets_left = left != nullptr && left->numbered && fills(left->label);
    const bool meets_right = right != nullptr && right->numbered && fills(number);
    return !meets_left && !meets_right;
  }

  void place_numbers(const Playback& playback) {
    const std::int64_t stride = number_stride(playback);
    for (const Leg& leg : playback.legs) {
      Content* cell = content(playback.end_of(leg));
      if (cell == nullptr || leg.move % stride != 0) continue;
      const PieceStyle& style = styles_[leg.piece];
      std::string label = std::to_string(leg.move);
      if (level_.pieces.size() > 1) label.insert(0, 1, style.letter);
      if (cell->label.empty() && has_room(playback.end_of(leg), label)) {
        *cell = {cell->mark, label, bold_ink(style), true};
        explain(label, cell->ink, stride == 1 ? "end of that move" : "moves so far");
      } else if (cell->numbered && cell->label.back() != '&' && fits(cell->label + '&')) {
        cell->label += '&';
        explain("&", {}, "and of a later one");
      }
    }
  }

  void place_decision(Cell at) {
    Content* cell = content(at);
    if (cell == nullptr || cell->label.ends_with('?') || !fits(cell->label + '?')) return;
    cell->label += '?';
    explain("?", {}, "a decision");
  }

  /// On the last cell before the leg's end where the line runs straight and nothing else stands.
  void draw_arrow(const Playback& playback, const Leg& leg) {
    const Track& track = playback.tracks[leg.piece];
    if (const Direction way = track[leg.last].direction; is_diagonal(way)) {
      const Cell from = track[leg.first].at;
      board_.grid.put(window_.x_of(from), window_.y_of(from), arrows[static_cast<std::size_t>(way)],
                      line_ink(styles_[leg.piece]));
      return;
    }
    if (playback.walking && leg.move % 5 != 3) return;
    for (std::size_t i = leg.last; i-- > leg.first;) {
      const Direction way = track[i + 1].direction;
      TextGrid::Glyph& glyph = board_.grid.at(window_.x_of(track[i].at), window_.y_of(track[i].at));
      const Content* cell = content(track[i].at);
      if (cell == nullptr || !cell->label.empty()) continue;
      if (!runs_straight(glyph, way) || is_jump(track[i + 1])) continue;
      glyph.text = arrows[static_cast<std::size_t>(way)];
      glyph.ink = line_ink(styles_[leg.piece]);
      return;
    }
  }

  void write_centred(Cell at, std::string_view text, Ink ink) {
    const int margin = (window_.cell_width - characters_in(text)) / 2;
    board_.grid.write(window_.left_of(at) + margin, window_.y_of(at), text, ink);
  }

  /// Around whatever part of a route is there.
  void draw_floor(Cell at) {
    const std::size_t shade = costs_.at(at).value_or(0);
    const int first = shade == 0 ? window_.x_of(at) : window_.left_of(at);
    for (int x = first; x < first + (shade == 0 ? 1 : window_.cell_width); ++x) {
      if (board_.grid.at(x, window_.y_of(at)).text != " ") continue;
      board_.grid.put(x, window_.y_of(at), cost_marks[shade], shade == 0 ? floor_ink : cost_ink);
    }
  }

  void draw_cell(Cell at) {
    const Content& cell = *content(at);
    if (cell.mark == nullptr && cell.label.empty()) {
      draw_floor(at);
      return;
    }
    // A piece gives up its brackets to show a door or a portal that it stands on.
    const bool is_plain = cell.mark == nullptr || cell.mark->text.size() == 1;
    const std::string& label = is_plain || !cell.label.starts_with('(') ? cell.label : cell.core;
    const int room = window_.cell_width - characters_in(label);
    if (cell.mark == nullptr || (room < 1 && !cell.numbered)) {
      write_centred(at, label, cell.ink);
      return;
    }
    const TextMark& mark = *cell.mark;
    explain(mark.text, mark.ink, mark.meaning);
    if (label.empty() || room < 1) {
      write_centred(at,
                    mark.solid ? std::string(window_.cell_width, mark.text[0])
                               : first_characters(mark.text, window_.cell_width),
                    mark.ink);
    } else {
      write_centred(at, label + first_characters(mark.text, room),
                    cell.numbered && mark.ink.background != 0 ? mark.ink : cell.ink);
    }
  }

  void draw_deflector(const Deflector& deflector) {
    const Content* cell = content(deflector.at);
    if (cell == nullptr || !cell->label.empty()) return;
    const PieceStyle& style = styles_.named(deflector.colour);
    const std::string label{deflector.slant == Slant::slash ? '/' : '\\', style.letter};
    board_.grid.write(window_.x_of(deflector.at), window_.y_of(deflector.at), label,
                      bold_ink(style));
    explain(label, bold_ink(style), "turns all but " + printable(style.name));
  }

  const Level& level_;
  const TextWindow& window_;
  PieceStyles styles_;
  CostShades costs_;
  TextBoard board_;
  std::vector<Content> cells_;
  std::deque<TextMark> marks_;
  /// The meaning of each mark's text, in ASCII.
  std::map<std::string, std::string> taken_;
};

}  // namespace

int roomy_cell_width(const Level& level, const Playback& playback) {
  const auto digits = static_cast<int>(std::to_string(playback.moves).size());
  const int label = digits + (level.pieces.size() > 1 ? 1 : 0);
  return std::max(3, label + (has_thin_walls(level.board) || number_stride(playback) > 1 ? 0 : 1));
}

int least_cell_width(const Level& level) {
  const bool lettered = PieceStyles(level).several() || !level.board.deflectors().empty();
  return std::max(lettered ? 2 : 1, widest_tile(level.board));
}

TextBoard lay_out(const Level& level, const Overlay& overlay, const Playback& playback,
                  const TextWindow& window, const Standing* standing) {
  return BoardWriter(level, window).run(overlay, playback, standing);
}

}  // namespace carom::render
