import { shifted, touch } from './support/input';
import { expect, room, test, type Studio } from './support/studio';

test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

const scrollOf = ({ board }: Studio) => board.evaluate((view) => view.scrollLeft + view.scrollTop);
const widthOf = async ({ board }: Studio) =>
  (await board.locator('svg').boundingBox())?.width ?? NaN;

/** Whether the board and the result are whole on the screen, with nothing over them. */
function bothInView({ page }: Studio) {
  return page.locator('.board-view, [role=status] .callout').evaluateAll((parts) =>
    parts.map((part) => {
      const { left, right, top, bottom } = part.getBoundingClientRect();
      return [top + 2, bottom - 2].every((y) =>
        part.contains(document.elementFromPoint((left + right) / 2, y)),
      );
    }),
  );
}

test('a finger paints, and two zoom without painting', async ({ studio, page }) => {
  await studio.openText(room(20));
  const [a, b] = [await studio.pointOf([8, 8]), await studio.pointOf([11, 11])];
  const width = await widthOf(studio);
  await touch(page, [a, shifted(a, -40, -40)], [b, shifted(b, 40, 40)]);
  await expect.poll(() => widthOf(studio)).toBeCloseTo(2 * width, -1);
  await expect(studio.button('Undo')).toBeDisabled();

  await studio.type('Move limit', '7');
  await page.evaluate(() => scrollTo(0, 0));
  await touch(page, [await studio.pointOf([9, 8]), await studio.pointOf([9, 10])]);
  expect(await studio.level()).toMatchObject({
    max_moves: 7,
    grid: { 8: '.'.repeat(20), 9: '........###.........' },
  });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test('a zoomed game pans, and the view follows the piece that a finger swipes', async ({
  studio,
  page,
}) => {
  await studio.openText(
    JSON.stringify({
      grid: room(32).replace('S', '.').split('\n'),
      pieces: { a: [0, 0], b: [2, 2] },
    }),
  );
  await studio.enter('Play');
  await studio.button('Zoom in').tap();
  await expect(studio.board.locator('[data-piece=a]')).toBeInViewport();
  const empty = await studio.pointOf([10, 10]);
  await touch(page, [empty, shifted(empty, -30, 0)]);
  await expect.poll(() => scrollOf(studio)).toBeGreaterThan(0);
  await expect(studio.figure('Moves')).toHaveText('0');

  const piece = await studio.pointOf([2, 2]);
  await touch(page, [piece, shifted(piece, 0, 60)]);
  await expect(studio.places).toHaveText('a at [0, 0], b at [31, 2]');
  await expect.poll(() => scrollOf(studio)).toBeGreaterThan(200);
  await expect(studio.board.locator('[data-piece=b]')).toBeInViewport();
});

test('the view of a zoomed table follows the robot that moves', async ({ studio }) => {
  await studio.openText('85A7+40+A80122AD+D1');
  await studio.button('Zoom in').tap();
  await studio.button('Solve').tap();
  const moves = studio.field('Solution').getByRole('listitem');
  await expect(moves.first()).toBeVisible();
  const scrolls = new Set<number>();
  for (const move of await moves.locator('.unseen').allTextContents()) {
    await studio.button('Next move').tap();
    await expect(studio.board.locator(`[data-piece=${move.split(' ')[0] ?? ''}]`)).toBeInViewport();
    scrolls.add(await scrollOf(studio));
  }
  expect(scrolls.size).toBeGreaterThan(1);
});

test('a scroll that starts on a ghost or a target only scrolls', async ({ studio, page }) => {
  await studio.enter('Repair');
  await expect(studio.status).toContainText('1 edit will do');
  const ghost = await studio.pointOf([3, 6]);
  await touch(page, [ghost, shifted(ghost, 0, -90)]);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
  await expect(studio.status).toContainText('1 edit will do');
  const { x, y } = await studio.pointOf([3, 6]);
  await page.touchscreen.tap(x, y);
  await expect(studio.status).toContainText('Par: 5 moves');

  const id = '85A7+40+A80122AD+D1';
  await studio.openText(id);
  await studio.button('Zoom in').tap();
  const names = await page
    .getByRole('option', { name: /\[([4-9]|1[01]), ([4-9]|1[01])\]/ })
    .allTextContents();
  const [row = NaN, col = NaN] = names[0]?.match(/\d+/g)?.map(Number) ?? [];
  const [target, before] = [await studio.pointOf([row, col]), await scrollOf(studio)];
  await touch(page, [target, shifted(target, 0, row < 8 ? 40 : -40)]);
  await expect.poll(() => scrollOf(studio)).not.toBe(before);
  await expect(studio.field('Game ID')).toHaveValue(id);
  const moved = await studio.pointOf([row, col]);
  await page.touchscreen.tap(moved.x, moved.y);
  await expect(studio.field('Game ID')).not.toHaveValue(id);
});

test('the board and the result are in view together, upright and sideways', async ({
  studio,
  page,
}) => {
  for (const [width, height] of [
    [360, 640],
    [740, 360],
  ] as const) {
    await page.setViewportSize({ width, height });
    await studio.openText(
      room(9)
        .replace('G', '.')
        .replace(/(?<=^(.{9}\n){4}.{4})./, 'G'),
    );
    await expect(studio.status).toContainText('No route');
    expect(await bothInView(studio)).toEqual([true, true]);

    await studio.enter('Repair');
    await page.getByLabel('Alternatives').getByRole('listitem').last().locator('strong').tap();
    expect(await bothInView(studio)).toEqual([true, true]);

    await studio.openText(room(9));
    await studio.enter('Play');
    await studio.button('Hint').tap();
    await expect(studio.status).toContainText('Hint:');
    expect(await bothInView(studio)).toEqual([true, true]);
    await studio.button('Move down').tap();
    await studio.button('Move right').tap();
    await expect(studio.status).toContainText('That is par');
    expect(await bothInView(studio)).toEqual([true, true]);
    expect(await widthOf(studio)).toBeGreaterThan(260);
  }
});
