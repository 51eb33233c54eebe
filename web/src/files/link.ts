// A level in an address. Links are kept for ever, so every version must stay readable.
//
// Version 1 is `#level=1.DATA`, with `&play` to open in play. DATA is the level as Carom JSON in
// UTF-8, compressed in the zlib format, whose checksum shows damage, and written as base64url.

const version = 1;
/** Far more than the largest level that the page draws, and far less than would hurt it. */
const maxBytes = 16 << 20;

const piped = (bytes: BlobPart, through: CompressionStream | DecompressionStream) =>
  new Blob([bytes]).stream().pipeThrough(through);

export async function encodeLink(json: string, play: boolean): Promise<string> {
  const packed = await new Response(piped(json, new CompressionStream('deflate'))).arrayBuffer();
  const base64 = btoa(
    Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(''),
  );
  const data = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return `#level=${version}.${data}${play ? '&play' : ''}`;
}

/** Undefined if the result would pass `maxBytes`. */
async function unpack(data: string): Promise<Blob | undefined> {
  const binary = atob(data.replaceAll('-', '+').replaceAll('_', '/'));
  const packed = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  const reader = piped(packed, new DecompressionStream('deflate')).getReader();
  const chunks = [];
  for (let size = 0; size <= maxBytes;) {
    const { done, value } = await reader.read();
    if (done) return new Blob(chunks);
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  return undefined;
}

/** Undefined if the fragment is no link to a level. Throws, with the cause, if it is a bad one. */
export async function decodeLink(fragment: string) {
  const fields = new URLSearchParams(fragment.slice(1));
  const value = fields.get('level');
  if (value === null) return undefined;
  const [, given, data = ''] = /^(\d+)\.(.*)$/s.exec(value) ?? [];
  if (!given) throw new Error('it has no format version; ask for the link again');
  if (Number(given) !== version) {
    throw new Error(
      `it is in format ${given}, and this studio reads format ${version}; open it in a newer one`,
    );
  }
  const level = await unpack(data).catch(() => {
    throw new Error('its data is damaged or cut short; copy the whole link again');
  });
  if (!level) throw new Error(`its level is larger than ${maxBytes >> 20} MB`);
  return { level, play: fields.has('play') };
}
