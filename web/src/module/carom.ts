// The public ES module. Its types are written out here, so that carom.d.ts stands alone.
import { compile, wasmUrl } from '../core/compile';
import { instantiate, type Core } from '../core/instance';
import type { CallName, Extras, Request } from '../core/protocol';

/** [row, col], from 0 at the top left. */
export type Cell = [row: number, col: number];

/** How a level is played. What is left out takes the default of the rules. */
export interface Settings {
  rules?: 'slide' | 'walk' | 'dig' | 'curling' | 'tilt';
  arrive?: 'stop' | 'touch';
  edge?: 'wall' | 'fall';
  minimize?: 'moves' | 'breaks' | 'distance';
  max_moves?: number;
  max_breaks?: number;
  must_turn?: boolean;
}

/** A level in Carom's JSON format. */
export interface Level extends Settings {
  carom?: number;
  name?: string;
  grid: string[];
  thin_walls?: [row: number, col: number, side: 'U' | 'D' | 'L' | 'R'][];
  deflectors?: { at: Cell; shape: '/' | '\\'; colour: string }[];
  pieces?: Record<string, Cell>;
  goals?: { at: Cell; piece?: string }[];
  meta?: unknown;
}

/** Work that reaches a limit ends with the status `limit`. */
export interface Limits {
  /** In seconds, above 0. */
  time_limit?: number;
  /** In MB, above 0. The default is 1024. */
  memory_limit?: number;
}

/** The words of a `reason` are for people, and may change. */
export type Result =
  | {
      status: 'solved';
      moves: number;
      breaks: number;
      distance: number;
      route: string;
      broken: Cell[];
    }
  | { status: 'unsolvable'; reason: string }
  | { status: 'limit'; reason: string; lower_bound: number };

export interface GenerateOptions extends Limits {
  rows: number;
  cols: number;
  /** The par, or a range over which the levels ramp up. */
  moves: number | [least: number, most: number];
  /** The default is 1. */
  count?: number;
  /** 0 to 2^53. The default is 0. */
  seed?: number;
  /** 1 to 8. The default is 1. */
  pieces?: number;
  no_traps?: boolean;
  unique?: boolean;
  settings?: Settings;
}

export type Generated =
  { status: 'solved'; levels: Level[] } | { status: 'limit'; levels: Level[]; reason: string };

/** Each call runs to its end on the calling thread, and throws CaromError for bad input. */
export interface Carom {
  /** Finds an optimal route, or proves that there is none. Text may be in any of Carom's formats. */
  solve(level: Level | string, limits?: Limits): Result;
  /** The same options give the same levels as `carom generate`, on any platform. */
  generate(options: GenerateOptions): Generated;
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

function answer<Name extends CallName>(
  core: Core,
  name: Name,
  request: Request<Name>,
  extras?: Extras,
) {
  const reply = core(name, request, extras);
  if ('answer' in reply) return reply.answer;
  throw new CaromError(reply.error.message, reply.error.line, reply.error.column);
}

function solve(core: Core, level: Level | string, { time_limit, memory_limit }: Limits): Result {
  const text = typeof level === 'string' ? level : JSON.stringify(level);
  return answer(core, 'solve', { level: text, steps: false, time_limit, memory_limit });
}

function generate(core: Core, { moves, ...options }: GenerateOptions): Generated {
  const [min_par, max_par] = Array.isArray(moves) ? moves : [moves, moves];
  const levels: Level[] = [];
  const onNews: Extras['onNews'] = (news) => {
    if ('made' in news) levels.push(JSON.parse(news.made.json) as Level);
  };
  const { status, reason } = answer(core, 'generate', { ...options, min_par, max_par }, { onNews });
  return status === 'solved' ? { status, levels } : { status: 'limit', levels, reason };
}

/** Starts a solver from the address or the bytes of carom.wasm; by default, the one beside this. */
export async function load(wasm?: URL | string | BufferSource): Promise<Carom> {
  const source = wasm ?? wasmUrl();
  const isAddress = typeof source === 'string' || source instanceof URL;
  const core = await instantiate(await (isAddress ? compile(source) : WebAssembly.compile(source)));
  return {
    solve: (level, limits = {}) => solve(core, level, limits),
    generate: (options) => generate(core, options),
  };
}
