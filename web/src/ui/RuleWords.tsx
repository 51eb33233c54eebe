// The settings that are one of a few words.
import type { RuleBook } from '../core/protocol';
import type { Settings } from '../level/types';
import { capitalised } from '../level/words';
import { Select } from './fields';

const wordLabels = {
  arrive: 'Win by',
  edge: 'The edge is',
  minimize: 'Fewest',
  win: 'Goals to meet',
  push: 'A block is',
  diagonal: 'Diagonals',
};
type WordKey = keyof typeof wordLabels;

const wording: Partial<Record<string, string>> = {
  stop: 'Stopping on goal',
  touch: 'Touching goal',
  wall: 'A wall',
  fall: 'A fall',
  wrap: 'Joined round',
  distance: 'Cells travelled',
  any: 'Any one',
  shape: 'Their shape',
  shove: 'Shoved ahead',
  kick: 'Kicked away',
  cost: 'Cost of the steps',
  strict: 'Not past corners',
};

/** Where the core names no default, it is the first word. */
const defaultOf = ({ defaults, allowed }: RuleBook, key: WordKey) =>
  defaults[key] ?? allowed[key]?.[0];

interface Props {
  book: RuleBook;
  settings: Settings;
  keys?: WordKey[];
  onChange: (change: Settings) => void;
}

/** A select for each that leaves a choice under these rules. */
export function RuleWords({ book, settings, onChange, ...rest }: Props) {
  return (rest.keys ?? (Object.keys(wordLabels) as WordKey[]))
    .filter((key) => (book.allowed[key]?.length ?? 0) > 1)
    .map((key) => (
      <Select
        key={key}
        label={wordLabels[key]}
        options={book.allowed[key]?.map((word) => [word, wording[word] ?? capitalised(word)]) ?? []}
        value={settings[key] ?? defaultOf(book, key) ?? ''}
        // A default is left unset, so that it gives way to that of other rules.
        onChange={(word) => onChange({ [key]: word === defaultOf(book, key) ? undefined : word })}
      />
    ));
}
