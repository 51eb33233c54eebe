import type { Score, Solution } from '../core/protocol';
import { counted, sentence } from '../level/words';
import { Callout } from './status';

export const scoreOf = ({ moves, breaks }: Score) =>
  counted(moves, 'move') + (breaks > 0 ? `, ${counted(breaks, 'break')}` : '');

export function SolutionStatus({ solution }: { solution: Solution }) {
  switch (solution.status) {
    case 'solved':
      return (
        <Callout tone="good" title={`Par: ${scoreOf(solution)}`}>
          Proved optimal. {counted(solution.distance, 'cell')} travelled.
        </Callout>
      );
    case 'unsolvable':
      return (
        <Callout tone="bad" title="No route">
          {sentence(solution.reason)}
        </Callout>
      );
    case 'limit':
      return (
        <Callout tone="limit" title="Search stopped">
          {sentence(solution.reason)} Par is at least {solution.lower_bound}. The limits are under
          Settings.
        </Callout>
      );
  }
}
