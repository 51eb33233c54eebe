// Links and saved work are stored formats. The samples here must open in every later release.
import { deflateSync } from 'node:zlib';
import { expect, Studio, test } from './support/studio';

const linkOfVersion1 =
  '#level=1.eJyrVkpOLMrPVbIy1FHKS8xNVbJSck5MO7xSSUcpvSgzRckqWilYTw_I01OOAJF67kqxtQCyeg7m';
const savedInVersion1 = {
  'carom.open': '"old"',
  'carom.level.old': `{"version":1,"time":1,"disposable":false,"level":{"name":"Kept",
    "settings":{"arrive":"touch"},"grid":["...","..#"],"thin_walls":[[0,0,"D"]],
    "deflectors":[{"at":[1,1],"shape":"/","colour":"red"}],"pieces":[{"at":[0,0],"name":"red"}],
    "goals":[{"at":[0,1],"piece":"red"}],"meta":"{\\"id\\":12345678901234567890}"}}`,
  'carom.table': `{"version":1,"must_turn":true,"setup":{"tiles":[0,7,6,5],"deflectors":false,
    "robots":[[2,14],[2,1],[11,13],[0,15]],"goal":{"at":[9,3],"piece":"blue"}}}`,
};
const linkTo = (contents: string | Buffer) =>
  `#level=1.${deflateSync(contents).toString('base64url')}`;

test('a shared link opens the same level in another browser, in play', async ({
  studio,
  page,
  browser,
}) => {
  await studio.stroke([3, 6]);
  const level = await studio.level();
  await studio.button('Share').click();
  await page.getByLabel('Open straight into play').check();
  const link = page.getByLabel('Link', { exact: true });
  await expect(link).toHaveValue(/#level=1\..*&play$/);

  const friend = new Studio(await browser.newPage());
  await friend.page.goto(await link.inputValue());
  await expect(friend.figure('Par')).toHaveText('5');
  expect(await friend.level()).toEqual(level);
  await friend.page.close();
});

test('work survives a reload and a link', async ({ studio, page }) => {
  await studio.stroke([3, 6]);
  await studio.set('Level name', 'Mine');
  await page.reload();
  await expect(studio.status).toContainText('Par: 5 moves');

  await page.goto('about:blank');
  await studio.visit(linkOfVersion1);
  await expect(studio.name).toHaveValue('Café');
  await expect(studio.status).toContainText('Par: 2 moves');
  await studio.button('Open').click();
  await page.getByLabel('Your levels').getByRole('button', { name: /^Mine/ }).click();
  await expect(studio.status).toContainText('Par: 5 moves');
});

test('a damaged link names the cause and changes nothing', async ({ studio }) => {
  await studio.stroke([3, 6]);
  const causes = [
    [linkOfVersion1.slice(0, -6), 'damaged or cut short'],
    ['#level=abc', 'no format version'],
    [linkOfVersion1.replace('=1.', '=1.!'), 'damaged or cut short'],
    [linkOfVersion1.replace('=1.', '=2.'), 'it is in format 2'],
    [linkTo('{"grid": ["S.G"], "colour": 1}'), "unknown key 'colour'"],
    [linkTo(Buffer.alloc(17 << 20)), 'larger than 16 MB'],
  ] as const;
  for (const [fragment, cause] of causes) {
    await studio.visit(fragment);
    await expect(studio.alert).toContainText(cause);
    await expect(studio.status).toContainText('Par: 5 moves');
  }
});

test('saved work of version 1 opens, and what cannot be read is left alone', async ({
  studio,
  page,
}) => {
  const unreadable = { 'carom.level.new': '{"version":99}', 'carom.level.torn': '{"vers' };
  await page.evaluate((items) => Object.assign(localStorage, items), {
    ...savedInVersion1,
    ...unreadable,
  });
  await page.reload();
  await expect(studio.name).toHaveValue('Kept');
  await expect(studio.status).toContainText('Par: 1 move');
  expect(String(await studio.export('JSON'))).toContain('"meta":{"id":12345678901234567890}');
  await studio.enter('Robots');
  await expect(page.getByLabel('Game ID')).toHaveValue('0765+42+2E21BD0F+93');
  await expect(page.getByLabel('Must turn')).toBeChecked();
  expect(await page.evaluate(() => Object.fromEntries(Object.entries(localStorage)))).toMatchObject(
    unreadable,
  );
});

test('two tabs on one level keep each other’s strokes', async ({ studio, context }) => {
  const other = new Studio(await context.newPage());
  await other.visit();
  await other.stroke([3, 6]);
  await expect(studio.status).toContainText('Par: 5 moves');
});
