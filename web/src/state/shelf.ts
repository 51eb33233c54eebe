// The levels that this browser keeps. Each has a key of its own, so that two tabs do not write
// over each other, and one that cannot be read is left as it is.
import { computed, signal } from '@preact/signals';
import type { Level } from '../level/types';
import {
  askToKeep,
  isObject,
  readStored,
  removeStored,
  storedKeys,
  watchStored,
  writeStored,
} from './storage';

/** Version 2 added a level's optional members, so version 1 reads as it is. */
const version = 2;
const prefix = 'level.';

export interface Saved {
  id: string;
  level: Level;
  /** Milliseconds since 1970. */
  time: number;
  /** An example or a copy that has not been changed, which is dropped when another level opens. */
  disposable: boolean;
}

export function isLevel(value: unknown): value is Level {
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
    [things.blocks, things.targets, things.costs].every((list) =>
      listOf(list ?? [], Array.isArray),
    ) &&
    listOf(Object.values(things.tiles ?? {}), isObject) &&
    listOf(thin_walls, Array.isArray) &&
    [things.pieces, things.goals, things.deflectors].every((list) => listOf(list, isPlaced))
  );
}

function readSaved(key: string): Saved[] {
  const stored = Object(readStored(key)) as Record<string, unknown>;
  const { level, time, disposable } = stored;
  if ((stored.version !== 1 && stored.version !== version) || !isLevel(level)) return [];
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

export const savedById = computed(() => new Map(shelf.value.map((saved) => [saved.id, saved])));
export const keyOfLevel = (id: string) => prefix + id;

function replace(id: string, fresh: Saved[]) {
  const others = shelf.peek().filter((other) => other.id !== id);
  shelf.value = [...fresh, ...others].sort((a, b) => b.time - a.time);
}

watchStored((key) => {
  if (isLevelKey(key)) replace(key.slice(prefix.length), readSaved(key));
});

export const newId = () => `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 8)}`;

export function save({ id, ...rest }: Saved) {
  replace(id, [{ id, ...rest }]);
  writeStored(prefix + id, { version, ...rest });
  if (!rest.disposable) askToKeep();
}

/** Saves a level beside the others. */
export function keep(level: Level, disposable = false): Saved {
  const saved = { id: newId(), level, time: Date.now(), disposable };
  save(saved);
  return saved;
}

export function discard(id: string) {
  replace(id, []);
  removeStored(prefix + id);
}
