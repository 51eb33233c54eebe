// The ways in for a level. None of them touches saved work until the level has been read whole.
import { batch, signal } from '@preact/signals';
import type { Level } from '../level/types';
import { sentence } from '../level/words';
import { openGameId } from '../robots/state';
import { attempt, notice, tell } from '../state/notices';
import { mode, type Mode } from '../state/preferences';
import { open } from '../state/work';
import { decodeLink } from './link';
import { readLevels } from './reading';

export const dialog = signal<'open' | 'share' | 'settings'>();

/** What a dialog had to say goes with it. */
export function closeDialog() {
  dialog.value = notice.value = undefined;
}

/** The levels of a file that holds several, to pick from. */
export const pack = signal<Level[]>([]);

export function enter(next: Mode) {
  batch(() => {
    mode.value = next;
    closeDialog();
  });
}

export function openLevel(level: Level, next: Mode = 'edit', options?: { disposable: boolean }) {
  batch(() => {
    open(level, options);
    enter(next);
  });
}

interface Origin {
  file?: string;
  legend?: string;
}

async function openContents(
  source: Blob | string,
  { file = '', legend }: Origin,
  next: Mode = 'edit',
) {
  const { levels, notes, game_id } = await readLevels(source, file, legend);
  const [first] = levels;
  if (game_id) {
    await openGameId(game_id);
    enter('robots');
  } else if (first && levels.length === 1) {
    openLevel({ ...first, name: first.name || file.replace(/\.\w+$/, '') }, next);
  } else {
    pack.value = levels;
    dialog.value = 'open';
  }
  if (notes.length > 0) tell([...new Set(notes)].map(sentence).join(' '));
}

export const openText = (text: string, legend?: string) =>
  attempt('Cannot read the text', openContents(text, { legend }));
export const openFile = (file: File, legend?: string) =>
  attempt('Cannot open the file', openContents(file, { file: file.name, legend }));

/** Opens what was pasted or dropped. */
export function openTransfer(transfer: DataTransfer | null) {
  const file = transfer?.files[0];
  const text = transfer?.getData('text/plain');
  if (file) openFile(file);
  else if (text) openText(text);
}

/** Opens the link in the address, if there is one, and clears it so that a reload shows later work. */
export async function openAddress() {
  const { hash, pathname, search } = location;
  if (!hash) return;
  history.replaceState(null, '', pathname + search);
  const link = await decodeLink(hash);
  if (link) await openContents(link.level, {}, link.play ? 'play' : 'edit');
}
