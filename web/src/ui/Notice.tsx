import { CircleCheck, Info, TriangleAlert, X } from 'lucide-preact';
import { notice } from '../state/notices';
import { IconButton } from './Button';

/** The page has one, and so does each dialog, since a dialog makes the page inert. */
export function Notice() {
  const { text, tone = 'good' } = notice.value ?? {};
  const Icon = { good: CircleCheck, plain: Info, limit: TriangleAlert, bad: TriangleAlert }[tone];
  return (
    <div class="notices" aria-live="polite">
      {text && (
        <div class={`notice ${tone}`} role={tone === 'bad' ? 'alert' : undefined}>
          <Icon aria-hidden="true" />
          <p>{text}</p>
          <IconButton icon={X} label="Dismiss" onClick={() => (notice.value = undefined)} />
        </div>
      )}
    </div>
  );
}
