import { expect, type Locator } from '@playwright/test';
import { mkdirSync, readdirSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { root } from './native';

/** Each worker has its own. */
export const downloadsPath = `${root}/build/playwright/downloads-${process.pid}`;

/** The file that a click on the button saves. */
export async function downloadBy(button: Locator): Promise<Buffer> {
  const page = button.page();
  if (page.context().browser()?.browserType().name() === 'chromium') {
    const [download] = await Promise.all([page.waitForEvent('download'), button.click()]);
    return readFile(await download.path());
  }
  // Playwright is not told of Firefox's. The file is empty until it is whole.
  mkdirSync(downloadsPath, { recursive: true });
  const files = () => readdirSync(downloadsPath).map((name) => `${downloadsPath}/${name}`);
  const before = files();
  const fresh = () =>
    files().find(
      (file) => !before.includes(file) && !file.endsWith('.part') && statSync(file).size > 0,
    );
  await button.click();
  await expect.poll(fresh).toBeDefined();
  return readFile(fresh() ?? '');
}
