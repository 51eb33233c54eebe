import { readFileSync } from 'node:fs';
import type * as Module from '../src/module/carom';
import { root } from './support/native';
import { expect, test } from './support/studio';

test('the example of the manual prints what it says', async ({ studio: { page } }) => {
  const manual = readFileSync(`${root}/docs/javascript.md`, 'utf8');
  const example = /```js\n(.*?)```/s.exec(manual)?.[1] ?? '';
  const promised = [...example.matchAll(/console\.log.*\/\/ (.*)/g)].map(([, line]) => line);
  const printed: string[] = [];
  page.on('console', (message) => printed.push(message.text()));
  await page.route('**/module/example.js', (route) =>
    route.fulfill({
      body: example.replace("'carom'", "'./carom.js'"),
      contentType: 'text/javascript',
    }),
  );
  await page.addScriptTag({ url: 'module/example.js', type: 'module' });
  await expect.poll(() => printed).toEqual(promised);
  expect(promised).not.toEqual([]);
});

test('bad input throws, a limit is a result, and the solver goes on', async ({ studio }) => {
  const outcomes = await studio.page.evaluate(async () => {
    const address = (file: string) => new URL(`module/${file}`, location.href).href;
    const { load, CaromError } = (await import(address('carom.js'))) as typeof Module;
    const carom = await load(await (await fetch(address('carom.wasm'))).arrayBuffer());
    const calls = [
      () => carom.solve('rules: fly\nS.G'),
      () => carom.solve('S.G', { time_limit: 0 }),
      () => carom.generate({ rows: 1e9, cols: 5, moves: 3 }),
      () => carom.generate({ rows: 5, cols: 5, moves: 2.5 }),
      () =>
        carom.solve(
          { grid: ['....G...', '........'], pieces: { a: [0, 0], b: [1, 1] } },
          { memory_limit: 0.001 },
        ),
      () => carom.solve({ grid: ['S.G'] }),
    ];
    return calls.map((call) => {
      try {
        return call();
      } catch (error) {
        return error instanceof CaromError && `${error.line}: ${error.message}`;
      }
    });
  });
  expect(outcomes).toEqual([
    expect.stringMatching(/^1: rules cannot be 'fly'/),
    '0: the time limit must be above 0 seconds',
    expect.stringContaining('1000000000'),
    expect.stringContaining('must be a whole number'),
    expect.objectContaining({ status: 'limit', reason: 'the memory limit was reached' }),
    { status: 'solved', moves: 1, breaks: 0, distance: 2, route: 'R', broken: [] },
  ]);
});

test('an unknown option and a guess of the reader are warnings', async ({ studio: { page } }) => {
  const warnings: string[] = [];
  page.on('console', (message) => message.type() === 'warning' && warnings.push(message.text()));
  const statuses = await page.evaluate(async () => {
    const { load } = (await import(
      new URL('module/carom.js', location.href).href
    )) as typeof Module;
    const carom = await load();
    const order = { rows: 5, cols: 5, moves: 2, noTraps: true };
    return [
      carom.solve('S#G', { rule: 'dig' } as Module.Limits).status,
      carom.generate(order).status,
      carom.solve('Cave one\nS.G', { time_limit: 60 }).status,
    ];
  });
  expect(statuses).toEqual(['unsolvable', 'solved', 'solved']);
  await expect
    .poll(() => warnings)
    .toEqual([
      expect.stringContaining("solve has no option 'rule'"),
      expect.stringContaining("generate has no option 'noTraps'"),
      expect.stringContaining("skipped the title 'Cave one'"),
    ]);
});

test('the types stand alone', () => {
  const types = readFileSync(`${root}/build/studio/module/carom.d.ts`, 'utf8');
  expect(types).toContain('export declare function load');
  expect(types).not.toMatch(/\bimport\b/);
});
