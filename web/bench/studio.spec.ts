// Measures the page as a user meets it: from an input event to the answer being in the document.
import type { Page } from '@playwright/test';
import { writeFileSync } from 'node:fs';
import { firstLoad } from '../tests/support/load';
import { carom, root } from '../tests/support/native';
import { expect, record, Studio, test } from '../tests/support/studio';

const strokes = 100;
const races = 7;
const dragFrames = 240;

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

/** Milliseconds from the `event` that `act` causes until the status is fresh and holds `text`. */
async function timed(page: Page, event: string, text: string, act: () => Promise<void>) {
  const clock = await page.evaluateHandle(
    ([event, text]) => ({
      elapsed: new Promise<number>((resolve) => {
        const watch = ({ timeStamp }: Event) => {
          const observer = new MutationObserver(() => {
            const status = document.querySelector('[role=status]:not([aria-busy=true])');
            const isWhole = !document.querySelector('.figures')?.textContent.includes('…');
            if (!status?.textContent.match(text) || !isWhole) return;
            observer.disconnect();
            resolve(performance.now() - timeStamp);
          });
          observer.observe(document.body, { subtree: true, childList: true, attributes: true });
        };
        addEventListener(event, watch, { once: true, capture: true });
      }),
    }),
    [event, text] as const,
  );
  await act();
  return clock.evaluate(({ elapsed }) => elapsed);
}

async function strokeToAnalysis(studio: Studio) {
  const { page } = studio;
  await studio.openText(carom('generate --size 32x32 --moves 60 --seed 1 --decoys'));
  await expect(studio.status).toContainText('Par: 60 moves');
  const { grid } = (await studio.level()) as { grid: string[] };
  const times = [];
  for (let place = 0; times.length < strokes; place = (place + 389) % 1024) {
    const [row, col] = [place >> 5, place & 31];
    if (grid[row]?.[col] !== '.') continue;
    const { x, y } = await studio.pointOf([row, col]);
    await page.mouse.move(x, y);
    times.push(await timed(page, 'pointerdown', 'Difficulty|No route', () => page.mouse.down()));
    await page.mouse.up();
    await expect(studio.button('Undo')).toBeEnabled();
    await studio.press('Control+Z');
    await expect(studio.button('Undo')).toBeDisabled();
    await expect(studio.status).toHaveAttribute('aria-busy', 'false');
  }
  return median(times);
}

async function raceOnRecord(studio: Studio) {
  const [browser, native]: [number[], number[]] = [[], []];
  for (let race = 0; race < races; race++) {
    await studio.openText(record);
    browser.push(
      await timed(studio.page, 'click', 'Par: 25 moves', () => studio.button('Solve').click()),
    );
    const start = performance.now();
    const answer = carom(`solve ${record} --threads 1 --json`);
    native.push(performance.now() - start);
    expect(answer).toContain('"moves":25');
  }
  return { browser: median(browser), native: median(native) };
}

/** A maze with one way between any two cells, from a seeded depth-first walk. */
function maze(side: number): string {
  const cells = Array.from({ length: side * side }, () => '#');
  let state = 1;
  for (const path = [side + 1]; path.length > 0;) {
    const at = path.at(-1) ?? 0;
    cells[at] = '.';
    const ways = [-1, 1, -side, side].filter(
      (way) => cells[at + 2 * way] === '#' && ((at + 2 * way) % side) % 2 === 1,
    );
    const way = ways[(state = (state * 48271) % 0x7fffffff) % ways.length];
    if (way) cells[at + way] = '.';
    if (way) path.push(at + 2 * way);
    else path.pop();
  }
  const text = cells
    .with(side + 1, 'S')
    .with(-side - 2, 'G')
    .join('');
  return `rules: walk\n${text.replace(new RegExp(`.{${side}}`, 'g'), '$&\n')}`;
}

/** Of the frames that were due during a drag across the board, how many were not shown. */
async function droppedFrames(studio: Studio, tool: string) {
  const { page } = studio;
  await studio.useTool(tool);
  await expect(studio.figure('Positions')).toHaveText(/\d/, { timeout: 60_000 });
  await page.waitForTimeout(1000);
  const [from, to] = [await studio.pointOf([21, 21]), await studio.pointOf([380, 300])];
  await page.mouse.move(from.x, from.y);
  const frames = await page.evaluateHandle(() => {
    const times: number[] = [];
    const note = (time: number) => times.push(time) && requestAnimationFrame(note);
    requestAnimationFrame(note);
    return times;
  });
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: dragFrames });
  const times = await frames.jsonValue();
  await page.mouse.up();
  const due = Math.round((((times.at(-1) ?? 0) - (times[0] ?? 0)) * 60) / 1000);
  return `${due - (times.length - 1)} of ${due}`;
}

test('the figures', async ({ page, browser }) => {
  const bytes = await firstLoad(page);
  const studio = new Studio(page);
  const stroke = await strokeToAnalysis(studio);
  const race = await raceOnRecord(studio);
  await studio.drop({ 'maze.txt': maze(401) });
  await expect(studio.name).toHaveValue('maze');
  const idle = await droppedFrames(studio, 'Pan');
  const drawing = await droppedFrames(studio, 'Wall');
  const table = `
### Carom Studio, in Chromium ${browser.version()}

| Work | Measured |
| --- | --- |
| From a stroke to fresh analysis and difficulty, 32x32, median | ${stroke.toFixed(1)} ms |
| Frames dropped while drawing on a 401x401 maze | ${drawing}; ${idle} for the same drag with no drawing |
| The 25-move Ricochet Robots record | ${race.browser.toFixed(0)} ms, ${(race.browser / race.native).toFixed(2)}x the native ${race.native.toFixed(0)} ms |
| First load, compressed | ${(bytes / 1000).toFixed(0)} kB |
`;
  writeFileSync(`${root}/build/playwright/bench.md`, table);
});
