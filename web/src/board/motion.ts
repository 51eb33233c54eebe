// When each thing happens in a move's animation. A tick is the time to cross one cell.
import type { Step } from '../core/protocol';
import { sameCell } from '../level/level';
import { blockPaths, eventsOf } from '../level/steps';
import type { Cell } from '../level/types';
import { centred } from './shapes';

export const isStill = () => matchMedia('(prefers-reduced-motion: reduce)').matches;

/**
 * A path in its unbroken parts, which a portal or the board's edge divides. Where it wraps, one part
 * ends past the rim and the next begins there.
 */
export function legsOf(step: Step, cells: Cell[]): Cell[][] {
  const landings = eventsOf([step], 'jumped', 'block_jumped');
  const legs: Cell[][] = [];
  cells.forEach((cell, index) => {
    const last = cells[index - 1];
    const [down, across] = last ? [cell[0] - last[0], cell[1] - last[1]] : [0, 0];
    // Entering a portal is followed at once by landing on its twin.
    const isLanding = legs.at(-1)?.length !== 1 && landings.some(({ at }) => sameCell(at, cell));
    if (last && Math.max(Math.abs(down), Math.abs(across)) <= 1) legs.at(-1)?.push(cell);
    else if (!last || isLanding) legs.push([cell]);
    else {
      const [dy, dx] = [-0.6 * Math.sign(down), -0.6 * Math.sign(across)];
      legs.at(-1)?.push([last[0] + dy, last[1] + dx]);
      legs.push([[cell[0] - dy, cell[1] - dx], cell]);
    }
  });
  return legs;
}

/** The tick at which a piece comes to a cell, or else that at which it stops. */
export function tickAt({ paths }: Step, cell: Cell): number {
  const ticks = paths.map(({ cells }) => cells.findIndex((other) => sameCell(other, cell)));
  return ticks.find((tick) => tick >= 0) ?? Math.max(1, ...paths.map(({ cells }) => cells.length));
}

export interface Run {
  cells: Cell[];
  /** The tick at which it sets off. */
  start: number;
}

export const blockRuns = (step: Step): Run[] =>
  blockPaths(step).map(({ cells }) => ({ cells, start: tickAt(step, cells[0] ?? [0, 0]) - 1 }));

/** In milliseconds. A long move goes faster. */
export function tickLength(step: Step): number {
  const runs = [...step.paths.map(({ cells }) => ({ cells, start: 0 })), ...blockRuns(step)];
  const ticks = Math.max(1, ...runs.map(({ cells, start }) => start + cells.length - 1));
  return Math.min(100 + 38 * ticks, 560) / ticks;
}

/** Moves an element along a run of a step, or back along it. */
export function slide(element: Element | null | undefined, step: Step, run: Run, isBack: boolean) {
  const legs = legsOf(step, run.cells);
  const ticks = Math.max(legs.flat().length - legs.length, 1);
  let tick = 0;
  const frames = legs.flatMap((leg) =>
    leg.map((cell, index) => ({
      transform: centred(cell),
      opacity: 1,
      offset: (index > 0 ? ++tick : tick) / ticks,
    })),
  );
  element?.animate(frames, {
    duration: ticks * tickLength(step),
    delay: isBack ? 0 : run.start * tickLength(step),
    direction: isBack ? 'reverse' : 'normal',
    fill: 'backwards',
  });
}
