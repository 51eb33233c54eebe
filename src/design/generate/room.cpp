#include "design/generate/room.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "carom/error.hpp"
#include "carom/names.hpp"
#include "design/demands.hpp"
#include "model/checks.hpp"
#include "model/geometry.hpp"
#include "model/tiles.hpp"
#include "search/relaxed_bound.hpp"
#include "support/text.hpp"

namespace carom::generating {
namespace {

/// No search gets near this, and sums of pars stay within 32 bits.
constexpr std::int64_t par_ceiling = std::int64_t{1} << 24;

constexpr std::array<std::string_view, few_pieces> piece_names{
    "red", "blue", "green", "yellow", "silver", "purple", "orange", "pink"};

void check_numbers(const GenerateRequest& request) {
  const Board& board = request.room.board;
  if (cell_count(board) < 2) {
    throw Error(fmt::format("a {}x{} board has no room for both a start and a goal", board.rows(),
                            board.cols()));
  }
  if (cell_count(board) > max_generate_cells) {
    throw Error(fmt::format("a {}x{} board is too large to generate; the most is {} cells",
                            board.rows(), board.cols(), max_generate_cells));
  }
  if (request.count < 1 || request.count > max_generate_count) {
    throw Error(
        fmt::format("the count must be 1 to {}, not {}", max_generate_count, request.count));
  }
  if (const std::string feature = unknown_feature(request.room, version_2); !feature.empty()) {
    throw Error(fmt::format("generate cannot make levels in a room that has {}", feature));
  }
  validate(request.demands);
  const bool has_moves = request.demands.min_moves || request.demands.max_moves;
  if (request.hardest && has_moves) {
    throw Error("ask for a number of moves or for the longest level, not both");
  }
  if (!request.hardest && !has_moves && !demands_difficulty(request.demands)) {
    throw Error("ask for a number of moves, a difficulty or the longest level");
  }
  if (request.rounds && !request.hardest) {
    throw Error("rounds bound only a search for the longest level; leave them out");
  }
  if (request.rounds && *request.rounds < request.count) {
    throw Error(fmt::format("a round finds one level, so {} cannot make {}",
                            counted(*request.rounds, "round"), counted(request.count, "level")));
  }
}

void name_pieces(Level& level, std::optional<int> wanted) {
  const auto add = [&](std::string_view name) {
    const auto named = [&](const Piece& piece) { return piece.name == name; };
    if (std::ranges::none_of(level.pieces, named)) level.pieces.push_back({{}, std::string(name)});
  };
  for (const Goal& goal : level.goals) {
    if (goal.piece != any_piece) add(goal.piece);
  }
  const auto own = static_cast<int>(level.pieces.size());
  const int count = wanted.value_or(std::max(own, 1));
  if (count < 1 || count > static_cast<int>(few_pieces)) {
    throw Error(fmt::format("a level has 1 to {} pieces, not {}", few_pieces, count));
  }
  if (count < own) {
    throw Error(fmt::format("the room has {}, so ask for at least as many", counted(own, "piece")));
  }
  if (count == 1 && own == 0) add(default_piece);
  for (const std::string_view name : piece_names) {
    if (std::ssize(level.pieces) < count) add(name);
  }
}

/// Walls can only lengthen a walk. Throws Error if the room seals its goals off.
std::int64_t shortest_conceivable(const Room& room) {
  if (room.picks_goal() || room.fixed_pieces < room.piece_count() || !room.things.empty()) return 1;
  const Game game(room.blank);
  Budget budget;
  search::RelaxedBound bound(game, budget);
  bound.prepare();
  const std::uint32_t moves = bound(game.start()).moves;
  if (moves != search::never) return room.rules.walking() ? moves : 1;
  throw Error("bedrock, pits or thin walls seal the room's goal off from its start; open a way");
}

/// An optimal route visits no position twice.
std::int64_t longest_conceivable(const Room& room, std::int64_t walls) {
  const Board& board = room.blank.board;
  if (!room.features().within(version_1) || !room.things.empty()) return par_ceiling;
  const bool may_break = room.rules.counts_breaks() && room.rules.max_breaks > 0;
  const std::int64_t open = cell_count(board) - board.count(Tile::bedrock) -
                            board.count(Tile::pit) - (may_break ? 0 : walls);
  const bool bare_line = std::min(board.rows(), board.cols()) == 1 && board.count(Tile::rough) == 0;
  if (bare_line && room.rules.rules == Rules::slide && room.piece_count() == 1) return 1;

  std::int64_t positions = room.rules.rules == Rules::curling ? open : 1;
  for (std::size_t piece = 0; piece < room.piece_count(); ++piece) {
    positions = std::min(positions * open * (room.rules.must_turn ? 4 : 1), par_ceiling);
  }
  return positions - 1;
}

void bound_moves(Room& room, const Demands& demands, std::int64_t walls) {
  const Board& board = room.blank.board;
  const std::int64_t shortest = std::max<std::int64_t>(shortest_conceivable(room), 1);
  const std::int64_t least = std::max(demands.min_moves.value_or(1), shortest);
  const std::int64_t longest = longest_conceivable(room, walls);
  if (demands.max_moves == 0) throw Error("a level of 0 moves is no puzzle; ask for at least 1");
  if (demands.max_moves.value_or(shortest) < shortest) {
    throw Error(fmt::format("the start is {} from the goal even with no walls; ask for as many",
                            counted(shortest, "move")));
  }
  if (least > room.rules.max_moves) {
    throw Error(fmt::format("a par of {} is more than max_moves, which is {}; raise that", least,
                            room.rules.max_moves));
  }
  if (least > longest) {
    throw Error(fmt::format(
        "no level on this {}x{} board{} takes more than {}; ask for fewer, or for a larger board",
        board.rows(), board.cols(), walls > 0 ? " with " + counted(walls, "wall") : "",
        counted(longest, "move")));
  }
  room.least_moves = static_cast<std::int32_t>(least);
  room.most_moves = static_cast<std::int32_t>(
      std::min({demands.max_moves.value_or(longest), longest, room.rules.max_moves}));
  if (room.rules.must_turn && board.deflectors().empty()) {
    if (room.most_moves < 2) throw Error("under must_turn a level takes at least 2 moves");
    room.least_moves = std::max(room.least_moves, 2);
  }
}

void find_uses(Room& room) {
  Board& board = room.blank.board;
  room.uses.resize(room.cells);
  for (Spot spot = 0; spot < room.cells; ++spot) {
    const Cell at = cell_at(board, spot);
    if (board.tile(at) == Tile::wall) board.set_tile(at, Tile::floor);
    const TileType& type = type_at(board, at);
    const bool is_plain = !type.acts && !type.becomes && type.door.empty();
    if (!type.can_hold() || !(is_plain || type.gem) || board.deflector(at) != nullptr) continue;
    room.uses[spot] =
        Room::for_piece | (board.tile(at) == Tile::floor ? Room::for_wall | Room::for_thing : 0);
  }
  for (const Cell at : room.blank.blocks) room.uses[index_of(board, at)] = 0;
  for (const Cell at : room.blank.targets) room.uses[index_of(board, at)] = 0;
  for (std::size_t piece = 0; piece < room.fixed_pieces; ++piece) {
    check_piece(room.blank, piece);
    room.uses[index_of(board, room.blank.pieces[piece].at)] = 0;
  }
  room.winners.resize(room.cells);
  for (const Goal& goal : room.blank.goals) {
    check_goal(room.blank, goal);
    const Spot spot = index_of(board, goal.at);
    room.uses[spot] = 0;
    for (std::size_t piece = 0; piece < room.piece_count(); ++piece) {
      const Piece& own = room.blank.pieces[piece];
      if (goal.piece != any_piece && goal.piece != own.name) continue;
      room.winners[spot] |= 1U << piece;
      if (piece < room.fixed_pieces && own.at == goal.at && !room.rules.must_turn) {
        throw Error("the room's start lies on its goal, which wins in 0 moves; move one of them");
      }
    }
  }
  for (Spot spot = 0; spot < room.cells; ++spot) {
    if ((room.uses[room.image_of(spot)] & Room::for_wall) == 0) room.uses[spot] &= ~Room::for_wall;
    if ((room.uses[spot] & Room::for_wall) != 0) room.wall_spots.push_back(spot);
    if ((room.uses[spot] & Room::for_piece) != 0) room.piece_spots.push_back(spot);
  }
}

void check_space(const Room& room, const GenerateRequest& request) {
  const std::int64_t things = std::ssize(room.things);
  const auto tokens = things + static_cast<std::int64_t>(room.piece_count() - room.fixed_pieces) +
                      (room.picks_goal() ? 1 : 0);
  if (std::ssize(room.piece_spots) < tokens) {
    throw Error(fmt::format("the pieces{} and the goal need {}, but the board has {}",
                            things > 0 ? ", the mechanics" : "", counted(tokens, "free cell"),
                            room.piece_spots.size()));
  }
  const std::int64_t floor = std::ranges::count_if(
      room.uses, [](std::uint8_t use) { return (use & Room::for_thing) != 0; });
  if (floor < things) {
    throw Error(fmt::format("the mechanics need {} of plain floor, but the board has {}",
                            counted(things, "cell"), floor));
  }
  const std::int64_t least = request.min_walls.value_or(0);
  const std::int64_t most = request.max_walls.value_or(unlimited);
  if (least < 0 || most < 0) throw Error("a number of walls cannot be negative");
  if (least > most) {
    throw Error(
        fmt::format("the range of walls {0}..{1} runs backward; write {1}..{0}", least, most));
  }
  const std::int64_t space =
      std::min<std::int64_t>(std::ssize(room.wall_spots), std::ssize(room.piece_spots) - tokens);
  if (least > space) {
    throw Error(
        fmt::format("the board has space for at most {}, not {}", counted(space, "wall"), least));
  }
  const auto is_own_twin = [&](Spot spot) { return room.image_of(spot) == spot; };
  if (least == most && least % 2 == 1 && std::ranges::none_of(room.wall_spots, is_own_twin)) {
    throw Error(
        fmt::format("with this symmetry walls come in pairs, so there cannot be {}", least));
  }
}

/// LevelMaker knows only walls and a par, in a room of version 1.
bool needs_designer(const GenerateRequest& request) {
  constexpr Features plain =
      Features(version_1_any_tiles, Win::any, Push::shove).without(Features(Feature::own_tiles));
  return demands_difficulty(request.demands) || !request.mechanics.empty() || request.min_walls ||
         request.max_walls || request.symmetry != WallSymmetry::none ||
         !features_of(request.room).within(plain);
}

}  // namespace

std::string_view why_never_needed(Mechanic kind, const GenerateRequest& request) {
  const auto has = [&](Mechanic other) {
    return std::ranges::count(request.mechanics, other) +
               std::ranges::count(mechanics_in(request.room), other) >
           0;
  };
  const bool kills = kind == Mechanic::pit || kind == Mechanic::cracked;
  if (kills && request.demands.no_deaths && !has(Mechanic::block)) {
    return "it matters only where a move can die in it, and no deaths are demanded";
  }
  if (kind == Mechanic::rough && RuleSet(request.room.settings).walking() &&
      !has(Mechanic::arrow) && !has(Mechanic::mirror) && request.room.settings.push != Push::kick) {
    return "on foot nothing slides over it";
  }
  return {};
}

Room::Room(const GenerateRequest& request)
    : rules(request.room.settings),
      is_designed(needs_designer(request)),
      demands_moves(request.demands.min_moves || request.demands.max_moves),
      ramps_by_difficulty(request.count > 1 && request.demands.min_difficulty &&
                          request.demands.max_difficulty),
      symmetry(request.symmetry) {
  check_numbers(request);
  if (rules.minimize != Minimize::moves) {
    throw Error(fmt::format(
        "levels are generated to a number of moves, but these rules minimise {}; minimise moves",
        name_of(rules.minimize)));
  }
  if (rules.walking() && rules.max_breaks == unlimited) {
    throw Error("with no limit on breaks, walls change no route; set max_breaks");
  }
  blank = {request.room.board, request.room.pieces, request.room.goals, request.room.settings};
  blank.blocks = request.room.blocks;
  blank.targets = request.room.targets;
  if (is_designed) check_layout(blank);
  has_own_win =
      !blank.goals.empty() || !blank.targets.empty() || features_of(blank.board).has(Feature::gems);
  things = things_for(request.mechanics, blank.board);
  for (const Mechanic kind : std::set(request.mechanics.begin(), request.mechanics.end())) {
    if (const std::string_view why = why_never_needed(kind, request); !why.empty()) {
      throw Error(fmt::format("no level could need the mechanic {}: {}", name_of(kind), why));
    }
  }
  // Their order means nothing, so it must not change the levels.
  std::ranges::sort(blank.pieces, {}, &Piece::name);
  std::ranges::sort(blank.goals, [](const Goal& a, const Goal& b) {
    return a.at != b.at ? a.at < b.at : a.piece < b.piece;
  });
  fixed_pieces = blank.pieces.size();
  cells = static_cast<std::uint32_t>(cell_count(blank.board));
  name_pieces(blank, request.pieces);
  check_rules(blank);
  constexpr Features harmless = version_1.without(Features(Tile::pit, Feature::deflectors));
  avoids_deaths =
      request.demands.no_deaths && (!features().within(harmless) || rules.edge == Edge::fall);
  find_uses(*this);
  check_space(*this, request);
  bound_moves(*this, request.demands, request.min_walls.value_or(0));
}

Level Room::level_of(const Placement& placement) const {
  Level level = blank;
  level.board.add_walls({0, 0}, placement.walls);
  for (std::size_t piece = 0; piece < piece_count(); ++piece) {
    level.pieces[piece].at = cell_at(level.board, placement.pieces[piece]);
  }
  if (placement.goal != no_spot) level.goals.push_back(goal_at(placement.goal));
  for (const Thing& thing : placement.things) {
    level.board.set_tile(cell_at(level.board, thing.at), thing.tile);
    if (thing.is_block()) level.blocks.push_back(cell_at(level.board, thing.at));
  }
  std::ranges::sort(level.blocks);
  return level;
}

Goal Room::goal_at(Spot spot) const {
  return {cell_at(blank.board, spot),
          piece_count() > 1 ? blank.pieces[0].name : std::string(any_piece)};
}

}  // namespace carom::generating
