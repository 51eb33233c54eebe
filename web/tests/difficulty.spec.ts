// Difficulty in the editor and as a demand, and the levels and worlds that are generated to it.
import { readFileSync, writeFileSync } from 'node:fs';
import { downloadBy } from './support/downloads';
import { carom, caromJson, linesOf } from './support/native';
import { expect, room, test, type Studio } from './support/studio';

const rounded = (line?: Record<string, unknown>) => Number(line?.difficulty).toFixed(1);

async function generate(studio: Studio, fields: Record<string, string | number>) {
  for (const [label, value] of Object.entries(fields)) await studio.set(label, value);
  await studio.page.getByRole('main').getByRole('button', { name: 'Generate' }).click();
}

test('each stroke shows difficulty, decisions, deaths and idle things @main', async ({
  studio,
}) => {
  // Down and right wins. Left dies at once, and right leads to a second pit.
  await studio.openText('OS..#\n#.#O#\n#.G##\n##_##');
  const marked = async (kind: string) =>
    (
      await studio.board
        .locator(`.${kind} > .sign`)
        .evaluateAll((all) => all.map((it) => it.getAttribute('d')).join(''))
    ).match(/M[\d.]+ [\d.]+/g);
  const [before] = caromJson('analyze -', JSON.stringify(await studio.level()));
  await expect(studio.status).toContainText(`Par: 2 movesDifficulty ${rounded(before)}`);
  await expect(studio.figure('Decisions')).toHaveText('1');
  expect(await marked('decision')).toEqual(['M1.5 0.5']);
  expect(await marked('death')).toEqual(['M0.5 0.5', 'M3.5 1.5']);
  expect(await marked('unneeded')).toContain('M2.5 3.5');

  await studio.board.focus();
  await studio.press('ArrowRight');
  await expect(studio.places).toContainText('left leads to a death');
  await expect(studio.board.getByText('death')).toBeVisible();
  await studio.field('Deaths').uncheck();
  await expect(studio.board.locator('.death')).toHaveCount(0);

  await studio.stroke([0, 0]);
  const [after] = caromJson('analyze -', JSON.stringify(await studio.level()));
  expect(rounded(after)).not.toBe(rounded(before));
  await expect(studio.status).toContainText(`Difficulty ${rounded(after)}`);
});

test('a difficulty that takes long follows, and pictures have the wrong turns', async ({
  studio,
}) => {
  const level = `rules: walk\n${room(128)}`;
  expect(caromJson('analyze -', level)[0]?.difficulty).toBeUndefined();
  await studio.openText(level);
  const [native] = caromJson('analyze - --difficulty 0..', level);
  await expect(studio.status).toContainText(`Difficulty ${rounded(native)}`);

  await studio.openText('OS.\n#.G');
  await expect(studio.figure('Deaths')).not.toHaveText('0');
  expect(String(await studio.export('SVG'))).toContain('Wrong turn to a death');
});

test('a repair meets a difficulty, and a backward range is named in the form’s words', async ({
  studio,
}) => {
  await studio.enter('Repair');
  await studio.set('Difficulty from', 3.5);
  await studio.set('Difficulty to', 2);
  await expect(studio.status).toContainText('Difficulty from 3.5 to 2 runs backward.');
  await studio.set('Difficulty to', 6);
  const [native] = caromJson('repair examples/broken.txt --difficulty 3.5..6');
  await expect(studio.status).toContainText(new RegExp(`^${Number(native?.edits)} edits? will do`));
  await studio.button('Apply repair 1').click();
  await expect(studio.status).toContainText(`Difficulty ${rounded(native)}`);
});

test('mechanics, rules and the open level are generated with, as by the command', async ({
  studio,
}) => {
  await studio.openText(
    'carom: 2\nlegend: h=switch:red, A=door:red\nS.....\n..h...\n......\n...A..\n.....G',
  );
  const outline = JSON.stringify(await studio.level());
  await studio.enter('Generate');
  await expect(studio.status).toContainText('Made 6 levels');
  await studio.field('Symmetry').selectOption('mirror');
  await studio.field('The edge is').selectOption('wrap');
  await studio.field('No traps').uncheck();
  await generate(studio, {
    Levels: 2,
    Rows: 7,
    Columns: 7,
    Doors: 1,
    Pits: 2,
    'Difficulty from': 1,
  });
  await expect(studio.status).toContainText('Made 2 levels');
  const flags = '--moves 8..18 --difficulty 1.. --unique --count 2 --seed 1 --json';
  expect(String(await studio.export('The pack'))).toBe(
    carom(`generate --size 7x7 --with door --with pit:2 --symmetry mirror --edge wrap ${flags}`),
  );

  await studio.field('Start from').selectOption('room');
  await studio.field('Symmetry').selectOption('none');
  await generate(studio, { Doors: '', Pits: '', Levels: 1, 'Par from': 5 });
  await expect(studio.status).toContainText('Made 1 level');
  expect(String(await studio.export('JSON'))).toBe(
    carom(
      `generate --room - ${flags.replace('8..', '5..').replace('count 2', 'count 1')}`,
      outline,
    ),
  );
});

test('a world is generated, kept, and exported with its hints @main', async ({ studio }, info) => {
  await studio.enter('Packs');
  await studio.button('Generate a world').click();
  await generate(studio, { 'World’s name': 'Mine', Levels: 3, 'Difficulty to': 3, Arrows: 1 });
  await expect(studio.status).toContainText('Made 3 levels');
  await studio.button('Keep 3 levels').click();
  await studio.enter('Packs');

  const world = { name: 'Mine', size: '9x9', levels: 3, difficulty: '1..3', mechanics: ['arrow'] };
  const file = info.outputPath('campaign.json');
  writeFileSync(
    file,
    JSON.stringify({ seed: 1, symmetry: 'rotate', no_traps: true, unique: true, worlds: [world] }),
  );
  const pack = carom(`campaign ${file} --json`);
  const figures = caromJson('analyze -', pack).map(rounded);
  await expect(studio.cards('Levels of the pack')).toHaveText(
    figures.map((figure, index) => new RegExp(`Mine ${index + 1}Par \\d+ · difficulty ${figure}`)),
  );
  await expect(studio.page.locator('.curve .difficulty path').first()).toHaveAttribute(
    'd',
    /^M[^LM]+(L[^LM]+){2}$/,
  );
  expect(String(await studio.export('The pack'))).toBe(pack);
  const hints = String(await studio.export('Tables of hints'));
  expect(hints).toBe(carom('table - --json', pack));

  await studio.drop({ 'mine.jsonl': pack, 'mine.hints.jsonl': hints });
  await expect(studio.field('Pack name')).toHaveValue('mine');
  await expect(studio.cards('Levels of the pack')).toHaveCount(linesOf(pack).length);
  await expect(studio.notice).toContainText('mine.hints.jsonl holds hints');

  await studio.drop({ 'campaign.json': readFileSync(file, 'utf8') });
  await expect(studio.status).toContainText('Made 3 levels');
  await studio.button('Share').click();
  await expect(studio.page.getByRole('dialog')).toContainText('holds campaign, with 3 levels');
  expect(String(await downloadBy(studio.button('The pack')))).toBe(pack);
});
