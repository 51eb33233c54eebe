import type { Score, Solution } from '../core/protocol';
import { describeMove } from '../level/steps';
import { counted, sentence } from '../level/words';
import { scoreOf } from '../ui/SolutionStatus';
import { Callout, Searching } from '../ui/status';
import type { Session } from './session';

function Hint({ session, onward }: { session: Session; onward: Solution }) {
  const [next] = onward.steps;
  if (next) {
    return (
      <Callout tone="plain" title={`Hint: ${describeMove(session.level, next)}`}>
        {counted(onward.steps.length, 'move')} to go.
      </Callout>
    );
  }
  if (onward.status === 'limit')
    return (
      <Callout tone="limit" title="No hint">
        {sentence(onward.reason)}
      </Callout>
    );
  return (
    <Callout tone="bad" title="There is no win from here">
      Undo a move, or restart.
    </Callout>
  );
}

interface Props {
  session: Session;
  par?: Score;
  /** Which number of a score the rules minimise. Moves break ties. */
  minimized: keyof Score;
}

export function PlayStatus({ session, par, minimized }: Props) {
  const attempt = session.attempt.value;
  const hint = session.hint.state.value;
  const problem = session.problem.value ?? hint.error;
  if (problem)
    return (
      <Callout tone="plain" title="Not playable yet">
        {sentence(problem)}
      </Callout>
    );
  if (attempt.won) {
    const isOptimal = par?.[minimized] === attempt[minimized] && par.moves === attempt.moves;
    return (
      <Callout tone="good" title={`Solved in ${scoreOf(attempt)}`}>
        {par && (isOptimal ? 'That is par. It cannot be done better.' : `Par is ${scoreOf(par)}.`)}
      </Callout>
    );
  }
  if (hint.running) return <Searching progress={hint.progress} noun="move" />;
  if (hint.value) return <Hint session={session} onward={hint.value} />;
  if (attempt.refusal)
    return (
      <Callout tone="plain" title="Not that way">
        {sentence(attempt.refusal)}
      </Callout>
    );
  return (
    <Callout tone="plain" title="Your move">
      Bring a piece to its goal.
    </Callout>
  );
}
