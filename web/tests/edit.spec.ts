import { expect, record, test } from './support/studio';

test('a stroke is analysed, and can be undone and redone @main', async ({ studio }) => {
  await expect(studio.status).toContainText('nothing stops the robot on it');
  await expect(studio.figure('Traps')).toHaveText('16');
  await studio.stroke([3, 6]);
  await expect(studio.status).toContainText('Par: 5 moves');
  await expect(studio.page.getByLabel('Optimal route').getByRole('listitem')).toHaveText([
    'down',
    'right',
    'down',
    'right',
    'up',
  ]);
  for (const mark of ['.route .line', '.mark.trap', '.mark.idle']) {
    await expect(studio.board.locator(mark).first()).toBeAttached();
  }
  await studio.button('Undo').click();
  await expect(studio.status).toContainText('No route');
  await studio.press('Control+Shift+Z');
  await expect(studio.status).toContainText('Par: 5 moves');
});

test('every tool paints, and a drag is one step @main', async ({ studio }) => {
  await studio.openText('S....\n.....\n.....\n....G');
  await studio.stroke([1, 0], [1, 4]);
  await studio.button('Undo').click();
  await studio.stroke([1, 0], [1, 3]);
  const tools = [['Ground', 'Bedrock'], ['Rough'], ['Pit'], ['Turns', 'Deflector']];
  for (const [col, names] of tools.entries()) {
    await studio.useTool(...names);
    await studio.stroke([2, col]);
  }
  await studio.stroke([2, 3]);
  await studio.useTool('Basic', 'Erase');
  await studio.stroke([1, 1]);
  await studio.useTool('Thin wall');
  await studio.stroke([2.6, 0], [2.6, 1]);
  await studio.useTool('Piece');
  await studio.useTool('red');
  await studio.stroke([0, 2], [0, 3]);
  await studio.useTool('Goal');
  await studio.useTool('red');
  await studio.stroke([3, 2]);
  await studio.set('Columns', 4);
  expect(await studio.level()).toEqual({
    carom: 1,
    grid: ['....', '#.##', 'X_O.', '....'],
    thin_walls: [
      [2, 0, 'D'],
      [2, 1, 'D'],
    ],
    deflectors: [{ at: [2, 3], shape: '\\', colour: 'red' }],
    pieces: { red: [0, 3], robot: [0, 0] },
    goals: [{ at: [3, 2], piece: 'red' }],
  });
});

test('the keyboard alone draws a level', async ({ studio, page }) => {
  await studio.openText('S.G.\n....');
  await expect(studio.status).toContainText('No route');
  await studio.board.focus();
  await studio.press('ArrowRight', 'ArrowRight', 'Shift+ArrowRight');
  await expect(
    page.getByText('Row 0, column 2: goal for any, floor, thin wall on the right'),
  ).toBeAttached();
  await expect(studio.status).toContainText('Par: 1 move');
  await studio.press(
    'ArrowDown',
    'o',
    'Space',
    'ArrowLeft',
    'w',
    'Enter',
    'ArrowLeft',
    'Space',
    'Delete',
  );
  expect((await studio.level()).grid).toEqual(['S.G.', '.#O.']);
});

test('the rules can be chosen, and dig shows the walls to break', async ({ studio, page }) => {
  await studio.openText('arrive: touch\nS#.#G');
  await page.getByLabel('Movement').selectOption('dig');
  await expect(studio.status).toContainText('Par: 2 breaks, 4 moves');
  await expect(studio.board.locator('.mark.broken')).toBeVisible();
  await expect(page.getByLabel('Win by')).toBeHidden();
  await studio.set('Break limit', 1);
  await expect(studio.status).toContainText('within 1 break');
});

test('a level that cannot be played says why, and is still saved', async ({ studio, page }) => {
  await studio.openText('{"grid": ["..G"], "pieces": {"a": [0, 0], "b": [0, 1]}}');
  await page.getByLabel('Movement').selectOption('walk');
  await expect(studio.status).toContainText('Walk is for one piece');
  await page.reload();
  await expect(studio.status).toContainText('Walk is for one piece');
});

test('a stroke ends the search before it', async ({ studio, page }) => {
  await studio.button('Settings').click();
  await studio.set('Time limit (seconds)', 3600);
  await studio.set('Memory limit (MB)', 1800);
  await studio.button('Close').click();
  await studio.openText(record);
  await studio.button('Edit as a level').click();
  await expect(studio.status).toContainText('Par: 25 moves');
  // Four robots have too many positions to count, so that search is still running.
  await expect(studio.figure('Positions')).toHaveText('…');
  await expect.poll(() => page.workers().length).toBe(2);
  await studio.useTool('Erase');
  await studio.stroke([12, 9]);
  await expect(studio.status).toContainText('Not playable yet');
  await expect.poll(() => page.workers().length).toBe(1);
});
