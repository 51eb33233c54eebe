import type { Cell, Deflector, Level } from '../level/types';
import { lookOf } from './cast';
import { Label } from './Label';
import * as shapes from './shapes';
import { Tiles } from './Tiles';

function GoalMark({ level, at, owners }: { level: Level; at: Cell; owners: string[] }) {
  const looks = (owners.includes('any') ? ['any'] : owners).map((name) => lookOf(level, name));
  const letters = [...new Set(looks.map(({ letter }) => letter))];
  const hue = letters.length > 1 ? 'hue-silver' : (looks[0]?.hue ?? '');
  return (
    <g class={`goal ${hue}`} style={{ transform: shapes.centred(at) }}>
      <circle class="halo" r=".46" />
      <circle r=".35" />
      {owners.includes('any') ? (
        <path d={`M0 .01${shapes.star}`} />
      ) : (
        <Label
          text={letters.slice(0, 2).join('') + (letters.length > 2 ? '+' : '')}
          size={letters.length > 1 ? 0.26 : 0.4}
        />
      )}
    </g>
  );
}

function Goals({ level }: { level: Level }) {
  const cells = new Map<string, { at: Cell; owners: string[] }>();
  for (const { at, piece } of level.goals) {
    cells.set(String(at), { at, owners: [...(cells.get(String(at))?.owners ?? []), piece] });
  }
  return [...cells.values()].map((goal) => <GoalMark level={level} {...goal} />);
}

function DeflectorMark({ level, deflector }: { level: Level; deflector: Deflector }) {
  const { at, shape, colour } = deflector;
  const side = shape === '/' ? -1 : 1;
  return (
    <g class={`deflector ${lookOf(level, colour).hue}`} style={{ transform: shapes.centred(at) }}>
      <path d={`M-.34 ${-0.34 * side}L.34 ${0.34 * side}`} />
      <g transform={`translate(${0.25 * side} -.24)`}>
        <Label text={lookOf(level, colour).letter} size={0.34} />
      </g>
    </g>
  );
}

/** All of a level but its pieces and blocks. */
export function Terrain({ level, flags }: { level: Level; flags?: string[] }) {
  return (
    <>
      <Tiles level={level} flags={flags} />
      {level.targets && (
        <path class="block-target" d={shapes.stamped(level.targets, shapes.block)} />
      )}
      {level.deflectors.map((deflector) => (
        <DeflectorMark level={level} deflector={deflector} />
      ))}
      <Goals level={level} />
      <path class="thin-wall" d={level.thin_walls.map(shapes.wallLine).join('')} />
    </>
  );
}
