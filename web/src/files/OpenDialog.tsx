import { useSignal } from '@preact/signals';
import { FilePlus, Trash2, Upload } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useId, useRef } from 'preact/hooks';
import { blankLevel } from '../level/level';
import { counted, summaryOf, titleOf } from '../level/words';
import { levelsOf, looseLevels, nameOf, packs } from '../state/packs';
import { discard, keyOfLevel, type Saved } from '../state/shelf';
import { unsaved } from '../state/storage';
import { openId } from '../state/work';
import { Button, IconButton } from '../ui/Button';
import { Dialog } from '../ui/layout';
import { LevelCard } from '../ui/LevelCard';
import { useAnswer } from '../ui/useAnswer';
import { Keeping } from './Keeping';
import { readExamples } from './examples';
import {
  closeDialog,
  legend,
  openFiles,
  openLevel,
  openSaved,
  openText,
  showPack,
} from './opening';

const emptyPack = { ...blankLevel(4, 4), pieces: [], goals: [] };

function Shelf({ title, children }: { title: string; children: ComponentChildren[] }) {
  if (children.length === 0) return null;
  return (
    <>
      <h3>{title}</h3>
      <ul class="gallery" aria-label={title}>
        {children}
      </ul>
    </>
  );
}

function SavedLevel({ saved }: { saved: Saved }) {
  const title = titleOf(saved.level);
  const note = keyOfLevel(saved.id) in unsaved.value ? 'Not saved' : summaryOf(saved.level);
  const remove = () => {
    if (confirm(`Delete “${title}” for good?`)) discard(saved.id);
  };
  return (
    <li>
      <LevelCard level={saved.level} title={title} note={note} onPick={() => openSaved(saved)} />
      {saved.id !== openId.value && (
        <IconButton icon={Trash2} label={`Delete ${title}`} onClick={remove} />
      )}
    </li>
  );
}

function Import() {
  const text = useSignal('');
  const legendId = useId();
  const chooser = useRef<HTMLInputElement>(null);
  const choose = (input: HTMLInputElement) => {
    if (input.files) openFiles(input.files);
    input.value = '';
  };
  return (
    <div class="import">
      <textarea
        class="code"
        rows={4}
        aria-label="Level text"
        placeholder="Paste a level or a pack as text or JSON, a link, or a game ID. You can also paste or drop files, pictures of mazes and backups anywhere on the page."
        spellcheck={false}
        onInput={(event) => (text.value = event.currentTarget.value)}
      />
      <div class="stack">
        <Button look="primary" disabled={!text.value.trim()} onClick={() => openText(text.value)}>
          Open the text
        </Button>
        <Button icon={Upload} onClick={() => chooser.current?.click()}>
          Choose a file
        </Button>
      </div>
      <div class="field">
        <label for={legendId}>Legend, if a file has symbols of its own</label>
        <input
          id={legendId}
          class="code"
          placeholder="0=floor,1=wall"
          spellcheck={false}
          autocomplete="off"
          onInput={(event) => (legend.value = event.currentTarget.value)}
        />
      </div>
      <input
        ref={chooser}
        type="file"
        multiple
        hidden
        onChange={(event) => choose(event.currentTarget)}
      />
    </div>
  );
}

export function OpenDialog() {
  const examples = useAnswer(() => readExamples(), []) ?? [];
  const blank = (
    <Button
      icon={FilePlus}
      onClick={() => openLevel(blankLevel(10, 10), 'edit', { disposable: true })}
    >
      Blank level
    </Button>
  );
  return (
    <Dialog title="Open a level" action={blank} onClose={closeDialog}>
      <Shelf title="Your levels">
        {looseLevels.value.map((saved) => (
          <SavedLevel key={saved.id} saved={saved} />
        ))}
      </Shelf>
      <Shelf title="Your packs">
        {packs.value.map((pack) => (
          <li key={pack.id}>
            <LevelCard
              level={levelsOf(pack)[0]?.level ?? emptyPack}
              title={nameOf(pack)}
              note={counted(levelsOf(pack).length, 'level')}
              onPick={() => showPack(pack)}
            />
          </li>
        ))}
      </Shelf>
      <h3>From a file or a text</h3>
      <Import />
      <Keeping />
      <Shelf title="Examples">
        {examples.map(({ level, note }) => (
          <li>
            <LevelCard
              level={level}
              title={level.name}
              note={note}
              onPick={() => openLevel(level, 'edit', { disposable: true })}
            />
          </li>
        ))}
      </Shelf>
    </Dialog>
  );
}
