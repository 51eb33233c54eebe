import { readFileSync } from 'node:fs';
import { caromJson, root } from './support/native';
import { expect, test } from './support/studio';

test('each example opens, and all but the first can be won', async ({ studio, page }) => {
  const cards = page.getByLabel('Examples').getByRole('button');
  const names = [
    'Ricochet Robot',
    'Maze making',
    'Cabin',
    'Teamwork',
    'Curling sheet',
    'Two marbles',
  ];
  for (const name of names) {
    await studio.button('Open').click();
    await expect(cards).toHaveCount(names.length + 1);
    await cards.filter({ hasText: name }).click();
    await expect(studio.name).toHaveValue(name);
    await expect(studio.status).toHaveAttribute('aria-busy', 'false');
    await expect(studio.status).toContainText('Par:');
  }
});

test('a picture of a maze gives the level that the command finds', async ({ studio }) => {
  await studio.chooseFile('maze.png', readFileSync(`${root}/examples/maze.png`), 'image/png');
  const [native] = caromJson('solve examples/maze.png');
  await expect(studio.status).toContainText(`Par: ${Number(native?.moves)} moves`);
});

test('text can be pasted, and a pack dropped, anywhere', async ({ studio, page }) => {
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', 'name: Pasted\nS..G');
    dispatchEvent(new ClipboardEvent('paste', { clipboardData }));
  });
  await expect(studio.name).toHaveValue('Pasted');
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    const pack = '{"name":"One","grid":["SG"]}\n{"name":"Two","grid":["S.","#G"]}\n';
    dataTransfer.items.add(new File([pack], 'pack.jsonl'));
    dispatchEvent(new DragEvent('drop', { dataTransfer }));
  });
  await page.getByLabel('In the file').getByRole('button', { name: /^Two/ }).click();
  await expect(studio.status).toContainText('Par: 2 moves');
});

test('a grid that could be read two ways opens once it has a legend', async ({ studio, page }) => {
  await studio.submitText('S01\n00G');
  await expect(studio.alert).toContainText('--legend 0=floor,1=wall');
  await page.getByLabel(/^Legend/).fill('0=floor,1=wall');
  await studio.button('Open the text').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  expect((await studio.level()).grid).toEqual(['S.#', '..G']);
});

test('a bad file names the cause and changes nothing', async ({ studio }) => {
  await studio.stroke([3, 6]);
  const files = [
    [
      'bad.json',
      '{"grid": ["S.G"],\n "rules": "fly"}',
      'application/json',
      /bad.json, line 2, column 11: rules cannot be 'fly'/,
    ],
    ['torn.png', 'no picture', 'image/png', /torn.png: the picture is damaged/],
    ['wide.txt', `S${'.'.repeat(600)}G`, 'text/plain', /past the 512 cells a side/],
    ['empty.txt', '', 'text/plain', /empty.txt.*it holds no level/],
  ] as const;
  for (const [name, contents, type, cause] of files) {
    await studio.chooseFile(name, Buffer.from(contents), type);
    await expect(studio.alert).toContainText(cause);
    await studio.button('Close').click();
    await expect(studio.status).toContainText('Par: 5 moves');
  }
});

test('all four exports hold the level, and its name stays text', async ({ studio, page }) => {
  const name = '<img id=markup src=x> & "more"';
  const level = JSON.stringify({ name, grid: ['S..', '.#X', '..G'] });
  await studio.openText(level);
  await expect(studio.name).toHaveValue(name);
  await studio.button('Open').click();
  await expect(page.getByLabel('Your levels')).toContainText(name);
  await expect(page.locator('#markup')).toHaveCount(0);
  await studio.button('Close').click();

  expect(await studio.level()).toEqual({ carom: 1, ...JSON.parse(level) });
  expect(caromJson('solve -', String(await studio.export('Text')))).toMatchObject([
    { name, route: 'DR' },
  ]);
  const svg = String(await studio.export('SVG'));
  expect(svg).toContain('&lt;img id=markup');
  const png = await studio.export('PNG');
  expect(png.toString('latin1', 1, 4)).toBe('PNG');
  expect(png.readUInt32BE(16)).toBe(2 * Number(/width="(\d+)"/.exec(svg)?.[1]));
});
