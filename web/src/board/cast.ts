// The colour and letter that tell pieces apart, and keys, doors and portals. They are chosen as
// src/render chooses them, so that an exported picture has the same; a test compares the two.
import type { Level } from '../level/types';

export const hues = ['blue', 'red', 'green', 'yellow', 'silver', 'purple', 'orange', 'teal'];

export interface Look {
  /** The class that colours it. */
  hue: string;
  letter: string;
}

/** "h" for "h2" and "h_2". */
const stemOf = (name: string) => name.replace(/[0-9_]+$/, '');
const wantsSeveralGoals = ({ settings }: Level) => (settings.win ?? 'any') !== 'any';

/** Where several goals must be met, pieces that differ only by a number may look alike. */
function areTwins(level: Level, a: string, b: string): boolean {
  if (!wantsSeveralGoals(level) || !stemOf(a) || stemOf(a) !== stemOf(b)) return false;
  if (level.deflectors.some(({ colour }) => colour === a || colour === b)) return false;
  const goalsOf = (name: string) =>
    level.goals
      .flatMap(({ at, piece }) => (piece === name ? [at.join()] : []))
      .sort()
      .join(' ');
  return goalsOf(a) === goalsOf(b) && (goalsOf(a) !== '' || level.settings.rules === 'tilt');
}

/** Initials go first, so that "black" and "blue" do not take the l of "lime". */
function lettersOf(names: string[]): string[] {
  const taken = new Set(['x']);
  const take = (choices: string) => {
    const letter = Array.from(choices).find((each) => /[a-z]/i.test(each) && !taken.has(each));
    if (letter) taken.add(letter);
    return letter;
  };
  const initials = names.map((name) => take(name.charAt(0)));
  return names
    .map(
      (name, index) => initials[index] ?? take(`${name}abcdefghijklmnopqrstuvwyzCDEFHJKLNPQRUYZ`),
    )
    .map((letter = '?') => letter.toUpperCase() + (/[A-Z]/.test(letter) ? "'" : ''));
}

function castOf(level: Level, newcomer?: string): Map<string, Look> {
  const pieces = level.pieces.map(({ name }) => name);
  const leaders = new Map(
    pieces.map((name) => [name, pieces.find((other) => areTwins(level, other, name)) ?? name]),
  );
  const others = [
    ...level.goals.map(({ piece }) => piece),
    ...level.deflectors.map(({ colour }) => colour),
  ];
  for (const name of [...others, newcomer ?? 'any']) {
    if (name !== 'any' && !leaders.has(name)) leaders.set(name, name);
  }
  const names = [...new Set(leaders.values())];
  const named = names.map((name) => (wantsSeveralGoals(level) ? stemOf(name) : name));
  const spare = hues.filter((hue) => !named.includes(hue));
  let next = 0;
  const nextSpare = () => spare[pieces.length > hues.length ? next++ % spare.length : next++];
  const colours = named.map((name) => (hues.includes(name) ? name : (nextSpare() ?? 'silver')));
  const letters = leaders.size > 1 ? lettersOf(names) : ['S'];
  return new Map(
    [...leaders].map(([name, leader]) => {
      const index = names.indexOf(leader);
      return [name, { hue: `hue-${colours[index] ?? ''}`, letter: letters[index] ?? '' }];
    }),
  );
}

const casts = new WeakMap<Level, Map<string, Look>>();
const anyPiece = { hue: 'hue-any', letter: '★' };

/** For a piece that the level lacks, the look that it would have. */
export function lookOf(level: Level, name: string): Look {
  if (name === 'any') return anyPiece;
  const cast = casts.get(level) ?? castOf(level);
  casts.set(level, cast);
  return cast.get(name) ?? castOf(level, name).get(name) ?? anyPiece;
}

/** The look of a flag's name, or of a portal's. */
export function tagOf({ tiles = {} }: Level, wanted: string, isPortal = false): Look {
  const given = Object.values(tiles).flatMap((row) =>
    isPortal ? [row.portal] : [row.key, row.switch, row.door?.replace('!', '')],
  );
  const names = [...new Set([...given, wanted])].filter((name) => name !== undefined);
  const index = names.indexOf(wanted);
  const taken = ['_'];
  for (const name of names.slice(0, index + 1)) {
    const choices = Array.from(`${name}abcdefghijklmnopqrstuvwxyz1234567890`);
    taken.push(choices.find((letter) => !taken.includes(letter)) ?? '?');
  }
  const turn = (isPortal ? 5 + 2 * index + (index >> 2) : 6 + 5 * index) % hues.length;
  const hue = hues.includes(wanted) ? wanted : hues[turn];
  return { hue: `hue-${hue ?? ''}`, letter: taken.at(-1)?.toUpperCase() ?? '' };
}
