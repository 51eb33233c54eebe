// The table of tiles: the core's rows, the common ones that a level may add, and a level's own.
// The toolbar, the drawing and the words for a cell all read it.
import { computed, signal } from '@preact/signals';
import type { Direction, Entry, Level, Tile, TileRow } from './types';

export const directions: Direction[] = ['U', 'D', 'L', 'R'];
export const directionNames = { U: 'up', D: 'down', L: 'left', R: 'right' };

export interface TileType extends TileRow {
  name: string;
  symbol: Tile;
  /** As it reads after "on": "a wall", "bedrock". */
  phrase: string;
  /** By the direction of travel. */
  enter: Record<Direction, Entry>;
  breakable: boolean;
  /** A piece or a goal may lie on it. */
  holds: boolean;
}

/** A tile that can be painted. Those of one `family` share a tool, and differ by `option`. */
export interface Brush {
  family: string;
  option?: string;
  /** The character that it takes, if that is free. */
  symbol: Tile;
  row: TileRow;
}

export const floor: Tile = '.';

/** Empty until the core has started. */
export const builtInTypes = signal<TileType[]>([]);

const byDirection = (entry: (way: Direction) => Entry) =>
  Object.fromEntries(directions.map((way) => [way, entry(way)])) as Record<Direction, Entry>;

export const entriesOf = ({ enter }: TileRow) =>
  byDirection((way) => (typeof enter === 'object' ? enter[way] : enter) ?? 'open');

/** What a piece meets whichever way it heads, or undefined if that depends on the way. */
export const entryOf = ({ enter }: TileType) =>
  directions.every((way) => enter[way] === enter.U) ? enter.U : undefined;

const properties = [
  'stop',
  'turn',
  'after',
  'gem',
  'key',
  'switch',
  'door',
  'portal',
  'blocks',
  'cost',
] as const;

const unset: TileRow = { blocks: 'open', cost: 1 };

/** Just the properties that are set, as a file gives them. */
export function rowOf(given: TileRow): TileRow {
  const sides = Object.entries(entriesOf(given)).filter(([, entry]) => entry !== 'open');
  const isEven = sides.length === 4 && new Set(sides.map(([, entry]) => entry)).size === 1;
  const enter = isEven ? sides[0]?.[1] : Object.fromEntries(sides);
  const set = properties.filter((key) => given[key] && given[key] !== unset[key]);
  return {
    ...(sides.length > 0 && { enter }),
    ...Object.fromEntries(set.map((key) => [key, given[key]])),
  };
}

export const sameRow = (a: TileRow, b: TileRow) =>
  JSON.stringify(rowOf(a)) === JSON.stringify(rowOf(b));

const eachWay = (family: string, symbols: string, row: (way: Direction) => TileRow) =>
  directions.map((way, index) => ({
    family,
    option: directionNames[way],
    symbol: symbols.charAt(index),
    row: row(way),
  }));
const eachColour = (family: string, symbols: string, row: (name: string) => TileRow, suffix = '') =>
  ['red', 'blue', 'green', 'yellow'].map((name, index) => ({
    family,
    option: name + suffix,
    symbol: symbols.charAt(index),
    row: row(name),
  }));
const opposite = { U: 'D', D: 'U', L: 'R', R: 'L' };

export const commonBrushes: Brush[] = [
  { family: 'cracked', symbol: '%', row: { after: 'O' } },
  { family: 'gate', symbol: '=', row: { after: 'X' } },
  ...[2, 3, 5, 9].map((cost) => ({
    family: 'cost',
    option: String(cost),
    symbol: String(cost),
    row: { cost },
  })),
  ...eachWay('spikes', 'mwqp', (way) => ({ enter: { [opposite[way]]: 'pit' } })),
  ...eachWay('one-way', 'UVLR', (way) => ({
    enter: byDirection((other) => (other === way ? 'open' : 'solid')),
  })),
  { family: 'mirror', option: 'rising', symbol: '/', row: { turn: '/' } },
  { family: 'mirror', option: 'falling', symbol: '\\', row: { turn: '\\' } },
  ...eachColour('portal', '1234', (portal) => ({ portal })),
  ...eachColour('key', 'abcd', (key) => ({ key })),
  ...eachColour('door', 'ABCD', (door) => ({ door })),
  ...eachColour('door', 'HIJK', (name) => ({ door: `!${name}` }), ', open at first'),
  ...eachColour('switch', 'hijk', (name) => ({ switch: name })),
];

export const commonBrush = (row: TileRow) => commonBrushes.find((brush) => sameRow(brush.row, row));

export function ownType(symbol: Tile, row: TileRow): TileType {
  const common = commonBrush(row);
  const name = common ? [common.family, common.option].filter(Boolean).join(' ') : `tile ${symbol}`;
  const enter = entriesOf(row);
  const holds = Object.values(enter).includes('open');
  return { ...row, name, symbol, phrase: name, enter, breakable: false, holds };
}

const builtIn = computed(() => new Map(builtInTypes.value.map((type) => [type.symbol, type])));
const tables = new WeakMap<object, Map<Tile, TileType>>();

/** By character. A level's own row takes the place of a built-in one that has the same. */
export function typesOf({ tiles }: Level): Map<Tile, TileType> {
  if (!tiles) return builtIn.value;
  let table = tables.get(tiles);
  if (!table) {
    table = new Map(builtIn.value);
    for (const [symbol, row] of Object.entries(tiles)) table.set(symbol, ownType(symbol, row));
    tables.set(tiles, table);
  }
  return table;
}
