import { ask, glanceOrSearch, search } from '../core/client';
import type { Marks } from '../core/protocol';
import { withoutKeys } from '../core/wording';
import { toJson } from '../level/level';
import type { Level } from '../level/types';
import { limits } from '../state/preferences';
import { causeOf } from '../state/verdict';

export const formats = {
  Text: { extension: 'txt', written: 'text', type: 'text/plain' },
  JSON: { extension: 'json', written: 'json', type: 'application/json' },
  SVG: { extension: 'svg', written: 'svg', type: 'image/svg+xml' },
  PNG: { extension: 'png', written: 'svg', type: 'image/svg+xml' },
} as const;
export type Format = keyof typeof formats;

const maxPngSide = 4096;

/** At twice the picture's own size, where that fits. */
async function rasterise(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(2, maxPngSide / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(
    Math.round(image.width * scale),
    Math.round(image.height * scale),
  );
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export function download(blob: Blob, name: string) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function fileName(name: string, extension: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu);
  return `${words?.join('-').slice(0, 60) ?? 'level'}.${extension}`;
}

export async function exportLevel(level: Level, format: Format, marks: Marks) {
  const { extension, written, type } = formats[format];
  const drawn = written === 'svg' ? marks : {};
  const request = { level: toJson(level), format: written, ...drawn, ...limits() };
  const { text } = await (drawn.wrong_turns ? search : ask)('write', request);
  const blob = new Blob([text], { type });
  download(format === 'PNG' ? await rasterise(blob) : blob, fileName(level.name, extension));
}

/** Says which level it was that failed. */
async function eachLevel(levels: Level[], write: (level: Level) => Promise<string>) {
  const parts = [];
  for (const [index, level] of levels.entries()) {
    parts.push(
      await write(level).catch((error: unknown) => {
        throw new Error(`level ${index + 1}: ${withoutKeys(causeOf(error))}`);
      }),
    );
  }
  return parts.join('');
}

/** A line of JSON. */
export const levelText = async (level: Level) =>
  (await ask('write', { level: toJson(level), format: 'json' })).text;
export const packText = (levels: Level[]) => eachLevel(levels, levelText);

const downloadLines = (lines: string, name: string, extension: string) =>
  download(new Blob([lines], { type: 'application/jsonl' }), fileName(name, extension));

export async function exportPack(name: string, levels: Level[]) {
  downloadLines(await packText(levels), name, 'jsonl');
}

/** The lines that `carom table --json` prints. */
export async function exportHints(name: string, levels: Level[]) {
  const lines = await eachLevel(levels, async (level) => {
    const table = await glanceOrSearch('table', { level: toJson(level), ...limits() });
    if (table.status === 'limit') throw new Error(`${table.reason ?? ''}; see Settings`);
    return `${JSON.stringify(table)}\n`;
  });
  downloadLines(lines, name, 'hints.jsonl');
}

export const isHints = async (source: Blob) =>
  /^\{"name":"(?:[^"\\]|\\.)*","status":"\w+",(?:"moves":\d+,)?"positions":/.test(
    await source.slice(0, 4096).text(),
  );
