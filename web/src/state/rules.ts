// What the core says of a level's rules, kept so that drawing need not wait twice.
import { signal, type Signal } from '@preact/signals';
import { ask } from '../core/client';
import type { RuleBook } from '../core/protocol';
import { hasDiagonals } from '../level/steps';
import type { Level, Rules } from '../level/types';
import type { Measure } from '../ui/SolutionStatus';
import { attempt } from './notices';

const books = new Map<string, { asked: Promise<RuleBook>; book: Signal<RuleBook | undefined> }>();

function entryOf(rules: Rules, terrain = false) {
  const key = String([rules, terrain]);
  let entry = books.get(key);
  if (!entry) {
    const { asked, book } = (entry = {
      asked: ask('rules', { settings: { rules }, terrain }),
      book: signal<RuleBook>(),
    });
    attempt(
      'The solver failed',
      asked.then((answer) => (book.value = answer)),
    );
    books.set(key, entry);
  }
  return entry;
}

function hasTerrain(level: Level): boolean {
  const isInUse = (tile: string) => level.grid.some((line) => line.includes(tile));
  const hasCosts = Object.entries(level.tiles ?? {}).some(
    ([tile, { cost }]) => cost && isInUse(tile),
  );
  return hasCosts || level.costs !== undefined || hasDiagonals(level);
}

/** Whether a setting has a meaning under these rules. */
export function allows({ allowed }: RuleBook, [key, value]: [string, unknown]): boolean {
  const limit = (allowed as Partial<Record<string, string[] | boolean>>)[key] ?? true;
  return Array.isArray(limit) ? limit.includes(value as string) : limit;
}

export const askForBook = (rules: Rules) => entryOf(rules).asked;

/** Undefined for a moment, the first time. */
export function bookOf(level: Level) {
  const { rules = 'slide' } = level.settings;
  return entryOf(rules, hasTerrain(level)).book.value ?? entryOf(rules).book.value;
}

export const measureOf = (level: Level) =>
  (level.settings.minimize ?? bookOf(level)?.defaults.minimize ?? 'moves') as Measure;
