import type { Score, Solution } from '../core/protocol';
import { describeMove } from '../level/steps';
import { counted, sentence } from '../level/words';
import { measureOf } from '../state/rules';
import { scoreOf } from '../ui/SolutionStatus';
import { Callout, Searching } from '../ui/status';
import type { Session } from './session';

interface Props {
  session: Session;
  par?: Score;
  /** Nothing may give par away before the win. */
  isSecret?: boolean;
}

const callout = (tone: 'good' | 'bad' | 'limit' | 'plain', title: string, text?: string) => (
  <Callout tone={tone} title={title}>
    {text}
  </Callout>
);

function noWin({ attempt }: Session) {
  return attempt.value.moves > 0
    ? callout('bad', 'There is no win from here', 'Undo a move, or restart.')
    : callout('bad', 'This level cannot be won', 'No route leads from its start to a win.');
}

function hintOf({ session, isSecret }: Props, onward: Solution) {
  const [next] = onward.steps;
  if (onward.status === 'limit') return callout('limit', 'No hint', sentence(onward.reason));
  if (!next) return noWin(session);
  const left = isSecret
    ? 'It is on a shortest way.'
    : `${counted(onward.steps.length, 'move')} to go.`;
  return callout('plain', `Hint: ${describeMove(session.level, next)}`, left);
}

function winOf({ session, par }: Props) {
  const attempt = session.attempt.value;
  const measure = measureOf(session.level);
  // Only breaks and distance promise the fewest moves among ties, and a sum of costs is rounded.
  const keys = measure === 'pushes' || measure === 'cost' ? [measure] : [measure, 'moves' as const];
  const isOptimal = par && keys.every((key) => (attempt[key] ?? 0) <= (par[key] ?? 0) * (1 + 1e-9));
  const against =
    par &&
    (isOptimal ? 'That is par. It cannot be done better.' : `Par is ${scoreOf(par, measure)}.`);
  return callout('good', `Solved in ${scoreOf(attempt, measure)}`, against);
}

function taskOf({ level, attempt }: Session): string {
  const { gems_left } = attempt.value;
  const goals = { all: 'fill every goal', shape: 'make the goals’ shape, anywhere' }[
    level.settings.win ?? ''
  ];
  const tasks = [
    gems_left > 0 && `take ${counted(gems_left, 'gem')}`,
    level.targets && 'push a block on to each target',
    level.goals.length > 0 && (goals ?? 'bring a piece to its goal'),
  ];
  return sentence(tasks.filter(Boolean).join(', and ') || 'go on');
}

export function PlayStatus(props: Props) {
  const { session, isSecret } = props;
  const attempt = session.attempt.value;
  const hint = session.hint.state.value;
  const problem = session.problem.value ?? hint.error;
  if (problem) return callout('plain', 'Not playable yet', sentence(problem));
  if (attempt.won) return winOf(props);
  if (hint.running)
    return <Searching progress={isSecret ? undefined : hint.progress} noun="move" />;
  if (hint.value) return hintOf(props, hint.value);
  if (session.lookout.state.value.value?.status === 'unsolvable') return noWin(session);
  if (attempt.refusal) return callout('plain', 'Not that way', sentence(attempt.refusal));
  return callout('plain', 'Your move', taskOf(session));
}
