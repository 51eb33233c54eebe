// Every mechanic: drawn with the tools, played, repaired, and exported as it looks.
import { readFileSync } from 'node:fs';
import { instantiate } from '../src/core/instance';
import { isFault } from '../src/core/protocol';
import { caromJson, root } from './support/native';
import { expect, room, test, type Studio } from './support/studio';

const keys: Record<string, string> = {
  U: 'w',
  D: 's',
  L: 'a',
  R: 'd',
  7: 'q',
  9: 'e',
  1: 'z',
  3: 'c',
};

/** The place of each tool's group, by the tool's name. */
async function toolsOf({ page }: Studio) {
  const groups = page.getByRole('radiogroup', { name: 'Group of tools' }).getByRole('radio');
  const found = new Map<string, number>();
  for (let group = 0; group < (await groups.count()); group++) {
    await groups.nth(group).check();
    await expect(groups.nth(group)).toBeChecked();
    await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 17)));
    for (const name of await page.locator('.tools label').allInnerTexts())
      found.set(name.toLowerCase(), group);
  }
  return found;
}

// The page knows no tile by name, so this holds for any row that is added to the core's table.
test('each row of the table is a tool, is drawn, and survives a reload and a link', async ({
  studio,
  page,
}) => {
  const core = await instantiate(
    await WebAssembly.compile(readFileSync(`${root}/build/wasm/carom.wasm`)),
  );
  const table = core('tiles', {});
  if (isFault(table)) throw new Error(table.message);
  const tiles = table.tiles.slice(1);
  const gap = '.'.repeat(tiles.length);
  await studio.openText(`S${gap}G\n.${gap}.`);
  const groups = await toolsOf(studio);
  for (const [index, { name }] of tiles.entries()) {
    const [family = '', option] = name.split('_');
    await page
      .locator('.groups input')
      .nth(groups.get(family) ?? NaN)
      .check();
    await page.getByRole('radio', { name: new RegExp(`^${family}$`, 'i') }).check();
    if (option) await studio.useTool(option);
    await studio.stroke([1, index + 1]);
    await expect(studio.board.locator(`[data-tile="${name}"]`)).toBeAttached();
  }
  await page.reload();
  const address = await studio.link();
  await page.evaluate(() => localStorage.clear());
  await page.goto('about:blank');
  await page.goto(address);
  // Opening the link closes any dialog, so the export must wait for it.
  await expect(studio.board.locator(`[data-tile="${tiles.at(-1)?.name ?? ''}"]`)).toBeAttached();
  expect(await studio.level()).toEqual({
    carom: 2,
    grid: [`S${gap}G`, `.${tiles.map(({ symbol }) => symbol).join('')}.`],
  });
});

test('the common tiles, blocks and targets are painted, and leave no trace when erased', async ({
  studio,
}) => {
  await studio.openText(room(6));
  const strokes = [
    ['Ground', 'Cracked'],
    ['Gate'],
    ['Spikes'],
    ['Turns', 'One-way', 'left'],
    ['Mirror', 'falling'],
    ['Portal', 'blue'],
    [],
    ['Things', 'Key'],
    ['Door'],
    ['green, open at first'],
    ['Switch', 'green'],
    ['Block'],
    ['Target'],
  ];
  for (const [index, names] of strokes.entries()) {
    await studio.useTool(...names);
    await studio.stroke([1 + (index >> 2), index & 3]);
  }
  await studio.useTool('Turns');
  await studio.stroke([5, 0]);
  await expect(studio.notice).toContainText('That portal has both its ends');
  await studio.field('The edge is').selectOption('wrap');
  await studio.field('Goals to meet').selectOption('all');
  await studio.field('A block is').selectOption('kick');
  expect(await studio.level()).toEqual({
    carom: 2,
    edge: 'wrap',
    win: 'all',
    push: 'kick',
    grid: ['S.....', '%=mL..', '\\22a..', 'AJj...', '......', '.....G'],
    tiles: {
      '%': { after: 'O' },
      '=': { after: 'X' },
      m: { enter: { D: 'pit' } },
      L: { enter: { U: 'solid', D: 'solid', R: 'solid' } },
      '\\': { turn: '\\' },
      2: { portal: 'blue' },
      a: { key: 'red' },
      A: { door: 'red' },
      J: { door: '!green' },
      j: { switch: 'green' },
    },
    blocks: [[3, 3]],
    targets: [[4, 0]],
  });
  await studio.useTool('Basic', 'Erase');
  await studio.stroke([1, 0], [1, 3], [2, 3], [2, 0], [3, 0], [3, 3], [4, 3], [4, 0]);
  expect(Object.keys(await studio.level())).toEqual(['carom', 'edge', 'win', 'push', 'grid']);
});

test('a designer defines a tile, which plays as it says', async ({ studio }) => {
  await studio.openText('S...\n#..#\n#G.#');
  await studio.useTool('Own');
  await studio.button('New tile').click();
  await studio.set('Its character in files', '🍯');
  await studio.field('Stops a slide').check();
  await studio.field('Holds a gem').check();
  await studio.field('Sends a piece').selectOption('D');
  await studio.button('Save the tile').click();
  await expect(studio.alert).toContainText('cannot have both stop and turn');
  await studio.field('Sends a piece').selectOption('');
  await studio.button('Save the tile').click();
  await expect(studio.radio('Tile 🍯')).toBeChecked();
  await studio.stroke([0, 1]);
  await studio.useTool('Basic');
  await studio.stroke([0, 3]);
  await expect(studio.status).toContainText('Par: 2 moves');
  expect(await studio.level()).toMatchObject({
    grid: ['S🍯.#', '#..#', '#G.#'],
    tiles: { '🍯': { stop: true, gem: true } },
  });

  await studio.enter('Play');
  const gems = studio.board.locator('svg > g:not(.fading) .gem');
  await expect(gems).toHaveCount(1);
  await studio.press('ArrowRight');
  await expect(gems).toHaveCount(0);
  await expect(studio.board.locator('svg > g:not(.fading) .rough')).toHaveCount(1);

  await studio.enter('Edit');
  await studio.useTool('Own');
  await studio.button('Change it').click();
  await studio.button('Delete the tile').click();
  expect(await studio.level()).toEqual({ carom: 1, grid: ['S..#', '#..#', '#G.#'] });
});

test('each example is won at the command’s par, by the command’s route', async ({
  studio,
  page,
}) => {
  await studio.button('Open').click();
  await expect(studio.cards('Examples').first()).toBeVisible();
  const names = (await studio.cards('Examples').locator('strong').allInnerTexts()).slice(1);
  expect(names.length).toBeGreaterThanOrEqual(20);
  await studio.button('Close').click();
  for (const name of names) {
    await studio.button('Open').click();
    await studio.cards('Examples').filter({ hasText: name }).click();
    await expect(studio.name).toHaveValue(name);
    const level = await studio.level();
    const route = String(caromJson('solve -', JSON.stringify(level))[0]?.route);
    const pieces = Object.keys(level.pieces ?? {});
    await studio.enter('Play');
    const moves = route.includes(':') ? route.split(' ') : Array.from(route);
    const presses = moves.map(
      (move) =>
        (move.length > 1 ? String(pieces.indexOf(move.slice(0, -2)) + 1) : '') +
        (keys[move.slice(-1)] ?? ''),
    );
    await page.keyboard.type(presses.join(''));
    await expect(studio.status, name).toContainText('That is par');
  }
});

test('play shows what a move changes, and animates it', async ({ studio, page }) => {
  await studio.openText(
    'carom: 2\nlegend: %=cracked, a=key:red, A=door:red\nS%a$.O_#\n######A#\n######G#',
  );
  await studio.enter('Play');
  const ground = studio.board.locator('svg > g:not(.fading)');
  await expect(ground.locator('.door:not(.open)')).toHaveCount(1);
  await page.evaluate(() => {
    SVGElement.prototype.animate = function (frames, options) {
      this.setAttribute('data-frames', String((frames as Keyframe[]).length));
      return Element.prototype.animate.call(this, frames, options);
    };
  });
  await studio.press('ArrowRight');
  await expect(studio.places).toHaveText('robot at [0, 6]');
  await expect(ground.locator('.door.open')).toHaveCount(1);
  await expect(ground.locator('.cracks')).toHaveCount(0);
  await expect(ground.locator('.pit')).toHaveAttribute('d', /^M1.5 0.5[^M]*$/);
  await expect(ground.locator('.block.sunk')).toHaveAttribute('data-frames', '3');
  await expect(ground.locator('.piece')).toHaveAttribute('data-frames', '7');
  await studio.press('u');
  await expect(ground.locator('.cracks, .door:not(.open), .block:not(.sunk)')).toHaveCount(3);
});

test('a level with mechanics is repaired, and keeps them', async ({ studio }) => {
  const level = {
    carom: 2,
    name: 'Kept',
    grid: ['S.*.1', '.....', '1.G..'],
    tiles: { 1: { portal: 'one' } },
    blocks: [[1, 4]],
  };
  const [native] = caromJson('repair - --moves 6..', JSON.stringify(level));
  await studio.openText(JSON.stringify(level));
  await studio.enter('Repair');
  await studio.set('Par from', 6);
  await expect(studio.status).toContainText(new RegExp(`^${Number(native?.edits)} edits? will do`));
  await studio.button('Apply repair 1').click();
  const { grid, ...rest } = await studio.level();
  expect({ ...rest, grid: (grid as string[]).map((row) => row.replaceAll('#', '.')) }).toEqual(
    level,
  );
  await expect(studio.status).toContainText(/Par: ([6-9]|\d\d) moves/);
});

test('an exported picture has the letters of the board', async ({ studio, page }) => {
  const casts = [
    {
      pieces: {
        robot: [0, 0],
        red: [0, 1],
        silver: [0, 2],
        blue: [0, 3],
        black: [1, 0],
        x1: [1, 1],
      },
      goals: [{ at: [1, 3], piece: 'robot' }],
    },
    {
      win: 'all',
      pieces: { h1: [0, 0], h2: [0, 1], hat: [0, 2] },
      goals: [{ at: [1, 0], piece: ['h1', 'h2'] }],
    },
    {
      pieces: { red: [0, 0] },
      grid: ['.aAb', '11BG'],
      tiles: {
        a: { key: 'rose' },
        A: { door: 'rose' },
        b: { key: 'ruby' },
        B: { door: 'ruby' },
        1: { portal: 'one' },
      },
    },
  ];
  for (const cast of casts) {
    await studio.openText(JSON.stringify({ grid: ['....', '....'], max_moves: 0, ...cast }));
    const drawn = await studio.board.locator('text').allTextContents();
    const exported = await page.evaluate(
      (svg) =>
        Array.from(
          new DOMParser().parseFromString(svg, 'image/svg+xml').querySelectorAll('text'),
          (text) => text.textContent,
        ),
      String(await studio.export('SVG')),
    );
    const letters = (texts: string[]) =>
      [...new Set(texts.filter((text) => /^[A-Z]'?$/.test(text)))].sort();
    expect(letters(drawn)).toHaveLength(new Set(drawn).size);
    expect(letters(exported)).toEqual(letters(drawn));
  }
});

test('costs and diagonals open, show their route, and can be painted', async ({ studio }) => {
  const level = {
    carom: 2,
    rules: 'walk',
    grid: ['S..', '...', '..G'],
    costs: [
      [1, 1, 1],
      [4, 9.5, 1],
      [1, 1, 1],
    ],
  };
  await studio.openText(JSON.stringify(level));
  await expect(studio.status).toContainText('Par: cost 4, 4 moves');
  await expect(studio.field('Fewest')).toHaveValue('cost');
  await expect(studio.board.locator('.costly[d^=M]')).toHaveCount(2);
  expect(await studio.level()).toEqual(level);

  await studio.field('Diagonals').selectOption('strict');
  await expect(studio.status).toContainText('Par: cost 3.41, 3 moves');
  await expect(studio.page.getByLabel('Optimal route').getByRole('listitem')).toHaveText([
    'right',
    'down and right',
    'down',
  ]);
  await expect(studio.board.locator('.route .line')).toBeVisible();
  await studio.useTool('Ground', 'Cost', '3');
  await studio.stroke([0, 1], [1, 1]);
  await expect(studio.status).toContainText('Par: cost 5.41, 3 moves');
  await studio.field('Fewest').selectOption('moves');
  await expect(studio.status).toContainText('Par: 2 moves');
});
