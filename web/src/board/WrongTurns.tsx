// The wrong turns at each decision. Where they lead shows under the pointer or the cursor.
import { useMemo } from 'preact/hooks';
import type { WrongTurn } from '../core/protocol';
import { offsets } from '../level/level';
import { directionNames } from '../level/tiles';
import type { Cell, Direction } from '../level/types';
import { memo } from '../ui/memo';
import { Label } from './Label';
import { facing, octagon, pointer, stamped } from './shapes';

/** With more than this, cells are too small to point at. */
const maxDecisions = 200;

const wayOf = ({ move }: WrongTurn) => move.slice(-1) as Direction;

export function describeTurn(turn: WrongTurn): string {
  const detour = turn.points
    ? `adds ${turn.points.toFixed(1)} to the difficulty`
    : 'is a long detour';
  const result = turn.leads_to === 'detour' ? detour : `leads to a ${turn.leads_to}`;
  return `${turn.move.slice(0, -1).replace(':', ' ')}${directionNames[wayOf(turn)]} ${result}`;
}

function Outcome({ turn }: { turn: WrongTurn }) {
  const { from, to, leads_to, points } = turn;
  const [dy, dx] = offsets[wayOf(turn)];
  const [x0, y0] = [from[1] + 0.5 + 0.6 * dx, from[0] + 0.5 + 0.6 * dy];
  // One that ends where it began has its tag on the side that it heads for.
  const [x, y] = String(from) === String(to) ? [x0, y0] : [to[1] + 0.5, to[0] + 0.5];
  return (
    <g class="outcome-of-turn">
      <path d={`M${x0} ${y0}L${x} ${y}`} />
      <g transform={`translate(${x} ${y})`}>
        <rect x="-.46" y="-.2" width=".92" height=".4" rx=".12" />
        <Label
          text={leads_to === 'detour' ? `+${points?.toFixed(1) ?? '∞'}` : leads_to}
          size={0.24}
        />
      </g>
    </g>
  );
}

interface DecisionProps {
  at: Cell;
  turns: WrongTurn[];
  isOpen: boolean;
}

const Decision = memo(({ at, turns, isOpen }: DecisionProps) => (
  <g class={`turns ${isOpen ? 'open' : ''}`}>
    <path class="reach" d={stamped([at], octagon)} />
    {turns.map((turn) => (
      <g class={`turn to-${turn.leads_to}`}>
        <path class="pointer" d={stamped([at], facing(wayOf(turn), pointer))} />
        <Outcome turn={turn} />
      </g>
    ))}
  </g>
));

export function WrongTurns({ turns, opened }: { turns: WrongTurn[]; opened?: Cell }) {
  return useMemo(() => {
    const stops = new Map<string, { at: Cell; turns: WrongTurn[] }>();
    for (const turn of turns) {
      const key = String(turn.from);
      stops.set(key, { at: turn.from, turns: [...(stops.get(key)?.turns ?? []), turn] });
    }
    if (stops.size > maxDecisions) return null;
    return [...stops].map(([key, stop]) => (
      <Decision key={key} {...stop} isOpen={key === String(opened)} />
    ));
  }, [turns, String(opened)]);
}
