// Input that Playwright has no call for, by Chromium's own protocol.
import type { Locator, Page } from '@playwright/test';

export interface Point {
  x: number;
  y: number;
}

export async function middleOf(locator: Locator): Promise<Point> {
  await locator.hover();
  const { x = NaN, y = NaN, width = 0, height = 0 } = (await locator.boundingBox()) ?? {};
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * The second click comes once `between` has ended, so it meets what the first has brought. Its time
 * stamp is a tenth of a second after the first's, however slow the machine.
 */
export async function doubleClick(page: Page, at: Point, between: () => Promise<unknown>) {
  const session = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  for (const clickCount of [1, 2]) {
    const click = {
      ...at,
      button: 'left',
      clickCount,
      timestamp: start + clickCount / 10,
    } as const;
    await session.send('Input.dispatchMouseEvent', { type: 'mousePressed', ...click });
    await session.send('Input.dispatchMouseEvent', { type: 'mouseReleased', ...click });
    if (clickCount === 1) await between();
  }
}

/** Each finger comes down in turn, they all move in a straight line, and they rest and lift. */
export async function touch(page: Page, ...fingers: [from: Point, to: Point][]) {
  const session = await page.context().newCDPSession(page);
  const send = (type: 'touchStart' | 'touchMove' | 'touchEnd', count: number, part: number) =>
    session.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: fingers.slice(0, count).map(([from, to], id) => ({
        id,
        x: from.x + (to.x - from.x) * part,
        y: from.y + (to.y - from.y) * part,
      })),
      // Far apart in time, so that no flick carries the scroll on.
      timestamp: start + 2 * part + Number(type === 'touchEnd'),
    });
  const start = Date.now() / 1000;
  for (const index of fingers.keys()) await send('touchStart', index + 1, 0);
  for (const part of [0.25, 0.5, 0.75, 1]) await send('touchMove', fingers.length, part);
  await send('touchEnd', 0, 1);
}

export const shifted = ({ x, y }: Point, dx: number, dy: number) => ({ x: x + dx, y: y + dy });
