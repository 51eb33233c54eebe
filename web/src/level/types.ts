/** [row, col], from 0 at the top left. */
export type Cell = [row: number, col: number];
export type Direction = 'U' | 'D' | 'L' | 'R';
/** The way that a move goes. The diagonals are as on a keypad. */
export type Heading = Direction | '7' | '9' | '1' | '3';
/** A tile's character. The core's table says what each one is. */
export type Tile = string;
export type Rules = 'slide' | 'walk' | 'dig' | 'curling' | 'tilt';
export type ThinWall = [row: number, col: number, side: Direction];

export interface Settings {
  rules?: Rules;
  arrive?: string;
  edge?: string;
  minimize?: string;
  max_moves?: number;
  max_breaks?: number;
  must_turn?: boolean;
  win?: string;
  push?: string;
  diagonal?: string;
}

/** What a piece meets when it heads into a cell. */
export type Entry = 'open' | 'solid' | 'pit';

/** A row of the table of tiles, as a level's file gives it. */
export interface TileRow {
  enter?: Entry | Partial<Record<Direction, Entry>>;
  stop?: boolean;
  turn?: string;
  after?: Tile;
  gem?: boolean;
  key?: string;
  switch?: string;
  door?: string;
  portal?: string;
  blocks?: string;
  cost?: number;
}

export interface Piece {
  at: Cell;
  name: string;
}

export interface Goal {
  at: Cell;
  /** A piece's name, or "any". */
  piece: string;
}

export interface Deflector {
  at: Cell;
  shape: '/' | '\\';
  colour: string;
}

/**
 * A level as the editor holds it: never changed in place, and not always playable.
 * Saved work is stored in this shape, so a change to it needs a new version in state/shelf.ts.
 */
export interface Level {
  name: string;
  settings: Settings;
  /** Tiles only. */
  grid: string[];
  /** Each by its D or R side, unless it lies on the top or left rim. */
  thin_walls: ThinWall[];
  deflectors: Deflector[];
  pieces: Piece[];
  goals: Goal[];
  /** The user's own JSON as text, or empty. Parsing it would round its large numbers. */
  meta: string;
  /** The level's own rows of the table. */
  tiles?: Record<Tile, TileRow>;
  blocks?: Cell[];
  targets?: Cell[];
  /** What it costs to enter each cell. */
  costs?: number[][];
}
