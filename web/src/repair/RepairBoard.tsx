import { Board } from '../board/Board';
import { Marks, Swatch } from '../board/Marks';
import { Pieces } from '../board/Pieces';
import type { Press } from '../board/pointer';
import { Route } from '../board/Route';
import type { Repair } from '../core/protocol';
import { sameCell } from '../level/level';
import { brokenBy } from '../level/steps';
import { level } from '../state/work';
import { apply, previewed, repairJob } from './state';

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
    <span>Click a ghost to apply it.</span>
    <span>
      Add <Swatch kind="add" />
    </span>
    <span>
      Remove <Swatch kind="remove" />
    </span>
  </>
);

export function RepairBoard() {
  const repairs = repairJob.state.value.value?.repairs ?? [];
  const shown = repairs[previewed.value];
  const steps = shown?.solution.steps ?? [];

  // A press on a bold ghost applies its repair, and one on a faint ghost makes it bold.
  const press: Press = ({ cell }) => {
    const touches = ({ add, remove }: Repair) =>
      [...add, ...remove].some((at) => sameCell(at, cell));
    if (shown && touches(shown)) return { end: () => apply(shown) };
    if (repairs.some(touches)) previewed.value = repairs.findIndex(touches);
    return undefined;
  };

  return (
    <Board
      level={level.value}
      label="The level, with the chosen repair as ghost edits"
      onPress={press}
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
