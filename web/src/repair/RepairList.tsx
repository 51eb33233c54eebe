import type { Repair } from '../core/protocol';
import type { Cell } from '../level/types';
import { capitalised, cellName, counted } from '../level/words';
import { measureOf } from '../state/rules';
import { Button } from '../ui/Button';
import { scoreOf } from '../ui/SolutionStatus';
import { apply, previewed } from './state';

const maxNamed = 4;

function describeEdits({ add, remove }: Repair): string {
  const clause = (verb: string, cells: Cell[]) => {
    if (cells.length === 0) return [];
    const named =
      cells.length > maxNamed ? counted(cells.length, 'wall') : cells.map(cellName).join(' ');
    return [`${verb} ${named}`];
  };
  return capitalised([...clause('add', add), ...clause('remove', remove)].join(', '));
}

export function RepairList({ repairs }: { repairs: Repair[] }) {
  return (
    <ol class="repairs" aria-label="Alternatives">
      {repairs.map((repair, index) => {
        const show = () => (previewed.value = index);
        const isShown = previewed.value === index;
        return (
          <li aria-current={isShown} onMouseMove={show} onClick={show} onFocusIn={show}>
            <div>
              <strong>{describeEdits(repair)}</strong>
              {repair.solution.status === 'solved' && (
                <span class="note">
                  Par: {scoreOf(repair.solution, measureOf(repair.level))}
                  {repair.difficulty !== undefined &&
                    ` · difficulty ${repair.difficulty.toFixed(1)}`}
                </span>
              )}
            </div>
            <Button
              look={isShown ? 'primary' : undefined}
              label={`Apply repair ${index + 1}`}
              onClick={() => apply(repair)}
            >
              Apply
            </Button>
          </li>
        );
      })}
    </ol>
  );
}
