import { useSignal } from '@preact/signals';
import { FilePlus, Trash2, Upload } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useId, useRef } from 'preact/hooks';
import { blankLevel } from '../level/level';
import { summaryOf, titleOf } from '../level/words';
import { discard, shelf, type Saved } from '../state/shelf';
import { openId, reopen } from '../state/work';
import { Button, IconButton } from '../ui/Button';
import { Dialog } from '../ui/layout';
import { LevelCard } from '../ui/LevelCard';
import { useAnswer } from '../ui/useAnswer';
import { readExamples } from './examples';
import { closeDialog, enter, openFile, openLevel, openText, pack } from './opening';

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
  const pick = () => {
    reopen(saved);
    enter('edit');
  };
  const remove = () => {
    if (confirm(`Delete “${title}” for good?`)) discard(saved.id);
  };
  return (
    <li>
      <LevelCard level={saved.level} title={title} note={summaryOf(saved.level)} onPick={pick} />
      {saved.id !== openId.value && (
        <IconButton icon={Trash2} label={`Delete ${title}`} onClick={remove} />
      )}
    </li>
  );
}

function Import() {
  const text = useSignal('');
  const legend = useSignal('');
  const legendId = useId();
  const chooser = useRef<HTMLInputElement>(null);
  const choose = (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (file) openFile(file, legend.value);
    input.value = '';
  };
  return (
    <div class="import">
      <textarea
        class="code"
        rows={5}
        aria-label="Level text"
        placeholder="Paste a level as text or JSON, or a game ID. You can also paste or drop files and pictures of mazes anywhere on the page."
        spellcheck={false}
        onInput={(event) => (text.value = event.currentTarget.value)}
      />
      <div class="stack">
        <Button
          look="primary"
          disabled={!text.value.trim()}
          onClick={() => openText(text.value, legend.value)}
        >
          Open the text
        </Button>
        <Button icon={Upload} onClick={() => chooser.current?.click()}>
          Choose a file
        </Button>
        <Button
          icon={FilePlus}
          onClick={() => openLevel(blankLevel(10, 10), 'edit', { disposable: true })}
        >
          Blank level
        </Button>
      </div>
      <div class="field">
        <label for={legendId}>Legend, if a message asks for --legend</label>
        <input
          id={legendId}
          class="code"
          placeholder="0=floor,1=wall"
          spellcheck={false}
          autocomplete="off"
          onInput={(event) => (legend.value = event.currentTarget.value)}
        />
      </div>
      <input ref={chooser} type="file" hidden onChange={(event) => choose(event.currentTarget)} />
    </div>
  );
}

export function OpenDialog() {
  const examples = useAnswer(readExamples, []) ?? [];
  return (
    <Dialog title="Open a level" onClose={closeDialog}>
      <Import />
      <Shelf title="In the file">
        {pack.value.map((level) => (
          <li>
            <LevelCard
              level={level}
              title={titleOf(level)}
              note={summaryOf(level)}
              onPick={() => openLevel(level)}
            />
          </li>
        ))}
      </Shelf>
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
      <Shelf title="Your levels">
        {shelf.value
          .filter(({ disposable }) => !disposable)
          .map((saved) => (
            <SavedLevel key={saved.id} saved={saved} />
          ))}
      </Shelf>
    </Dialog>
  );
}
