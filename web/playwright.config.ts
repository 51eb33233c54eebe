import { defineConfig } from '@playwright/test';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

function findChromium(): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CAROM_CHROMIUM ?? candidates.find(existsSync);
  if (!found) throw new Error('Install Chromium, or give its path in CAROM_CHROMIUM.');
  return found;
}

export default defineConfig({
  projects: [
    { name: 'tests', testDir: 'tests' },
    { name: 'bench', testDir: 'bench' },
  ],
  globalSetup: './tests/support/serve.ts',
  outputDir: '../build/playwright',
  reporter: 'list',
  workers: 2,
  forbidOnly: !!process.env.CI,
  // No test asserts a time. These only end one that is stuck, even on a busy machine.
  timeout: 240_000,
  expect: { timeout: 60_000 },
  use: {
    baseURL: process.env.STUDIO_URL,
    viewport: { width: 1280, height: 800 },
    launchOptions: {
      executablePath: findChromium(),
      args: ['--disable-gpu', '--disable-quic', '--disable-background-networking'],
    },
  },
});
