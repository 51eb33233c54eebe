import { Play, WandSparkles } from 'lucide-preact';
import type { Analysis } from '../core/protocol';
import { figure, sentence } from '../level/words';
import { mode } from '../state/preferences';
import { isFresh, verdict, type Verdict } from '../state/verdict';
import { Button } from '../ui/Button';
import { Section } from '../ui/layout';
import { MoveList } from '../ui/MoveList';
import { SolutionStatus } from '../ui/SolutionStatus';
import { Callout, Figures, Searching } from '../ui/status';

function Headline({ analysis, problem, searching, progress }: Verdict) {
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
  return <SolutionStatus solution={analysis.solution} />;
}

function Counts({ analysis, searching }: { analysis?: Analysis; searching?: boolean }) {
  const shown = (count?: number) => (count === undefined ? (searching ? '…' : '–') : figure(count));
  const isCutShort =
    analysis?.status === 'limit' && analysis.solution.status !== 'limit' && !searching;
  return (
    <>
      <Figures
        of={{
          'Best routes': shown(analysis?.optimal_routes),
          Positions: shown(analysis?.states),
          Traps: shown(analysis?.traps),
          'Idle walls': shown(analysis?.idle_walls?.length),
        }}
      />
      {isCutShort && <p class="note">Not everything could be counted: {analysis.reason}.</p>}
    </>
  );
}

export function AnalysisSection() {
  const { level, analysis, searching } = verdict.value;
  const status = analysis?.solution.status;
  return (
    <Section title="Analysis">
      <div role="status" aria-busy={!isFresh.value}>
        <Headline {...verdict.value} />
      </div>
      {status === 'unsolvable' ? (
        <Button look="primary" icon={WandSparkles} onClick={() => (mode.value = 'repair')}>
          Find the smallest repair
        </Button>
      ) : (
        <Button icon={Play} disabled={!analysis} onClick={() => (mode.value = 'play')}>
          Play this level
        </Button>
      )}
      <Counts analysis={analysis} searching={searching} />
      {level && analysis && (
        <MoveList label="Optimal route" level={level} moves={analysis.solution.steps} />
      )}
    </Section>
  );
}
