// The package, packed and installed in a fresh project outside the checkout.
import { expect, test } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, preview } from 'vite';
import type * as Module from '../src/module/carom';
import { carom as command, caromJson, root } from './support/native';

let project: string;
let carom: Module.Carom;

const run = (program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd: project, encoding: 'utf8' });

test.beforeAll(async () => {
  project = mkdtempSync(join(tmpdir(), 'carom-'));
  run('npm', 'init', '-y');
  const packed = run('npm', 'pack', '--silent', `${root}/build/studio/module`).trim();
  run('npm', 'install', '--offline', '--no-audit', '--no-fund', packed);
  const installed = pathToFileURL(`${project}/node_modules/carom/carom.js`);
  carom = await ((await import(installed.href)) as typeof Module).load();
});

test.afterAll(() => rmSync(project, { recursive: true }));

test('the example solves both core problems', () => {
  copyFileSync(`${root}/examples/javascript/solve.mjs`, `${project}/solve.mjs`);
  expect(run(process.execPath, 'solve.mjs')).toBe(
    'fewest moves: RD\nfewest walls: 2\nR: unfinished\nD: won\n',
  );
  expect(run('npm', 'ls')).toContain(command('--version').replace(' ', '@'));
});

test('its types check a program', () => {
  writeFileSync(
    `${project}/typed.mts`,
    `import { load } from 'carom';
     const carom = await load();
     const repair = carom.repair('S.G.', { difficulty: [1, null] });
     if (repair.status === 'solved') carom.game(repair.level).move('R').events[0]?.at[1].toFixed();
     // @ts-expect-error
     carom.generate({ rows: 5, cols: 5, mechanics: ['dragon'] });`,
  );
  const flags = ['--strict', '--noEmit', '--module', 'nodenext', 'typed.mts'];
  expect(run(`${root}/web/node_modules/.bin/tsc`, ...flags)).toBe('');
});

test('a bundler finds its WebAssembly', async ({ page }) => {
  const script = `import { load } from 'carom'; document.title = (await load()).solve('S.G').route;`;
  writeFileSync(`${project}/index.html`, `<script type="module">${script}</script>`);
  const options = { root: project, configFile: false, logLevel: 'warn' } as const;
  await build(options);
  const server = await preview({ ...options, preview: { port: 0, host: '127.0.0.1' } });
  await page.goto(String(server.resolvedUrls?.local[0]));
  await expect(page).toHaveTitle('R');
  await server.close();
});

test('each call answers as its command does', () => {
  const level = 'S..#.\n.#...\n...#G\n#.#..\n';
  const line = (words: string) => {
    const [name, ...flags] = words.split(' ');
    return { ...caromJson([name, '-', ...flags].join(' '), level)[0], name: undefined };
  };
  const walk = { rules: 'walk' } as const;
  expect(carom.solve(level, { ...walk, count_only: true })).toEqual(
    line('solve --rules walk --count-only'),
  );
  expect(carom.solveAll(level, walk)).toEqual(line('solve --rules walk --all'));
  expect(carom.replay(level, 'RU')).toEqual(line('replay --route RU'));
  expect(carom.table(level)).toEqual(line('table'));
  expect(carom.repair(level, { moves: 7 })).toEqual(line('repair --moves 7 --threads 1'));
  expect(carom.connect(level, { legend: '.=wall,#=floor' })).toEqual(
    line('connect --legend .=wall,#=floor'),
  );
  const analysis = { ...line('analyze --unique'), name: '' };
  expect(carom.analyze(level, { unique: true })).toEqual(analysis);
  expect(carom.analyzePack([level], { unique: true })).toEqual([analysis]);
  expect(carom.deal({ seed: 4, count: 2 })).toEqual(caromJson('deal --seed 4 --count 2'));
  expect(carom.judge('boj-2665', '2\n10\n01\n').text).toBe(
    command('judge boj-2665', '2\n10\n01\n'),
  );
  expect(carom.render(level, { traps: true })).toMatch(/^<svg.*traps/s);

  const pair: [Module.Cell, Module.Cell] = [
    [0, 4],
    [3, 1],
  ];
  expect(carom.solveQueries(level, [pair], walk).results).toMatchObject([{ moves: 6 }]);

  const lakes = carom.read(readFileSync(`${root}/examples/lakes.ldtk`, 'utf8'));
  expect(lakes.map(({ name }) => name)).toEqual(['Pond', 'Lake']);
  expect(carom.convert(lakes, 'txt')).toBe(command('convert examples/lakes.ldtk -o -'));
});

test('a campaign and a room give the levels of the command', () => {
  const world = { name: 'Mine', size: '7x7', levels: 2, difficulty: '1..3' };
  const campaign: Module.Campaign = { worlds: [{ ...world, mechanics: ['pit'] }] };
  writeFileSync(`${project}/worlds.json`, JSON.stringify(campaign));
  expect(carom.campaign(campaign, { record: true }).levels).toEqual(
    caromJson(`campaign ${project}/worlds.json --record`),
  );
  const room = readFileSync(`${root}/examples/room.txt`, 'utf8');
  expect(carom.generate({ room, moves: 6, mechanics: ['gem:2'], walls: [0, 20] }).levels).toEqual(
    caromJson('generate --room examples/room.txt --moves 6 --with gem:2 --walls 0..20'),
  );
});

test('a game moves, refuses, takes back and is saved', () => {
  const level = { grid: ['S*#', 'O.G'] };
  const game = carom.game(level);
  expect(game.move('D')).toMatchObject({ legal: false, death: true, played: '' });
  expect(game.move('R').events.map(({ kind }) => kind)).toContain('took');
  expect(carom.game(level, { played: game.state.played }).hint()).toMatchObject({ move: 'D' });
  expect(game.undo()).toMatchObject({ played: '', gems: [[0, 1]] });
  expect(() => game.move('sideways')).toThrow('move');
  expect(() => carom.game(level, { speed: 2 } as object)).toThrow("no option 'speed'");
});

test('a listener can call the solver, stop it, or throw', () => {
  const order = { rows: 8, cols: 8, moves: 9, count: 1e6 };
  const routes: unknown[] = [];
  const made = ({ level }: Module.Made) => routes.push(carom.solve(level).status) >= 3;
  expect(carom.generate({ ...order, made }).status).toBe('limit');
  expect(routes.slice(0, 3)).toEqual(['solved', 'solved', 'solved']);
  expect(carom.generate({ ...order, progress: () => true }).status).toBe('limit');
  const fail = () => {
    throw new RangeError('mine');
  };
  expect(() => carom.generate({ ...order, made: fail })).toThrow(RangeError);
  expect(carom.solve('S.G').status).toBe('solved');
});

test("the robots' node count and the engines' routes are the native ones", () => {
  expect(run(process.execPath, `${root}/build/wasm/signature.js`)).toBe(
    run(`${root}/build/release/signature`),
  );
});
