// How the page speaks of a level.
import { withoutKeys } from '../core/wording';
import { hasThinWall, wallOn } from './edits';
import { holds, sizeOf, standsAt, typeAt } from './level';
import { directionNames, directions, floor } from './tiles';
import type { Cell, Heading, Level, Rules } from './types';

export const headingNames: Record<Heading, string> = {
  ...directionNames,
  7: 'up and left',
  9: 'up and right',
  1: 'down and left',
  3: 'down and right',
};
const sideNames = { U: 'above', D: 'below', L: 'on the left', R: 'on the right' };

export const ruleOptions: [Rules, string][] = [
  ['slide', 'Slide: run until something stops you'],
  ['walk', 'Walk: one step at a time'],
  ['dig', 'Dig: break the fewest walls'],
  ['curling', 'Curling: a wall that you hit is gone'],
  ['tilt', 'Tilt: every piece slides at once'],
];

const grouped = new Intl.NumberFormat('en', { maximumFractionDigits: 2 });
const all = new Intl.ListFormat('en-GB');

export const figure = (value: number) =>
  value > Number.MAX_SAFE_INTEGER ? value.toExponential(1) : grouped.format(value);
/** For a narrow box. */
export const brief = (value: number) => (value < 1e7 ? figure(value) : value.toExponential(1));
export const counted = (count: number, noun: string) =>
  `${figure(count)} ${noun}${count === 1 ? '' : noun.endsWith('sh') ? 'es' : 's'}`;
export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
/** The core's reasons are clauses. */
export const sentence = (clause: string) => `${capitalised(withoutKeys(clause))}.`;
export const cellName = ([row, col]: Cell) => `[${row}, ${col}]`;
export const titleOf = (level: Level) => level.name || 'Untitled level';
export const summaryOf = (level: Level) =>
  `${sizeOf(level).join(' × ')} · ${level.settings.rules ?? 'slide'}`;

/** For a screen reader: all that lies on a cell, then the caller's `marks`. */
export function describeCell(level: Level, cell: Cell, marks: string[] = []): string {
  const here = standsAt(cell);
  const parts = [
    ...level.pieces.filter(here).map(({ name }) => `${name} piece`),
    ...level.goals.filter(here).map(({ piece }) => `goal for ${piece}`),
    ...level.deflectors
      .filter(here)
      .map(({ colour, shape }) => `${colour} ${shape === '/' ? 'rising' : 'falling'} deflector`),
    ...(holds(level.blocks, cell) ? ['block'] : []),
    ...(holds(level.targets, cell) ? ['target'] : []),
    typeAt(level, cell)?.phrase.replace(/^an? /, '') ?? 'unknown tile',
    ...(level.costs ? [`cost ${figure(level.costs[cell[0]]?.[cell[1]] ?? 1)}`] : []),
    ...directions
      .filter((side) => hasThinWall(level, wallOn(cell, side)))
      .map((side) => `thin wall ${sideNames[side]}`),
    ...marks,
  ];
  return `Row ${cell[0]}, column ${cell[1]}: ${parts.join(', ')}`;
}

/** What a smaller board has lost, such as "1 piece and 3 tiles". Empty if it was bare floor. */
export function describeLoss(before: Level, after: Level): string {
  const countsOf = (level: Level) => ({
    piece: level.pieces.length,
    goal: level.goals.length,
    block: level.blocks?.length ?? 0,
    target: level.targets?.length ?? 0,
    deflector: level.deflectors.length,
    'thin wall': level.thin_walls.length,
    tile: Array.from(level.grid.join('').replaceAll(floor, '')).length,
  });
  const left = new Map(Object.entries(countsOf(after)));
  const lost = Object.entries(countsOf(before)).flatMap(([noun, count]) => {
    const gone = count - (left.get(noun) ?? 0);
    return gone > 0 ? [counted(gone, noun)] : [];
  });
  return all.format(lost);
}
