import { caromJson } from './support/native';
import { expect, record, test } from './support/studio';

test('a game ID is solved one hint at a time, or whole', async ({ studio, page }) => {
  // A random deal could share a tile with the record, and pass for it before it has loaded.
  await studio.openText('0765+42+2E21BD0F+93');
  await expect(studio.button('Top left: 1A')).toBeVisible();
  await studio.set('Game ID', record);
  await studio.button('Load').click();
  await expect(studio.button('Top left: 4B')).toBeVisible();
  const moves = page.getByLabel('Solution').getByRole('listitem');
  for (const count of [1, 2]) {
    await studio.button('Hint').click();
    await expect(moves).toHaveCount(count);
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
