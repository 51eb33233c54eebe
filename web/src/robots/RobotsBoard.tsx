import { useSignal } from '@preact/signals';
import { Board } from '../board/Board';
import { arrowKeys, Cursor, isActionKey, useCursor } from '../board/cursor';
import { Pieces } from '../board/Pieces';
import type { Press } from '../board/pointer';
import { Route } from '../board/Route';
import type { Table } from '../core/protocol';
import { sameCell, standsAt } from '../level/level';
import type { Cell, Piece } from '../level/types';
import { describeCell } from '../level/words';
import { aimAt, placesOf, rearrange, standing as robots, stepsOnScreen } from './state';
import { Print, targetName } from './Targets';

export function RobotsBoard({ table }: { table: Table }) {
  const { targets } = table;
  const cursor = useCursor(table.level);
  const held = useSignal<Piece>();
  const steps = stepsOnScreen.value;
  const standing = robots.value;

  const aim = (cell: Cell) => {
    const target = targets.find(standsAt(cell));
    if (target) aimAt(target);
  };
  /** Says whether there was a robot to pick up. */
  const lift = (cell: Cell) => (held.value = standing.find(standsAt(cell))) !== undefined;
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
    rearrange({
      robots: placesOf(standing.map((other) => (other.name === robot.name ? robot : other))),
    });
  };

  const cancel = () => (held.value = undefined);
  const press: Press = ({ cell }) =>
    lift(cell) ? { move: (spot) => carry(spot.cell), end: drop, cancel } : undefined;
  const key = (event: KeyboardEvent) => {
    const direction = arrowKeys[event.key];
    if (direction) {
      cursor.step(direction);
      carry(cursor.cell);
    } else if (isActionKey(event) && held.value) drop();
    else if (isActionKey(event)) {
      if (!lift(cursor.cell)) aim(cursor.cell);
    } else if (event.key === 'Escape') cancel();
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
      onTap={aim}
      onKey={key}
      follow={steps.at(-1)?.paths[0]?.cells.at(-1) ?? cursor.typed}
      footer="Drag a robot to place it. Click a symbol to aim at it."
    >
      <Print table={table} />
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
