import { signal } from '@preact/signals';
import { ask, solve } from '../core/client';
import type { Attempt, Move, Solution } from '../core/protocol';
import { puzzleOf, toJson } from '../level/level';
import { routeOf } from '../level/steps';
import type { Heading, Level } from '../level/types';
import { Job } from '../state/job';
import { limits } from '../state/preferences';
import { readForTab, writeForTab } from '../state/storage';
import { causeOf } from '../state/verdict';

/** The seconds spent after each move on proving that it led into a trap. */
const trapSeconds = 2;

const unplayed: Attempt = {
  won: false,
  moves: 0,
  breaks: 0,
  distance: 0,
  gems_left: 0,
  opening: {},
  steps: [],
};

/** One sitting at a level. The core judges every move. */
export class Session {
  readonly attempt = signal(unplayed);
  /** Why the level cannot be played. */
  readonly problem = signal<string>();
  readonly selected = signal('');
  /** The best way on from where play stands, once a hint is asked for. */
  readonly hint = new Job<Solution>();
  /** The same, sought unasked after each move, to tell of a trap. */
  readonly lookout = new Job<Solution>();
  /** Whether the board shows the optimal route instead of the player's, and how much of it. */
  readonly watching = signal(false);
  readonly watched = signal(0);

  private readonly json: string;
  private readonly puzzle: string;
  private queue = Promise.resolve();

  /** The tab keeps the moves under `key`, and they are played again if the puzzle is the same. */
  constructor(
    readonly level: Level,
    private readonly key: string,
  ) {
    this.json = toJson(level);
    this.puzzle = puzzleOf(level);
    const { puzzle, moves } = Object(readForTab(key)) as { puzzle?: string; moves: Move[] };
    const earlier = puzzle === this.puzzle ? moves : [];
    const owner = level.pieces.find(({ name }) => level.goals.some(({ piece }) => piece === name));
    this.selected.value = earlier.at(-1)?.piece ?? (owner ?? level.pieces[0])?.name ?? '';
    this.replay(() => earlier);
  }

  move(direction: Heading, piece = this.selected.value) {
    this.replay((moves) => (this.attempt.value.won ? moves : [...moves, { piece, direction }]));
  }

  readonly undo = () => this.replay((moves) => moves.slice(0, -1));
  readonly restart = () => this.replay(() => []);

  readonly askForHint = async () => {
    await this.queue;
    if (this.attempt.value.won) return;
    const next = (await this.seek(this.hint, limits().time_limit))?.steps[0];
    if (next) this.selected.value = next.piece;
  };

  readonly stop = () => {
    this.hint.stop();
    this.lookout.stop();
  };

  private seek(job: Job<Solution>, time_limit: number) {
    const played = routeOf(this.level, this.attempt.value.steps);
    const request = { level: this.json, played, ...limits(), time_limit };
    return job.run((options) => solve(request, options));
  }

  /** Keys may come faster than answers, so each change waits for the one before. */
  private replay(change: (moves: Move[]) => Move[]) {
    const turn = (this.queue = this.queue
      .then(async () => {
        const before = this.attempt.value.steps;
        const played = routeOf(this.level, change(before));
        const attempt = (this.attempt.value = await ask('play', { level: this.json, played }));
        const moves = attempt.steps.map(({ piece, direction }) => ({ piece, direction }));
        writeForTab(this.key, { puzzle: this.puzzle, moves });
        this.hint.stop();
        if (moves.length !== before.length) this.lookout.stop();
        const isKnown = this.lookout.state.value.value ?? this.lookout.state.value.running;
        if (turn === this.queue && !attempt.won && !isKnown)
          void this.seek(this.lookout, trapSeconds);
      })
      .catch((error: unknown) => {
        this.problem.value = causeOf(error);
      }));
  }
}
