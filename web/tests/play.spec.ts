import { expect, test } from './support/studio';

// Down and then right wins. The pocket at the top right leads nowhere but back.
const corner = 'S..\n.#X\n..G';

test('keys play, undo and take hints, and the score is set against par @main', async ({
  studio,
}) => {
  await studio.openText(corner);
  await studio.enter('Play');
  await expect(studio.figure('Par')).toHaveText('2');
  await studio.press('ArrowUp');
  await expect(studio.status).toContainText('The way is blocked');
  await studio.press('ArrowRight', 'h');
  await expect(studio.status).toContainText('Hint: left');
  await studio.press('ArrowLeft', 'ArrowDown', 'ArrowRight', 'ArrowUp');
  await expect(studio.status).toContainText('Solved in 4 movesPar is 2 moves.');
  await studio.button('Undo').click();
  await expect(studio.figure('Moves')).toHaveText('3');
  await studio.button('Restart').click();
  await studio.button('Move down').click();
  await studio.button('Move right').click();
  await expect(studio.status).toContainText('That is par');
});

test('a trap is told of unasked, and a game outlasts Edit and a reload', async ({
  studio,
  page,
}) => {
  await studio.openText('.S.\nXGX');
  await studio.enter('Play');
  await studio.press('ArrowLeft');
  await expect(studio.status).toContainText('There is no win from here');
  await studio.enter('Edit');
  await studio.enter('Play');
  await expect(studio.places).toHaveText('robot at [0, 0]');
  await page.reload();
  await expect(studio.places).toHaveText('robot at [0, 0]');
  await expect(studio.status).toContainText('There is no win from here');
  await studio.press('u');
  await expect(studio.status).toContainText('Your move');
});

test('keys work after a click on a piece’s button, and with Caps Lock', async ({ studio }) => {
  await studio.openText('{"grid": ["...", "...", ".G."], "pieces": {"a": [0, 0], "b": [1, 0]}}');
  await studio.enter('Play');
  await studio.radio('b').click();
  await studio.press('ArrowRight');
  await expect(studio.places).toHaveText('a at [0, 0], b at [1, 2]');
  await expect(studio.radio('b')).toBeChecked();
  await studio.press('W', 'N', 'S');
  await expect(studio.places).toHaveText('a at [2, 0], b at [0, 2]');
  await studio.press('U');
  await expect(studio.places).toHaveText('a at [0, 0], b at [0, 2]');
});

test('a win is measured in what the rules minimise', async ({ studio }) => {
  const games = [
    [
      'minimize: distance\nS..\n...\n..G',
      'dadS',
      'Solved in 8 cells, 4 movesPar is 4 cells, 2 moves',
    ],
    ['rules: dig\nS#G\n...', 'dd', 'Solved in 1 break, 2 movesPar is 0 breaks, 4 moves'],
    [
      'carom: 2\nrules: walk\nminimize: pushes\nS$G.\n....',
      'dd',
      'Solved in 2 pushes, 2 movesPar is 0 pushes',
    ],
  ];
  for (const [level = '', keys = '', result = ''] of games) {
    await studio.openText(level);
    await studio.enter('Play');
    await studio.press(...Array.from(keys));
    await expect(studio.status).toContainText(result);
  }
});

test('the optimal solution can be stepped through', async ({ studio, page }) => {
  await studio.openText(corner);
  await studio.enter('Play');
  await studio.button('Step through the solution').click();
  await studio.button('Next move').click();
  await expect(page.getByText('robot at [2, 0]')).toBeAttached();
  await studio.button('Previous move').click();
  await expect(page.getByText('robot at [0, 0]')).toBeAttached();
  await studio.button('Run through the moves').click();
  await expect(page.getByText('robot at [2, 2]')).toBeAttached();
});
