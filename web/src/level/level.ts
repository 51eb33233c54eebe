import { floor, typesOf } from './tiles';
import type { Cell, Direction, Level, Tile } from './types';

/** The most cells on a side that the page draws and edits at speed. */
export const maxSide = 512;

export const offsets: Record<Direction, Cell> = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1] };

/** A row's tiles by column. A tile may be an emoji, which takes two places in a string. */
export const tilesIn = (line = '') => (/[\ud800-\udfff]/.test(line) ? Array.from(line) : line);

export const sizeOf = ({ grid }: Level): Cell => [grid.length, tilesIn(grid[0]).length];
export const sameCell = (a: Cell, b: Cell) => a[0] === b[0] && a[1] === b[1];
export const holds = (cells: Cell[] | undefined, cell: Cell) =>
  cells?.some((other) => sameCell(other, cell)) ?? false;
export const standsAt = (cell: Cell) => (thing: { at: Cell }) => sameCell(thing.at, cell);

/** Undefined off the board. */
export const tileAt = (level: Level, [row, col]: Cell): Tile | undefined =>
  tilesIn(level.grid[row])[col];
export const typeAt = (level: Level, cell: Cell) => typesOf(level).get(tileAt(level, cell) ?? '');

export function neighbour([row, col]: Cell, direction: Direction): Cell {
  return [row + offsets[direction][0], col + offsets[direction][1]];
}

export function blankLevel(rows: number, cols: number): Level {
  return {
    name: '',
    settings: {},
    grid: Array<string>(rows).fill(floor.repeat(cols)),
    thin_walls: [],
    deflectors: [],
    pieces: [{ at: [0, 0], name: 'robot' }],
    goals: [{ at: [rows - 1, cols - 1], piece: 'any' }],
    meta: '',
  };
}

/** The level in Carom's JSON format, for the core to read. */
export function toJson({ settings, pieces, meta, ...rest }: Level): string {
  const named = Object.fromEntries(pieces.map(({ name, at }) => [name, at]));
  const json = JSON.stringify({ carom: 2, ...settings, ...rest, pieces: named });
  return meta ? `${json.slice(0, -1)},"meta":${meta}}` : json;
}

export const sameLevel = (a: Level, b: Level) => a === b || toJson(a) === toJson(b);

/** A short name for a long text, by which a tab knows what its stored game or result is for. */
export function digest(text: string): string {
  let [low, high] = [1, 2];
  for (let index = 0; index < text.length; index++) {
    low = Math.imul(low ^ text.charCodeAt(index), 0x9e3779b1);
    high = Math.imul(high ^ (low >>> 15) ^ text.charCodeAt(index), 0x85ebca6b);
  }
  return `${low}:${high}`;
}

/** The same for two levels that differ only in name. */
export const puzzleOf = (level: Level) => digest(toJson({ ...level, name: '' }));
