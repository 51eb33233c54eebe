// The calls of src/api, with the shape of each request and answer. One that is named for a command
// answers with the line that the command prints with --json, and `editor` adds what a page needs.
import type { TileType } from '../level/tiles';
import type { Cell, Goal, Heading, Level, Settings, Tile } from '../level/types';

export type Status = 'solved' | 'unsolvable' | 'limit';

export interface Limits {
  /** Seconds. */
  time_limit?: number;
  /** MB. */
  memory_limit?: number;
}

/** Null is an open end. */
export type Range = [least: number | null, most: number | null];

export interface Demands {
  /** For par. */
  moves?: Range;
  difficulty?: Range;
  no_traps?: boolean;
  unique?: boolean;
  no_deaths?: boolean;
}

export interface Move {
  piece: string;
  direction: Heading;
}

/** What happens in a move besides a piece's travel. carom/event.hpp lists the kinds. */
export interface Event {
  kind: string;
  piece: string;
  at: Cell;
  /** What the cell holds afterwards. Empty for a level's own tile that has lost its gem. */
  tile: Tile;
}

export interface Effects {
  events?: Event[];
  /** The flags that are on afterwards, if any has changed. */
  flags?: string[];
}

/** A move and all that it does. */
export interface Step extends Move, Effects {
  /** For each piece that moves, the cell that it leaves and then those that it enters. */
  paths: { piece: string; cells: Cell[] }[];
  broken?: Cell;
}

export interface Score {
  moves: number;
  breaks: number;
  distance: number;
  /** Where the level has blocks. */
  pushes?: number;
  /** Where it has costs or diagonals. */
  cost?: number;
}

/** Under rules that break no walls, only `editor` gives `breaks` and `broken`. */
export type Result = { name: string } & (
  | ({ status: 'solved'; route: string; broken: Cell[] } & Score)
  | { status: 'unsolvable'; reason: string }
  | { status: 'limit'; reason: string; lower_bound: number }
);

export type Solution = Result & { steps: Step[] };

export interface Attempt extends Score {
  won: boolean;
  gems_left: number;
  /** What the pieces take by starting where they do. */
  opening: Effects;
  /** The legal moves. */
  steps: Step[];
  /** Why the move after them is not allowed. */
  refusal?: string;
}

/** A move off the optimal route that dies, enters a trap, or adds `points` of difficulty. */
export interface WrongTurn {
  /** As in a route: "U" or "red:U". */
  move: string;
  from: Cell;
  to: Cell;
  leads_to: 'detour' | 'trap' | 'death';
  points?: number;
}

/** At a limit, what is missing is not known. */
export interface Analysis {
  status: Status;
  reason?: string;
  solution: Solution;
  optimal_routes?: number;
  states?: number;
  traps?: number;
  trap_cells?: Cell[];
  idle_walls?: Cell[];
  idle_things?: Cell[];
  deaths?: number;
  death_cells?: Cell[];
  difficulty?: number;
  decisions?: Cell[];
  wrong_turns?: WrongTurn[];
}

export type EditKinds = 'both' | 'add' | 'remove';

export interface Repair {
  remove: Cell[];
  add: Cell[];
  /** If it was demanded. */
  difficulty?: number;
  /** After the edits. */
  level: Level;
  solution: Solution;
}

export type Repairs = { repairs: Repair[] } & (
  | { status: 'solved' }
  | { status: 'unsolvable'; reason: string }
  | { status: 'limit'; reason: string; lower_bound: number }
);

export interface Order extends Demands {
  rows: number;
  cols: number;
  settings?: Settings;
  pieces?: number;
  /** Each as "pit" or "pit:2". */
  mechanics?: string[];
  symmetry?: 'none' | 'mirror' | 'rotate';
  count?: number;
  seed?: number;
}

export interface RuleBook {
  settings: Settings;
  in_force: Settings;
  /** What these rules have where nothing is set. */
  defaults: Settings;
  /** What has a meaning under these rules. */
  allowed: Partial<Record<'arrive' | 'edge' | 'minimize' | 'win' | 'push' | 'diagonal', string[]>> &
    Record<'max_breaks' | 'must_turn', boolean>;
}

export interface Reading {
  levels: Level[];
  notes: string[];
  /** Of the levels of a pack that could not be read. */
  faults: Fault[];
  /** In place of levels, if that is what the text is. */
  game_id?: string;
}

export interface Target {
  at: Cell;
  colour: string;
  shape: 'circle' | 'triangle' | 'square' | 'hexagon' | 'vortex';
}

export interface Setup {
  tiles: number[];
  deflectors: boolean;
  /** In the order of `Table.colours`. */
  robots: Cell[];
  goal: Goal;
}

/** A position of Ricochet Robots. */
export interface Table {
  setup: Setup;
  level: Level;
  targets: Target[];
  colours: string[];
  tile_names: string[];
  game_id?: string;
}

/** A board that has one printed tile in all four places. */
export interface PrintedTile {
  name: string;
  level: Level;
  targets: Target[];
}

export interface Marks {
  /** A route, as text. */
  played?: string;
  traps?: Cell[];
  idle_walls?: Cell[];
  idle_things?: Cell[];
  /** Whether to work them out and draw them. */
  wrong_turns?: boolean;
}

export interface Progress {
  lower_bound: number;
  best?: number;
  states: number;
}

export interface Made {
  level: Level;
  moves: number;
}

/** `levels` are as `carom generate --json` writes them. */
export type Pack = { levels: object[]; nearest?: Made } & (
  { status: 'solved'; reason?: string } | { status: 'limit'; reason: string }
);

/** What a call tells before its answer. */
export type News = { progress: Progress } | { made: Made } | { best: Repair } | { note: string };

/** `level` is text in any format, and `played` is a route as text. */
type On<Rest> = { level: string } & Rest;
type Source = { file: string; legend: string; max_side: number };
type Editor = { editor: true };

interface Calls {
  solve: [On<Limits & { played?: string; editor: boolean }>, Solution];
  analyze: [On<Limits & Editor & { idle_walls?: boolean; difficulty?: Range }>, Analysis];
  repair: [On<Limits & Editor & Demands & { edits: EditKinds; alternatives: number }>, Repairs];
  generate: [
    (Order | (Omit<Order, 'rows' | 'cols'> & { room: string })) & Limits & Partial<Editor>,
    Pack,
  ];
  /** `campaign` is what the command's file holds. */
  campaign: [{ campaign: object | string } & Limits & Editor, Pack];
  table: [On<Limits>, { status: Status; reason?: string }];
  play: [On<{ played: string }>, Attempt];
  /** The settings given beside `settings` are laid over them. `terrain` is for the defaults. */
  rules: [{ settings: Settings; terrain?: boolean } & Settings, RuleBook];
  tiles: [Record<string, never>, { tiles: TileType[] }];
  read: [Source & { max_levels: number }, Reading];
  read_picture: [Source & { width: number; height: number }, Reading];
  write: [On<Marks & Limits & { format: 'text' | 'json' | 'svg' }>, { text: string }];
  robots_deal: [{ seed: number; robots: number; deflectors: boolean }, Table];
  robots_setup: [{ game_id: string } | { setup: Setup }, Table];
  robots_tiles: [{ deflectors: boolean }, { tiles: PrintedTile[] }];
}

export type CallName = keyof Calls;
export type Request<Name extends CallName> = Calls[Name][0];
export type Answer<Name extends CallName> = Calls[Name][1];

/** Bad input. Lines and columns count from 1, and are absent if unknown. */
export interface Fault {
  status: 'error';
  message: string;
  file?: string;
  line?: number;
  column?: number;
}

export type Reply<Name extends CallName> = Answer<Name> | Fault;

export const isFault = (reply: object): reply is Fault =>
  'status' in reply && reply.status === 'error';

export interface Extras {
  /** A file's contents or a picture's pixels. */
  bytes?: Uint8Array;
  onNews?: (news: News) => void;
}
