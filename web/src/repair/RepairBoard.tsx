import { Board } from '../board/Board';
import { Marks, Swatch } from '../board/Marks';
import { Pieces } from '../board/Pieces';
import { Route } from '../board/Route';
import type { Repair } from '../core/protocol';
import { holds } from '../level/level';
import { brokenBy } from '../level/steps';
import type { Cell } from '../level/types';
import { level } from '../state/work';
import { apply, previewed, repairs as known } from './state';

function Ghosts({ repairs }: { repairs: Repair[] }) {
  return (
    <>
      <Marks kind="add" cells={repairs.flatMap(({ add }) => add)} />
      <Marks kind="remove" cells={repairs.flatMap(({ remove }) => remove)} />
    </>
  );
}

const legend = (
  <>
    <span class="wide-only">Click a ghost to apply it.</span>
    <span>
      Add <Swatch kind="add" />
    </span>
    <span>
      Remove <Swatch kind="remove" />
    </span>
  </>
);

export function RepairBoard() {
  const repairs = known.value;
  const shown = repairs[previewed.value];
  const steps = shown?.solution.steps ?? [];

  // A click on a bold ghost applies its repair, and one on a faint ghost makes it bold.
  const tap = (cell: Cell) => {
    const touches = ({ add, remove }: Repair) => holds(add, cell) || holds(remove, cell);
    if (shown && touches(shown)) apply(shown);
    else if (repairs.some(touches)) previewed.value = repairs.findIndex(touches);
  };

  return (
    <Board
      level={level.value}
      label="The level, with the chosen repair as ghost edits"
      onTap={tap}
      follow={shown?.add[0] ?? shown?.remove[0]}
      footer={legend}
    >
      <g class="faint">
        <Ghosts repairs={repairs.filter((repair) => repair !== shown)} />
      </g>
      <Ghosts repairs={shown ? [shown] : []} />
      <Marks kind="broken" cells={brokenBy(steps)} />
      <Route level={level.value} steps={steps} />
      <Pieces level={level.value} />
    </Board>
  );
}
