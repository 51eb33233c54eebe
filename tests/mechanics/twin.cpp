#include "twin.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>

namespace carom::test {
namespace {

constexpr Cell nowhere{-99, -99};

struct State {
  std::vector<Cell> pieces;
  std::set<Cell> blocks;
  /// A character for each cell. A tile keeps its own when its gem is taken.
  std::string tiles;
  std::set<Cell> gems;
  std::set<std::string> flags;
  std::int64_t breaks = 0;
  bool won = false;

  friend auto operator<=>(const State&, const State&) = default;
};

enum class End : std::uint8_t { fine, refused, death };

struct Played {
  End end = End::fine;
  State state;
  std::int64_t distance = 0;
  bool pushed = false;
};

Direction redirect(Turn turn, Direction way) {
  using enum Direction;
  static const std::map<Direction, Direction> slash{
      {right, up}, {up, right}, {left, down}, {down, left}};
  static const std::map<Direction, Direction> backslash{
      {right, down}, {down, right}, {left, up}, {up, left}};
  static const std::map<Turn, Direction> arrows{
      {Turn::up, up}, {Turn::down, down}, {Turn::left, left}, {Turn::right, right}};
  if (turn == Turn::none) return way;
  return turn == Turn::slash       ? slash.at(way)
         : turn == Turn::backslash ? backslash.at(way)
                                   : arrows.at(turn);
}

Cell unit(Direction way) {
  constexpr Cell units[]{{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
  return units[static_cast<int>(way)];
}

class Twin {
 public:
  explicit Twin(const Level& level)
      : level_(level), board_(level.board), rules_(level.settings.with_defaults()) {
    for (std::size_t row = 0; row < board_.tile_kinds(); ++row) {
      const std::string_view symbol = board_.symbol(static_cast<Tile>(row));
      if (!symbol.empty()) table_[symbol[0]] = board_.properties(static_cast<Tile>(row));
    }
  }

  State start() {
    now_ = {};
    for (std::int32_t row = 0; row < board_.rows(); ++row) {
      for (std::int32_t col = 0; col < board_.cols(); ++col) {
        now_.state.tiles += board_.symbol(board_.tile({row, col}));
        if (tile({row, col}).gem) now_.state.gems.insert({row, col});
      }
    }
    State& state = now_.state;
    state.blocks.insert(level_.blocks.begin(), level_.blocks.end());
    for (const Piece& piece : level_.pieces) {
      state.gems.erase(piece.at);
      if (!tile(piece.at).key.empty()) state.flags.insert(tile(piece.at).key);
      const bool is_gone =
          has_holes() && rules_.win == Win::all && is_for(piece.at, state.pieces.size());
      state.pieces.push_back(is_gone ? nowhere : piece.at);
    }
    state.won = is_won();
    return state;
  }

  Played play(const State& from, Move move) {
    now_ = {.state = from};
    dropped_.clear();
    std::vector<std::size_t> order{move.piece};
    if (rules_.rules == Rules::tilt) order = leaders_first(move.direction);
    for (const std::size_t piece : order)
      now_.end = std::max(now_.end, travel(piece, move.direction));
    if (now_.distance == 0 && !now_.pushed) now_.end = std::max(now_.end, End::refused);
    now_.state.won = is_won();
    return now_;
  }

 private:
  [[nodiscard]] bool on_foot() const {
    return rules_.rules == Rules::walk || rules_.rules == Rules::dig;
  }
  [[nodiscard]] bool has_holes() const {
    return rules_.rules == Rules::tilt && rules_.arrive == Arrive::touch;
  }
  char& symbol(Cell at) { return now_.state.tiles[at.row * board_.cols() + at.col]; }
  const TileProperties& tile(Cell at) { return table_.at(symbol(at)); }

  [[nodiscard]] bool is_for(Cell goal, std::size_t piece) const {
    return std::ranges::any_of(level_.goals, [&](const Goal& each) {
      return each.at == goal && (each.piece == "any" || each.piece == level_.pieces[piece].name);
    });
  }

  [[nodiscard]] bool is_met(Cell goal, Cell shift) const {
    const auto found =
        std::ranges::find(now_.state.pieces, Cell{goal.row + shift.row, goal.col + shift.col});
    for (std::size_t piece = 0; found != now_.state.pieces.end() && piece < level_.pieces.size();
         ++piece) {
      if (now_.state.pieces[piece] == *found && is_for(goal, piece)) return true;
    }
    return false;
  }

  [[nodiscard]] bool are_all_met(Cell shift) const {
    return std::ranges::all_of(level_.goals,
                               [&](const Goal& goal) { return is_met(goal.at, shift); });
  }

  [[nodiscard]] bool are_goals_met() const {
    if (rules_.win == Win::shape) {
      for (std::int32_t rows = -board_.rows(); rows < board_.rows(); ++rows) {
        for (std::int32_t cols = -board_.cols(); cols < board_.cols(); ++cols) {
          if (are_all_met({rows, cols})) return true;
        }
      }
      return false;
    }
    if (rules_.win != Win::all) {
      return std::ranges::any_of(level_.goals,
                                 [&](const Goal& goal) { return is_met(goal.at, {}); });
    }
    for (std::size_t piece = 0; has_holes() && piece < level_.pieces.size(); ++piece) {
      const auto is_its = [&](const Goal& goal) { return is_for(goal.at, piece); };
      if (now_.state.pieces[piece] != nowhere && std::ranges::any_of(level_.goals, is_its))
        return false;
    }
    return has_holes() || are_all_met({});
  }

  [[nodiscard]] bool is_won() const {
    const auto is_filled = [&](Cell at) { return now_.state.blocks.contains(at); };
    return now_.state.gems.empty() && std::ranges::all_of(level_.targets, is_filled) &&
           (level_.goals.empty() || are_goals_met());
  }

  [[nodiscard]] std::vector<std::size_t> leaders_first(Direction way) const {
    std::multimap<int, std::size_t> by_lead;
    for (std::size_t piece = 0; piece < level_.pieces.size(); ++piece) {
      const Cell at = now_.state.pieces[piece];
      if (at != nowhere) by_lead.emplace(-at.row * unit(way).row - at.col * unit(way).col, piece);
    }
    std::vector<std::size_t> order;
    for (const auto& [lead, piece] : by_lead) order.push_back(piece);
    return order;
  }

  /// Nothing behind a thin wall, and `nowhere` past the edge.
  [[nodiscard]] std::optional<Cell> next_cell(Cell at, Direction way) const {
    if (board_.thin_wall(at, way)) return std::nullopt;
    Cell next{at.row + unit(way).row, at.col + unit(way).col};
    if (board_.contains(next)) return next;
    if (rules_.edge != Edge::wrap) return nowhere;
    next = {(next.row + board_.rows()) % board_.rows(), (next.col + board_.cols()) % board_.cols()};
    const auto back = static_cast<Direction>(static_cast<unsigned>(way) ^ 1U);
    return board_.thin_wall(next, back) ? std::nullopt : std::optional(next);
  }

  [[nodiscard]] bool has_piece(Cell at, std::size_t except = 99) const {
    for (std::size_t piece = 0; piece < level_.pieces.size(); ++piece) {
      if (piece != except && now_.state.pieces[piece] == at && !dropped_.contains(piece))
        return true;
    }
    return false;
  }

  Entry entry(Cell at, Direction way) {
    const std::string& door = tile(at).door;
    const bool is_shut = door.starts_with('!') ? now_.state.flags.contains(door.substr(1))
                                               : !door.empty() && !now_.state.flags.contains(door);
    return is_shut ? Entry::solid : tile(at).enter[static_cast<int>(way)];
  }

  Cell through_portal(Cell at, std::size_t except) {
    for (Cell other; !tile(at).portal.empty() && other.row < board_.rows(); ++other.row) {
      for (other.col = 0; other.col < board_.cols(); ++other.col) {
        if (other == at || tile(other).portal != tile(at).portal) continue;
        return has_piece(other, except) || now_.state.blocks.contains(other) ? at : other;
      }
    }
    return at;
  }

  /// False if it would never stop.
  bool push(Cell at, Direction way) {
    std::set<Cell>& blocks = now_.state.blocks;
    blocks.erase(at);
    for (std::set<std::pair<Cell, Direction>> seen; seen.insert({at, way}).second;) {
      const Cell next = next_cell(at, way).value_or(nowhere);
      const bool is_free = next != nowhere && !has_piece(next) && !blocks.contains(next) &&
                           tile(next).blocks != Blocks::solid;
      if (is_free && entry(next, way) == Entry::pit && tile(next).blocks == Blocks::fill) {
        symbol(next) = '.';
        return now_.pushed = true;
      }
      const bool moves = is_free && entry(next, way) == Entry::open;
      if (moves) {
        now_.pushed = true;
        at = through_portal(next, 99);
        way = redirect(tile(at).turn, way);
      }
      if (!moves || rules_.push != Push::kick || tile(at).stop) {
        blocks.insert(at);
        return true;
      }
    }
    return false;
  }

  bool break_wall(Cell at) {
    symbol(at) = '.';
    return ++now_.state.breaks <= rules_.max_breaks.value_or(1000);
  }

  void enter(std::size_t piece, Cell next) {
    State& state = now_.state;
    Cell& at = state.pieces[piece];
    if (!tile(at).after.empty()) symbol(at) = tile(at).after[0];
    at = through_portal(next, piece);
    ++now_.distance;
    state.gems.erase(at);
    if (!entered_.key.empty()) state.flags.insert(entered_.key);
    if (!entered_.toggle.empty() && state.flags.erase(entered_.toggle) == 0)
      state.flags.insert(entered_.toggle);
  }

  End rest(std::size_t piece, bool slides) {
    return slides && board_.deflector(now_.state.pieces[piece]) != nullptr ? End::refused
                                                                           : End::fine;
  }

  /// Steps 1 and 2 of a move. Nothing if the piece may enter `next`.
  std::optional<End> meet(std::size_t piece, std::optional<Cell> next, Direction way, bool slides) {
    if (next == nowhere && rules_.edge == Edge::fall) return End::death;
    if (!next || next == nowhere || has_piece(*next, piece)) return rest(piece, slides);
    if (symbol(*next) == '#' && !slides)
      return break_wall(*next) ? std::nullopt : std::optional(End::refused);
    if (entry(*next, way) == Entry::pit) return End::death;
    if (entry(*next, way) == Entry::solid) {
      const bool breaks =
          symbol(*next) == '#' && rules_.rules == Rules::curling && now_.distance > 0;
      return breaks && !break_wall(*next) ? End::refused : rest(piece, slides);
    }
    if (!now_.state.blocks.contains(*next)) return std::nullopt;
    if (!push(*next, way)) return End::refused;
    if (rules_.push == Push::kick || now_.state.blocks.contains(*next)) return End::fine;
    return std::nullopt;
  }

  End travel(std::size_t piece, Direction way) {
    Cell& at = now_.state.pieces[piece];
    bool slides = !on_foot();
    for (std::set<std::tuple<State, Direction, bool>> seen;
         seen.insert({now_.state, way, slides}).second;) {
      const std::optional<Cell> next = next_cell(at, way);
      if (const std::optional<End> end = meet(piece, next, way, slides)) return *end;
      entered_ = tile(*next);
      enter(piece, *next);
      if (has_holes() && std::ranges::count(level_.goals, at, &Goal::at) > 0) {
        const bool is_right = is_for(at, piece);
        dropped_.insert(piece);
        if (rules_.win == Win::all) at = nowhere;
        return is_right ? End::fine : End::refused;
      }
      if (rules_.rules != Rules::tilt && rules_.arrive != Arrive::stop && is_won())
        return End::fine;
      const Deflector* deflector = board_.deflector(at);
      if (slides && deflector != nullptr && deflector->colour != level_.pieces[piece].name) {
        way = redirect(deflector->slant == Slant::slash ? Turn::slash : Turn::backslash, way);
      }
      way = redirect(entered_.turn, way);
      slides = slides || entered_.turn != Turn::none;
      if (entered_.stop || !slides) return End::fine;
    }
    return End::death;
  }

  const Level& level_;
  const Board& board_;
  Settings rules_;
  std::map<char, TileProperties> table_;
  Played now_;
  TileProperties entered_;
  std::set<std::size_t> dropped_;
};

struct Link {
  std::size_t from;
  std::size_t to;
  std::int64_t weight;
};

void find_optimum(const std::vector<State>& states, const std::vector<Link>& links,
                  Census& census) {
  using Cost = std::pair<std::int64_t, std::int64_t>;
  std::vector<std::vector<Link>> out(states.size());
  for (const Link& link : links) out[link.from].push_back(link);
  std::vector<bool> is_settled(states.size());
  for (std::map<std::pair<Cost, std::size_t>, double> open{{{}, 1}}; !open.empty();
       open.erase(open.begin())) {
    const auto [cost, state] = open.begin()->first;
    if (is_settled[state]) continue;
    is_settled[state] = true;
    if (states[state].won && cost == census.optimum.value_or(cost)) {
      census.optimum = cost;
      census.routes += open.begin()->second;
    }
    for (const Link& link : out[state])
      open[{{cost.first + link.weight, cost.second + 1}, link.to}] += open.begin()->second;
  }
}

std::int64_t count_traps(const std::vector<State>& states, const std::vector<Link>& links) {
  std::vector<bool> can_win(states.size());
  for (std::size_t state = 0; state < states.size(); ++state) can_win[state] = states[state].won;
  for (bool grew = true; std::exchange(grew, false);) {
    for (const Link& link : links) {
      if (can_win[link.to] && !can_win[link.from]) can_win[link.from] = grew = true;
    }
  }
  return std::ranges::count(can_win, false);
}

constexpr std::size_t dead = ~std::size_t{0};
/// For each state, the moves that the aimless player considers, and where each leads.
using Choices = std::vector<std::map<std::size_t, std::size_t>>;

/// Carries a chance forward for each state and last move.
double difficulty_of(const std::vector<State>& states, const Choices& choices) {
  if (states[0].won) return 0;
  std::map<std::pair<std::size_t, std::size_t>, long double> chances{{{0, dead}, 1}};
  long double won = 0;
  for (int made = 1, most = 1 << 30; made <= most; ++made) {
    for (const auto& [place, chance] : std::exchange(chances, {})) {
      const std::size_t last = place.second;
      const auto weight = [&](std::size_t move) {
        return last != dead && move == (last ^ 1U) ? 1 : 10;
      };
      int total = 0;
      bool wins = false;
      for (const auto& [move, to] : choices[place.first]) {
        total += weight(move);
        wins = wins || (to != dead && states[to].won);
      }
      if (wins) {
        won += chance;
        most = std::min(most, 3 * made);
        continue;
      }
      for (const auto& [move, to] : choices[place.first]) {
        if (to != dead) chances[{to, move}] += chance * weight(move) / total;
      }
    }
  }
  return -std::log2(static_cast<double>(won));
}

}  // namespace

std::optional<Census> take_census(const Level& level, std::size_t most, bool with_difficulty) {
  Twin twin(level);
  const Settings rules = level.settings.with_defaults();
  const std::size_t moves = 4 * (rules.rules == Rules::tilt ? 1 : level.pieces.size());
  std::vector states{twin.start()};
  std::map<State, std::size_t> numbers{{states[0], 0}};
  std::vector<Link> links;
  Choices choices;
  Census census;
  for (std::size_t from = 0; from < states.size(); ++from) {
    if (states.size() > most) return std::nullopt;
    choices.emplace_back();
    for (std::size_t move = 0; move < moves && !states[from].won; ++move) {
      const Played played = twin.play(
          states[from], {static_cast<Direction>(move % 4), static_cast<std::uint8_t>(move / 4)});
      census.deaths += played.end == End::death ? 1 : 0;
      if (played.end == End::death) choices[from][move] = dead;
      if (played.end != End::fine) continue;
      const auto [known, is_new] = numbers.try_emplace(played.state, states.size());
      const std::int64_t weights[]{0, played.state.breaks - states[from].breaks, played.distance,
                                   played.pushed ? 1 : 0};
      links.push_back({from, known->second, weights[static_cast<int>(*rules.minimize)]});
      if (known->second != from) choices[from][move] = known->second;
      if (is_new) states.push_back(played.state);
    }
  }
  census.states = std::ssize(states);
  census.traps = count_traps(states, links);
  find_optimum(states, links, census);
  if (with_difficulty && census.optimum) census.difficulty = difficulty_of(states, choices);
  return census;
}

bool twin_wins(const Level& level, const Route& route) {
  Twin twin(level);
  Played played{.state = twin.start()};
  for (const Move move : route) {
    if (played.state.won || played.end != End::fine) return false;
    played = twin.play(played.state, move);
  }
  return played.state.won && played.end == End::fine;
}

}  // namespace carom::test
