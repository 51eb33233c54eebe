// Packs: saved levels in an order, with how far a player has come. Each has a key of its own.
import { batch, computed, signal } from '@preact/signals';
import { puzzleOf, sameLevel } from '../level/level';
import type { Level } from '../level/types';
import { discard, keep, newId, save, savedById, shelf, type Saved } from './shelf';
import {
  readStored,
  remembered,
  removeStored,
  storedKeys,
  watchStored,
  writeStored,
} from './storage';
import { openId } from './work';

const version = 1;
const prefix = 'pack.';
export const maxPackLevels = 500;

export interface Pack {
  id: string;
  name: string;
  /** The ids of saved levels. */
  levels: string[];
  /** The puzzleOf() each level that has been won, so that one that changes is to be won again. */
  won: string[];
}

function readPack(key: string): Pack[] {
  const stored = Object(readStored(key)) as Record<string, unknown>;
  const { name, levels, won } = stored;
  const isTexts = (list: unknown): list is string[] =>
    Array.isArray(list) && list.every((item) => typeof item === 'string');
  const fits = stored.version === version && typeof name === 'string';
  return fits && isTexts(levels) && isTexts(won)
    ? [{ id: key.slice(prefix.length), name, levels, won }]
    : [];
}

const isPackKey = (key: string) => key.startsWith(prefix);
const readPacks = () => storedKeys().filter(isPackKey).sort().flatMap(readPack);

/** The oldest first. */
export const packs = signal(readPacks());
export const chosenPackId = remembered('chosen_pack', 'both', '');
export const chosenPack = computed(
  () => packs.value.find(({ id }) => id === chosenPackId.value) ?? packs.value.at(-1),
);
/** The pack that the open level is in. */
export const openPack = computed(() =>
  [chosenPack.value, ...packs.value].find((pack) => pack?.levels.includes(openId.value ?? '')),
);
/** The saved levels that are in no pack. */
export const looseLevels = computed(() => {
  const packed = new Set(packs.value.flatMap(({ levels }) => levels));
  return shelf.value.filter(({ id, disposable }) => !disposable && !packed.has(id));
});

watchStored((key) => {
  if (isPackKey(key)) packs.value = readPacks();
});

export const nameOf = (pack: Pack) => pack.name || 'Untitled pack';
export const levelsOf = (pack: Pack) => pack.levels.flatMap((id) => savedById.value.get(id) ?? []);
export const hasWon = (pack: Pack, level: Level) => pack.won.includes(puzzleOf(level));

export function savePack({ id, ...rest }: Pack) {
  writeStored(prefix + id, { version, ...rest });
  packs.value = readPacks();
}

/** The pack as it is now, which may be newer than a drawing of it. */
export function changePack({ id }: Pack, change: (pack: Pack) => Partial<Pack>) {
  const pack = packs.value.find((other) => other.id === id);
  if (pack) savePack({ ...pack, ...change(pack) });
}

function checkRoom(count: number) {
  if (count > maxPackLevels) throw new Error(`a pack holds at most ${maxPackLevels} levels`);
}

/** Makes a pack and chooses it. If there is one just like it, that is chosen instead. */
export function makePack(name: string, levels: Level[] = []): Pack {
  checkRoom(levels.length);
  const isTwin = (pack: Pack) =>
    pack.name === name &&
    levelsOf(pack).length === levels.length &&
    levelsOf(pack).every(({ level }, index) => sameLevel(level, levels[index] ?? level));
  return batch(() => {
    let pack = packs.value.find(isTwin);
    if (!pack) {
      pack = { id: newId(), name, levels: levels.map((level) => keep(level).id), won: [] };
      savePack(pack);
    }
    chosenPackId.value = pack.id;
    return pack;
  });
}

/** An empty one, under a name that no other has. */
export function startPack(): Pack {
  const names = [...packs.value, undefined].map((_, index) => `Pack ${index + 1}`);
  return makePack(names.find((name) => packs.value.every((pack) => pack.name !== name)) ?? '');
}

/** Adds at the end. Gives how many were not there already. */
export function addLevels(pack: Pack, levels: Level[], nameAt?: (place: number) => string): number {
  const present = levelsOf(packs.value.find(({ id }) => id === pack.id) ?? pack);
  const puzzles = new Set(present.map(({ level }) => puzzleOf(level)));
  const fresh = levels.filter((level) => !puzzles.has(puzzleOf(level)));
  checkRoom(present.length + fresh.length);
  batch(() => {
    const ids = fresh.map(
      (level, index) =>
        keep({ ...level, name: nameAt?.(present.length + index + 1) ?? level.name }).id,
    );
    changePack(pack, ({ levels }) => ({ levels: [...levels, ...ids] }));
  });
  return fresh.length;
}

/** Moves a saved level into the pack, or copies it if it is in another. */
export function addSaved(pack: Pack, saved: Saved) {
  if (packs.value.some(({ levels }) => levels.includes(saved.id))) {
    addLevels(pack, [saved.level]);
    return;
  }
  checkRoom(pack.levels.length + 1);
  if (saved.disposable) save({ ...saved, disposable: false });
  changePack(pack, ({ levels }) => ({ levels: [...levels, saved.id] }));
}

/** Puts a level where another is. */
export function moveLevel(pack: Pack, id: string, toPlaceOf: string) {
  changePack(pack, ({ levels }) => ({
    levels: levels.filter((other) => other !== id).toSpliced(levels.indexOf(toPlaceOf), 0, id),
  }));
}

/** With its levels, but for the open one and any that another pack holds. */
export function deletePack(pack: Pack) {
  batch(() => {
    removeStored(prefix + pack.id);
    packs.value = readPacks();
    for (const { id } of looseLevels.value) {
      if (pack.levels.includes(id) && id !== openId.value) discard(id);
    }
  });
}
