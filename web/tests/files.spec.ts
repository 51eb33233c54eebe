import { readFileSync } from 'node:fs';
import { firstLoad } from './support/load';
import { caromJson, root } from './support/native';
import { expect, test } from './support/studio';

test('a picture of a maze gives the level that the command finds', async ({ studio }) => {
  await studio.chooseFile('maze.png', readFileSync(`${root}/examples/maze.png`), 'image/png');
  const [native] = caromJson('solve examples/maze.png');
  await expect(studio.status).toContainText(`Par: ${Number(native?.moves)} moves`);
});

test('the first load is under a megabyte', async ({ page }) => {
  expect(await firstLoad(page)).toBeLessThan(1e6);
});

test('text and links can be pasted anywhere', async ({ studio }) => {
  await studio.paste('name: Pasted\nS..G');
  await expect(studio.name).toHaveValue('Pasted');
  const link = await studio.link();
  await studio.openText('name: Other\nSG');
  await studio.paste(` ${link}\n`);
  await expect(studio.name).toHaveValue('Pasted');
  await studio.openText('name: Other\nSG');
  await studio.openText(link.replace(/^.*#/, 'https://elsewhere.example/studio/#'));
  await expect(studio.name).toHaveValue('Pasted');
});

test('a drop opens every good level of every file, by the legend in sight', async ({
  studio,
  page,
}) => {
  const pack = [
    '{"name":"One","grid":["SG"]}',
    '{"grid":["S?G"]}',
    '{"name":"Two","grid":["S.","#G"]}',
  ];
  await studio.drop({ 'trip.jsonl': pack.join('\n') });
  await expect(studio.alert).toContainText(/Opened 2 levels, but not: trip.jsonl, line 2.*'\?'/);
  const cards = studio.cards('Levels of the pack');
  await expect(cards).toHaveText([/1. OnePar 1/, /2. TwoPar 2/]);

  await studio.drop({ 'b10.txt': 'S..G', 'b9.txt': 'S.G', 'c.txt': '' });
  await expect(cards).toHaveText([/1. b9/, /2. b10/]);
  await expect(studio.alert).toContainText('c.txt');

  await studio.button('Open').click();
  await page.getByLabel(/^Legend/).fill('0=floor,1=wall');
  await studio.drop({ 'digits.txt': 'S01\n00G' });
  await expect(studio.name).toHaveValue('digits');
  expect((await studio.level()).grid).toEqual(['S.#', '..G']);
});

test('a grid that could be read two ways opens once it has a legend', async ({ studio, page }) => {
  await studio.submitText('S01\n00G');
  await expect(studio.alert).toContainText('the Legend 0=floor,1=wall');
  await expect(page.getByRole('dialog')).not.toContainText('--');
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
  const saved = page.getByLabel('Your levels');
  await expect(page.getByRole('dialog').getByRole('heading').nth(1)).toHaveText('Your levels');
  expect(await saved.getByText(name).evaluate((it) => it.scrollWidth <= it.clientWidth)).toBe(true);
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
