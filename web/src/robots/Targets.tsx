import { Label } from '../board/Label';
import { centred, circle } from '../board/shapes';
import type { Table, Target } from '../core/protocol';
import { sameCell } from '../level/level';
import type { Cell } from '../level/types';

const outlines: Record<Target['shape'], string> = {
  circle: `M0 0${circle(0.29)}`,
  triangle: 'M0-.36L.35.26H-.35z',
  square: 'M-.26-.26h.52v.52h-.52z',
  hexagon: 'M0-.32l.28.16v.32L0 .32l-.28-.16v-.32z',
  vortex: 'M0-.36L.11-.11.36 0 .11.11 0 .36-.11.11-.36 0-.11-.11z',
};

export const targetName = ({ colour, shape }: Target) =>
  colour === 'any' ? shape : `${colour} ${shape}`;

/** The symbols printed on the board. */
export function Targets({ targets, goal }: { targets: Target[]; goal?: Cell }) {
  return targets.map(({ at, colour, shape }) => {
    const isGoal = goal && sameCell(at, goal);
    return (
      <g
        class={`target hue-${colour} ${isGoal ? 'chosen' : ''}`}
        style={{ transform: centred(at) }}
      >
        {isGoal && <rect x="-.42" y="-.42" width=".84" height=".84" rx=".14" />}
        <path d={outlines[shape]} />
        {colour !== 'any' && <Label text={colour.charAt(0).toUpperCase()} size={0.28} />}
      </g>
    );
  });
}

/** All that is printed on a table's board. */
export function Print({ table }: { table: Table }) {
  return (
    <>
      <rect class="bedrock" x="7" y="7" width="2" height="2" />
      <Targets targets={table.targets} goal={table.setup.goal.at} />
    </>
  );
}
