import { carom, caromJson } from './support/native';
import { expect, room, test } from './support/studio';

test('the first level invites a repair, which a click on its ghost applies @main', async ({
  studio,
  page,
}) => {
  await studio.button('Find the smallest repair').click();
  await expect(studio.status).toContainText('1 edit will do');
  const second = page.getByLabel('Alternatives').getByRole('listitem').nth(1);
  await second.hover();
  const [row = NaN, col = NaN] = (await second.innerText()).match(/\d+/g)?.map(Number) ?? [];
  await expect(studio.board.locator('svg > .mark.add, svg > .mark.remove')).toBeVisible();
  await studio.stroke([row, col]);
  await expect(studio.status).toContainText('Par:');
  await studio.button('Undo').click();
  await expect(studio.status).toContainText('No route');
});

test('a repair meets the demands', async ({ studio, page }) => {
  await studio.enter('Repair');
  await studio.set('Par from', 10);
  await studio.set('Par to', 14);
  await page.getByLabel('No traps').check();
  await page.getByLabel('One best route').check();
  const [native] = caromJson('repair examples/broken.txt --moves 10..14 --no-traps --unique');
  await expect(studio.status).toContainText(`${Number(native?.edits)} edits will do`);
  await studio.button('Apply repair 1').click();
  await expect(studio.status).toContainText(/Par: 1[0-4] moves/);
  await expect(studio.figure('Traps')).toHaveText('0');
  await expect(studio.figure('Best routes')).toHaveText('1');
});

test('demands that cannot be met say why', async ({ studio, page }) => {
  await studio.openText('SXG');
  await studio.enter('Repair');
  await expect(studio.status).toContainText('No repair');
  await studio.enter('Generate');
  await studio.set('Par to', 5000);
  await studio.set('Par from', 5000);
  await page.getByRole('main').getByRole('button', { name: 'Generate' }).click();
  await expect(studio.status).toContainText('No level on this 10x10 board takes more than');
});

test('the gallery holds the levels that the command makes @main', async ({ studio, page }) => {
  await studio.enter('Generate');
  const order = { Rows: 8, Columns: 9, 'Par from': 12, 'Par to': 12, Levels: 3, Seed: 7 };
  for (const [label, value] of Object.entries(order)) await studio.set(label, value);
  await page.getByRole('main').getByRole('button', { name: 'Generate' }).click();
  const cards = page.getByLabel('Generated levels').getByRole('button');
  await expect(cards).toHaveText(Array<RegExp>(3).fill(/Par 12/));
  await cards.nth(2).click();
  await expect(studio.status).toContainText('Par: 12 moves');
  const pack = carom(
    'generate --size 8x9 --moves 12 --count 3 --seed 7 --no-traps --unique --json',
  );
  expect(String(await studio.export('JSON')).trim()).toBe(pack.split('\n')[2]);
});

test('Stop keeps the best repair so far, through Edit and a reload', async ({ studio, page }) => {
  await studio.button('Settings').click();
  await studio.set('Time limit (seconds)', 3600);
  await studio.button('Close').click();
  await studio.openText(room(16));
  await studio.enter('Repair');
  await studio.set('Par from', 30);
  await expect(page.getByLabel('Alternatives')).toContainText(/Par: [3-9]\d moves/);
  await expect(studio.status).toContainText('est so far');
  await studio.button('Stop').click();
  await expect(studio.status).toContainText(/Best so far: \d+ edits/);
  const result = (await studio.status.textContent()) ?? '';
  await studio.enter('Edit');
  await studio.enter('Repair');
  await expect(studio.status).toHaveText(result);
  await page.reload();
  await expect(studio.status).toHaveText(result);
  await studio.button('Apply repair 1').click();
  await expect(studio.status).toContainText(/Par: [3-9]\d moves/);
});

test('the gallery is what is shared, outlasts a reload, and says when it was stopped', async ({
  studio,
  page,
}) => {
  await studio.enter('Generate');
  await expect(studio.status).toContainText('Made 6 levels');
  await studio.button('Next seed').click();
  const pack = carom(
    'generate --size 10x10 --moves 8..18 --count 6 --seed 2 --no-traps --unique --json',
  );
  await expect(studio.status).toContainText('Made 6 levels');
  await page.reload();
  expect(String(await studio.export('The pack'))).toBe(pack);
  await studio.field('Pick 3').check();
  expect(String(await studio.export('JSON')).trim()).toBe(pack.split('\n')[2]);

  await studio.set('Par to', 85);
  await studio.set('Par from', 85);
  await page.getByRole('main').getByRole('button', { name: 'Generate' }).click();
  await studio.button('Stop').click();
  await expect(studio.status).toHaveText('StoppedIt had made no level yet.');
  await expect(studio.status.locator('.good')).toHaveCount(0);
  await studio.button('Share').click();
  await expect(page.getByRole('dialog')).toContainText('There is no level here to share');
});
