import { useSignal } from '@preact/signals';
import { Board } from '../board/Board';
import { arrowKeys, Cursor, isActionKey, useCursor } from '../board/cursor';
import { Pieces } from '../board/Pieces';
import type { Press } from '../board/pointer';
import { Route } from '../board/Route';
import type { Table } from '../core/protocol';
import { sameCell, standsAt } from '../level/level';
import { piecesAfter } from '../level/steps';
import type { Cell, Piece } from '../level/types';
import { describeCell } from '../level/words';
import { knownSteps, rearrange, shown } from './state';
import { targetName, Targets } from './Targets';

export function RobotsBoard({ table }: { table: Table }) {
  const { setup, targets, colours } = table;
  const cursor = useCursor(table.level);
  const held = useSignal<Piece>();
  const steps = knownSteps.value.slice(0, shown.value);
  const standing = piecesAfter(table.level, steps);

  /** Picks up the robot on a cell, or else makes its target the goal. */
  const pick = (cell: Cell) => {
    held.value = standing.find(standsAt(cell));
    const target = targets.find(standsAt(cell));
    if (!held.value && target) rearrange({ goal: { at: cell, piece: target.colour } });
  };
  const carry = (at: Cell) => {
    if (held.value) held.value = { ...held.value, at };
  };
  const pieces = standing.map((piece) => (piece.name === held.value?.name ? held.value : piece));
  /** The position on the screen becomes the new start. */
  const drop = () => {
    const robot = held.value;
    held.value = undefined;
    if (!robot || standing.some(({ name, at }) => name === robot.name && sameCell(at, robot.at)))
      return;
    const placeOf = (name: string) =>
      name === robot.name ? robot : standing.find((other) => other.name === name);
    rearrange({ robots: colours.flatMap((name) => placeOf(name) ?? []).map(({ at }) => at) });
  };

  const press: Press = ({ cell }) => {
    pick(cell);
    return { move: (spot) => carry(spot.cell), end: drop };
  };
  const key = (event: KeyboardEvent) => {
    const direction = arrowKeys[event.key];
    if (direction) {
      cursor.step(direction);
      carry(cursor.cell);
    } else if (isActionKey(event) && held.value) drop();
    else if (isActionKey(event)) pick(cursor.cell);
    else if (event.key === 'Escape') held.value = undefined;
    else return false;
    return true;
  };

  const printed = targets.filter(standsAt(cursor.cell)).map(targetName);
  return (
    <Board
      level={{ ...table.level, goals: [] }}
      label="Ricochet Robots board. Arrows move. Space picks up or drops a robot, or chooses a target."
      announcement={describeCell({ ...table.level, pieces }, cursor.cell, printed)}
      onPress={press}
      onKey={key}
      footer="Drag the robots into place, and click a symbol to make it the target."
    >
      <rect class="bedrock" x="7" y="7" width="2" height="2" />
      <Targets targets={targets} goal={setup.goal.at} />
      {!held.value && <Route level={table.level} steps={steps} />}
      <Pieces
        level={held.value ? { ...table.level, pieces } : table.level}
        steps={held.value ? [] : steps}
        selected={held.value?.name}
      />
      <Cursor cell={cursor.cell} />
    </Board>
  );
}
