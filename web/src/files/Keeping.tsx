// Whether work is safe in this browser, and the backup for when it is not.
import { computed } from '@preact/signals';
import { Download, TriangleAlert } from 'lucide-preact';
import { keyOfLevel, shelf } from '../state/shelf';
import { isKept, retryUnsaved, unsaved } from '../state/storage';
import { Button } from '../ui/Button';
import { backUp } from './backup';

export const hasUnsavedWork = computed(() => {
  const keys = Object.keys(unsaved.value);
  const isUnsaved = (id: string) => keyOfLevel(id) in unsaved.value;
  return (
    keys.some((key) => key.startsWith('pack.') || key === 'table') ||
    (keys.length > 0 && shelf.value.some(({ id, disposable }) => !disposable && isUnsaved(id)))
  );
});

/** It stays for as long as it is true. */
export function StorageWarning() {
  if (!hasUnsavedWork.value) return null;
  return (
    <div class="row warning" role="alert">
      <TriangleAlert aria-hidden="true" />
      <p class="grow">
        This browser’s storage is full or turned off, so your latest work is not saved. Back it up,
        or delete some levels.
      </p>
      <Button onClick={retryUnsaved}>Try again</Button>
      <Button onClick={backUp}>Back up</Button>
    </div>
  );
}

export function Keeping() {
  return (
    <div class="row keeping">
      <p class="note grow">
        {isKept.value
          ? 'This browser has agreed to keep your work until you clear its data.'
          : 'Your work is only in this browser, which may delete it; Safari does after a week without a visit.'}{' '}
        To restore a backup, open it as a file.
      </p>
      <Button icon={Download} onClick={backUp}>
        Back up everything
      </Button>
    </div>
  );
}
