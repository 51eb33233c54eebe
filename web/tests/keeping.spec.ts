// Links and saved work are stored formats. The samples here must open in every later release.
import { readFile } from 'node:fs/promises';
import { deflateSync } from 'node:zlib';
import { expect, room, Studio, test } from './support/studio';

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

test('work survives a reload and a link @main', async ({ studio, page }) => {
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
  await page.evaluate(() => sessionStorage.clear());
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

test('each tab keeps its own level and mode', async ({ studio, page, context }) => {
  const other = new Studio(await context.newPage());
  await other.visit();
  for (const tab of [studio, other]) {
    await tab.button('Open').click();
    await tab.button('Blank level').click();
    await expect(tab.status).toContainText('Par: 2 moves');
  }
  await studio.stroke([0, 5]);
  await other.stroke([5, 0]);
  await other.enter('Play');
  await page.reload();
  await other.page.reload();
  await expect(studio.button('Edit').first()).toHaveAttribute('aria-current', 'page');
  const wallsOf = async (tab: Studio) =>
    ((await tab.level()).grid as string[]).map((row) => row.indexOf('#'));
  expect((await wallsOf(studio)).slice(0, 6)).toEqual([5, -1, -1, -1, -1, -1]);
  expect((await wallsOf(other)).slice(0, 6)).toEqual([-1, -1, -1, -1, -1, 0]);

  // The same text in both is two levels, too.
  for (const tab of [studio, other]) await tab.openText('S...G');
  await other.stroke([0, 2]);
  await expect(other.status).toContainText('No route');
  await page.reload();
  await expect(studio.status).toContainText('Par: 1 move');
});

test('full storage is warned of until there is room, and loses nothing', async ({
  studio,
  page,
}) => {
  await page.evaluate(() => {
    for (let size = 1 << 22, part = 0; size > 0; part++) {
      try {
        localStorage.setItem(`filler${part}`, 'x'.repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await studio.openText(`name: Large\n${room(40)}`);
  await expect(studio.alert).toContainText('storage is full');
  page.once('dialog', (question) => void question.accept());
  await page.reload();
  await expect(studio.name).toHaveValue('Large');
  await studio.button('Open').click();
  await expect(studio.cards('Your levels')).toHaveText([/LargeNot saved/]);
  await studio.button('Close').click();

  await studio.enter('Generate');
  await expect(studio.status).toContainText('Made 6 levels');
  await studio.button('Keep 6 levels').click();
  await expect(studio.alert).toContainText('storage is full');

  await page.evaluate(() => localStorage.removeItem('filler0'));
  await studio.button('Try again').click();
  await expect(studio.alert).toBeHidden();
  expect(await page.evaluate(() => JSON.stringify(localStorage))).toMatch(
    /^(?=.*Large)(?=.*Level 6)(?=.*Pack 1)/,
  );
});

const backupOfVersion1 = JSON.stringify({
  carom_studio_backup: 1,
  items: {
    'level.old': savedInVersion1['carom.level.old'],
    'pack.p': '{"version":1,"name":"Tour","levels":["old"],"won":[]}',
  },
});

test('a backup restores everything, and replaces nothing', async ({ studio, page, browser }) => {
  await page.evaluate(() => {
    navigator.storage.persist = () => Promise.resolve(true);
  });
  await studio.drop({ 'old.json': backupOfVersion1 });
  await expect(studio.notice).toContainText('Restored 1 level and 1 pack');
  await studio.openText('name: Mine\nS...G');
  await studio.button('Settings').click();
  await expect(page.getByRole('dialog')).toContainText('has agreed to keep your work');
  await studio.set('Time limit (seconds)', 77);
  const download = page.waitForEvent('download');
  await studio.button('Back up everything').click();
  const backup = await readFile(await (await download).path(), 'utf8');
  await studio.button('Close').click();

  await studio.drop({ 'backup.json': backup });
  await expect(studio.notice).toContainText('here already');
  await studio.set('Level name', 'Mine, changed');
  await studio.drop({ 'backup.json': backup });
  await expect(studio.notice).toContainText('Restored 1 level and 0 packs');
  await studio.drop({ 'backup.json': backup.slice(0, 200) });
  await expect(studio.alert).toContainText('damaged or cut short');
  await studio.button('Open').click();
  await expect(studio.cards('Your levels')).toHaveText([/Mine, changed/, /Mine1/]);

  const fresh = new Studio(await browser.newPage());
  await fresh.page.goto(page.url());
  await expect(fresh.status).toBeVisible();
  await fresh.chooseFile('backup.json', Buffer.from(backup));
  await expect(fresh.cards('Your levels')).toHaveText([/Mine/]);
  await fresh.cards('Your packs').click();
  await expect(fresh.cards('Levels of the pack')).toHaveText([/1. KeptPar 1/]);
  await fresh.button('Settings').click();
  await expect(fresh.field('Time limit (seconds)')).toHaveValue('77');
  await fresh.page.close();
});
