// Reads off the steps that the core has played.
import type { Effects, Event, Move, Step } from '../core/protocol';
import { freeSymbol, withTile } from './edits';
import { sameCell, typeAt } from './level';
import { floor, rowOf, sameRow, typesOf } from './tiles';
import type { Cell, Level, Piece } from './types';
import { headingNames } from './words';

export function piecesAfter(level: Level, steps: Step[]): Piece[] {
  const places = new Map(level.pieces.map(({ name, at }) => [name, at]));
  for (const { piece, cells } of steps.flatMap((step) => step.paths)) {
    const end = cells.at(-1);
    if (end) places.set(piece, end);
  }
  return [...places].map(([name, at]) => ({ name, at }));
}

export const brokenBy = (steps: Step[]) => steps.flatMap(({ broken }) => (broken ? [broken] : []));

export const eventsOf = (steps: Effects[], ...kinds: string[]) =>
  steps.flatMap(({ events = [] }) => events.filter(({ kind }) => kinds.includes(kind)));

/** For each block that a step moves, the cell that it leaves and then those that it enters. */
export function blockPaths({ events = [] }: Step): { cells: Cell[]; fills: boolean }[] {
  const paths: { cells: Cell[]; fills: boolean }[] = [];
  let moving: (typeof paths)[number] | undefined;
  for (const { kind, at } of events) {
    if (kind === 'pushed') {
      moving = paths.find(({ cells, fills }) => !fills && sameCell(cells.at(-1) ?? at, at));
      if (!moving) paths.push((moving = { cells: [at], fills: false }));
    } else if (kind.startsWith('block_')) moving?.cells.push(at);
    else if (kind === 'filled' && moving) moving.fills = true;
  }
  return paths;
}

export interface Block {
  at: Cell;
  /** It has filled a pit. */
  isGone: boolean;
}

/** In the order of the level's blocks. */
export function blocksAfter(level: Level, steps: Step[]): Block[] {
  let blocks = (level.blocks ?? []).map((at) => ({ at, isGone: false }));
  for (const paths of blocks.length > 0 ? steps.map(blockPaths) : []) {
    blocks = blocks.map((block) => {
      const path = paths.find(({ cells: [from] }) => from && sameCell(from, block.at));
      const end = block.isGone ? undefined : path?.cells.at(-1);
      return end ? { at: end, isGone: path?.fills ?? false } : block;
    });
  }
  return blocks;
}

/** The events of a step after which a cell holds another tile. */
export function changesOf(step: Partial<Step>): Pick<Event, 'at' | 'tile'>[] {
  const changes = eventsOf([step], 'took', 'changed', 'filled');
  return step.broken ? [...changes, { at: step.broken, tile: floor }] : changes;
}

/** A tile that has lost its gem has no character, so it gets one here, to be drawn by. */
function withoutGem(level: Level, at: Cell): Level {
  const row = rowOf({ ...typeAt(level, at), gem: false });
  const known = [...typesOf(level).values()].find((type) => sameRow(type, row))?.symbol;
  if (known) return withTile(level, at, known);
  const symbol = freeSymbol(level);
  return withTile({ ...level, tiles: { ...level.tiles, [symbol]: row } }, at, symbol);
}

/** The level with its tiles as these leave them. */
export const groundAfter = (level: Level, steps: Effects[]) =>
  steps
    .flatMap(changesOf)
    .reduce((now, { at, tile }) => (tile ? withTile(now, at, tile) : withoutGem(now, at)), level);

export const flagsAfter = (steps: Effects[]) => steps.findLast(({ flags }) => flags)?.flags ?? [];

/** Whether a move has to say which piece makes it. */
export const namesPieces = (level: Level) =>
  level.pieces.length > 1 && level.settings.rules !== 'tilt';

export const hasDiagonals = ({ settings }: Level) => (settings.diagonal ?? 'never') !== 'never';

/** As the core reads it: "D L", or "red:U blue:L". */
export const routeOf = (level: Level, moves: Move[]) =>
  moves
    .map(({ piece, direction }) => (namesPieces(level) ? `${piece}:${direction}` : direction))
    .join(' ');

export const describeMove = (level: Level, { piece, direction }: Move) =>
  namesPieces(level) ? `${piece} ${headingNames[direction]}` : headingNames[direction];
