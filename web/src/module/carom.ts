// The public ES module. Its types are written out here, so that carom.d.ts stands alone.
import { compile, wasmUrl } from '../core/compile';
import { instantiate } from '../core/instance';
import { callsOn } from './calls';

/** [row, col], from 0 at the top left. */
export type Cell = [row: number, col: number];

/** How a level is played. What is left out takes the default of the rules. */
export interface Settings {
  rules?: 'slide' | 'walk' | 'dig' | 'curling' | 'tilt';
  arrive?: 'stop' | 'touch';
  edge?: 'wall' | 'fall' | 'wrap';
  minimize?: 'moves' | 'breaks' | 'distance' | 'pushes' | 'cost';
  max_moves?: number;
  max_breaks?: number;
  must_turn?: boolean;
  win?: 'any' | 'all' | 'shape';
  push?: 'shove' | 'kick';
  diagonal?: 'never' | 'strict' | 'always';
}

type Entry = 'open' | 'solid' | 'pit';

/** What a tile of a level's own does. */
export interface Tile {
  enter?: Entry | Partial<Record<'U' | 'D' | 'L' | 'R', Entry>>;
  stop?: boolean;
  turn?: 'U' | 'D' | 'L' | 'R' | '/' | '\\';
  after?: string;
  gem?: boolean;
  key?: string;
  switch?: string;
  door?: string;
  portal?: string;
  blocks?: 'open' | 'solid' | 'fill';
  cost?: number;
}

/** A level in Carom's JSON format. */
export interface Level extends Settings {
  carom?: number;
  name?: string;
  grid: string[];
  thin_walls?: [row: number, col: number, side: 'U' | 'D' | 'L' | 'R'][];
  deflectors?: { at: Cell; shape: '/' | '\\'; colour: string }[];
  pieces?: Record<string, Cell>;
  goals?: { at: Cell; piece?: string | string[] }[];
  tiles?: Record<string, Tile>;
  blocks?: Cell[];
  targets?: Cell[];
  costs?: number[][];
  meta?: unknown;
}

/** A level, or its text in any format but PNG and Tiled. */
export type Source = Level | string;

/** How to read a level. The settings override its own. */
export interface ReadOptions extends Settings {
  legend?: string;
  layers?: string[];
  /** Start on this cell. */
  from?: Cell;
  /** Make this cell the only goal. */
  to?: Cell;
}

export interface Progress {
  /** The answer is proved to be at least this. */
  lower_bound: number;
  best?: number;
  states: number;
}

/** Work that reaches a limit, or is stopped, ends with the status `limit`. */
export interface Limits {
  /** In seconds, above 0. */
  time_limit?: number;
  /** In MB, above 0. The default is 1024. */
  memory_limit?: number;
  /** Called about 20 times a second. Return true to stop. */
  progress?: (progress: Progress) => unknown;
}

export type SearchOptions = ReadOptions & Limits;

/** Null is an open end. */
export type Range = [least: number | null, most: number | null];

export interface Demands {
  /** The par, or its range. */
  moves?: number | Range;
  difficulty?: Range;
  no_traps?: boolean;
  no_deaths?: boolean;
  unique?: boolean;
}

export interface Score {
  moves: number;
  breaks: number;
  distance: number;
  /** Where the level has blocks: the moves in which one moves. */
  pushes?: number;
  /** Where it has costs or diagonals. */
  cost?: number;
}

export type Status = 'solved' | 'unsolvable' | 'limit';

/** The words of a `reason` are for people, and may change. */
export type Result =
  | ({ status: 'solved'; route: string; broken: Cell[]; lurd?: string; hint?: number } & Score)
  | { status: 'unsolvable'; reason: string }
  | { status: 'limit'; reason: string; lower_bound: number };

/** With `count_only`, a solved level has just the number that it minimises. */
export type Count = { status: Status; reason?: string; lower_bound?: number } & Partial<Score>;

export interface SolveOptions extends SearchOptions {
  /** A route to go on from. */
  played?: string;
  /** Give only this many moves of the route. */
  hint?: number;
  /** On foot, pick an optimal route near the straight line. */
  straight?: boolean;
}

export type Solutions = Result & { solutions?: string[]; more_solutions?: boolean };

export interface QueryOptions extends SearchOptions {
  count_only?: boolean;
  straight?: boolean;
}

export interface QueryResults {
  status: 'done' | 'limit';
  reason?: string;
  results: (Count & { from: Cell; to: Cell; route?: string; broken?: Cell[] })[];
}

export interface Replay extends Omit<Score, 'breaks'> {
  status: 'won' | 'unfinished' | 'illegal';
  legal: boolean;
  wins: boolean;
  bad_move?: number;
  breaks?: number;
  broken?: Cell[];
  reason?: string;
}

export interface AnalyzeOptions extends SearchOptions, Demands {
  /** False saves the time of finding idle walls and things. */
  idle_walls?: boolean;
}

export interface PackOptions extends Settings, Limits, Demands {
  idle_walls?: boolean;
  /** The par in each level's `meta` still holds. */
  recorded?: boolean;
  /** Difficulty never falls within a world. */
  rising?: boolean;
  /** No level is an earlier one, turned or flipped. */
  distinct?: boolean;
}

export interface WrongTurn {
  after: number;
  move: string;
  from: Cell;
  to: Cell;
  leads_to: 'detour' | 'trap' | 'death';
  extra?: number;
  points?: number;
}

/** What is missing does not apply, or was not found before a limit. */
export interface Analysis extends Count {
  name: string;
  route?: string;
  optimal_routes?: number;
  optimal_routes_rounded?: boolean;
  optimal_routes_log10?: number;
  states?: number;
  traps?: number;
  trap_cells?: Cell[];
  trap_route?: string;
  deaths?: number;
  death_route?: string;
  idle_walls?: Cell[];
  idle_things?: Cell[];
  difficulty?: number;
  decisions?: Cell[];
  wrong_turns?: WrongTurn[];
  /** The demands that the level does not meet. */
  failed?: string[];
}

export interface Position {
  pieces: Record<string, Cell>;
  /** The fewest left to win. A trap has none. */
  moves?: number;
  best: string[];
  /** For each legal move, the index of the position that it leads to. */
  next: Partial<Record<string, number>>;
  blocks?: Cell[];
  tiles?: { at: Cell; tile: string; gem?: false }[];
  flags?: string[];
  dropped?: string[];
  moved_vertically?: string[];
  moved_horizontally?: string[];
}

export type Table =
  | { status: 'solved' | 'unsolvable'; moves?: number; positions: Position[] }
  | { status: 'limit'; reason: string };

export interface RepairOptions extends SearchOptions, Demands {
  edits?: 'both' | 'add' | 'remove';
  max_edits?: number;
  /** How many other repairs of the same size to list. */
  alternatives?: number;
  /** Cells to leave as they are. */
  keep?: Cell[];
}

export interface Edits {
  edits: number;
  remove: Cell[];
  add: Cell[];
  moves: number;
  route: string;
  difficulty?: number;
}

type Repaired = Edits & { level: Level; alternatives?: Edits[] };

/** At a limit it has the best repair so far, if there is one. */
export type Repair =
  | ({ status: 'solved' } & Repaired)
  | { status: 'unsolvable'; reason: string }
  | ({ status: 'limit'; reason: string; lower_bound: number } & Partial<Repaired>);

export interface Connection {
  status: Status | 'feasible';
  breaks?: number;
  broken?: Cell[];
  lower_bound?: number;
  regions?: number;
  reason?: string;
  level?: Level;
}

export interface Made {
  level: Level;
  moves: number;
  difficulty?: number;
}

export interface MakeOptions extends Limits {
  /** Make none of these, turned or flipped. */
  exclude?: Source[];
  /** Write each level's par, route and difficulty into its `meta`. */
  record?: boolean;
  /** Called with each level as it is made. Return true to stop. */
  made?: (made: Made) => unknown;
}

export type Mechanic =
  'rough' | 'pit' | 'arrow' | 'mirror' | 'gem' | 'cracked' | 'portal' | 'door' | 'block';

interface Design {
  /** Such as `['pit:2', 'door']`. */
  mechanics?: (Mechanic | `${Mechanic}:${number}`)[];
  symmetry?: 'none' | 'mirror' | 'rotate';
  walls?: number | Range;
  /** 1 to 8. The default is 1. */
  pieces?: number;
  decoys?: boolean;
  /** 0 to 2^53. The default is 0. */
  seed?: number;
}

/** Over a range of `moves` or `difficulty`, the levels ramp up. */
export interface GenerateOptions extends MakeOptions, ReadOptions, Demands, Design {
  rows?: number;
  cols?: number;
  /** An outline to fill, in place of `rows` and `cols`. */
  room?: Source;
  /** The default is 1. */
  count?: number;
  /** In place of `moves`: as many as can be found in the time, or in so many `rounds`. */
  longest?: boolean;
  rounds?: number;
  settings?: Settings;
}

export interface World extends Settings, Design, Omit<Demands, 'difficulty'> {
  name?: string;
  /** Such as `'8x10'`. */
  size?: string;
  room?: Source;
  levels?: number;
  /** Such as `[2, 7]` or `'2..7'`. */
  difficulty?: [least: number, most: number] | string;
}

/** Its own keys hold for each world that does not give them. */
export interface Campaign extends World {
  worlds: World[];
}

export type Generated =
  | { status: 'solved'; levels: Level[]; reason?: string }
  | { status: 'limit'; levels: Level[]; reason: string; nearest?: Made };

export interface ConvertOptions extends ReadOptions {
  /** Leave out the pieces, goals, settings, name and meta. */
  board_only?: boolean;
}

export interface RenderOptions extends SearchOptions {
  board_only?: boolean;
  traps?: boolean;
  idle_walls?: boolean;
  heat?: boolean;
  animate?: boolean;
  /** In pixels. */
  cell_size?: number;
}

export interface DealOptions {
  seed?: number;
  robots?: 4 | 5;
  deflectors?: boolean;
  count?: number;
}

export interface GameState extends Score {
  status: 'won' | 'unfinished';
  /** The route so far. It saves the game. */
  played: string;
  legal_moves: string[];
  pushes: number;
  /** The tiles as they are now, with nothing on them. */
  grid: string[];
  pieces: Record<string, Cell>;
  blocks: Cell[];
  gems: Cell[];
  flags: string[];
}

export interface MoveResult extends GameState {
  legal: boolean;
  reason?: string;
  death?: boolean;
  /** What to animate, in order. Pass over a `kind` that you do not know. */
  events: { kind: string; piece: string; at: Cell }[];
}

/** A game that is won has no `move`. */
export type Hint =
  | { status: 'solved'; move?: string; moves: number }
  | { status: 'unsolvable' | 'limit'; reason: string };

export interface Game {
  readonly state: GameState;
  /** Takes `'U'` or, with several pieces, `'red:U'`. A move that is not legal changes nothing. */
  move(move: string): MoveResult;
  undo(moves?: number): GameState;
  /** The next move of a best way on, and how many that way takes. */
  hint(limits?: Limits): Hint;
}

/**
 * Each call runs to its end on the calling thread, and throws CaromError for bad input. That
 * includes an unknown option, except in `solve` and `generate`, which warn of it on the console.
 */
export interface Carom {
  /** Finds an optimal route, or proves that there is none. */
  solve(level: Source, options: SolveOptions & { count_only: true }): Count;
  solve(level: Source, options?: SolveOptions): Result;
  /** Lists the optimal routes, 100 at most by default. */
  solveAll(level: Source, options?: SearchOptions & { max_solutions?: number }): Solutions;
  /** Solves many starts and goals on a board that is read once. */
  solveQueries(map: Source, pairs: [from: Cell, to: Cell][], options?: QueryOptions): QueryResults;
  replay(level: Source, route: string, options?: ReadOptions): Replay;
  /** Starts a game, or goes on with one that was `played` so far. */
  game(level: Source, options?: ReadOptions & { played?: string }): Game;
  analyze(level: Source, options?: AnalyzeOptions): Analysis;
  analyzePack(levels: Source[], options?: PackOptions): Analysis[];
  /** Every position that play can reach, with its best moves. The start is first. */
  table(level: Source, options?: SearchOptions): Table;
  /** The fewest walls to add or remove, so that the level can be won and meets the demands. */
  repair(level: Source, options?: RepairOptions): Repair;
  /** The fewest walls to break, so that all the floor is joined. */
  connect(map: Source, options?: SearchOptions): Connection;
  /** The same options give the same levels as `carom generate`, on any platform. */
  generate(options: GenerateOptions): Generated;
  /** Takes what the file of `carom campaign` holds. */
  campaign(campaign: Campaign | string, options?: MakeOptions): Generated;
  /** The levels of a pack's text, which may be an LDtk project. */
  read(pack: string, options?: ConvertOptions): Level[];
  /** Writes levels in a format that is named by its extension, such as `txt` or `jsonl`. */
  convert(pack: Source | Level[], format: string, options?: ConvertOptions): string;
  /** Draws a level as SVG, with an optimal route unless the options ask for something else. */
  render(level: Source, options?: RenderOptions): string;
  /** Positions of Ricochet Robots. */
  deal(options?: DealOptions): Level[];
  /** The output that an online judge expects for this input. */
  judge(
    problem: string,
    input: string,
    limits?: Limits,
  ): { status: 'done' | 'limit'; text: string; reason?: string };
}

/** Bad input. The place is in a level's text, counted from 1, or 0 if there is none. */
export class CaromError extends Error {
  override readonly name: string = 'CaromError';

  constructor(
    message: string,
    readonly line: number = 0,
    readonly column: number = 0,
  ) {
    super(message);
  }
}

async function compileFrom(address: URL | string): Promise<WebAssembly.Module> {
  if (!String(address).startsWith('file:') || typeof process !== 'object') return compile(address);
  // Node.js cannot fetch a file. An import of its library would trouble bundlers for the web.
  const { readFile } = process.getBuiltinModule('node:fs/promises');
  return WebAssembly.compile(await readFile(new URL(address)));
}

/** Starts a solver from the address or the bytes of carom.wasm; by default, the one beside this. */
export async function load(wasm?: URL | string | BufferSource): Promise<Carom> {
  const source = wasm ?? wasmUrl();
  const isAddress = typeof source === 'string' || source instanceof URL;
  const module = await (isAddress ? compileFrom(source) : WebAssembly.compile(source));
  return callsOn(await instantiate(module), CaromError);
}
