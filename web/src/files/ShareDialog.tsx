import { computed, useSignal } from '@preact/signals';
import { Copy, Download, Hourglass } from 'lucide-preact';
import type { Marks } from '../core/protocol';
import { marks as editMarks } from '../edit/layers';
import { gallery, picked } from '../generate/state';
import { routeOf } from '../level/steps';
import type { Level } from '../level/types';
import { counted, sentence, titleOf } from '../level/words';
import { stepsOnScreen, tableLevel } from '../robots/state';
import { attempt, tell } from '../state/notices';
import { chosenPack, levelsOf, nameOf } from '../state/packs';
import { mode } from '../state/preferences';
import { causeOf } from '../state/verdict';
import { level as openLevel } from '../state/work';
import { Button } from '../ui/Button';
import { Toggle } from '../ui/fields';
import { Dialog } from '../ui/layout';
import { Callout } from '../ui/status';
import { useAnswer } from '../ui/useAnswer';
import {
  exportHints,
  exportLevel,
  exportPack,
  formats,
  levelText,
  packText,
  type Format,
} from './exporting';
import { encodeLink } from './link';
import { closeDialog } from './opening';

/** One level with what is drawn on it, or several under a name. */
type Shared = { level: Level; marks: Marks } | { name: string; levels: Level[] };

/** The core writes the levels, so that no link is made that it would not read back. */
async function linkTo(shared: Shared, play: boolean): Promise<{ url?: string; problem?: string }> {
  try {
    const fragment =
      'level' in shared
        ? await encodeLink(await levelText(shared.level), play)
        : await encodeLink(await packText(shared.levels), play, shared.name);
    return { url: new URL(fragment, location.href).href };
  } catch (error) {
    return { problem: causeOf(error) };
  }
}

async function copy(url: string) {
  await navigator.clipboard.writeText(url);
  tell('The link is copied.');
}

function Link({ shared }: { shared: Shared }) {
  const play = useSignal(mode.value === 'play' || mode.value === 'packs');
  const { url = '', problem } =
    useAnswer(() => linkTo(shared, play.value), [shared, play.value]) ?? {};
  if (problem)
    return (
      <Callout tone="bad" title="This cannot be shared yet">
        {sentence(problem)}
      </Callout>
    );
  return (
    <>
      <p class="note">
        The link holds{' '}
        {'level' in shared
          ? titleOf(shared.level)
          : `${shared.name}, with ${counted(shared.levels.length, 'level')}`}
        . Nothing is sent to any server.
      </p>
      <div class="row">
        <input
          class="code grow"
          aria-label="Link"
          readOnly
          value={url}
          onFocus={(event) => event.currentTarget.select()}
        />
        <Button
          look="primary"
          icon={Copy}
          onClick={() => attempt('Cannot copy; select the link instead', copy(url))}
        >
          Copy
        </Button>
      </div>
      <Toggle
        label="Open straight into play"
        value={play.value}
        onChange={(on) => (play.value = on)}
      />
    </>
  );
}

function HintsExport({ name, levels }: { name: string; levels: Level[] }) {
  const isBusy = useSignal(false);
  const save = async () => {
    if (isBusy.value) return;
    isBusy.value = true;
    await attempt('Cannot make the hints', exportHints(name, levels));
    isBusy.value = false;
  };
  return (
    <div class="row keeping">
      <p class="note grow">
        A table of hints has the best move from every position, for a game of your own to look up.
      </p>
      <Button icon={isBusy.value ? Hourglass : Download} onClick={save}>
        {levels.length > 1 ? 'Tables of hints' : 'Table of hints'}
      </Button>
    </div>
  );
}

function Export({ level, marks }: { level: Level; marks: Marks }) {
  const isMarked = useSignal(true);
  const save = (format: Format) =>
    attempt('Cannot export', exportLevel(level, format, isMarked.value ? marks : {}));
  return (
    <>
      <h3>Export</h3>
      <div class="pad">
        {(Object.keys(formats) as Format[]).map((format) => (
          <Button icon={Download} onClick={() => save(format)}>
            {format}
          </Button>
        ))}
      </div>
      <Toggle
        label="Draw the route and marks in pictures"
        value={isMarked.value}
        onChange={(on) => (isMarked.value = on)}
      />
      <HintsExport name={level.name} levels={[level]} />
    </>
  );
}

function PackExport({ name, levels }: { name: string; levels: Level[] }) {
  return (
    <>
      <h3>Export</h3>
      <div class="row keeping">
        <p class="note grow">
          One level a line, as JSON. The studio and the carom command read it.
        </p>
        <Button icon={Download} onClick={() => attempt('Cannot export', exportPack(name, levels))}>
          The pack
        </Button>
      </div>
      <HintsExport name={name} levels={levels} />
    </>
  );
}

/** Undefined if no level is in sight. */
const onScreen = computed((): Shared | undefined => {
  const level = openLevel.value;
  const several = (name: string, levels: Level[]) =>
    levels.length > 0 ? { name, levels } : undefined;
  switch (mode.value) {
    case 'robots':
      return (
        tableLevel.value && {
          level: tableLevel.value,
          marks: { played: routeOf(tableLevel.value, stepsOnScreen.value) },
        }
      );
    case 'generate': {
      const [only, ...more] = picked.value;
      return only && more.length === 0
        ? { level: only, marks: {} }
        : several(gallery.value.world ?? 'Generated levels', picked.value);
    }
    case 'packs':
      return (
        chosenPack.value &&
        several(
          nameOf(chosenPack.value),
          levelsOf(chosenPack.value).map(({ level }) => level),
        )
      );
    case 'edit': {
      const { steps, turns, traps, idle: idle_walls, idleThings: idle_things } = editMarks.value;
      const played = routeOf(level, steps);
      return {
        level,
        marks: { played, traps, idle_walls, idle_things, wrong_turns: turns.length > 0 },
      };
    }
    // The solution is not in sight here, and a picture must not give it away.
    default:
      return { level, marks: {} };
  }
});

export function ShareDialog() {
  const shared = onScreen.value;
  return (
    <Dialog title="Share" onClose={closeDialog}>
      {shared ? (
        <Link shared={shared} />
      ) : (
        <Callout tone="plain" title="There is no level here to share" />
      )}
      {shared && ('level' in shared ? <Export {...shared} /> : <PackExport {...shared} />)}
    </Dialog>
  );
}
