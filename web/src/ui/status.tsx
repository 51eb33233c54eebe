import { CircleCheck, Hourglass, Info, LoaderCircle, TriangleAlert } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Progress } from '../core/protocol';
import { counted, sentence } from '../level/words';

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
  /** Beside the title. */
  aside?: string;
  children?: ComponentChildren;
}

export function Callout({ tone, title, aside, children }: CalloutProps) {
  const Icon = icons[tone];
  return (
    <div class={`callout ${tone}`}>
      <Icon aria-hidden="true" />
      <div>
        <strong>{title}</strong>
        {aside && <span class="aside">{aside}</span>}
        {children && <p>{children}</p>}
      </div>
    </div>
  );
}

/** A search under way. Its figures change too often to be read out. */
export function Searching({ progress, noun }: { progress?: Progress; noun: string }) {
  const known = [
    progress?.lower_bound && `at least ${counted(progress.lower_bound, noun)}`,
    progress?.best !== undefined && `best so far ${progress.best}`,
  ].filter(Boolean);
  return (
    <Callout tone="busy" title="Searching…">
      <span aria-hidden="true">
        {known.length > 0 ? sentence(known.join('; ')) : 'This may take a moment.'}
      </span>
    </Callout>
  );
}

export function Figures({
  of,
  columns,
}: {
  of: Record<string, string | number>;
  columns?: number;
}) {
  return (
    <dl class="figures" style={{ '--columns': columns ?? Object.keys(of).length }}>
      {Object.entries(of).map(([name, value]) => (
        <div>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
