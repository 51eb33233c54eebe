// The par and difficulty of each level of a pack, worked out one level at a time.
import { useLayoutEffect, useReducer } from 'preact/hooks';
import { ask, glance, search } from '../core/client';
import type { Analysis } from '../core/protocol';
import { toJson } from '../level/level';
import type { Level } from '../level/types';
import { limits } from '../state/preferences';
import { analyse, isLarge, lacksDifficulty, withDifficulty } from '../state/verdict';

export interface Measures {
  status: 'solved' | 'unsolvable' | 'limit' | 'error';
  par?: number;
  difficulty?: number;
}

const known = new WeakMap<Level, Measures>();

async function measure(level: Level, signal: AbortSignal): Promise<Measures> {
  const request = { level: toJson(level), editor: true as const, idle_walls: false, ...limits() };
  let found: Analysis | undefined;
  if (!isLarge(level)) found = await analyse(ask, { ...request, time_limit: glance });
  if (!found || found.status === 'limit') found = await analyse(search, request, { signal });
  if (lacksDifficulty(found) && !isLarge(level)) {
    found = await withDifficulty(found, request, { signal });
  }
  const { solution, difficulty } = found;
  return {
    status: solution.status,
    par: solution.status === 'solved' ? solution.moves : undefined,
    difficulty,
  };
}

/** Undefined for each level whose turn has not come. */
export function useMeasures(levels: Level[]): (Measures | undefined)[] {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const next = levels.find((level) => !known.has(level));
  useLayoutEffect(() => {
    if (!next) return;
    const controller = new AbortController();
    const note = (found: Measures) => {
      if (controller.signal.aborted) return;
      known.set(next, found);
      redraw(undefined);
    };
    measure(next, controller.signal).then(note, () => note({ status: 'error' }));
    return () => controller.abort();
  }, [next]);
  return levels.map((level) => known.get(level));
}
