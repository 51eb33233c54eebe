// From a file's bytes to levels. The core reads them; the browser only decodes pictures.
import { ask, search } from '../core/client';
import type { Reading } from '../core/protocol';
import { maxSide } from '../level/level';
import { maxPackLevels } from '../state/packs';

const maxFileBytes = 64 << 20;
const maxPixels = 40_000_000;
/** A larger file gets a worker of its own, so that it holds up nothing. */
const quickBytes = 1 << 16;

async function readPicture(picture: Blob, file: string, legend: string): Promise<Reading> {
  const bitmap = await createImageBitmap(picture).catch(() => {
    throw new Error(
      `${file}: the picture is damaged, or of a kind that this browser cannot decode`,
    );
  });
  const { width, height } = bitmap;
  const canvas =
    width * height <= maxPixels ? new OffscreenCanvas(width, height).getContext('2d') : null;
  if (!canvas)
    throw new Error(
      `${file}: a picture of ${width} by ${height} pixels is too large; scale it down`,
    );
  canvas.drawImage(bitmap, 0, 0);
  const bytes = new Uint8Array(canvas.getImageData(0, 0, width, height).data.buffer);
  return search('read_picture', { file, legend, width, height, max_side: maxSide }, { bytes });
}

/** `file` is the name for messages. Throws, with the cause. */
export async function readLevels(source: Blob | string, file = '', legend = ''): Promise<Reading> {
  const blob = typeof source === 'string' ? new Blob([source]) : source;
  if (blob.size > maxFileBytes) {
    throw new Error(
      `${file || 'it'} is larger than ${maxFileBytes >> 20} MB; the carom command takes it`,
    );
  }
  if (blob.type.startsWith('image/')) return readPicture(blob, file, legend);
  const bytes = new Uint8Array(await blob.arrayBuffer());
  const call = bytes.length <= quickBytes ? ask : search;
  return call('read', { file, legend, max_side: maxSide, max_levels: maxPackLevels }, { bytes });
}
