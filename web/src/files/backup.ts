// All that the browser keeps, in one file: {"carom_studio_backup": 1, "items": {KEY: JSON text}}.
// Backups are kept for ever, so every version must stay readable.
import { batch } from '@preact/signals';
import { counted } from '../level/words';
import { isLevel, newId } from '../state/shelf';
import { announce, askToKeep, readText, storedKeys, writeText } from '../state/storage';
import { download } from './exporting';

const version = 1;

export function backUp() {
  const items = Object.fromEntries(storedKeys().map((key) => [key, readText(key)]));
  const text = JSON.stringify({ carom_studio_backup: version, items });
  const day = new Date().toISOString().slice(0, 10);
  download(new Blob([text], { type: 'application/json' }), `carom-studio-backup-${day}.json`);
}

export const isBackup = async (source: Blob) =>
  /^\s*\{\s*"carom_studio_backup"/.test(await source.slice(0, 64).text());

interface Item {
  level?: unknown;
  disposable?: boolean;
  name?: string;
  levels?: string[];
}

function itemOf(text?: string): Item {
  try {
    return Object(JSON.parse(text ?? '')) as Item;
  } catch {
    return {};
  }
}

function itemsIn(text: string): [key: string, text: string][] {
  const { carom_studio_backup: given, items } = itemOf(text) as Record<string, unknown>;
  if (typeof given === 'number' && given !== version) {
    throw new Error(`the backup is in format ${given}; open it in a newer studio`);
  }
  const entries = Object.entries(Object(items) as object);
  if (!items || entries.some(([, value]) => typeof value !== 'string')) {
    throw new Error('the backup is damaged or cut short');
  }
  return entries;
}

/** What makes two saved levels, or two packs, the same. */
const essenceOf = ({ level, name, levels }: Item) => JSON.stringify([level, name, levels]);

/**
 * Adds what the backup holds, and changes nothing that is here. A level or a pack that has been
 * changed since comes back beside the changed one. Says what came.
 */
export async function restoreBackup(source: Blob): Promise<string> {
  const items = itemsIn(await source.text());
  const ofKind = (kind: string) => items.filter(([key]) => key.startsWith(`${kind}.`));
  const present = new Map(
    storedKeys()
      .map((key) => [key, itemOf(readText(key))] as const)
      .filter(([, item]) => !item.disposable)
      .map(([key, item]) => [essenceOf(item), key]),
  );
  const ids = new Map<string, string>();
  const put = (key: string, text: string) => {
    writeText(key, text);
    announce(key);
  };
  /** Says whether it was new. */
  const add = (kind: string, key: string, text: string) => {
    const [item, mine] = [itemOf(text), readText(key)];
    if (mine === text || item.disposable) return false;
    const isReadable = isLevel(item.level) || Array.isArray(item.levels);
    const twin = mine !== undefined && isReadable ? present.get(essenceOf(item)) : undefined;
    const isSame = twin !== undefined && essenceOf(itemOf(mine)) === essenceOf(item);
    const place = isSame ? key : (twin ?? (mine === undefined ? key : `${kind}.${newId()}`));
    ids.set(key, place.slice(kind.length + 1));
    if (!twin) put(place, text);
    return !twin && isReadable;
  };
  const withNewIds = (text: string) => {
    const pack = itemOf(text);
    if (!Array.isArray(pack.levels)) return text;
    return JSON.stringify({
      ...pack,
      levels: pack.levels.map((id) => ids.get(`level.${id}`) ?? id),
    });
  };
  askToKeep();
  return batch(() => {
    const levels = ofKind('level').filter(([key, text]) => add('level', key, text));
    const packs = ofKind('pack').filter(([key, text]) => add('pack', key, withNewIds(text)));
    for (const [key, text] of items) {
      if (!/^(level|pack)\./.test(key) && readText(key) === undefined) put(key, text);
    }
    return levels.length + packs.length > 0
      ? `Restored ${counted(levels.length, 'level')} and ${counted(packs.length, 'pack')}.`
      : 'Everything in the backup is here already.';
  });
}
