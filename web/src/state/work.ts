// The level that is open, with its history. Every change is saved as it is made.
import { batch, computed, signal } from '@preact/signals';
import { blankLevel, sameLevel } from '../level/level';
import type { Level } from '../level/types';
import { discard, keep, keyOfLevel, save, savedById, shelf, type Saved } from './shelf';
import { readForTab, readStored, watchStored, writeForTab, writeStored } from './storage';

const maxHistory = 500;
const weekMilliseconds = 7 * 24 * 3600 * 1000;

const id = signal<string>();
const committed = signal(blankLevel(10, 10));
/** What a stroke that is not yet finished has made of the level. */
const sketch = signal<Level>();
const past = signal<Level[]>([]);
const future = signal<Level[]>([]);

/** The field that is being typed in, and how things stood before. */
let typing: { field: string; base: Level; before: Level[] } | undefined;

export const openId = computed(() => id.value);
export const level = computed(() => sketch.value ?? committed.value);
export const isSketching = computed(() => sketch.value !== undefined);
export const canUndo = computed(() => past.value.length > 0);
export const canRedo = computed(() => future.value.length > 0);

function settle(next: Level, before: Level[], after: Level[]) {
  typing = undefined;
  batch(() => {
    committed.value = next;
    sketch.value = undefined;
    past.value = before.slice(-maxHistory);
    future.value = after;
  });
  if (id.value) save({ id: id.value, level: next, time: Date.now(), disposable: false });
}

/** Shows a change without making it a step of the history. Undefined takes it back. */
export function preview(next?: Level) {
  sketch.value = next;
}

/** Makes a change, and whatever was previewed, one step of the history. */
export function commit(next = level.value) {
  if (sameLevel(next, committed.value)) sketch.value = undefined;
  else settle(next, [...past.value, committed.value], []);
}

/**
 * For a field, whose value counts at each key. Until stopTyping(), each change takes the place of
 * the last, so that the 1 on the way to 14 columns loses nothing. Gives the level before them.
 */
export function revise(field: string, change: (base: Level) => Level): Level {
  const run =
    typing?.field === field ? typing : { field, base: committed.value, before: past.value };
  const next = change(run.base);
  if (!sameLevel(next, committed.value)) {
    settle(next, sameLevel(next, run.base) ? run.before : [...run.before, run.base], []);
  }
  typing = run;
  return run.base;
}

export function stopTyping() {
  typing = undefined;
}

export function undo() {
  const previous = past.value.at(-1);
  if (previous) settle(previous, past.value.slice(0, -1), [committed.value, ...future.value]);
}

export function redo() {
  const [next, ...rest] = future.value;
  if (next) settle(next, [...past.value, committed.value], rest);
}

export function reopen(saved: Saved) {
  if (saved.id === id.value) return;
  const left = savedById.value.get(id.value ?? '');
  if (left?.disposable) discard(left.id);
  typing = undefined;
  batch(() => {
    id.value = saved.id;
    committed.value = saved.level;
    sketch.value = undefined;
    past.value = future.value = [];
  });
  writeStored('open', saved.id);
  writeForTab('open', saved.id);
}

/**
 * Opens a level beside the saved ones, never in place of one. If one of them is the same, this is
 * a copy, which is kept once it differs.
 */
export function open(next: Level, { disposable = false } = {}) {
  const twin = shelf.value.find((other) => !other.disposable && sameLevel(other.level, next));
  if (twin && twin.id === id.value && !disposable) return;
  reopen(keep(next, disposable || twin !== undefined));
}

/** Opens this tab's level, or else that of the last visit. Says whether there was one. */
export function restore(): boolean {
  const [saved] = [readForTab('open'), readStored('open'), shelf.value[0]?.id].flatMap(
    (last) => savedById.value.get(last as string) ?? [],
  );
  if (saved) reopen(saved);
  // Tabs that were closed leave these behind.
  for (const { id, disposable, time } of shelf.value) {
    if (disposable && id !== saved?.id && time < Date.now() - weekMilliseconds) discard(id);
  }
  return saved !== undefined;
}

// What another tab does to this level becomes a step here, so that neither undoes the other.
watchStored((key) => {
  if (!id.value || key !== keyOfLevel(id.value)) return;
  const theirs = savedById.value.get(id.value)?.level;
  if (!theirs) save({ id: id.value, level: committed.value, time: Date.now(), disposable: true });
  if (!theirs || sameLevel(theirs, committed.value)) return;
  typing = undefined;
  batch(() => {
    past.value = [...past.value, committed.value];
    committed.value = theirs;
  });
});
