import { Gamepad2, Lightbulb, Square, Zap } from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import { openLevel } from '../files/opening';
import type { Level } from '../level/types';
import { sentence } from '../level/words';
import { attempt } from '../state/notices';
import { Button } from '../ui/Button';
import { Section, Workspace } from '../ui/layout';
import { SolutionStatus } from '../ui/SolutionStatus';
import { Callout, Searching } from '../ui/status';
import { Stepper } from '../ui/Stepper';
import { RobotsBoard } from './RobotsBoard';
import { SetupSection } from './SetupSection';
import {
  ensureTable,
  knownSteps,
  revealAll,
  revealOne,
  shown,
  solveJob,
  table,
  tableLevel,
} from './state';

function Status() {
  const { running, progress, value, error } = solveJob.state.value;
  if (running) return <Searching progress={progress} noun="move" />;
  if (error)
    return (
      <Callout tone="bad" title="Cannot solve">
        {sentence(error)}
      </Callout>
    );
  if (value) return <SolutionStatus solution={value} />;
  return (
    <Callout tone="plain" title="How few moves?">
      Nothing is given away until you ask.
    </Callout>
  );
}

function SolveSection({ level }: { level: Level }) {
  return (
    <Section title="Ricochet Robots">
      <div role="status">
        <Status />
      </div>
      <div class="triple">
        {solveJob.state.value.running ? (
          <Button icon={Square} onClick={solveJob.stop}>
            Stop
          </Button>
        ) : (
          <Button look="primary" icon={Zap} onClick={revealAll}>
            Solve
          </Button>
        )}
        <Button icon={Lightbulb} onClick={revealOne}>
          Hint
        </Button>
        <Button
          icon={Gamepad2}
          label="Play this board"
          onClick={() => openLevel(level, 'play', { disposable: true })}
        >
          Play
        </Button>
      </div>
      {knownSteps.value.length > 0 && (
        <Stepper level={level} steps={knownSteps.value} shown={shown} />
      )}
    </Section>
  );
}

export function RobotsMode() {
  useEffect(() => attempt('Cannot deal', ensureTable()), []);
  return (
    <Workspace stage={table.value && <RobotsBoard table={table.value} />}>
      {tableLevel.value && <SolveSection level={tableLevel.value} />}
      {table.value && <SetupSection table={table.value} />}
    </Workspace>
  );
}
