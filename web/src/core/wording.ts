// The core's messages are written for the command and for files. These put them in the page's words.
type Rewording = [pattern: RegExp, words: string];

const flags: Rewording[] = [
  [/bad --legend/g, 'bad Legend'],
  [/with no --legend/g, 'with Legend left empty'],
  [/, --from and --to/g, ', and then place a piece and a goal'],
  [/--from and --to/g, 'the Piece and Goal tools'],
  [/with --legend(?! \S+=)/g, 'under Legend, in Open'],
  [/correct --legend/g, 'correct the Legend'],
  [/--legend/g, 'the Legend'],
  [/with --queries(?: FILE or --queries -)?/g, 'to the carom command'],
];

const settings: Rewording[] = [
  [/\bmax_moves\b/g, 'the move limit'],
  [/\bmax_breaks\b/g, 'the break limit'],
  [/\bmust_turn\b/g, '“must turn”'],
  [/\bno_traps\b/g, '“no traps”'],
  [/\bno_deaths\b/g, '“no deaths”'],
  [/^analyze cannot/g, 'the analysis cannot'],
  [/\btable cannot/g, 'a table of hints cannot'],
  [/a number of moves, a difficulty or the longest level/g, 'a par or a difficulty'],
  [/^a campaign that is not a file cannot name one/g, 'the studio cannot open a room’s file'],
  [/^generate cannot/g, 'Generate cannot'],
  [/the range of (\w+) ([\d.]+?)\.\.([\d.]+) runs backward.*/g, '$1 from $2 to $3 runs backward'],
  [/, (?:such )?as (?:in )?2\.\.5|; demand one of 0 or more to get it/g, ''],
  [/level's own the /g, 'level’s '],
];

/** What a message quotes is the user's own text, and stays. */
const reworded = (message: string, rewordings: Rewording[]) =>
  message
    .split(/((?<!\w)'[^']*')/)
    .map((part, index) =>
      index % 2 ? part : rewordings.reduce((text, [from, to]) => text.replace(from, to), part),
    )
    .join('');

/** For a message about a file, where a setting goes by its key. */
export const withoutFlags = (message: string) => reworded(message, flags);
/** For one about the level on the page. */
export const withoutKeys = (message: string) => reworded(message, [...flags, ...settings]);
