// The browser's storage, which it may refuse or fill, and each tab's own.
import { effect, signal } from '@preact/signals';

const prefix = 'carom.';

/** Undefined if the browser refuses, or the work fails. */
function quietly<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

const parsed = (text?: string | null) => quietly((): unknown => JSON.parse(text ?? ''));

/** What this tab has kept over a reload. */
export const readForTab = (key: string) =>
  parsed(quietly(() => sessionStorage.getItem(prefix + key)));

export function writeForTab(key: string, value: unknown) {
  // An older value must not outlive a write that fails.
  quietly(() => sessionStorage.removeItem(prefix + key));
  if (value !== undefined)
    quietly(() => sessionStorage.setItem(prefix + key, JSON.stringify(value)));
}

/** The JSON of each key that the browser had no room for. It lasts as long as the tab. */
export const unsaved = signal(Object(readForTab('unsaved')) as Record<string, string>);
effect(() => writeForTab('unsaved', unsaved.value));

function forget(key: string) {
  if (!(key in unsaved.peek())) return;
  unsaved.value = Object.fromEntries(Object.entries(unsaved.peek()).filter(([it]) => it !== key));
}

export const readText = (key: string) =>
  unsaved.peek()[key] ?? quietly(() => localStorage.getItem(prefix + key)) ?? undefined;

export function writeText(key: string, text: string) {
  try {
    localStorage.setItem(prefix + key, text);
    forget(key);
  } catch {
    unsaved.value = { ...unsaved.peek(), [key]: text };
  }
}

/** Undefined if it is absent or damaged. */
export const readStored = (key: string) => parsed(readText(key));
export const writeStored = (key: string, value: unknown) => writeText(key, JSON.stringify(value));

export function retryUnsaved() {
  for (const [key, text] of Object.entries(unsaved.peek())) writeText(key, text);
}

export function removeStored(key: string) {
  quietly(() => localStorage.removeItem(prefix + key));
  forget(key);
  retryUnsaved();
}

export function storedKeys(): string[] {
  const keys = (quietly(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length));
  return [...new Set([...keys, ...Object.keys(unsaved.peek())])];
}

const watchers: ((key: string) => void)[] = [];

/** Calls back with each key that another tab, or a backup, changes. */
export const watchStored = (changed: (key: string) => void) => void watchers.push(changed);

export function announce(key: string) {
  for (const changed of watchers) changed(key);
}

addEventListener('storage', ({ key }) => {
  if (key?.startsWith(prefix)) announce(key.slice(prefix.length));
});

/** Whether the browser has promised not to delete the storage by itself. */
export const isKept = signal(false);
// The call is absent on a page that is not served securely.
const manager = navigator.storage as StorageManager | undefined;
let hasAsked = false;

void manager?.persisted().then((kept) => (isKept.value ||= kept));

/** Some browsers ask the user, so this waits until there is work to keep. */
export function askToKeep() {
  if (!hasAsked) void manager?.persist().then((kept) => (isKept.value = kept));
  hasAsked = true;
}

/**
 * A signal that survives a reload: one for the whole `browser`, one for each `tab`, or `both`,
 * where a new tab starts from the latest of any. A stored value that does not fit is passed over.
 */
export function remembered<T>(
  key: string,
  scope: 'browser' | 'tab' | 'both',
  initial: T,
  fits: (value: unknown) => boolean = (value) => typeof value === typeof initial,
) {
  const found = [scope !== 'browser' && [readForTab(key)], scope !== 'tab' && [readStored(key)]]
    .flatMap((value) => value || [])
    .find((value) => value !== undefined && fits(value));
  const state = signal(found === undefined ? initial : (found as T));
  let last = state.peek();
  state.subscribe((value) => {
    if (scope !== 'browser') writeForTab(key, value);
    if (scope !== 'tab' && value !== last) writeStored(key, value ?? null);
    last = value;
  });
  watchStored((changed) => {
    const value = scope === 'browser' && changed === key ? readStored(key) : undefined;
    if (value !== undefined && fits(value)) state.value = last = value as T;
  });
  return state;
}

export const isObject = (value: unknown) => value instanceof Object;
