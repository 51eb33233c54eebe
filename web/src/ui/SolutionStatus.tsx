import type { Score, Solution } from '../core/protocol';
import { counted, figure, sentence } from '../level/words';
import { Callout } from './status';

/** Which number of a score the rules minimise. */
export type Measure = keyof Score;

const nouns = { moves: 'move', breaks: 'break', distance: 'cell', pushes: 'push' };
const amountOf = (score: Score, key: Measure) =>
  key === 'cost' ? `cost ${figure(score.cost ?? 0)}` : counted(score[key] ?? 0, nouns[key]);

/** The minimised number, and then the moves. */
export function scoreOf(score: Score, measure: Measure = 'moves'): string {
  const keys = new Set<Measure>([measure, 'moves']);
  if (score.breaks > 0) keys.add('breaks');
  return [...keys].map((key) => amountOf(score, key)).join(', ');
}

/** Each point of difficulty halves the chance. */
function oddsOf(difficulty: number): string {
  const tries = 2 ** difficulty;
  if (tries < 1.5) return 'Aimless play mostly wins.';
  return tries < 1e6
    ? `Aimless play wins 1 try in ${figure(Math.round(tries))}.`
    : 'Aimless play almost never wins.';
}

interface Props {
  solution: Solution;
  measure?: Measure;
  difficulty?: number;
}

export function SolutionStatus({ solution, measure, difficulty }: Props) {
  const isRated = difficulty !== undefined;
  switch (solution.status) {
    case 'solved':
      return (
        <Callout
          tone="good"
          title={`Par: ${scoreOf(solution, measure)}`}
          aside={isRated ? `Difficulty ${difficulty.toFixed(1)}` : undefined}
        >
          Proved optimal. {counted(solution.distance, 'cell')} travelled.{' '}
          {isRated && oddsOf(difficulty)}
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
