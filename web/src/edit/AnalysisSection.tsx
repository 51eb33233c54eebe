import { Play, WandSparkles } from 'lucide-preact';
import { brief, sentence } from '../level/words';
import { mode } from '../state/preferences';
import { measureOf } from '../state/rules';
import { isFresh, isLarge, verdict } from '../state/verdict';
import { Button } from '../ui/Button';
import { Section } from '../ui/layout';
import { MoveList } from '../ui/MoveList';
import { SolutionStatus } from '../ui/SolutionStatus';
import { Callout, Figures, Searching } from '../ui/status';

export function Headline() {
  const { level, analysis, problem, searching, progress } = verdict.value;
  if (!level || (isLarge(level) && !isFresh.value)) return <Searching noun="move" />;
  if (problem) {
    return (
      <Callout tone="plain" title="Not playable yet">
        {sentence(problem)}
      </Callout>
    );
  }
  if (!analysis || (searching && analysis.solution.status === 'limit')) {
    return <Searching progress={progress} noun="move" />;
  }
  return (
    <SolutionStatus
      solution={analysis.solution}
      measure={measureOf(level)}
      difficulty={analysis.difficulty}
    />
  );
}

export function AnalysisSection() {
  const { analysis, searching } = verdict.value;
  const shown = (count?: number) => (count === undefined ? (searching ? '…' : '–') : brief(count));
  return (
    <Section title="Analysis">
      {analysis?.solution.status === 'unsolvable' ? (
        <Button look="primary" icon={WandSparkles} onClick={() => (mode.value = 'repair')}>
          Find the smallest repair
        </Button>
      ) : (
        <Button icon={Play} disabled={!analysis} onClick={() => (mode.value = 'play')}>
          Play this level
        </Button>
      )}
      <Figures
        columns={3}
        of={{
          'Best routes': shown(analysis?.optimal_routes),
          Decisions: shown(analysis?.decisions?.length),
          Positions: shown(analysis?.states),
          Traps: shown(analysis?.traps),
          Deaths: shown(analysis?.deaths),
          'Idle walls': shown(analysis?.idle_walls?.length),
        }}
      />
    </Section>
  );
}

/** It comes last, since its length changes with each stroke. */
export function RouteSection() {
  const { level, analysis, searching } = verdict.value;
  if (!level || analysis?.solution.status !== 'solved') return null;
  return (
    <Section title="Route">
      <MoveList label="Optimal route" level={level} moves={analysis.solution.steps} />
      {analysis.reason && !searching && (
        <p class="note">Not everything was counted. {sentence(analysis.reason)}</p>
      )}
    </Section>
  );
}
