// A level or a pack in an address. Links are kept for ever, so every version must stay readable.
//
// Version 1 is `#level=1.DATA`, with `&play` to open in play. DATA is the level as Carom JSON in
// UTF-8, compressed in the zlib format, whose checksum shows damage, and written as base64url.
// A pack is `#pack=1.DATA&name=NAME`, with a line of JSON for each level.

const version = 1;
/** Far more than the largest level that the page draws, and far less than would hurt it. */
const maxBytes = 16 << 20;

const piped = (bytes: BlobPart, through: CompressionStream | DecompressionStream) =>
  new Blob([bytes]).stream().pipeThrough(through);

/** With `pack`, which is its name, `json` is the lines of a pack. */
export async function encodeLink(json: string, play: boolean, pack?: string): Promise<string> {
  if (new Blob([json]).size > maxBytes)
    throw new Error(`a link holds at most ${maxBytes >> 20} MB`);
  const packed = await new Response(piped(json, new CompressionStream('deflate'))).arrayBuffer();
  const base64 = btoa(
    Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(''),
  );
  const data = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  const name = pack === undefined ? '' : `&${String(new URLSearchParams({ name: pack }))}`;
  return `#${name ? 'pack' : 'level'}=${version}.${data}${name}${play ? '&play' : ''}`;
}

/** The fragment, if the text is a link and nothing else. */
export const fragmentIn = (text: string) =>
  /^(?:[a-z]+:\/\/[^\s#]*)?(#(?:level|pack)=\S*)$/i.exec(text.trim())?.[1];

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

/** Undefined if the fragment is not one of these. Throws, with the cause, if it is a bad one. */
export async function decodeLink(fragment: string) {
  const fields = new URLSearchParams(fragment.slice(1));
  const value = fields.get('level') ?? fields.get('pack');
  if (value === null) return undefined;
  const [, given, data = ''] = /^(\d+)\.(.*)$/s.exec(value) ?? [];
  if (!given) throw new Error('it has no format version; ask for the link again');
  if (Number(given) !== version) {
    throw new Error(
      `it is in format ${given}, and this studio reads format ${version}; open it in a newer one`,
    );
  }
  const contents = await unpack(data).catch(() => {
    throw new Error('its data is damaged or cut short; copy the whole link again');
  });
  if (!contents) throw new Error(`its level is larger than ${maxBytes >> 20} MB`);
  const pack = fields.has('level') ? undefined : (fields.get('name') ?? '');
  return { contents, pack, play: fields.has('play') };
}
