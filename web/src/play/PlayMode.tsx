import { Eye, Gamepad2, Lightbulb, RotateCcw, Undo2 } from 'lucide-preact';
import { useEffect, useMemo } from 'preact/hooks';
import type { Score, Solution } from '../core/protocol';
import { puzzleOf } from '../level/level';
import { capitalised, figure } from '../level/words';
import { measureOf } from '../state/rules';
import { isFresh, verdict } from '../state/verdict';
import { level, openId } from '../state/work';
import { Button } from '../ui/Button';
import { Section, Workspace } from '../ui/layout';
import { MoveList } from '../ui/MoveList';
import { SolutionStatus, type Measure } from '../ui/SolutionStatus';
import { Figures } from '../ui/status';
import { Stepper } from '../ui/Stepper';
import { CampaignSection, goOn } from './CampaignSection';
import { PlayBoard } from './PlayBoard';
import { PlayStatus } from './PlayStatus';
import { Session } from './session';
import { Steering } from './Steering';

function GameSection({ session, par }: { session: Session; par?: Score }) {
  const { level, attempt } = session;
  const against = (key: Measure) => ({
    [capitalised(key)]: figure(attempt.value[key] ?? 0),
    [key === 'moves' ? 'Par' : `Par ${key}`]: par ? figure(par[key] ?? 0) : '–',
  });
  return (
    <Section title="Your game">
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
      <Steering session={session} />
      <Figures of={{ ...against(measureOf(level)), ...against('moves') }} />
    </Section>
  );
}

function SolutionSection({ session, solution }: { session: Session; solution?: Solution }) {
  const { level, attempt, watching, watched } = session;
  const toggle = () => {
    watching.value = !watching.value;
    watched.value = 0;
  };
  return (
    <Section title="Moves">
      <Button
        icon={watching.value ? Gamepad2 : Eye}
        disabled={solution?.status !== 'solved'}
        onClick={toggle}
      >
        {watching.value ? 'Back to my game' : 'Step through the solution'}
      </Button>
      {solution?.status === 'limit' && !verdict.value.searching && (
        <SolutionStatus solution={solution} />
      )}
      {watching.value ? (
        <Stepper level={level} steps={solution?.steps ?? []} shown={watched} />
      ) : (
        <MoveList label="Your moves" level={level} moves={attempt.value.steps} />
      )}
    </Section>
  );
}

export function PlayMode() {
  const puzzle = useMemo(() => puzzleOf(level.value), [level.value]);
  const session = useMemo(() => new Session(level.value, `game.${openId.value ?? ''}`), [puzzle]);
  useEffect(() => session.stop, [session]);
  const solution = isFresh.value ? verdict.value.analysis?.solution : undefined;
  const par = solution?.status === 'solved' ? solution : undefined;
  const isWatching = session.watching.value;
  return (
    <Workspace
      pinned
      stage={<PlayBoard key={puzzle} session={session} optimal={par?.steps} onNext={goOn} />}
      status={
        isWatching && par ? (
          <SolutionStatus solution={par} measure={measureOf(level.value)} />
        ) : (
          <PlayStatus session={session} par={par} />
        )
      }
    >
      <CampaignSection session={session} />
      {!isWatching && <GameSection session={session} par={par} />}
      <SolutionSection session={session} solution={solution} />
    </Workspace>
  );
}
