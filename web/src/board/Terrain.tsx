import { useMemo } from 'preact/hooks';
import { sizeOf } from '../level/level';
import type { Deflector, Goal, Level } from '../level/types';
import { hueOf, initialOf } from './cast';
import { Label } from './Label';
import * as shapes from './shapes';

/** Past this side, cells are too small for detail to show. */
const maxDetailedSide = 80;

function Tiles({ level }: { level: Level }) {
  const { grid } = level;
  return useMemo(() => {
    const [rows, cols] = sizeOf(level);
    const detailed = Math.max(rows, cols) <= maxDetailedSide;
    const rough = shapes.covering(shapes.cellsOf(grid, '_'));
    const bedrock = shapes.covering(shapes.cellsOf(grid, 'X'));
    const walls = detailed
      ? shapes.stamped(shapes.cellsOf(grid, '#'), shapes.block)
      : shapes.covering(shapes.cellsOf(grid, '#'));
    return (
      <>
        <rect class="floor" width={cols} height={rows} rx=".08" />
        <path class="rough" d={rough} />
        <path fill="url(#grit)" d={rough} />
        {detailed && <path class="grid" d={shapes.gridLines(rows, cols)} />}
        <path class="bedrock" d={bedrock} />
        <path fill="url(#hatch)" d={bedrock} />
        <path class="pit" d={shapes.stamped(shapes.cellsOf(grid, 'O'), shapes.circle(0.36))} />
        {detailed && <path class="wall-side" transform="translate(0 .05)" d={walls} />}
        <path class="wall" d={walls} />
      </>
    );
  }, [grid]);
}

function GoalMark({ level, goal }: { level: Level; goal: Goal }) {
  return (
    <g class={`goal ${hueOf(level, goal.piece)}`} style={{ transform: shapes.centred(goal.at) }}>
      <circle class="halo" r=".46" />
      <circle r=".35" />
      {goal.piece === 'any' ? (
        <path d={`M0 .01${shapes.star}`} />
      ) : (
        <Label text={initialOf(level, goal.piece)} size={0.4} />
      )}
    </g>
  );
}

function DeflectorMark({ level, deflector }: { level: Level; deflector: Deflector }) {
  const { at, shape, colour } = deflector;
  const side = shape === '/' ? -1 : 1;
  return (
    <g class={`deflector ${hueOf(level, colour)}`} style={{ transform: shapes.centred(at) }}>
      <path d={`M-.34 ${-0.34 * side}L.34 ${0.34 * side}`} />
      <g transform={`translate(${0.25 * side} -.24)`}>
        <Label text={initialOf(level, colour)} size={0.34} />
      </g>
    </g>
  );
}

/** All of a level but its pieces. */
export function Terrain({ level }: { level: Level }) {
  return (
    <>
      <Tiles level={level} />
      {level.deflectors.map((deflector) => (
        <DeflectorMark level={level} deflector={deflector} />
      ))}
      {level.goals.map((goal) => (
        <GoalMark level={level} goal={goal} />
      ))}
      <path class="thin-wall" d={level.thin_walls.map(shapes.wallLine).join('')} />
    </>
  );
}
