import type { Page } from '@playwright/test';
import { gzipSync } from 'node:zlib';
import { Studio } from './studio';

/** The bytes of every file that a first visit asks for, each compressed by gzip. */
export async function firstLoad(page: Page) {
  const urls = new Set<string>();
  page.on('request', (request) => urls.add(request.url()));
  await new Studio(page).visit();
  await page.waitForLoadState('networkidle');
  const sizes = [...urls].map(
    async (url) => gzipSync(await (await page.request.get(url)).body()).length,
  );
  return (await Promise.all(sizes)).reduce((sum, size) => sum + size);
}
