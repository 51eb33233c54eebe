import { Keeping } from '../files/Keeping';
import { closeDialog } from '../files/opening';
import { memoryLimit, theme, timeLimit } from '../state/preferences';
import { NumberField, Select } from '../ui/fields';
import { Dialog } from '../ui/layout';

const themes = [
  ['system', 'As the system'],
  ['light', 'Light'],
  ['dark', 'Dark'],
] as const;

/** WebAssembly is given 2 GB in all. */
const maxMemoryLimit = 1800;

export function SettingsDialog() {
  return (
    <Dialog title="Settings" onClose={closeDialog}>
      <Select<string>
        label="Theme"
        options={themes}
        value={theme.value}
        onChange={(next) => (theme.value = next)}
      />
      <div class="pair">
        <NumberField
          label="Time limit (seconds)"
          min={1}
          max={3600}
          value={timeLimit.value}
          onChange={(next) => (timeLimit.value = next)}
        />
        <NumberField
          label="Memory limit (MB)"
          min={1}
          max={maxMemoryLimit}
          value={memoryLimit.value}
          onChange={(next) => (memoryLimit.value = next)}
        />
      </div>
      <p class="note">A search that reaches a limit stops and says what it has proved so far.</p>
      <Keeping />
    </Dialog>
  );
}
