// Changes to a level. Each gives a new level, or the same one if nothing changes. They keep things
// from lying on top of each other; whether the level can be played is for the core to say.
import { holds, sameCell, sizeOf, standsAt, tileAt, tilesIn, typeAt } from './level';
import { commonBrush, floor, sameRow, typesOf, type Brush } from './tiles';
import type { Cell, Deflector, Direction, Goal, Level, Piece, ThinWall, Tile } from './types';

const without = <T extends { at: Cell }>(things: T[], cell: Cell) =>
  things.filter((thing) => !sameCell(thing.at, cell));

export const isOccupied = (level: Level, cell: Cell) =>
  level.pieces.some(standsAt(cell)) ||
  level.goals.some(standsAt(cell)) ||
  holds(level.blocks, cell) ||
  holds(level.targets, cell);

const spareSymbols = 'abcdefhijklmnpqrtuwyzABCDEFHIJKLMNPQRTUWYZ123456789!%&+=?@~αβγδεζηθλμπσφψω';

/** A character that stands for no tile of the level: `wanted`, if it can. */
export function freeSymbol(level: Level, wanted = ''): Tile {
  const isFree = (symbol: Tile) => !typesOf(level).has(symbol);
  const ideographs = Array.from({ length: 256 }, (_, index) => String.fromCharCode(0x4e00 + index));
  return [...Array.from(wanted + spareSymbols), ...ideographs].find(isFree) ?? wanted;
}

/** The character of a brush's tile, and the level with that tile in its table. */
export function withRow(level: Level, { symbol, row }: Brush): [Level, Tile] {
  const types = typesOf(level);
  const known = [types.get(symbol), ...types.values()].find((type) => type && sameRow(type, row));
  if (known) return [level, known.symbol];
  const free = freeSymbol(level, symbol);
  return [{ ...level, tiles: { ...level.tiles, [free]: row } }, free];
}

export function withoutRow(level: Level, tile: Tile): Level {
  const rows = Object.entries(level.tiles ?? {}).filter(([symbol]) => symbol !== tile);
  return { ...level, tiles: rows.length > 0 ? Object.fromEntries(rows) : undefined };
}

/** A common tile's row comes with its first cell, so it goes with its last. */
function tidied(level: Level, tile: Tile): Level {
  const row = level.tiles?.[tile];
  if (!row || !commonBrush(row) || level.grid.some((line) => line.includes(tile))) return level;
  const isNamed = Object.values(level.tiles ?? {}).some(({ after }) => after === tile);
  return isNamed ? level : withoutRow(level, tile);
}

/** Puts a tile on a cell, whatever is there. */
export function withTile(level: Level, [row, col]: Cell, tile: Tile): Level {
  const line = Array.from(level.grid[row] ?? '').with(col, tile);
  return { ...level, grid: level.grid.with(row, line.join('')) };
}

function withoutCost(level: Level, [row, col]: Cell): Level {
  const line = level.costs?.[row];
  return line && line[col] !== 1
    ? { ...level, costs: level.costs?.with(row, line.with(col, 1)) }
    : level;
}

/** A brush passes over things that its tile could not bear. */
export function setTile(level: Level, cell: Cell, tile: Tile): Level {
  const old = tileAt(level, cell);
  if (old === undefined) return level;
  // A cell's own cost would count instead of its tile's.
  if (tile === floor || typesOf(level).get(tile)?.cost) level = withoutCost(level, cell);
  if (old === tile) return level;
  if (!typesOf(level).get(tile)?.holds && isOccupied(level, cell)) return level;
  const deflectors = without(level.deflectors, cell);
  return tidied({ ...withTile(level, cell, tile), deflectors }, old);
}

export type Marker = 'blocks' | 'targets';

function withMarkers(level: Level, kind: Marker, cells: Cell[] = []): Level {
  return { ...level, [kind]: cells.length > 0 ? cells : undefined };
}

/** Adds or takes away a block or a target. */
export function setMarker(level: Level, kind: Marker, cell: Cell, present: boolean): Level {
  if (holds(level[kind], cell) === present) return level;
  const others = level[kind]?.filter((other) => !sameCell(other, cell)) ?? [];
  if (!present) return withMarkers(level, kind, others);
  if (kind === 'blocks' && level.pieces.some(standsAt(cell))) return level;
  return withMarkers(makeRoom(level, cell), kind, [...others, cell]);
}

/** The goals of a piece that is gone pass to any piece. */
function withPieces(level: Level, pieces: Piece[]): Level {
  const isOwned = (goal: Goal) => pieces.some(({ name }) => name === goal.piece);
  const goals = level.goals.map((goal) => (isOwned(goal) ? goal : { ...goal, piece: 'any' }));
  return { ...level, pieces, goals };
}

/** Takes away the topmost thing on a cell. */
export function erase(level: Level, cell: Cell): Level {
  const here = standsAt(cell);
  if (level.pieces.some(here)) return withPieces(level, without(level.pieces, cell));
  if (holds(level.blocks, cell)) return setMarker(level, 'blocks', cell, false);
  if (level.goals.some(here)) return { ...level, goals: without(level.goals, cell) };
  if (holds(level.targets, cell)) return setMarker(level, 'targets', cell, false);
  if (level.deflectors.some(here)) return { ...level, deflectors: without(level.deflectors, cell) };
  return setTile(level, cell, floor);
}

function makeRoom(level: Level, cell: Cell): Level {
  const cleared = typeAt(level, cell)?.holds ? level : setTile(level, cell, floor);
  return { ...cleared, deflectors: without(cleared.deflectors, cell) };
}

/** Adds a piece, or moves the one of that name. */
export function placePiece(level: Level, piece: Piece): Level {
  if (level.pieces.some(standsAt(piece.at)) || holds(level.blocks, piece.at)) return level;
  const others = level.pieces.filter(({ name }) => name !== piece.name);
  const pieces = [...others, piece].sort((a, b) => (a.name < b.name ? -1 : 1));
  return { ...makeRoom(level, piece.at), pieces };
}

/** Makes a cell the goal of these pieces, and of no others. */
export function placeGoal(level: Level, at: Cell, owners: string[]): Level {
  const goals = [...without(level.goals, at), ...owners.map((piece) => ({ at, piece }))];
  // A shape is only a pattern, so it may lie on any tile.
  const needsRoom = owners.length > 0 && level.settings.win !== 'shape';
  return { ...(needsRoom ? makeRoom(level, at) : level), goals };
}

export function placeDeflector(level: Level, deflector: Deflector): Level {
  if (isOccupied(level, deflector.at)) return level;
  const deflectors = [...without(level.deflectors, deflector.at), deflector];
  return { ...setTile(level, deflector.at, floor), deflectors };
}

/** The one name by which a level lists the wall on this side of a cell. */
export function wallOn([row, col]: Cell, side: Direction): ThinWall {
  if (side === 'U' && row > 0) return [row - 1, col, 'D'];
  if (side === 'L' && col > 0) return [row, col - 1, 'R'];
  return [row, col, side];
}

const sameWall = (a: ThinWall, b: ThinWall) => a.every((part, index) => part === b[index]);

export const hasThinWall = (level: Level, wall: ThinWall) =>
  level.thin_walls.some((other) => sameWall(other, wall));

export function setThinWall(level: Level, wall: ThinWall, present: boolean): Level {
  if (hasThinWall(level, wall) === present) return level;
  const others = level.thin_walls.filter((other) => !sameWall(other, wall));
  return { ...level, thin_walls: present ? [...others, wall] : others };
}

/** Grows or crops the board at its bottom and right. */
export function resize(level: Level, rows: number, cols: number): Level {
  if (sameCell(sizeOf(level), [rows, cols])) return level;
  const isInside = ([row, col]: Cell) => row < rows && col < cols;
  const fits = ({ at }: { at: Cell }) => isInside(at);
  const table = <T>(at: (row: number, col: number) => T) =>
    Array.from({ length: rows }, (_, row) =>
      Array.from({ length: cols }, (_, col) => at(row, col)),
    );
  const lines = level.grid.map((line) => tilesIn(line));
  let cropped: Level = {
    ...level,
    grid: table((row, col) => lines[row]?.[col] ?? floor).map((line) => line.join('')),
    thin_walls: level.thin_walls.filter(([row, col]) => isInside([row, col])),
    deflectors: level.deflectors.filter(fits),
    goals: level.goals.filter(fits),
    costs: level.costs && table((row, col) => level.costs?.[row]?.[col] ?? 1),
  };
  for (const kind of ['blocks', 'targets'] as const) {
    cropped = withMarkers(cropped, kind, level[kind]?.filter(isInside));
  }
  return withPieces(cropped, level.pieces.filter(fits));
}
