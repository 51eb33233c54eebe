import { defineConfig } from '@playwright/test';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

function findBrowser(variable: string, names: string[]): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env[variable] ?? candidates.find(existsSync);
}

const chromium = findBrowser('CAROM_CHROMIUM', ['chromium', 'chromium-browser', 'google-chrome']);
if (!chromium) throw new Error('Install Chromium, or give its path in CAROM_CHROMIUM.');

export default defineConfig({
  projects: [
    { name: 'tests', testDir: 'tests' },
    {
      name: 'firefox',
      testDir: 'tests',
      grep: /@main/,
      use: {
        // This channel drives an ordinary Firefox, by WebDriver BiDi.
        browserName: 'firefox',
        channel: 'moz-firefox',
        launchOptions: {
          executablePath: findBrowser('CAROM_FIREFOX', ['firefox-esr', 'firefox']),
          firefoxUserPrefs: { 'network.dns.disabled': true },
        },
      },
    },
    { name: 'bench', testDir: 'bench' },
  ],
  globalSetup: './tests/support/serve.ts',
  outputDir: '../build/playwright',
  reporter: 'list',
  workers: 2,
  forbidOnly: !!process.env.CI,
  // No test asserts a time. These only end one that is stuck, even on a busy machine.
  timeout: 240_000,
  expect: { timeout: 30_000 },
  use: {
    actionTimeout: 30_000,
    baseURL: process.env.STUDIO_URL,
    viewport: { width: 1280, height: 800 },
    launchOptions: {
      executablePath: chromium,
      args: ['--disable-gpu', '--disable-quic', '--disable-background-networking'],
    },
  },
});
