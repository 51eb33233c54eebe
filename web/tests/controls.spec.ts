// A control does what it was asked, once, and says so when that is more than meets the eye.
import { doubleClick, middleOf } from './support/input';
import { expect, record, room, test } from './support/studio';

test('a value counts as it is typed', async ({ studio, page }) => {
  await studio.openText(room(10));
  await studio.type('Columns', '14');
  await studio.stroke([2, 11], [2, 12]);
  await studio.type('Move limit', '25');
  await studio.stroke([3, 1]);
  await studio.type('Level name', 'Typed');
  await studio.stroke([4, 1]);
  await studio.type('Level name', 'Typed again');
  await page.reload();
  const { grid, ...rest } = await studio.level();
  expect(rest).toEqual({ carom: 1, name: 'Typed again', max_moves: 25 });
  expect(grid).toMatchObject({
    2: '...........##.',
    3: '.#............',
    4: '.#............',
    9: '.........G....',
  });

  await studio.type('Rows', '12');
  await studio.button('Undo').click();
  await expect(studio.field('Rows')).toHaveValue('10');
  await expect(studio.button('Undo')).toBeDisabled();
});

test('a demand counts as it is typed, and a double click on a ghost is one action', async ({
  studio,
  page,
}) => {
  await studio.enter('Repair');
  await studio.type('Par from', '7');
  await expect(page.getByLabel('Alternatives').getByRole('listitem').first()).toContainText(
    'Add [5, 6]Par: 7',
  );
  await doubleClick(page, await studio.pointOf([5, 6]), () =>
    expect(studio.radio('Wall')).toBeChecked(),
  );
  await expect(studio.status).toContainText('Par: 7 moves');
  await studio.button('Undo').click();
  await expect(studio.status).toContainText('No route');
  await expect(studio.button('Undo')).toBeDisabled();
});

test('a double click on a card, on Open or on Solve is one action', async ({ studio, page }) => {
  const inEditor = () => expect(studio.status).toContainText('Par:');
  await studio.enter('Generate');
  await expect(studio.status).toContainText('Made 6 levels');
  await doubleClick(page, await middleOf(studio.cards('Generated levels').nth(1)), inEditor);
  await studio.drawn();
  await expect(studio.button('Undo')).toBeDisabled();

  const dialog = page.getByRole('dialog');
  await doubleClick(page, await middleOf(studio.button('Open')), () =>
    expect(dialog).toBeVisible(),
  );
  await doubleClick(page, await middleOf(studio.cards('Examples').nth(2)), () =>
    expect(dialog).toBeHidden(),
  );
  await expect(studio.name).toHaveValue('Maze making');
  await studio.drawn();
  await expect(studio.button('Undo')).toBeDisabled();

  await studio.openText(record);
  await doubleClick(page, await middleOf(studio.button('Solve')), () =>
    expect(studio.button('Stop')).toBeVisible(),
  );
  await expect(studio.status).toContainText('Par: 25 moves');
});

test('a setting that is changed back leaves no trace, and other rules lose none', async ({
  studio,
}) => {
  await studio.openText('S#G\n...');
  await studio.field('Fewest').selectOption('distance');
  await studio.field('Fewest').selectOption('moves');
  await studio.field('Movement').selectOption('dig');
  await expect(studio.status).toContainText('Par: 0 breaks, 4 moves');

  await studio.openText('arrive: touch\nmust_turn: true\nS.G.\n....');
  const before = await studio.level();
  for (const rules of ['walk', 'tilt', 'dig', 'slide']) {
    await studio.field('Movement').selectOption(rules);
    await expect(studio.field('Win by')).toBeVisible({
      visible: rules === 'tilt' || rules === 'slide',
    });
  }
  expect(await studio.level()).toEqual(before);
});

test('an edit has its obvious result, or says what it did', async ({ studio }) => {
  await studio.openText(
    '{"grid": ["....G", "....."], "pieces": {"red": [0, 0], "b": [1, 3]}, "thin_walls": [[0, 1, "R"], [0, 2, "D"]]}',
  );
  await studio.set('Columns', 3);
  await expect(studio.notice).toContainText('That cut off 1 piece and 1 goal');
  await studio.button('Undo').click();

  await studio.useTool('Erase');
  await studio.stroke([0, 1.45]);
  await studio.stroke([1, 2]);
  await studio.useTool('Goal', 'red');
  await studio.stroke([0, 4]);
  await studio.useTool('Turns', 'Deflector');
  await studio.stroke([0, 0]);
  await expect(studio.notice).toContainText('Something lies on that cell');
  await studio.stroke([0, 2]);
  expect(await studio.level()).toEqual({
    carom: 1,
    grid: ['.....', '.....'],
    deflectors: [{ at: [0, 2], shape: '/', colour: 'green' }],
    pieces: { b: [1, 3], red: [0, 0] },
    goals: [{ at: [0, 4], piece: 'red' }],
  });
});

test('a ninth piece is placed, and a thirty-third is refused in words', async ({ studio }) => {
  for (const count of [8, 32]) {
    const pieces = Object.fromEntries(
      Array.from({ length: count }, (_, at) => [`p${at + 1}`, [at >> 3, at & 7]]),
    );
    await studio.openText(
      JSON.stringify({
        grid: [...Array<string>(4).fill('........'), '.......G'],
        pieces,
        max_moves: 2,
      }),
    );
    await studio.useTool('Piece');
    await studio.button('Another piece').click();
    await studio.stroke([4, 0]);
    if (count === 32) await expect(studio.notice).toContainText('at most 32 pieces');
    expect(Object.keys((await studio.level()).pieces as object)).toHaveLength(
      Math.min(count + 1, 32),
    );
  }
});

test('no control moves as results change, and messages use the studio’s words', async ({
  studio,
  page,
}) => {
  const places = () =>
    page
      .locator('main :is(button, input, select)')
      .evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON() as object));
  await studio.field('Move limit').focus();
  const before = await places();
  await studio.stroke([3, 6]);
  await expect(studio.status).toContainText('Par: 5 moves');
  expect(await places()).toEqual(before);
  await studio.type('Move limit', '2');
  await expect(studio.status).toContainText('the move limit is 2');
  expect(await places()).toEqual(before);

  await studio.set('Move limit', 9);
  await studio.enter('Play');
  await expect(studio.figure('Par')).toHaveText('5');
  const inPlay = await places();
  await studio.press('ArrowDown', 'h');
  await expect(studio.status).toContainText('Hint:');
  expect(await places()).toEqual(inPlay);
});
