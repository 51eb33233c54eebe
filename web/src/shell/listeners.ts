// What the page responds to wherever the focus is.
import { dialog, openAddress, openTransfer } from '../files/opening';
import { attempt } from '../state/notices';
import { mode } from '../state/preferences';
import { redo, undo } from '../state/work';

const isTyping = ({ target }: Event) =>
  target instanceof Element && target.matches('textarea, input:not([type=radio], [type=checkbox])');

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

export const followAddress = () => attempt('Cannot open the link', openAddress());

export function listen() {
  addEventListener('keydown', handleHistoryKey);
  addEventListener('paste', (event) => handleTransfer(event, event.clipboardData));
  addEventListener('drop', (event) => handleTransfer(event, event.dataTransfer));
  addEventListener('dragover', (event) => event.preventDefault());
  // Otherwise a slip that drags the page's own text or logo would be read as a level.
  addEventListener('dragstart', (event) => event.preventDefault());
  addEventListener('hashchange', followAddress);
}
