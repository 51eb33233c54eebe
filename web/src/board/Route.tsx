import type { Step } from '../core/protocol';
import type { Cell, Level } from '../level/types';
import { hueOf } from './cast';
import { Label } from './Label';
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
  cells: Cell[];
  number: number;
  hue: string;
}

function Arrow({ cells, number, hue }: ArrowProps) {
  const points = pointsOf(cells);
  // The number goes on a line between two cells, where no other move can cross.
  const [[x0, y0] = [0, 0], [x1, y1] = [0, 0]] = points.slice((points.length >> 1) - 1);
  const [[fromX, fromY] = [0, 0], [x, y] = [0, 0]] = points.slice(-2);
  const angle = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;

  return (
    <g class={hue}>
      <path class="line" d={`M${points.join('L')}`} />
      <path
        class="head"
        d="M-.13-.13L.07 0-.13.13z"
        transform={`translate(${x} ${y}) rotate(${angle})`}
      />
      <g transform={`translate(${(x0 + x1) / 2} ${(y0 + y1) / 2})`}>
        <circle r=".19" />
        <Label text={number} size={number > 9 ? 0.2 : 0.24} />
      </g>
    </g>
  );
}

/** A stroke leaves most of a route as it was. */
const StableArrow = memo(Arrow);

/** One unbroken line for each piece. */
function Trails({ level, steps }: { level: Level; steps: Step[] }) {
  const paths = steps.flatMap((step) => step.paths);
  return level.pieces.map(({ name }) => {
    const cells = paths.flatMap(({ piece, cells }) => (piece === name ? cells : []));
    const points = cells.map(([row, col]): Point => [col + 0.5, row + 0.5]);
    const [from, to] = points.slice(-2);
    // It ends at the edge of its last cell, so as not to hide a goal.
    if (from && to) points.splice(-1, 1, [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]);
    const line = points.join('L');
    return line && <path class={`line ${hueOf(level, name)}`} d={`M${line}`} />;
  });
}

interface Props {
  level: Level;
  steps: Step[];
  /** The number of the first step. */
  first?: number;
}

export function Route({ level, steps, first = 1 }: Props) {
  const isWalk = steps.length > 1 && ['walk', 'dig'].includes(level.settings.rules ?? '');
  return (
    <g class="route">
      {isWalk || steps.length > maxNumbered ? (
        <Trails level={level} steps={steps} />
      ) : (
        steps.map(({ paths }, index) =>
          paths.map(({ piece, cells }) => (
            <StableArrow cells={cells} number={first + index} hue={hueOf(level, piece)} />
          )),
        )
      )}
    </g>
  );
}
