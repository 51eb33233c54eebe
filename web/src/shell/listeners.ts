// What the page responds to wherever the focus is.
import { dialog, openAddress, openTransfer } from '../files/opening';
import { attempt, notice } from '../state/notices';
import { mode } from '../state/preferences';
import { hasUnsavedWork } from '../files/Keeping';
import { redo, stopTyping, undo } from '../state/work';
import { isTyping } from '../ui/fields';
import { ignoreEchoes } from './echoes';

function handleHistoryKey(event: KeyboardEvent) {
  const isEditing = (mode.value === 'edit' || mode.value === 'repair') && !dialog.value;
  if (!isEditing || isTyping(event) || !(event.ctrlKey || event.metaKey)) return;
  const key = event.key.toLowerCase();
  if (key !== 'z' && key !== 'y') return;
  event.preventDefault();
  if (key === 'y' || event.shiftKey) redo();
  else undo();
}

function handleTransfer(event: Event, transfer: DataTransfer | null) {
  if (isTyping(event) && !transfer?.files.length) return;
  event.preventDefault();
  openTransfer(transfer);
}

/** A notice is about the last action, so the next one ends it. Typing may be the answer to it. */
function endNotice(event: Event) {
  const isMove = event instanceof KeyboardEvent && /^(Tab|Shift|Control|Meta|Alt)$/.test(event.key);
  const isOnIt = event.target instanceof Element && event.target.closest('.notice');
  if (!isMove && !isOnIt && !isTyping(event)) notice.value = undefined;
}

export const followAddress = () => void attempt('Cannot open the link', openAddress());

export function listen() {
  ignoreEchoes();
  for (const type of [
    'pointerdown',
    'keydown',
    'change',
    'submit',
    'paste',
    'drop',
    'hashchange',
  ]) {
    addEventListener(type, endNotice, true);
  }
  addEventListener('focusout', stopTyping);
  addEventListener('beforeunload', (event) => hasUnsavedWork.value && event.preventDefault());
  addEventListener('keydown', handleHistoryKey);
  addEventListener('paste', (event) => handleTransfer(event, event.clipboardData));
  addEventListener('drop', (event) => handleTransfer(event, event.dataTransfer));
  addEventListener('dragover', (event) => event.preventDefault());
  // Otherwise a slip that drags the page's own text or logo would be read as a level.
  addEventListener('dragstart', (event) => event.preventDefault());
  addEventListener('hashchange', followAddress);
}
