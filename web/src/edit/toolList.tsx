// The tools on offer, in groups: one for each family of rows in the table of tiles, and the rest.
import { computed, signal } from '@preact/signals';
import {
  Box,
  CircleUser,
  Eraser,
  Hand,
  Slash,
  SquareDashed,
  SquareDashedBottom,
  Star,
  type LucideIcon,
} from 'lucide-preact';
import {
  builtInTypes,
  commonBrushes,
  directionNames,
  directions,
  entriesOf,
  floor,
  rowOf,
  type Brush,
} from '../level/tiles';
import type { Entry, TileRow } from '../level/types';
import { capitalised } from '../level/words';
import { level } from '../state/work';
import type { Tool } from './tools';

export const groups = ['Basic', 'Ground', 'Turns', 'Things', 'Own'] as const;
export type Group = (typeof groups)[number];

export interface Offer {
  name: string;
  group: Group;
  /** One, or the brushes to choose from. */
  tools: Tool[];
  /** A brush shows its tile instead. */
  icon?: LucideIcon;
  key?: string;
  tip?: string;
}

const others: Offer[] = [
  {
    name: 'Erase',
    group: 'Basic',
    tools: ['erase'],
    icon: Eraser,
    key: 'e',
    tip: 'Takes away a thin wall, or the topmost thing on a cell.',
  },
  {
    name: 'Thin wall',
    group: 'Basic',
    tools: ['thin'],
    icon: SquareDashedBottom,
    key: 't',
    tip: 'Click or drag along the line between cells, or press Shift and an arrow.',
  },
  { name: 'Piece', group: 'Basic', tools: ['piece'], icon: CircleUser, key: 's' },
  { name: 'Goal', group: 'Basic', tools: ['goal'], icon: Star, key: 'g' },
  {
    name: 'Pan',
    group: 'Basic',
    tools: ['pan'],
    icon: Hand,
    key: 'h',
    tip: 'One finger scrolls instead of painting. Two always scroll and zoom.',
  },
  { name: 'Deflector', group: 'Turns', tools: ['deflector'], icon: Slash, key: 'd' },
  {
    name: 'Block',
    group: 'Things',
    tools: ['blocks'],
    icon: Box,
    key: 'b',
    tip: 'A piece pushes it. It fills a pit. Paint over it to take it away.',
  },
  {
    name: 'Target',
    group: 'Things',
    tools: ['targets'],
    icon: SquareDashed,
    tip: 'To win, every target must hold a block.',
  },
];

function groupOf(row: TileRow): Group {
  const ways = Object.values(entriesOf(row));
  if (row.turn ?? row.portal ?? (ways.includes('open') && ways.includes('solid'))) return 'Turns';
  return (row.gem ?? row.key ?? row.switch ?? row.door) ? 'Things' : 'Ground';
}

const either = new Intl.ListFormat('en', { type: 'disjunction' });

/** What a tile does, from its properties. */
export function tipOf(row: TileRow, nameOf: (tile: string) => string): string {
  const when = (entry: Entry) => {
    const ways = directions.filter((way) => entriesOf(row)[way] === entry);
    const named = either.format(ways.map((way) => directionNames[way]));
    return ways.length === 0 ? undefined : ways.length === 4 ? '' : ` heading ${named}`;
  };
  const [solid, pit] = [when('solid'), when('pit')];
  const way = directions.find((each) => each === row.turn);
  const sentences = [
    solid !== undefined && `It blocks a piece${solid}.`,
    pit !== undefined && `To enter it${pit} is a death.`,
    row.stop && 'A sliding piece stops on it.',
    row.turn && (way ? `It sends a piece ${directionNames[way]}.` : 'It turns a piece aside.'),
    row.after && `Once a piece leaves, it becomes ${nameOf(row.after)}.`,
    row.gem && 'To win, every gem must be taken.',
    row.key && `It turns ${row.key} on.`,
    row.switch && `It flips ${row.switch}.`,
    row.door &&
      `It is open while ${row.door.replace('!', '')} is ${row.door.startsWith('!') ? 'off' : 'on'}.`,
    row.portal && 'It puts a piece on its other end.',
    row.blocks && (row.blocks === 'fill' ? 'A block fills it.' : 'It keeps blocks out.'),
    row.cost && `A step on to it costs ${row.cost}. It is for Walk.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

const standardOffers = computed(() => {
  const builtIn = builtInTypes.value
    .filter(({ symbol }) => symbol !== floor)
    .map((type): Brush => {
      const [family = '', option] = type.name.split('_');
      return { family, option, symbol: type.symbol, row: rowOf(type) };
    });
  const brushes = [...builtIn, ...commonBrushes];
  const taken = new Set(others.map(({ key }) => key));
  const families = [...new Set(brushes.map(({ family }) => family))].map((family): Offer => {
    const tools = brushes.filter((brush) => brush.family === family);
    const { symbol = '', row = {} } = tools[0] ?? {};
    const type = builtInTypes.value.find((each) => each.symbol === symbol);
    const wanted = [
      type && /[A-Z]/.test(symbol) ? symbol.toLowerCase() : '',
      ...Array.from(family),
    ];
    const key = wanted.find((each) => /[a-z]/.test(each) && !taken.has(each));
    taken.add(key);
    return {
      name: capitalised(family),
      group: type?.breakable ? 'Basic' : groupOf(row),
      tools,
      key,
    };
  });
  return [...families, ...others];
});

const ownRows = computed(() => level.value.tiles);

export const offers = computed(() => [
  ...standardOffers.value,
  ...Object.entries(ownRows.value ?? {}).map(([symbol, row]): Offer => ({
    name: `Tile ${symbol}`,
    group: 'Own',
    tools: [{ family: 'own', symbol, row }],
  })),
]);

const chosenGroup = signal<Group>('Basic');
/** The name of the offer last used in each group, and the place of the brush last used in each offer. */
const lastOffers = signal<Partial<Record<Group, string>>>({});
const lastBrushes = signal<Partial<Record<string, number>>>({});

export const group = computed(() => chosenGroup.value);
export const offersInGroup = computed(() =>
  offers.value.filter((each) => each.group === group.value),
);
/** Undefined in a group that is empty. */
export const offer = computed(
  () =>
    offersInGroup.value.find(({ name }) => name === lastOffers.value[group.value]) ??
    offersInGroup.value.at(0),
);
export const tool = computed(
  () => offer.value?.tools[lastBrushes.value[offer.value.name] ?? 0] ?? 'pan',
);

export function chooseGroup(next: Group) {
  chosenGroup.value = next;
}

export function chooseOffer(next: Pick<Offer, 'name' | 'group'>) {
  lastOffers.value = { ...lastOffers.value, [next.group]: next.name };
  chooseGroup(next.group);
}

export function chooseTool(next: Tool) {
  const { name = '', tools = [] } = offer.value ?? {};
  lastBrushes.value = { ...lastBrushes.value, [name]: tools.indexOf(next) };
}
