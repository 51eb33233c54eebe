import { Eye, Gamepad2, Lightbulb, RotateCcw, Undo2 } from 'lucide-preact';
import { useEffect, useMemo } from 'preact/hooks';
import { ask } from '../core/client';
import type { Score, Solution } from '../core/protocol';
import { namesPieces } from '../level/steps';
import { capitalised, directionNames } from '../level/words';
import { isFresh, verdict } from '../state/verdict';
import { level } from '../state/work';
import { Button } from '../ui/Button';
import { Section, Workspace } from '../ui/layout';
import { arrows, MoveList } from '../ui/MoveList';
import { PieceChoice } from '../ui/PieceChoice';
import { SolutionStatus } from '../ui/SolutionStatus';
import { Figures, Searching } from '../ui/status';
import { Stepper } from '../ui/Stepper';
import { useAnswer } from '../ui/useAnswer';
import { PlayBoard } from './PlayBoard';
import { PlayStatus } from './PlayStatus';
import { Session } from './session';

function Steering({ session }: { session: Session }) {
  const { level, selected } = session;
  return (
    <>
      {namesPieces(level) && (
        <PieceChoice
          label="Piece to move"
          level={level}
          names={level.pieces.map(({ name }) => name)}
          value={selected.value}
          onChange={(name) => (selected.value = name)}
        />
      )}
      <div class="pad">
        {(['L', 'U', 'D', 'R'] as const).map((direction) => (
          <Button
            icon={arrows[direction]}
            label={`Move ${directionNames[direction]}`}
            onClick={() => session.move(direction)}
          />
        ))}
      </div>
    </>
  );
}

function GameSection({ session, par }: { session: Session; par?: Score }) {
  const { level, attempt } = session;
  const book = useAnswer(() => ask('rules', { settings: level.settings }), [level]);
  const minimized = (book?.in_force.minimize ?? 'moves') as keyof Score;
  const against = (key: keyof Score) => ({
    [capitalised(key)]: attempt.value[key],
    [key === 'moves' ? 'Par' : `Par ${key}`]: par?.[key] ?? '–',
  });
  return (
    <Section title="Your game">
      <Figures of={{ ...against(minimized), ...against('moves') }} />
      <div class="triple">
        <Button icon={Undo2} onClick={session.undo}>
          Undo
        </Button>
        <Button icon={RotateCcw} onClick={session.restart}>
          Restart
        </Button>
        <Button icon={Lightbulb} disabled={attempt.value.won} onClick={session.askForHint}>
          Hint
        </Button>
      </div>
      <div role="status">
        <PlayStatus session={session} par={par} minimized={minimized} />
      </div>
      <Steering session={session} />
      <MoveList label="Your moves" level={level} moves={attempt.value.steps} />
    </Section>
  );
}

function SolutionSection({ session, solution }: { session: Session; solution: Solution }) {
  const { level, watching, watched } = session;
  const { searching, progress } = verdict.value;
  const toggle = () => {
    watching.value = !watching.value;
    watched.value = 0;
  };
  return (
    <Section title="Optimal solution">
      {solution.status === 'solved' ? (
        <Button icon={watching.value ? Gamepad2 : Eye} onClick={toggle}>
          {watching.value ? 'Back to my game' : 'Step through the solution'}
        </Button>
      ) : searching ? (
        <Searching progress={progress} noun="move" />
      ) : (
        <SolutionStatus solution={solution} />
      )}
      {watching.value && <Stepper level={level} steps={solution.steps} shown={watched} />}
    </Section>
  );
}

export function PlayMode() {
  const session = useMemo(() => new Session(level.value), [level.value]);
  useEffect(() => session.hint.stop, [session]);
  const solution = isFresh.value ? verdict.value.analysis?.solution : undefined;
  const par = solution?.status === 'solved' ? solution : undefined;
  return (
    <Workspace stage={<PlayBoard session={session} optimal={par?.steps ?? []} />}>
      {!session.watching.value && <GameSection session={session} par={par} />}
      {solution && <SolutionSection session={session} solution={solution} />}
    </Workspace>
  );
}
