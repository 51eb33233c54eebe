import { caromJson } from './support/native';
import { expect, record, test } from './support/studio';

test('a game ID is solved one hint at a time, or whole @main', async ({ studio, page }) => {
  // A random deal could share a tile with the record, and pass for it before it has loaded.
  await studio.openText('0765+42+2E21BD0F+93');
  await expect(studio.button('Top left: 1A')).toBeVisible();
  await studio.set('Game ID', record);
  await studio.button('Load').click();
  await expect(studio.button('Top left: 4B')).toBeVisible();
  const moves = studio.field('Solution').getByRole('listitem');
  for (const count of [1, 2]) {
    await studio.button('Hint').click();
    await expect(moves).toHaveCount(count);
    await expect(studio.status).toContainText('Hint:');
    await expect(page.getByRole('main')).not.toContainText(/\b2[345]\b|Par:/);
  }
  await studio.button('Solve').click();
  await expect(moves).toHaveCount(25);
  await expect(studio.status).toContainText('Par: 25 moves');

  await studio.set('Game ID', '7650+42+E2302B+C9');
  await studio.button('Load').click();
  await expect(studio.alert).toContainText(/game ID/);
  await expect(moves).toHaveCount(25);
});

test('the table is matched by tiles, drags and keys, and survives a reload', async ({
  studio,
  page,
}) => {
  const gameId = page.getByLabel('Game ID');
  await studio.openText('0765+42+2E21BD0F+93');
  await studio.button(/^Top right/).click();
  await studio.button('Tile 4A').click();
  await expect(gameId).toHaveValue('0365+42+2E21BD0F+93');
  await studio.stroke([2, 14], [5, 5]);
  await expect(gameId).toHaveValue('0365+42+5521BD0F+93');
  await studio.stroke([5, 5], [7, 7]);
  await expect(studio.alert).toContainText('in the centre block');
  await studio.press('ArrowDown', 'ArrowDown', 'ArrowRight', 'Space', 'ArrowDown', 'Space');
  await expect(gameId).toHaveValue('0365+42+5531BD0F+93');
  await page.getByLabel(/^Target for/).selectOption({ index: 4 });
  await expect(gameId).toHaveValue(/^0365\+41/);

  const id = await gameId.inputValue();
  await page.reload();
  await expect(gameId).toHaveValue(id);
  await studio.button('Solve').click();
  await expect(studio.status).toContainText(
    `Par: ${Number(caromJson(`solve ${id}`)[0]?.moves)} move`,
  );
  await studio.button('Deal a new board').click();
  await expect(gameId).not.toHaveValue(id);
});

test('a first visit deals a board', async ({ studio, page }) => {
  await studio.enter('Robots');
  await expect(page.getByLabel('Game ID')).toHaveValue(/^\w{4}\+\w{2}\+\w{8}\+\w{2}$/);
});

test('a search that reaches the memory limit says so, and the page goes on', async ({ studio }) => {
  await studio.openText(record);
  await studio.button('Settings').click();
  await studio.set('Memory limit (MB)', 2);
  await studio.button('Close').click();
  await studio.button('Solve').click();
  await expect(studio.status).toContainText('The memory limit was reached');
  await studio.enter('Edit');
  await studio.stroke([3, 6]);
  await expect(studio.status).toContainText('Par: 5 moves');
});

test('a new target is sought from where the robots ended', async ({ studio, page }) => {
  await studio.openText('85A7+40+A80122AD+D1');
  await studio.button('Solve').click();
  await expect(studio.status).toContainText('Par:');
  const moves = await studio.field('Solution').getByRole('listitem').count();
  for (let move = 0; move < moves; move++) await studio.button('Next move').click();
  await page.reload();
  await expect(page.getByText(`Move ${moves} of ${moves}`)).toBeVisible();
  const circle = await page.getByRole('option', { name: /^Red circle/ }).textContent();
  const [row = NaN, col = NaN] = circle?.match(/\d+/g)?.map(Number) ?? [];
  await studio.stroke([row, col]);
  await expect(page.getByRole('heading', { name: 'Round 2' })).toBeVisible();
  await expect(studio.field('Game ID')).toHaveValue(/^85A7\+40\+D1/);
  await studio.button('Solve').click();
  await expect(studio.status).toContainText('Par: 9 moves');
});

test('rounds are played and scored, with hints that keep par secret', async ({ studio, page }) => {
  const id = '85A7+40+A80122AD+D1';
  const route = String(caromJson(`solve ${id}`)[0]?.route).split(' ');
  const keys: Record<string, string> = { U: 'w', D: 's', L: 'a', R: 'd' };
  await studio.openText(id);
  await studio.button('Play this board').click();
  await expect(studio.button('Next round')).toBeDisabled();
  await studio.button('Hint').click();
  await expect(studio.status).toHaveText(/^Hint: \D+$/);
  for (const move of route) {
    await studio.useTool(move.slice(0, -2));
    await studio.press(keys[move.slice(-1)] ?? '');
  }
  await expect(studio.status).toContainText(`Solved in ${route.length} movesThat is par`);
  const ended = await studio.places.innerText();
  await studio.button('Next round').click();
  await expect(studio.status).toContainText('Your move');
  await expect(studio.places).toHaveText(ended);
  await expect(studio.field('Game ID')).not.toHaveValue(/D1$/);

  await studio.button('Solve').click();
  await expect(studio.figure('Won')).toHaveText('1 of 2');
  await page.reload();
  await expect(page.locator('.figures dd')).toHaveText(['1 of 2', '1', '+0', '1']);
});

test('a refusal leaves the controls true and free, and goes with the next action', async ({
  studio,
}) => {
  // The page takes its seed from Math.random, and so deals this same board.
  const [{ deflectors }] = caromJson('deal --seed 1 --deflectors') as [
    { deflectors: { at: [number, number] }[] },
  ];
  await studio.page.evaluate(() => (Math.random = () => 2 ** -32));
  await studio.enter('Robots');
  await studio.field('Deflectors').check();
  await studio.drawn();
  await studio.button('Deal a new board').click();
  await expect(studio.board.locator('.deflector')).toHaveCount(deflectors.length);
  await studio.field('Deflectors').uncheck();
  await expect(studio.board.locator('.deflector')).toHaveCount(0);
  const [row = '', col = ''] = (await studio.field('Game ID').inputValue()).slice(8, 10);
  await studio.stroke([parseInt(row, 16), parseInt(col, 16)], deflectors[0]?.at ?? [0, 0]);
  await expect(studio.field('Game ID')).not.toHaveValue(new RegExp(`^.{8}${row}${col}`));

  await studio.field('Deflectors').click();
  await expect(studio.alert).toContainText('deflector');
  await expect(studio.field('Deflectors')).not.toBeChecked();
  expect(await studio.coveredControls()).toEqual([]);
  await studio.field('Silver robot').check();
  await expect(studio.alert).toBeHidden();
});
