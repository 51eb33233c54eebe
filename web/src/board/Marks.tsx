// What the analysis and repairs draw on cells. Each kind has a shape as well as a colour.
import { useId, useMemo } from 'preact/hooks';
import type { Cell } from '../level/types';
import * as shapes from './shapes';

const looks = {
  trap: { ground: shapes.square, sign: shapes.cross(0.12) },
  idle: { ground: shapes.block, sign: shapes.circle(0.13) },
  unneeded: { ground: shapes.badge(-1), sign: 'm-.35-.36h.13l-.13.14h.13' },
  decision: { ground: shapes.octagon, sign: shapes.octagon },
  death: { ground: shapes.badge(1), sign: `m.29-.29${shapes.cross(0.065)}` },
  broken: { ground: shapes.block, sign: shapes.crack },
  gone: { ground: shapes.square, sign: shapes.block },
  add: { ground: shapes.block, sign: shapes.plus(0.18) },
  remove: { ground: shapes.block, sign: shapes.minus(0.18) },
};

export type MarkKind = keyof typeof looks;

/** More marks than this are drawn as one pattern, which is far quicker but less sharp. */
const maxStamped = 2000;

interface Props {
  kind: MarkKind;
  cells: Cell[];
}

function Stamps({ kind, cells }: Props) {
  return (
    <g class={`mark ${kind}`}>
      <path class="ground" d={shapes.stamped(cells, looks[kind].ground)} />
      <path class="sign" d={shapes.stamped(cells, looks[kind].sign)} />
    </g>
  );
}

export function Marks({ kind, cells }: Props) {
  const id = useId();
  return useMemo(() => {
    if (cells.length === 0) return null;
    if (cells.length <= maxStamped) return <Stamps kind={kind} cells={cells} />;
    return (
      <>
        <pattern id={id} width="1" height="1" patternUnits="userSpaceOnUse">
          <Stamps kind={kind} cells={[[0, 0]]} />
        </pattern>
        <path fill={`url(#${id})`} d={shapes.covering(cells)} />
      </>
    );
  }, [kind, cells]);
}

/** A mark by itself, for a legend. */
export function Swatch({ kind }: { kind: MarkKind }) {
  return (
    <svg
      class="swatch"
      viewBox={kind === 'death' ? '.54 -.04 .5 .5' : '0 0 1 1'}
      aria-hidden="true"
    >
      <rect class="floor" y="-1" width="2" height="2" />
      <Stamps kind={kind} cells={[[0, 0]]} />
    </svg>
  );
}
