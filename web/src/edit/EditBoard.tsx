import { useMemo } from 'preact/hooks';
import { Board } from '../board/Board';
import { arrowKeys, Cursor, isActionKey, useCursor } from '../board/cursor';
import { Marks } from '../board/Marks';
import { Pieces } from '../board/Pieces';
import { directionOf, type Press, type Spot } from '../board/pointer';
import { Route } from '../board/Route';
import { describeTurn, WrongTurns } from '../board/WrongTurns';
import { holds, sameCell } from '../level/level';
import { brokenBy } from '../level/steps';
import type { Cell, Direction, Level } from '../level/types';
import { describeCell } from '../level/words';
import { tell } from '../state/notices';
import { isLarge } from '../state/verdict';
import { commit, level, preview } from '../state/work';
import { Legend, marks } from './layers';
import { chooseOffer, offer, offers, tool } from './toolList';
import { beginStroke, remarkOn, type Tool, type Touch } from './tools';

const secondaryButton = 2;
/** How far from a cell's middle its line begins, in cells. */
const lineReach = 0.3;

function touchOf({ x, y, cell }: Spot): Touch {
  const [dx, dy] = [x - cell[1] - 0.5, y - cell[0] - 0.5];
  return {
    cell,
    side: directionOf(dx, dy),
    isOnLine: Math.max(Math.abs(dx), Math.abs(dy)) > lineReach,
  };
}

function finish(used: Tool, before: Level, after: Level, cell: Cell) {
  commit(after);
  const remark = remarkOn(used, before, after, cell);
  if (remark) tell(remark, 'plain');
}

export function EditBoard() {
  const cursor = useCursor(level.value);
  const { steps, decisions, turns, traps, deaths, idle, idleThings } = marks.value;
  const broken = useMemo(() => brokenBy(steps), [steps]);

  const press: Press = (spot, { button }) => {
    const used = button === secondaryButton ? 'erase' : tool.value;
    const before = level.value;
    const stroke = beginStroke(used, before, touchOf(spot));
    let last = spot;
    const move = (to: Spot) => preview(stroke(touchOf((last = to))));
    move(spot);
    cursor.put(spot.cell);
    return {
      move,
      end: () => finish(used, before, level.value, last.cell),
      cancel: () => preview(),
    };
  };

  const dab = (used: Tool, side: Direction = 'R') => {
    const touch = { cell: cursor.cell, side };
    finish(used, level.value, beginStroke(used, level.value, touch)(touch), cursor.cell);
  };

  const key = (event: KeyboardEvent) => {
    const direction = arrowKeys[event.key];
    const picked = offers.value.find(({ key }) => key === event.key.toLowerCase());
    if (direction && event.shiftKey) dab('thin', direction);
    else if (direction) cursor.step(direction);
    else if (isActionKey(event)) dab(tool.value);
    else if (event.key === 'Delete' || event.key === 'Backspace') dab('erase');
    else if (picked) chooseOffer(picked);
    else return false;
    return true;
  };

  const marksHere = useMemo(() => {
    const kinds = {
      trap: traps,
      death: deaths,
      idle,
      'idle thing': idleThings,
      'to be broken': broken,
    };
    return [
      ...Object.entries(kinds).flatMap(([name, cells]) => (holds(cells, cursor.cell) ? name : [])),
      ...turns.filter(({ from }) => sameCell(from, cursor.cell)).map(describeTurn),
    ];
  }, [marks.value, String(cursor.cell)]);

  return (
    <Board
      level={level.value}
      label={`Level editor, ${offer.value?.name ?? 'no'} tool. Arrows move, Space paints, Delete erases, and Shift with an arrow sets a thin wall.`}
      announcement={describeCell(level.value, cursor.cell, marksHere)}
      onPress={tool.value === 'pan' ? undefined : press}
      onKey={key}
      follow={cursor.typed}
      footer={<Legend />}
    >
      <g class={isLarge(level.value) ? 'own-layer' : undefined}>
        <Marks kind="trap" cells={traps} />
        <Marks kind="idle" cells={idle} />
        <Marks kind="broken" cells={broken} />
        <Marks kind="decision" cells={decisions} />
        <Route level={level.value} steps={steps} />
      </g>
      <Pieces level={level.value} />
      <Marks kind="unneeded" cells={idleThings} />
      <Marks kind="death" cells={deaths} />
      <WrongTurns turns={turns} opened={cursor.typed} />
      <Cursor cell={cursor.cell} />
    </Board>
  );
}
