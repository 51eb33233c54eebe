// The position on the table in Ricochet Robots, the round that is being played on it, and the score.
import { batch, computed, effect, signal, untracked } from '@preact/signals';
import { ask, solve } from '../core/client';
import type { Setup, Solution, Table, Target } from '../core/protocol';
import { puzzleOf, sameCell, standsAt, toJson } from '../level/level';
import { piecesAfter } from '../level/steps';
import type { Cell, Piece } from '../level/types';
import { Session } from '../play/session';
import { Job } from '../state/job';
import { attempt } from '../state/notices';
import { limits } from '../state/preferences';
import { isObject, remembered, writeForTab } from '../state/storage';

const storedVersion = 1;

/** A round that is over. */
export interface Round {
  target: Cell;
  /** The player's, if they won before they saw the solution. */
  moves?: number;
  par?: number;
  hints: number;
}

interface Stored {
  version?: number;
  setup?: Setup;
  must_turn?: boolean;
  rounds?: Round[];
}

/** How the present round stands. */
interface Standing {
  puzzle?: string;
  solution?: Solution;
  /** How many moves of the solution the player has been told. */
  revealed: number;
  hints: number;
  /** The solution was asked for before any win. */
  hasGivenUp?: boolean;
  /** The moves of the player's best win. */
  best?: number;
}

const unbegun: Standing = { revealed: 0, hints: 0 };
const stored = remembered<Stored>(
  'table',
  'both',
  {},
  (value) => (Object(value) as Stored).version === storedVersion,
);
export const round = remembered('round', 'tab', unbegun, isObject);
/** How many moves of the solution the board has played. */
export const shown = remembered('round_shown', 'tab', 0);
/** Whether the robots move by the rules, rather than being put in place. */
export const isPlaying = remembered('round_playing', 'tab', false);

export const table = signal<Table>();
export const solveJob = new Job<Solution>();

export const mustTurn = computed(() => stored.value.must_turn ?? false);
export const tableLevel = computed(() => {
  const level = table.value?.level;
  return level && mustTurn.value ? { ...level, settings: { must_turn: true } } : level;
});
export const session = signal<Session>();
export const knownSteps = computed(
  () => round.value.solution?.steps.slice(0, round.value.revealed) ?? [],
);
export const stepsOnScreen = computed(() =>
  isPlaying.value
    ? (session.value?.attempt.value.steps ?? [])
    : knownSteps.value.slice(0, shown.value),
);
export const standing = computed(() =>
  table.value ? piecesAfter(table.value.level, stepsOnScreen.value) : [],
);

export const isOver = computed(() => {
  const { best, hasGivenUp, solution, revealed } = round.value;
  return (
    best !== undefined ||
    hasGivenUp === true ||
    (solution?.status === 'solved' && revealed === solution.moves)
  );
});
/** With the present one, if it is over. */
export const rounds = computed((): Round[] => {
  const { best: moves, hints, solution } = round.value;
  const par = solution?.status === 'solved' ? solution.moves : undefined;
  const target = table.value?.setup.goal.at;
  return [
    ...(stored.value.rounds ?? []),
    ...(target && isOver.value ? [{ target, moves, par, hints }] : []),
  ];
});
export const targetsLeft = computed(
  () =>
    table.value?.targets.filter(
      ({ at }) => !rounds.value.some(({ target }) => sameCell(target, at)),
    ) ?? [],
);

const note = (change: Partial<Standing>) => (round.value = { ...round.value, ...change });

/** With `isReturn`, the round goes on from where this tab left it. */
function lay(next: Table, change: Stored = {}, isReturn = false) {
  batch(() => {
    solveJob.stop();
    session.value?.stop();
    table.value = next;
    stored.value = {
      must_turn: false,
      ...stored.value,
      version: storedVersion,
      setup: next.setup,
      ...change,
    };
    const level = tableLevel.value ?? next.level;
    if (!isReturn || round.value.puzzle !== puzzleOf(level)) {
      round.value = { ...unbegun, puzzle: puzzleOf(level) };
      shown.value = 0;
      writeForTab('round_moves', undefined);
    }
    session.value = new Session(level, 'round_moves');
  });
}

export function setMustTurn(must_turn: boolean) {
  if (table.value) lay(table.value, { must_turn });
}

export async function deal({ robots = 4, deflectors = false } = {}) {
  const seed = Math.floor(Math.random() * 2 ** 32);
  lay(await ask('robots_deal', { seed, robots, deflectors }), { rounds: [] });
}

export async function openGameId(game_id: string) {
  lay(await ask('robots_setup', { game_id }), { rounds: [] });
  isPlaying.value = false;
}

/** In the order of a setup. */
export const placesOf = (pieces: Piece[]) =>
  (table.value?.colours ?? []).flatMap((colour) =>
    pieces.filter(({ name }) => name === colour).map(({ at }) => at),
  );

/**
 * The robots stay where they are on the screen. A change after a round that is over begins the
 * next round, and other tiles begin a new game.
 */
export function rearrange(change: Partial<Setup>, before = change.tiles ? [] : rounds.value) {
  if (!table.value) return undefined;
  const setup = { ...table.value.setup, robots: placesOf(standing.value), ...change };
  const laid = ask('robots_setup', { setup }).then((next) => lay(next, { rounds: before }));
  return attempt('Cannot set that up', laid);
}

export const aimAt = ({ at, colour }: Target) => rearrange({ goal: { at, piece: colour } });

/** From where the round ended, to a target that has not come up. After the last, a new game. */
export function nextRound() {
  if (!table.value || !isOver.value) return;
  const attempt = session.value?.attempt.value;
  const isOwn = attempt?.won && (isPlaying.value || knownSteps.value.length === 0);
  const steps = isOwn ? attempt.steps : (round.value.solution?.steps ?? []);
  const ended = piecesAfter(table.value.level, steps);
  const isNewGame = targetsLeft.value.length === 0;
  const left = isNewGame ? table.value.targets : targetsLeft.value;
  const bare = left.filter(({ at }) => !ended.some(standsAt(at)));
  const drawn = bare.length > 0 ? bare : left;
  const target = drawn[Math.floor(Math.random() * drawn.length)];
  if (!target) return;
  rearrange(
    { robots: placesOf(ended), goal: { at: target.at, piece: target.colour } },
    isNewGame ? [] : rounds.value,
  );
}

/** Lays out the table of the last visit, or else deals one. */
export async function ensureTable() {
  const { setup } = stored.value;
  if (table.value) return;
  if (!setup) return deal();
  await ask('robots_setup', { setup }).then(
    (last) => lay(last, {}, true),
    () => deal(),
  );
}

async function findSolution() {
  const { solution } = round.value;
  if ((solution && solution.status !== 'limit') || !tableLevel.value) return solution;
  const request = { level: toJson(tableLevel.value), ...limits() };
  const found = await solveJob.run((options) => solve(request, options));
  if (found) note({ solution: found });
  return found;
}

export async function revealAll() {
  const solution = await findSolution();
  if (!solution) return;
  batch(() => {
    isPlaying.value = false;
    note({ revealed: solution.steps.length, hasGivenUp: round.value.best === undefined });
  });
}

/** One more move: the next from where the player stands, or else the next of the solution. */
export async function hint() {
  if (isPlaying.value) {
    const { value: told, running } = session.value?.hint.state.value ?? {};
    if (session.value?.attempt.value.won || told || running) return;
    note({ hints: round.value.hints + 1 });
    return session.value?.askForHint();
  }
  const { length = 0 } = (await findSolution())?.steps ?? {};
  const { revealed, hints } = round.value;
  if (revealed >= length) return;
  batch(() => {
    note({ revealed: revealed + 1, hints: hints + 1 });
    shown.value = revealed + 1;
  });
}

// A win is scored, and its par sought.
effect(() => {
  const attempt = session.value?.attempt.value;
  if (!attempt?.won) return;
  untracked(() => {
    const { best, hasGivenUp } = round.value;
    if (!hasGivenUp) note({ best: Math.min(best ?? Infinity, attempt.moves) });
    void findSolution();
  });
});
