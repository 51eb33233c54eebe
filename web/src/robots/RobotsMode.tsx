import {
  Gamepad2,
  Hand,
  Lightbulb,
  RotateCcw,
  SkipForward,
  Square,
  Undo2,
  Zap,
} from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import type { Table } from '../core/protocol';
import { describeMove } from '../level/steps';
import { sentence } from '../level/words';
import { PlayBoard } from '../play/PlayBoard';
import { PlayStatus } from '../play/PlayStatus';
import type { Session } from '../play/session';
import { Steering } from '../play/Steering';
import { attempt } from '../state/notices';
import { Button } from '../ui/Button';
import { Section, Workspace } from '../ui/layout';
import { SolutionStatus } from '../ui/SolutionStatus';
import { Callout, Figures, Searching } from '../ui/status';
import { Stepper } from '../ui/Stepper';
import { RobotsBoard } from './RobotsBoard';
import { SetupSection } from './SetupSection';
import * as game from './state';
import { Print } from './Targets';

/** Nothing here gives par away before the round is over, not even a search's bound. */
function Status({ session }: { session: Session }) {
  const { running, error } = game.solveJob.state.value;
  const { solution } = game.round.value;
  const last = game.knownSteps.value.at(-1);
  if (game.isPlaying.value && (!running || session.attempt.value.won)) {
    return (
      <PlayStatus
        session={session}
        par={solution?.status === 'solved' ? solution : undefined}
        isSecret
      />
    );
  }
  if (running) return <Searching noun="move" />;
  if (error)
    return (
      <Callout tone="bad" title="Cannot solve">
        {sentence(error)}
      </Callout>
    );
  if (solution && (game.isOver.value || solution.status !== 'solved'))
    return <SolutionStatus solution={solution} />;
  return (
    <Callout
      tone="plain"
      title={last ? `Hint: ${describeMove(session.level, last)}` : 'How few moves?'}
    >
      {last ? 'It is on a shortest way.' : 'Nothing is given away until you ask.'}
    </Callout>
  );
}

function RoundSection({ session }: { session: Session }) {
  const isPlaying = game.isPlaying.value;
  const { running } = game.solveJob.state.value;
  const isLast = game.targetsLeft.value.length === 0;
  return (
    <Section title={`Round ${game.rounds.value.length + Number(!game.isOver.value)}`}>
      <div class="triple">
        <Button
          icon={isPlaying ? Hand : Gamepad2}
          label={isPlaying ? 'Set up the table' : 'Play this board'}
          onClick={() => (game.isPlaying.value = !isPlaying)}
        >
          {isPlaying ? 'Set up' : 'Play'}
        </Button>
        <Button icon={Lightbulb} onClick={game.hint}>
          Hint
        </Button>
        <Button
          icon={running ? Square : Zap}
          onClick={running ? game.solveJob.stop : game.revealAll}
        >
          {running ? 'Stop' : 'Solve'}
        </Button>
      </div>
      <Button
        look="primary"
        icon={SkipForward}
        disabled={!game.isOver.value || running}
        onClick={game.nextRound}
      >
        {isLast ? 'That was the last target: new game' : 'Next round'}
      </Button>
      {isPlaying ? (
        <>
          <Steering session={session} />
          <div class="triple">
            <Button icon={Undo2} onClick={session.undo}>
              Undo
            </Button>
            <Button icon={RotateCcw} onClick={session.restart}>
              Restart
            </Button>
            <p class="note count">Moves: {session.attempt.value.moves}</p>
          </div>
        </>
      ) : (
        <Stepper level={session.level} steps={game.knownSteps.value} shown={game.shown} />
      )}
    </Section>
  );
}

function ScoreSection() {
  const rounds = game.rounds.value;
  const won = rounds.filter(({ moves }) => moves !== undefined);
  const sum = (counts: number[]) => counts.reduce((a, b) => a + b, 0);
  const hintsNow = game.isOver.value ? 0 : game.round.value.hints;
  return (
    <Section title="Score">
      <Figures
        of={{
          Won: `${won.length} of ${rounds.length}`,
          'At par': won.filter(({ moves, par }) => moves === par).length,
          'Over par': `+${sum(won.map(({ moves = 0, par = moves }) => moves - par))}`,
          Hints: sum(rounds.map(({ hints }) => hints)) + hintsNow,
        }}
      />
    </Section>
  );
}

function Stage({ table, session }: { table: Table; session: Session }) {
  if (!game.isPlaying.value) return <RobotsBoard table={table} />;
  return (
    <PlayBoard session={session} onHint={game.hint} onNext={game.nextRound}>
      <Print table={table} />
    </PlayBoard>
  );
}

export function RobotsMode() {
  useEffect(() => void attempt('Cannot deal', game.ensureTable()), []);
  const [table, session] = [game.table.value, game.session.value];
  if (!table || !session) return <main class="loading">Dealing…</main>;
  return (
    <Workspace
      pinned
      stage={<Stage table={table} session={session} />}
      status={<Status session={session} />}
    >
      <RoundSection session={session} />
      <ScoreSection />
      <SetupSection table={table} />
    </Workspace>
  );
}
