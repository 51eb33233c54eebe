import { expect, test } from './support/studio';

// Down and then right wins. The pocket at the top right leads nowhere but back.
const corner = 'S..\n.#X\n..G';

test('keys play, undo and take hints, and the score is set against par', async ({ studio }) => {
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

test('a hint tells of a trap', async ({ studio }) => {
  await studio.openText('.S.\nXGX');
  await studio.enter('Play');
  await studio.press('ArrowLeft', 'h');
  await expect(studio.status).toContainText('There is no win from here');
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

test.describe('on a phone', () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test('a finger paints, and swipes the piece that it starts on', async ({ studio, page }) => {
    await studio.openText('{"grid": ["....", "..G."], "pieces": {"a": [0, 0], "b": [1, 0]}}');
    const wall = await studio.pointOf([1, 3]);
    await page.touchscreen.tap(wall.x, wall.y);
    await expect(studio.status).toContainText('Par: 1 move');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

    await studio.enter('Play');
    const touch = await page.context().newCDPSession(page);
    const [from, to] = [await studio.pointOf([1, 0]), await studio.pointOf([1, 1])];
    await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [from] });
    await touch.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [to] });
    await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await expect(studio.status).toContainText('Solved in 1 move');
  });
});
