// The levels that this browser keeps. Each has a key of its own, so that two tabs do not write
// over each other, and one that cannot be read is left as it is.
import { signal } from '@preact/signals';
import type { Level } from '../level/types';
import { readStored, removeStored, storedKeys, watchStored, writeStored } from './storage';

const version = 1;
const prefix = 'level.';

export interface Saved {
  id: string;
  level: Level;
  /** Milliseconds since 1970. */
  time: number;
  /** An example that has not been changed, which is dropped when another level opens. */
  disposable: boolean;
}

function isLevel(value: unknown): value is Level {
  const { name, meta, settings, grid, thin_walls, ...things } = Object(value) as Record<
    string,
    unknown
  >;
  const listOf = (list: unknown, fits: (item: unknown) => boolean) =>
    Array.isArray(list) && list.every(fits);
  const isText = (item: unknown) => typeof item === 'string';
  const isPlaced = (item: unknown) => Array.isArray((Object(item) as { at?: unknown }).at);
  return (
    [name, meta].every(isText) &&
    settings instanceof Object &&
    listOf(grid, isText) &&
    listOf(thin_walls, Array.isArray) &&
    [things.pieces, things.goals, things.deflectors].every((list) => listOf(list, isPlaced))
  );
}

function readSaved(key: string): Saved[] {
  const stored = Object(readStored(key)) as Record<string, unknown>;
  const { level, time, disposable } = stored;
  if (stored.version !== version || !isLevel(level)) return [];
  return [{ id: key.slice(prefix.length), level, time: Number(time), disposable: !!disposable }];
}

const isLevelKey = (key: string) => key.startsWith(prefix);
const readShelf = () =>
  storedKeys()
    .filter(isLevelKey)
    .flatMap(readSaved)
    .sort((a, b) => b.time - a.time);

/** The latest first. */
export const shelf = signal(readShelf());

watchStored((key) => {
  if (isLevelKey(key)) shelf.value = readShelf();
});

export function save({ id, ...rest }: Saved) {
  shelf.value = [{ id, ...rest }, ...shelf.peek().filter((other) => other.id !== id)];
  writeStored(prefix + id, { version, ...rest });
}

export function discard(id: string) {
  shelf.value = shelf.peek().filter((other) => other.id !== id);
  removeStored(prefix + id);
}
