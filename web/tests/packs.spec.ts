import { carom } from './support/native';
import { expect, Studio, test } from './support/studio';

const tour = [
  '{"carom":1,"name":"Bend","grid":["S.","#G"]}\n',
  '{"carom":1,"name":"Hop","grid":["SG"]}\n',
  '{"carom":2,"name":"Gem","grid":["S*G"]}\n',
];

test('levels are kept in a pack, ordered and exported', async ({ studio, page }) => {
  const cards = studio.cards('Levels of the pack');
  await studio.enter('Generate');
  await expect(studio.status).toContainText('Made 6 levels');
  for (const place of [1, 3]) await studio.field(`Pick ${place}`).check();
  await studio.button('Keep 2 levels').click();
  await studio.enter('Packs');
  await studio.button('Add it').click();
  await expect(cards).toHaveText([/1. Level 1Par 8/, /2. Level 2Par 12/, /3. Frozen pondNo route/]);
  await expect(studio.status).toContainText('No route is known for number 3');
  await expect(page.locator('.curve')).toContainText('Par 8 to 12');

  await studio.button('Move Level 2 earlier').click();
  await expect(cards.first()).toContainText('Level 2');
  await cards.nth(2).dragTo(cards.first());
  await studio.type('Pack name', 'Winter');
  await page.reload();
  await expect(cards).toHaveText([/Frozen pond/, /Level 2/, /Level 1/]);
  await studio.button('Take Frozen pond out').click();
  await expect(cards).toHaveCount(2);
  expect(carom('solve - --json', String(await studio.export('The pack')))).toMatch(
    /"Level 2".*"moves":12.*\n.*"Level 1".*"moves":8/,
  );

  page.once('dialog', (question) => void question.accept());
  await studio.button('Delete the pack').click();
  await expect(studio.status).toContainText('No pack yet');
  await studio.button('Open').click();
  await expect(studio.cards('Your levels')).toHaveText([/Frozen pond/]);
});

test('one link plays a campaign, and remembers how far @main', async ({ studio, browser }) => {
  await studio.openText(tour.join(''));
  await studio.set('Pack name', 'Tour & <b>');
  const link = await studio.link();

  const friend = new Studio(await browser.newPage());
  await friend.page.goto(link);
  await expect(friend.page.getByRole('heading', { name: 'Tour & <b>' })).toBeVisible();
  await friend.press('ArrowRight', 'ArrowDown');
  await expect(friend.field('1 of 3 won')).toBeVisible();
  await friend.button('Next level').click();
  await expect(friend.name).toHaveValue('Hop');

  await friend.page.goto('about:blank');
  await friend.page.goto(link);
  for (const [name, progress] of [
    ['Hop', '2 of 3 won'],
    ['Gem', 'Every level is won!'],
  ] as const) {
    if (name === 'Gem') await friend.press('n');
    await expect(friend.name).toHaveValue(name);
    await friend.press('ArrowRight');
    await expect(friend.field(progress)).toBeVisible();
  }
  await friend.enter('Packs');
  await expect(
    friend.page.getByRole('combobox', { name: 'Pack', exact: true }).locator('option'),
  ).toHaveCount(1);
  await friend.page.close();
});

test('a pack’s link of version 1 opens whole', async ({ studio }) => {
  await studio.visit(
    '#pack=1.eJyrVkpOLMrPVbIy1FHKS8xNVbJSckrNS1HSUUovykxRsopWCtZT0lFSdleKreWqxlTskV-ArBZVmRFcmXtqLrIyLbA6ALW0I04&name=Tour',
  );
  await expect(studio.field('Pack name')).toHaveValue('Tour');
  expect(String(await studio.export('The pack'))).toBe(tour.join(''));
});
