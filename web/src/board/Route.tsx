import { useMemo } from 'preact/hooks';
import type { Step } from '../core/protocol';
import { blockPaths } from '../level/steps';
import type { Cell, Level } from '../level/types';
import { lookOf } from './cast';
import { Label } from './Label';
import { legsOf } from './motion';
import { memo } from '../ui/memo';

/** Past this many moves, numbers would hide the board. */
const maxNumbered = 60;
/** Each move keeps to its right by this much, so that a move and its return both show. */
const lane = 0.11;

type Point = [x: number, y: number];

/** The line of one move: it starts and ends short of the centres, to leave room for the pieces. */
function pointsOf(cells: Cell[]): Point[] {
  return cells.map(([row, col], index): Point => {
    const [fromRow, fromCol] = cells[index - 1] ?? [row, col];
    const [toRow, toCol] = cells[index + 1] ?? [row, col];
    const [dx, dy] = [Math.sign(toCol - fromCol), Math.sign(toRow - fromRow)];
    const trim = index === 0 ? 0.06 : index === cells.length - 1 ? -0.2 : 0;
    return [col + 0.5 + trim * dx - lane * dy, row + 0.5 + trim * dy + lane * dx];
  });
}

interface ArrowProps {
  legs: Cell[][];
  number?: number;
  /** The move before or after it runs the other way, so its number must make room. */
  isPaired?: boolean;
  /** The classes that colour it. */
  look: string;
}

export function Arrow({ legs, number, isPaired, look }: ArrowProps) {
  const lines = legs.filter((leg) => leg.length > 1).map(pointsOf);
  const longest = lines.reduce((a, b) => (b.length > a.length ? b : a), []);
  // The number goes on a line between two cells, where no other move can cross.
  const [[x0, y0] = [0, 0], [x1, y1] = [0, 0]] = longest.slice((longest.length >> 1) - 1);
  const [[fromX, fromY] = [0, 0], [x, y] = [0, 0]] = lines.at(-1)?.slice(-2) ?? [];
  const angle = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
  const aside = isPaired ? lane / Math.hypot(x1 - x0, y1 - y0) : 0;
  const place = [(x0 + x1) / 2 - aside * (y1 - y0), (y0 + y1) / 2 + aside * (x1 - x0)];
  if (lines.length === 0) return null;
  return (
    <g class={look}>
      <path class="line" d={lines.map((points) => `M${points.join('L')}`).join('')} />
      <path
        class="head"
        d="M-.13-.13L.07 0-.13.13z"
        transform={`translate(${x} ${y}) rotate(${angle})`}
      />
      {number !== undefined && (
        <g transform={`translate(${place.join(' ')})`}>
          <circle r=".19" />
          <Label text={number} size={number > 9 ? 0.2 : 0.24} />
        </g>
      )}
    </g>
  );
}

/** A stroke leaves most of a route as it was. */
const StableArrow = memo(Arrow);

/** A long line is drawn in parts of this many moves, so that a stroke redraws only those near it. */
const movesInPart = 200;

/** One line for each piece, without numbers. */
function Trails({ level, steps }: { level: Level; steps: Step[] }) {
  const parts = useMemo(() => {
    const lines = new Map<string, { piece: string; path: string }>();
    steps.forEach((step, index) => {
      for (const { piece, cells } of step.paths) {
        const legs = legsOf(step, cells).map((leg) =>
          leg.map(([row, col]): Point => [col + 0.5, row + 0.5]),
        );
        const [from, to] = (index === steps.length - 1 && legs.at(-1)?.slice(-2)) || [];
        // It ends at the edge of its last cell, so as not to hide a goal.
        if (from && to) legs.at(-1)?.splice(-1, 1, [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]);
        const key = `${piece} ${Math.floor(index / movesInPart)}`;
        const path = (lines.get(key)?.path ?? '') + legs.map((leg) => `M${leg.join('L')}`).join('');
        lines.set(key, { piece, path });
      }
    });
    return [...lines.values()];
  }, [steps]);
  return parts.map(({ piece, path }) => (
    <path class={`line ${lookOf(level, piece).hue}`} d={path} />
  ));
}

interface Props {
  level: Level;
  steps: Step[];
  /** The number of the first step. */
  first?: number;
}

export function Route({ level, steps, first = 1 }: Props) {
  const isWalk = steps.length > 1 && ['walk', 'dig'].includes(level.settings.rules ?? '');
  const isTrail = isWalk || steps.length > maxNumbered;
  const arrowsOf = (step: Step, index: number) => {
    const number = isTrail ? undefined : first + index;
    const isPaired = [steps[index - 1], steps[index + 1]].some(
      (other) =>
        other?.piece === step.piece && /UD|DU|LR|RL/.test(other.direction + step.direction),
    );
    const own = isTrail ? [] : step.paths;
    return [
      ...blockPaths(step).map(({ cells }) => (
        <StableArrow
          legs={legsOf(step, cells)}
          number={own.length > 0 ? undefined : number}
          look="pushed hue-orange"
        />
      )),
      ...own.map(({ piece, cells }) => (
        <StableArrow
          legs={legsOf(step, cells)}
          number={number}
          isPaired={isPaired}
          look={lookOf(level, piece).hue}
        />
      )),
    ];
  };
  return (
    <g class="route">
      {isTrail && <Trails level={level} steps={steps} />}
      {(!isTrail || level.blocks) && steps.map(arrowsOf)}
    </g>
  );
}
