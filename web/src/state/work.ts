// The level that is open, with its history. Every change is saved as it is made.
import { batch, computed, signal } from '@preact/signals';
import { blankLevel, toJson } from '../level/level';
import type { Level } from '../level/types';
import { discard, save, shelf, type Saved } from './shelf';
import { readStored, watchStored, writeStored } from './storage';

const maxHistory = 500;

const id = signal<string>();
const committed = signal(blankLevel(10, 10));
/** What a stroke that is not yet finished has made of the level. */
const sketch = signal<Level>();
const past = signal<Level[]>([]);
const future = signal<Level[]>([]);

export const openId = computed(() => id.value);
export const level = computed(() => sketch.value ?? committed.value);
export const canUndo = computed(() => past.value.length > 0);
export const canRedo = computed(() => future.value.length > 0);

function settle(next: Level, before: Level[], after: Level[]) {
  batch(() => {
    committed.value = next;
    sketch.value = undefined;
    past.value = before.slice(-maxHistory);
    future.value = after;
  });
  if (id.value) save({ id: id.value, level: next, time: Date.now(), disposable: false });
}

/** Shows a change without making it a step of the history. */
export function preview(next: Level) {
  sketch.value = next;
}

/** Makes a change, and whatever was previewed, one step of the history. */
export function commit(next = level.value) {
  if (toJson(next) === toJson(committed.value)) sketch.value = undefined;
  else settle(next, [...past.value, committed.value], []);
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
  const left = shelf.value.find((other) => other.id === id.value);
  if (left?.disposable && left.id !== saved.id) discard(left.id);
  batch(() => {
    id.value = saved.id;
    committed.value = saved.level;
    sketch.value = undefined;
    past.value = future.value = [];
  });
  writeStored('open', saved.id);
}

/** Opens a level beside the saved ones, never in place of one. */
export function open(next: Level, { disposable = false } = {}) {
  const json = toJson(next);
  const twin = shelf.value.find((other) => toJson(other.level) === json);
  const time = Date.now();
  const saved = {
    id: twin?.id ?? `${time.toString(36)}-${Math.random().toString(36).slice(2, 8)}`,
    level: next,
    time,
    disposable: disposable && (twin?.disposable ?? true),
  };
  save(saved);
  reopen(saved);
}

/** Opens the level of the last visit. Says whether there was one. */
export function restore(): boolean {
  const last = readStored('open');
  const saved = shelf.value.find((other) => other.id === last) ?? shelf.value[0];
  if (saved) reopen(saved);
  return saved !== undefined;
}

// What another tab does to this level becomes a step here, so that neither undoes the other.
watchStored((key) => {
  const theirs = shelf.value.find((other) => other.id === id.value)?.level;
  if (!theirs || !key.endsWith(id.value ?? '') || toJson(theirs) === toJson(committed.value))
    return;
  batch(() => {
    past.value = [...past.value, committed.value];
    committed.value = theirs;
  });
});
