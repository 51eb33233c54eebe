import { CircleCheck, Hourglass, Info, LoaderCircle, TriangleAlert } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Progress } from '../core/protocol';
import { counted } from '../level/words';

const icons = {
  good: CircleCheck,
  bad: TriangleAlert,
  limit: Hourglass,
  busy: LoaderCircle,
  plain: Info,
};

interface CalloutProps {
  tone: keyof typeof icons;
  title: string;
  children?: ComponentChildren;
}

export function Callout({ tone, title, children }: CalloutProps) {
  const Icon = icons[tone];
  return (
    <div class={`callout ${tone}`}>
      <Icon aria-hidden="true" />
      <div>
        <strong>{title}</strong>
        {children && <p>{children}</p>}
      </div>
    </div>
  );
}

/** A search under way. Its figures change too often to be read out. */
export function Searching({ progress, noun }: { progress?: Progress; noun: string }) {
  const best = progress?.best === undefined ? '' : `; best so far ${progress.best}`;
  return (
    <Callout tone="busy" title="Searching…">
      <span aria-hidden="true">
        {progress?.lower_bound
          ? `At least ${counted(progress.lower_bound, noun)}${best}.`
          : 'This may take a moment.'}
      </span>
    </Callout>
  );
}

export function Figures({ of }: { of: Record<string, string | number> }) {
  return (
    <dl class="figures">
      {Object.entries(of).map(([name, value]) => (
        <div>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
