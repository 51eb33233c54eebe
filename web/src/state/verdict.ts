// Keeps an analysis of the open level fresh.
import { computed, effect, signal } from '@preact/signals';
import { ask, CoreError, glance, search, type SearchOptions } from '../core/client';
import type { Analysis, Limits, News, Progress, Request } from '../core/protocol';
import { sizeOf, toJson } from '../level/level';
import type { Level } from '../level/types';
import { messageOf } from './notices';
import { limits, mode } from './preferences';
import { isSketching, level, openId } from './work';

export interface Verdict {
  /** The level that it is about. For a moment after a change, that is the one before. */
  level?: Level;
  analysis?: Analysis;
  /** Why the level cannot be played. */
  problem?: string;
  /** A longer search is filling in the rest. */
  searching?: boolean;
  progress?: Progress;
}

export const verdict = signal<Verdict>({});
export const isFresh = computed(() => verdict.value.level === level.value);

/** A stroke in mid-drag is not worth a worker. */
const calmMilliseconds = 120;
/** Past this, even a glance has an answer too long to take in between two frames. */
const maxQuickCells = 128 * 128;
const halfFrameMilliseconds = 8;

const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));
export const isLarge = (subject: Level) => sizeOf(subject).reduce((a, b) => a * b) > maxQuickCells;
const showsTraps = computed(() => mode.value === 'edit');

/** The core's places are in JSON that the user has never seen. */
export const causeOf = (error: unknown) =>
  error instanceof CoreError ? error.fault.message : messageOf(error);

let lastGlance: Promise<unknown> = Promise.resolve();

type Asked = Request<'solve'> & Request<'analyze'>;

/** The core analyses no level that has costs or diagonals, but it solves one. */
export async function analyse(
  call: typeof search,
  request: Asked,
  options: SearchOptions = {},
): Promise<Analysis> {
  try {
    return await call('analyze', request, options);
  } catch (error) {
    if (!(error instanceof CoreError)) throw error;
    const { level, editor, time_limit, memory_limit } = request;
    const solution = await call('solve', { level, editor, time_limit, memory_limit }, options);
    return { status: solution.status, solution, reason: causeOf(error) };
  }
}

/** The core leaves out a difficulty that takes long, unless one is demanded. */
export async function withDifficulty(found: Analysis, request: Asked, options: SearchOptions) {
  const fuller = await search('analyze', { ...request, difficulty: [0, null] }, options);
  return fuller.difficulty === undefined ? found : fuller;
}

export const lacksDifficulty = ({ status, states, difficulty }: Analysis) =>
  status === 'solved' && states !== undefined && difficulty === undefined;

/** Waits its turn, so that strokes that come faster than answers never form a queue. */
function glanceAt(request: Asked, signal: AbortSignal) {
  const answer = lastGlance.then(() => {
    signal.throwIfAborted();
    return analyse(ask, { ...request, time_limit: glance });
  });
  lastGlance = answer.catch(() => undefined);
  return answer;
}

/**
 * Draws once the analysis under way has come, or after half a frame. A stroke and its analysis then
 * share one frame: a browser that has been asked for a frame holds a worker's answer until after it.
 */
export function drawWithVerdict(draw: () => void) {
  queueMicrotask(() => void Promise.race([lastGlance, pause(halfFrameMilliseconds)]).then(draw));
}

async function examine(subject: Level, bounds: Limits, inFull: boolean, signal: AbortSignal) {
  const publish = (found: Verdict) => {
    if (!signal.aborted) verdict.value = { level: subject, ...found };
  };
  const request = { level: toJson(subject), editor: true as const, ...bounds };
  try {
    let analysis: Analysis;
    if (isLarge(subject)) {
      await pause(3 * calmMilliseconds);
      analysis = await analyse(search, { ...request, time_limit: 1 }, { signal });
    } else analysis = await glanceAt(request, signal);
    const onNews = (news: News) => {
      if ('progress' in news) publish({ analysis, searching: true, progress: news.progress });
    };
    if (analysis.status === 'limit') {
      publish({ analysis, searching: true });
      await pause(calmMilliseconds);
    }
    if (analysis.solution.status === 'limit') {
      const solution = await search('solve', request, { signal, onNews });
      analysis = { ...analysis, solution, reason: 'reason' in solution ? solution.reason : '' };
    }
    if (inFull && analysis.status === 'limit' && analysis.solution.status !== 'limit') {
      publish({ analysis, searching: true });
      analysis = await analyse(search, request, { signal, onNews });
    }
    if (inFull && lacksDifficulty(analysis) && !isLarge(subject)) {
      publish({ analysis, searching: true });
      await pause(calmMilliseconds);
      analysis = await withDifficulty(analysis, request, { signal });
    }
    publish({ analysis });
  } catch (error) {
    publish({ problem: causeOf(error) });
  }
}

effect(() => {
  if (!openId.value || (isLarge(level.value) && isSketching.value)) return;
  const controller = new AbortController();
  void examine(level.value, limits(), showsTraps.value, controller.signal);
  return () => controller.abort();
});
