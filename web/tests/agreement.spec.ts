// The WebAssembly build against the native one.
import { readFileSync } from 'node:fs';
import { instantiate, type Core } from '../src/core/instance';
import type * as Module from '../src/module/carom';
import { carom, caromJson, linesOf, root } from './support/native';
import { expect, test } from './support/studio';

/** Seeded boards with every tile. Some are wider than a machine word or a vector. */
function randomLevels(count: number, settings: object, maxSide: number, pieces = 1): string[] {
  let state = 1;
  const below = (bound: number) => (state = (state * 48271) % 0x7fffffff) % bound;
  return Array.from({ length: count }, () => {
    const [rows, cols] = [3 + below(maxSide - 2), 3 + below(maxSide - 2)];
    const row = () => Array.from({ length: cols }, () => '####X_O'[below(28)] ?? '.').join('');
    const grid = ['.'.repeat(cols), ...Array.from({ length: rows - 2 }, row), `${row().slice(1)}G`];
    const starts = ['a', 'b', 'c'].slice(0, pieces).map((name, col) => [name, [0, col]] as const);
    return JSON.stringify({ ...settings, grid, pieces: Object.fromEntries(starts) });
  });
}

const small = [
  ...randomLevels(30, {}, 12),
  ...randomLevels(15, { rules: 'dig' }, 12),
  ...randomLevels(15, { rules: 'curling', edge: 'wall' }, 6),
  ...randomLevels(15, { rules: 'tilt' }, 7, 2),
  ...randomLevels(15, { must_turn: true }, 6, 2),
];
const large = [
  ...randomLevels(20, { arrive: 'touch', minimize: 'distance' }, 200),
  ...randomLevels(20, {}, 300),
  ...randomLevels(20, { rules: 'walk' }, 300),
  ...randomLevels(20, { rules: 'walk', max_breaks: 2 }, 200),
  ...randomLevels(20, { rules: 'dig' }, 300),
];

const pick = (from: object | undefined, keys: string) =>
  keys.split(' ').map((key) => (from as Record<string, unknown> | undefined)?.[key]);

test('the module solves as the command does, routes included', async ({ studio }) => {
  const deals = ['', ' --deflectors', ' --robots 5'].flatMap((flags) =>
    linesOf(carom(`deal --count 10 --seed 3 --json${flags}`)),
  );
  const levels = [...small, ...large, ...deals];
  const results = await studio.page.evaluate(async (levels) => {
    const { load } = (await import(
      new URL('module/carom.js', location.href).href
    )) as typeof Module;
    const solver = await load();
    return levels.map((level) => solver.solve(level));
  }, levels);
  const keys = 'status moves distance route';
  const native = caromJson('solve - --threads 1', levels.join('\n'));
  expect(results.map((result) => pick(result, keys))).toEqual(
    native.map((line) => pick(line, keys)),
  );
  expect(new Set(results.map(({ status }) => status))).toEqual(new Set(['solved', 'unsolvable']));
});

test('the module makes the same levels for a seed', async ({ studio }) => {
  const orders: Record<string, Module.GenerateOptions> = {
    '--size 12x12 --moves 30 --no-traps --unique --count 3 --seed 1': {
      rows: 12,
      cols: 12,
      moves: 30,
      no_traps: true,
      unique: true,
      count: 3,
      seed: 1,
    },
    '--size 8x10 --moves 5..20 --arrive touch --count 4 --seed 9007199254740991': {
      rows: 8,
      cols: 10,
      moves: [5, 20],
      settings: { arrive: 'touch' },
      count: 4,
      seed: 2 ** 53 - 1,
    },
    '--size 6x6 --moves 8 --pieces 2 --count 2': {
      rows: 6,
      cols: 6,
      moves: 8,
      pieces: 2,
      count: 2,
    },
    '--size 7x7 --moves 6 --rules curling': {
      rows: 7,
      cols: 7,
      moves: 6,
      settings: { rules: 'curling' },
    },
  };
  const packs = await studio.page.evaluate(async (orders) => {
    const { load } = (await import(
      new URL('module/carom.js', location.href).href
    )) as typeof Module;
    const solver = await load();
    return orders.map((order) => solver.generate({ ...order, time_limit: 200 }).levels);
  }, Object.values(orders));
  expect(packs).toEqual(Object.keys(orders).map((flags) => caromJson(`generate ${flags}`)));
});

test('analyses and repairs agree with the command', async () => {
  const core: Core = await instantiate(
    await WebAssembly.compile(readFileSync(`${root}/build/wasm/carom.wasm`)),
  );
  const keys = 'status optimal_routes states traps trap_cells idle_walls deaths difficulty';
  caromJson('analyze -', small.join('\n')).forEach((native, index) => {
    const level = small[index] ?? '';
    const reply = core('analyze', { level, editor: true });
    expect(pick(reply, keys), level).toEqual(pick(native, keys));
    const [deathCells] = pick(reply, 'death_cells');
    expect((deathCells as unknown[]).length > 0, level).toBe(Number(native.deaths) > 0);
  });

  const broken = randomLevels(20, {}, 7);
  caromJson('repair - --no-traps --threads 1', broken.join('\n')).forEach((native, index) => {
    const level = broken[index] ?? '';
    const reply = core('repair', {
      level,
      editor: true,
      no_traps: true,
      edits: 'both',
      alternatives: 0,
    });
    expect(pick(reply, 'status add remove'), level).toEqual(pick(native, 'status add remove'));
  });
});
