import { spawnSync } from 'node:child_process';
import { join, resolve } from 'node:path';

export const root = join(import.meta.dirname, '../../..');
const command = resolve(root, process.env.CAROM_BIN ?? 'build/release/carom');

/** What the native command prints. */
export function carom(args: string, input = ''): string {
  const { stdout, stderr, status, error } = spawnSync(command, args.split(' '), {
    input,
    encoding: 'utf8',
    cwd: root,
  });
  if (error ?? status === 2) throw error ?? new Error(stderr);
  return stdout;
}

export const linesOf = (text: string) => text.trim().split('\n');

/** The lines that it prints with --json. */
export const caromJson = (args: string, input = '') =>
  linesOf(carom(`${args} --json`, input)).map(
    (line) => JSON.parse(line) as Record<string, unknown>,
  );
