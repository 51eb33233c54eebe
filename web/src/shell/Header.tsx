import {
  Bot,
  FolderOpen,
  Gamepad2,
  Library,
  Pencil,
  Settings,
  Share2,
  Sparkles,
  WandSparkles,
} from 'lucide-preact';
import { dialog, enter } from '../files/opening';
import { capitalised } from '../level/words';
import { mode, modes } from '../state/preferences';
import { level, revise } from '../state/work';
import { Button, IconButton } from '../ui/Button';
import { useText } from '../ui/fields';

const icons = {
  edit: Pencil,
  repair: WandSparkles,
  generate: Sparkles,
  packs: Library,
  play: Gamepad2,
  robots: Bot,
};

function LevelName() {
  return (
    <input
      ref={useText(level.value.name)}
      class="level-name"
      aria-label="Level name"
      placeholder="Untitled level"
      maxLength={200}
      title={level.value.name}
      onInput={({ currentTarget: { value: name } }) =>
        revise('name', (base) => ({ ...base, name }))
      }
    />
  );
}

function Modes() {
  return (
    <nav class="modes" aria-label="Mode">
      {modes.map((each) => {
        const Icon = icons[each];
        return (
          <button
            type="button"
            aria-current={each === mode.value ? 'page' : undefined}
            onClick={() => enter(each)}
          >
            <Icon aria-hidden="true" />
            <span>{capitalised(each)}</span>
          </button>
        );
      })}
    </nav>
  );
}

export function Header() {
  return (
    <header class="header">
      <div class="row brand">
        <h1>
          <img src="./icon.svg" alt="" />
          <span>Carom Studio</span>
        </h1>
        {['edit', 'repair', 'play'].includes(mode.value) && <LevelName />}
      </div>
      <Modes />
      <div class="row actions">
        <Button look="quiet" icon={FolderOpen} label="Open" onClick={() => (dialog.value = 'open')}>
          Open
        </Button>
        <Button look="quiet" icon={Share2} label="Share" onClick={() => (dialog.value = 'share')}>
          Share
        </Button>
        <IconButton icon={Settings} label="Settings" onClick={() => (dialog.value = 'settings')} />
      </div>
    </header>
  );
}
