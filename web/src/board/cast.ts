import type { Level } from '../level/types';
import { capitalised } from '../level/words';

export const hues = ['blue', 'red', 'green', 'yellow', 'silver', 'purple', 'orange', 'teal'];

/** The class that colours a piece. One named for a colour gets it; others take what is left. */
export function hueOf(level: Level, name: string): string {
  if (name === 'any') return 'hue-any';
  if (hues.includes(name)) return `hue-${name}`;
  const names = level.pieces.map((piece) => piece.name);
  const spare = hues.filter((hue) => !names.includes(hue));
  const place = names.filter((other) => !hues.includes(other)).indexOf(name);
  return `hue-${spare[place] ?? 'blue'}`;
}

/** The letter that tells a piece apart without its colour; two, if another has the same. */
export function initialOf(level: Level, name: string): string {
  if (name === 'robot') return 'S';
  const rivals = level.pieces.filter(
    (other) => other.name[0] === name[0] && other.name !== 'robot',
  );
  // A plain S is the start.
  const initial = capitalised(name.slice(0, name.startsWith('s') && rivals.length < 2 ? 2 : 1));
  const place = rivals.findIndex((other) => other.name === name);
  return rivals.length > 1 && place >= 0 ? `${initial}${place + 1}` : initial;
}
