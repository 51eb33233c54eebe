import { signal } from '@preact/signals';
import { readStored, writeStored } from './storage';

/** A signal that survives a reload. A stored value that does not fit is passed over. */
function remembered<T>(key: string, initial: T, fits: (value: unknown) => boolean) {
  const stored = readStored(key);
  const state = signal(fits(stored) ? (stored as T) : initial);
  state.subscribe((value) => {
    if (value !== initial || readStored(key) !== undefined) writeStored(key, value);
  });
  return state;
}

const oneOf = (values: readonly unknown[]) => (value: unknown) => values.includes(value);
const isPositive = (value: unknown) => typeof value === 'number' && value > 0;

export const modes = ['edit', 'repair', 'generate', 'play', 'robots'] as const;
export type Mode = (typeof modes)[number];

export const mode = remembered<Mode>('mode', 'edit', oneOf(modes));
export const theme = remembered('theme', 'system', oneOf(['system', 'light', 'dark']));
export const timeLimit = remembered('time_limit', 20, isPositive);
export const memoryLimit = remembered('memory_limit', 512, isPositive);

export const limits = () => ({ time_limit: timeLimit.value, memory_limit: memoryLimit.value });
