// localStorage, which a browser may refuse or fill.
import { warn } from './notices';

const prefix = 'carom.';

function storage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

/** Undefined if it is absent or damaged. */
export function readStored(key: string): unknown {
  try {
    return JSON.parse(storage()?.getItem(prefix + key) ?? '');
  } catch {
    return undefined;
  }
}

export function writeStored(key: string, value: unknown) {
  try {
    localStorage.setItem(prefix + key, JSON.stringify(value));
  } catch {
    warn('This browser’s storage is full or turned off, so your work is not saved. Export it.');
  }
}

export const removeStored = (key: string) => storage()?.removeItem(prefix + key);

export const storedKeys = () =>
  Object.keys(storage() ?? {})
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length));

/** Calls back with each key that another tab changes. */
export function watchStored(changed: (key: string) => void) {
  addEventListener('storage', ({ key }) => {
    if (key?.startsWith(prefix)) changed(key.slice(prefix.length));
  });
}
