// The ways in for a level. None of them touches saved work until the level has been read whole.
import { batch, signal } from '@preact/signals';
import { CoreError } from '../core/client';
import { withoutFlags } from '../core/wording';
import { generateFrom } from '../generate/state';
import type { Level } from '../level/types';
import { capitalised, counted } from '../level/words';
import { openGameId } from '../robots/state';
import { attempt, messageOf, notice, tell, warn } from '../state/notices';
import { chosenPackId, hasWon, levelsOf, makePack, maxPackLevels, type Pack } from '../state/packs';
import { mode, type Mode } from '../state/preferences';
import type { Saved } from '../state/shelf';
import { open, reopen } from '../state/work';
import { isBackup, restoreBackup } from './backup';
import { isHints } from './exporting';
import { decodeLink, fragmentIn } from './link';
import { readLevels } from './reading';

const maxFaultsShown = 3;

export const dialog = signal<'open' | 'share' | 'settings'>();
/** What the Legend field of Open holds. It counts only while it is in sight. */
export const legend = signal('');

/** What a dialog had to say goes with it. */
export function closeDialog() {
  dialog.value = notice.value = undefined;
  legend.value = '';
}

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

export function openSaved(saved: Saved, next: Mode = 'edit') {
  batch(() => {
    reopen(saved);
    enter(next);
  });
}

export function showPack({ id }: Pack) {
  chosenPackId.value = id;
  enter('packs');
}

/** From the first level that is not yet won. */
export function playPack(pack: Pack) {
  const levels = levelsOf(pack);
  const next = levels.find(({ level }) => !hasWon(pack, level)) ?? levels[0];
  chosenPackId.value = pack.id;
  if (next) openSaved(next, 'play');
}

/** What has come of some files or a text. */
interface Haul {
  levels: Level[];
  /** Those that the levels came from. */
  files: string[];
  notes: string[];
  faults: string[];
  gameId?: string;
}

const stemOf = (file: string) => file.replace(/\.\w+$/, '');

async function gather(haul: Haul, source: Blob, file: string, symbols: string) {
  if (await isBackup(source)) {
    haul.notes.push(await restoreBackup(source));
    return;
  }
  if (await isHints(source)) {
    haul.notes.push(`${file || 'That'} holds hints, which the studio works out from the levels.`);
    return;
  }
  if (await generateFrom(source, stemOf(file))) {
    enter('generate');
    haul.notes.push(`${file || 'That'} describes a campaign, so its levels are generated.`);
    return;
  }
  const { levels, notes, faults, game_id } = await readLevels(source, file, symbols);
  haul.files.push(file);
  const isLone = levels.length + faults.length === 1;
  haul.levels.push(
    ...levels.map((level) => (isLone ? { ...level, name: level.name || stemOf(file) } : level)),
  );
  haul.notes.push(...notes.map((note) => `${capitalised(withoutFlags(note))}.`));
  haul.faults.push(...faults.map((fault) => new CoreError(fault).message));
  if (game_id && haul.gameId) haul.faults.push(`${file}: the table holds one game at a time`);
  haul.gameId ??= game_id;
}

interface Destination {
  /** If set, even one level makes a pack, of this name. */
  pack?: string;
  play?: boolean;
}

async function receive({ levels, files, gameId }: Haul, { pack, play }: Destination) {
  const name = files.length > 1 ? `${files.length} files` : stemOf(files[0] ?? '');
  const [first] = levels;
  if (gameId) await openGameId(gameId);
  if (!first) {
    if (gameId) enter('robots');
  } else if (levels.length === 1 && pack === undefined) openLevel(first, play ? 'play' : 'edit');
  else (play ? playPack : showPack)(makePack(pack ?? name, levels));
}

/** Opens all that can be read, and names what cannot. Several levels make a pack. */
async function openSources(sources: (Blob | File)[], destination: Destination = {}) {
  const haul: Haul = { levels: [], files: [], notes: [], faults: [] };
  const symbols = legend.value;
  for (const source of sources) {
    await gather(haul, source, source instanceof File ? source.name : '', symbols).catch(
      (error: unknown) => haul.faults.push(messageOf(error)),
    );
  }
  const { levels, notes, faults } = haul;
  if (levels.length > maxPackLevels) {
    levels.length = maxPackLevels;
    notes.push(`Only the first ${maxPackLevels} levels were read.`);
  }
  const more = faults.length > maxFaultsShown ? [`and ${faults.length - maxFaultsShown} more`] : [];
  const causes = [...faults.slice(0, maxFaultsShown), ...more].join('; ');
  if (levels.length + notes.length === 0 && !haul.gameId) throw new Error(causes);
  await receive(haul, destination);
  const news = [...new Set(notes)].join(' ');
  if (faults.length > 0)
    warn(`Opened ${counted(levels.length, 'level')}, but not: ${causes}. ${news}`);
  else if (news) tell(news);
}

async function openLink(fragment: string) {
  const link = await decodeLink(fragment);
  legend.value = '';
  if (link) await openSources([link.contents], link);
}

export function openText(text: string) {
  const fragment = fragmentIn(text);
  if (fragment) attempt('Cannot open the link', openLink(fragment));
  else attempt('Cannot read the text', openSources([new Blob([text])]));
}

export function openFiles(files: FileList) {
  const sorted = Array.from(files).sort((a, b) =>
    a.name.localeCompare(b.name, 'en', { numeric: true }),
  );
  if (sorted.length > 0)
    attempt(`Cannot open the file${sorted.length > 1 ? 's' : ''}`, openSources(sorted));
}

/** Opens what was pasted or dropped. */
export function openTransfer(transfer: DataTransfer | null) {
  const text = transfer?.getData('text/plain');
  if (transfer?.files.length) openFiles(transfer.files);
  else if (text) openText(text);
}

/** Opens the link in the address, if there is one, and clears it so that a reload shows later work. */
export async function openAddress() {
  const { hash, pathname, search } = location;
  if (!hash) return;
  history.replaceState(null, '', pathname + search);
  await openLink(hash);
}
