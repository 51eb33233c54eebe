import { useEffect } from 'preact/hooks';
import { Patterns } from '../board/Patterns';
import { EditMode } from '../edit/EditMode';
import { StorageWarning } from '../files/Keeping';
import { OpenDialog } from '../files/OpenDialog';
import { dialog } from '../files/opening';
import { ShareDialog } from '../files/ShareDialog';
import { GenerateMode } from '../generate/GenerateMode';
import { PacksMode } from '../packs/PacksMode';
import { PlayMode } from '../play/PlayMode';
import { RepairMode } from '../repair/RepairMode';
import { RobotsMode } from '../robots/RobotsMode';
import { mode } from '../state/preferences';
import { openId } from '../state/work';
import { Notice } from '../ui/Notice';
import { Header } from './Header';
import { SettingsDialog } from './SettingsDialog';

const screens = {
  edit: EditMode,
  repair: RepairMode,
  generate: GenerateMode,
  packs: PacksMode,
  play: PlayMode,
  robots: RobotsMode,
};
const dialogs = { open: OpenDialog, share: ShareDialog, settings: SettingsDialog };

/** A new screen starts at its top, and takes the focus if the control that led to it is gone. */
function useArrival(screen: unknown[]) {
  useEffect(() => {
    scrollTo(0, 0);
    const hasBeenUsed = navigator.userActivation.hasBeenActive;
    if (hasBeenUsed && document.activeElement === document.body) {
      document.querySelector('main')?.focus({ preventScroll: true });
    }
  }, screen);
}

export function App() {
  useArrival([mode.value, openId.value]);
  const Screen = screens[mode.value];
  const Dialog = dialog.value ? dialogs[dialog.value] : Notice;
  return (
    <>
      <Patterns />
      <Header />
      <StorageWarning />
      {openId.value ? (
        <Screen key={openId.value} />
      ) : (
        <main class="loading">Loading the solver…</main>
      )}
      <Dialog />
    </>
  );
}
