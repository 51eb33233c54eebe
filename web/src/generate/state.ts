import { batch, computed } from '@preact/signals';
import { search, type SearchOptions } from '../core/client';
import type { Demands, Made, News, Order, Pack } from '../core/protocol';
import { toJson } from '../level/level';
import { Job } from '../state/job';
import { maxPackLevels } from '../state/packs';
import { limits } from '../state/preferences';
import { allows, askForBook } from '../state/rules';
import { isObject, remembered } from '../state/storage';
import { causeOf } from '../state/verdict';
import { level } from '../state/work';

const maxCampaignBytes = 1 << 20;

export const mechanics = [
  'rough',
  'pit',
  'cracked',
  'arrow',
  'mirror',
  'portal',
  'gem',
  'door',
  'block',
] as const;

/** What the form holds. */
export interface Wish
  extends
    Demands,
    Required<Pick<Order, 'rows' | 'cols' | 'settings' | 'pieces' | 'symmetry' | 'count' | 'seed'>> {
  /** Whether the open level is the room to fill, in place of an empty board. */
  inRoom: boolean;
  /** How many of each to place. */
  things: Partial<Record<(typeof mechanics)[number], number>>;
  /** A world's. */
  name?: string;
}

const common = {
  settings: {},
  pieces: 1,
  seed: 1,
  inRoom: false,
  things: {},
  no_traps: true,
  unique: true,
};
const firstWishes = {
  levels: { ...common, rows: 10, cols: 10, moves: [8, 18], symmetry: 'none', count: 6 },
  world: {
    ...common,
    rows: 9,
    cols: 9,
    difficulty: [1, 6],
    symmetry: 'rotate',
    count: 9,
    name: 'Frozen lake',
  },
} satisfies Record<string, Wish>;
type Kind = keyof typeof firstWishes;

export const kind = remembered<Kind>('making', 'tab', 'levels');
const wishes = remembered<Record<Kind, Wish>>('wishes', 'tab', firstWishes, isObject);
export const wish = computed(() => wishes.value[kind.value]);

/** The last run. One that is cut short stays `stopped`. */
export interface Batch {
  made: Made[];
  wanted: number;
  /** The name, if they are a world or a campaign. */
  world?: string;
  /** The best found for the first place left empty. */
  nearest?: Made;
  status: 'none' | 'stopped' | 'solved' | 'limit' | 'error';
  reason?: string;
}

export const gallery = remembered<Batch>(
  'gallery',
  'tab',
  { made: [], wanted: 0, status: 'none' },
  isObject,
);
export const generateJob = new Job<unknown>();
/** Places in the gallery. */
export const ticked = remembered<number[]>('ticked', 'tab', [], Array.isArray);

/** The ticked levels, or all if none is. */
export const picked = computed(() =>
  gallery.value.made
    .filter((_, index) => ticked.value.length === 0 || ticked.value.includes(index))
    .map(({ level }) => level),
);

export function amend(change: Partial<Wish>) {
  wishes.value = { ...wishes.value, [kind.value]: { ...wish.value, ...change } };
}

async function make(wanted: Wish, world: string | undefined, options: SearchOptions) {
  const { rows, cols, pieces, count, seed, inRoom, things, settings: given } = wanted;
  const { moves, difficulty, no_traps, unique, no_deaths, symmetry } = wanted;
  const book = await askForBook(given.rules ?? 'slide');
  const settings = Object.fromEntries(Object.entries(given).filter((each) => allows(book, each)));
  const placed = Object.entries(things).flatMap(([thing, many]) =>
    many ? `${thing}:${many}` : [],
  );
  const order = { moves, difficulty, no_traps, unique, no_deaths, symmetry, mechanics: placed };
  // A campaign takes a text of one line for a file's name.
  const room = inRoom && { room: `${toJson(level.value)}\n` };
  const how = { ...limits(), editor: true as const };
  if (world === undefined) {
    const board = room || { rows, cols, pieces, settings };
    return search('generate', { ...order, ...board, count, seed, ...how }, options);
  }
  if (!difficulty) throw new Error('a world ramps from one difficulty to another, so give both');
  const board = room || { size: `${rows}x${cols}`, pieces, ...settings };
  const worlds = [{ name: world, levels: count, ...order, ...board }];
  return search('campaign', { campaign: { seed, worlds }, ...how }, options);
}

function fill(
  wanted: number,
  world: string | undefined,
  work: (options: SearchOptions) => Promise<Pack>,
) {
  batch(() => {
    gallery.value = { made: [], wanted, world, status: 'stopped' };
    ticked.value = [];
  });
  void generateJob.run(async ({ signal }) => {
    const note = (change: Partial<Batch>) => {
      if (!signal?.aborted) gallery.value = { ...gallery.value, ...change };
    };
    const onNews = (news: News) => {
      if ('made' in news) note({ made: [...gallery.value.made, news.made] });
    };
    await work({ signal, onNews }).then(
      ({ status, reason, nearest }) => note({ status, reason, nearest }),
      (error: unknown) => note({ status: 'error', reason: causeOf(error) }),
    );
  });
}

export function generate() {
  const { count, name } = wish.value;
  const world = name === undefined ? undefined : name.trim() || 'World';
  fill(count, world, (options) => make(wish.value, world, options));
}

interface Campaign {
  levels?: unknown;
  worlds?: unknown;
}

/** How many levels a campaign's file asks for. Undefined for any other text, such as LDtk's. */
function countIn(text: string): number | undefined {
  try {
    const { levels, worlds } = JSON.parse(text) as Campaign;
    if (!Array.isArray(worlds) || Array.isArray(levels)) return undefined;
    const counts = (worlds as Campaign[]).map((world) => Number(world.levels ?? levels) || 0);
    return counts.reduce((a, b) => a + b, 0);
  } catch {
    return undefined;
  }
}

/** Says whether it was a campaign's file. */
export async function generateFrom(source: Blob, name: string): Promise<boolean> {
  const campaign = source.size <= maxCampaignBytes ? await source.text() : '';
  const count = countIn(campaign);
  if (count === undefined) return false;
  if (count > maxPackLevels) throw new Error(`a pack holds at most ${maxPackLevels} levels`);
  const request = { campaign, ...limits(), editor: true as const };
  fill(count, name || 'Campaign', (options) => search('campaign', request, options));
  return true;
}
