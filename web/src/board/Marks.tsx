// What the analysis and repairs draw on cells. Each kind has a shape as well as a colour.
import type { Cell } from '../level/types';
import * as shapes from './shapes';

const looks = {
  trap: { ground: shapes.square, sign: shapes.cross(0.12) },
  idle: { ground: shapes.block, sign: shapes.circle(0.13) },
  broken: { ground: shapes.block, sign: shapes.crack },
  gone: { ground: shapes.square, sign: shapes.block },
  add: { ground: shapes.block, sign: shapes.plus(0.18) },
  remove: { ground: shapes.block, sign: shapes.minus(0.18) },
};

export type MarkKind = keyof typeof looks;

export function Marks({ kind, cells = [] }: { kind: MarkKind; cells?: Cell[] }) {
  if (cells.length === 0) return null;
  return (
    <g class={`mark ${kind}`}>
      <path class="ground" d={shapes.stamped(cells, looks[kind].ground)} />
      <path class="sign" d={shapes.stamped(cells, looks[kind].sign)} />
    </g>
  );
}

/** A mark by itself, for a legend. */
export function Swatch({ kind }: { kind: MarkKind }) {
  return (
    <svg class="swatch" viewBox="0 0 1 1" aria-hidden="true">
      <rect class="floor" width="1" height="1" />
      <Marks kind={kind} cells={[[0, 0]]} />
    </svg>
  );
}
