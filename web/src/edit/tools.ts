// What each tool does to the level along a stroke.
import { signal } from '@preact/signals';
import { hues } from '../board/cast';
import * as edits from '../level/edits';
import { holds, neighbour, sameCell, standsAt, tileAt } from '../level/level';
import { directions, floor, typesOf, type Brush } from '../level/tiles';
import type { Cell, Direction, Level } from '../level/types';

export type Tool = Brush | 'erase' | 'thin' | 'deflector' | 'piece' | 'goal' | edits.Marker | 'pan';

export const maxPieces = 32;

export const chosenPiece = signal<string>();
export const chosenColour = signal<string>();
export const chosenOwner = signal('any');
export const wantsGoalsKept = signal(false);

const hasPiece = (level: Level, name: string) => level.pieces.some((piece) => piece.name === name);

export const pieceName = (level: Level) => chosenPiece.value ?? level.pieces[0]?.name ?? 'robot';
export const ownerName = (level: Level) =>
  hasPiece(level, chosenOwner.value) ? chosenOwner.value : 'any';
/** The piece that a deflector lets through; by default one that the level lacks, so that it turns all. */
export const deflectorColour = (level: Level) =>
  chosenColour.value ?? hues.slice(1).find((name) => !hasPiece(level, name)) ?? 'none';
/** A new goal takes the place of a level's only one, but never of several. */
export const mustKeepGoals = ({ goals, settings }: Level) =>
  goals.some(({ at }) => !sameCell(at, goals[0]?.at ?? at)) || (settings.win ?? 'any') !== 'any';

/** A cell, and the side of it that the pointer is nearest. */
export interface Touch {
  cell: Cell;
  side: Direction;
  /** The pointer is on that side's line. */
  isOnLine?: boolean;
}

/** Gives the level after each touch of one stroke, the first included. */
export type Stroke = (touch: Touch) => Level;

/** Applies `change` on entering each cell, on top of the changes so far. */
function brush(level: Level, change: (level: Level, cell: Cell) => Level): Stroke {
  let last: Cell | undefined;
  return ({ cell }) => {
    if (!last || !sameCell(last, cell)) level = change(level, cell);
    last = cell;
    return level;
  };
}

const countOf = (level: Level, tile: string) => level.grid.join('').split(tile).length - 1;

/** A stroke that starts on its own tile takes that tile away. */
function paint(level: Level, start: Cell, used: Brush): Stroke {
  const [ready, tile] = edits.withRow(level, used);
  if (tileAt(level, start) === tile) {
    return brush(level, (now, cell) =>
      tileAt(now, cell) === tile ? edits.setTile(now, cell, floor) : now,
    );
  }
  // A portal has two ends, so a stroke carries one.
  if (used.row.portal) {
    return ({ cell }) => (countOf(ready, tile) < 2 ? edits.setTile(ready, cell, tile) : level);
  }
  const painted = brush(ready, (now, cell) => edits.setTile(now, cell, tile));
  return (touch) => {
    const now = painted(touch);
    return now === ready ? level : now;
  };
}

/** A stroke keeps to the grid line on which it began. */
function fence(level: Level, { cell: [row, col], side }: Touch): Stroke {
  const present = !edits.hasThinWall(level, edits.wallOn([row, col], side));
  return ({ cell }) => {
    const onLine: Cell = side === 'U' || side === 'D' ? [row, cell[1]] : [cell[0], col];
    return (level = edits.setThinWall(level, edits.wallOn(onLine, side), present));
  };
}

/**
 * One that starts on a thin wall takes those along its line. Any other takes the topmost thing on
 * each cell and the thin walls that it crosses, and a click on a bare cell takes those round it.
 */
function eraser(level: Level, first: Touch): Stroke {
  const isOnWall = ({ cell, side, isOnLine }: Touch) =>
    isOnLine && edits.hasThinWall(level, edits.wallOn(cell, side));
  if (isOnWall(first)) return fence(level, first);
  const open = (now: Level, cell: Cell, side: Direction) =>
    edits.setThinWall(now, edits.wallOn(cell, side), false);
  let last: Cell | undefined;
  return brush(level, (now, cell) => {
    const erased = edits.erase(now, cell);
    const from = last;
    last = cell;
    const sides = from
      ? directions.filter((side) => sameCell(neighbour(cell, side), from))
      : directions.filter(() => erased === now);
    return sides.reduce((left, side) => open(left, cell, side), erased);
  });
}

function carryPiece(level: Level, name: string): Stroke {
  const isFull = level.pieces.length >= maxPieces && !hasPiece(level, name);
  return ({ cell }) => (isFull ? level : edits.placePiece(level, { at: cell, name }));
}

const ownersAt = (level: Level, cell: Cell) =>
  level.goals.filter(standsAt(cell)).map(({ piece }) => piece);

/** It does not land on another goal. */
function carryGoal(level: Level, start: Cell): Stroke {
  const lifted = edits.placeGoal(level, start, []);
  return ({ cell }) =>
    level.goals.some(standsAt(cell))
      ? level
      : edits.placeGoal(lifted, cell, ownersAt(level, start));
}

/** A click on a goal gives it the chosen owner, and a drag from it moves it. */
function setGoal(level: Level, start: Cell): Stroke {
  const owner = ownerName(level);
  const owners = ownersAt(level, start);
  if (owners.length === 0) {
    const keeps = wantsGoalsKept.value || mustKeepGoals(level);
    const base = keeps ? level : { ...level, goals: [] };
    return ({ cell }) =>
      base.goals.some(standsAt(cell)) ? level : edits.placeGoal(base, cell, [owner]);
  }
  const shares = wantsGoalsKept.value && ![owner, ...owners].includes('any');
  const owned = edits.placeGoal(level, start, shares ? [...new Set([...owners, owner])] : [owner]);
  const carry = carryGoal(level, start);
  let hasLeft = false;
  return (touch) => {
    hasLeft ||= !sameCell(touch.cell, start);
    return hasLeft ? carry(touch) : owned;
  };
}

function carryMarker(level: Level, kind: edits.Marker, start: Cell): Stroke {
  const lifted = edits.setMarker(level, kind, start, false);
  return ({ cell }) => {
    const moved = edits.setMarker(lifted, kind, cell, true);
    return moved === lifted || sameCell(cell, start) ? level : moved;
  };
}

/** Each press on a cell goes on from / to \ to none. */
function turnDeflector(level: Level, at: Cell): Level {
  const colour = deflectorColour(level);
  const old = level.deflectors.find((other) => sameCell(other.at, at) && other.colour === colour);
  if (old?.shape === '\\') return edits.erase(level, at);
  return edits.placeDeflector(level, { at, colour, shape: old ? '\\' : '/' });
}

export function beginStroke(used: Tool, level: Level, touch: Touch): Stroke {
  const { cell } = touch;
  const held = level.pieces.find(standsAt(cell));
  switch (used) {
    case 'erase':
      return eraser(level, touch);
    case 'thin':
      return fence(level, touch);
    case 'deflector':
      return brush(level, turnDeflector);
    case 'piece':
      return carryPiece(level, held?.name ?? pieceName(level));
    case 'goal':
      return setGoal(level, cell);
    case 'blocks':
    case 'targets':
      return brush(level, (now, at) => edits.setMarker(now, used, at, !holds(level[used], cell)));
    case 'pan':
      return () => level;
  }
  // A tile that cannot go under a thing lets a drag from the thing move it.
  const [ready, tile] = edits.withRow(level, used);
  if (!typesOf(ready).get(tile)?.holds) {
    if (held) return carryPiece(level, held.name);
    if (holds(level.blocks, cell)) return carryMarker(level, 'blocks', cell);
    if (level.goals.some(standsAt(cell))) return carryGoal(level, cell);
    if (holds(level.targets, cell)) return carryMarker(level, 'targets', cell);
  }
  return paint(level, cell, used);
}

/** What to say of a stroke that ended on `cell`, if it did less or more than meets the eye. */
export function remarkOn(used: Tool, before: Level, after: Level, cell: Cell): string | undefined {
  const freed = (level: Level) => level.goals.filter(({ piece }) => piece === 'any').length;
  if (after.pieces.length < before.pieces.length && freed(after) > freed(before)) {
    return 'That piece’s goal is now for any piece.';
  }
  if (after !== before || used === 'erase') return undefined;
  if (typeof used === 'object' && used.row.portal) {
    return 'That portal has both its ends. Erase one, or choose another portal.';
  }
  if (used === 'piece' && before.pieces.some(standsAt(cell))) {
    return 'A piece is there. Drag it to move it.';
  }
  if (edits.isOccupied(before, cell))
    return 'Something lies on that cell. Move it or erase it first.';
  return used === 'piece' ? `A level holds at most ${maxPieces} pieces.` : undefined;
}
