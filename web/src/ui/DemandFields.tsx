import type { Demands, Range } from '../core/protocol';
import { OptionalNumber, Toggle } from './fields';

interface Props {
  demands: Demands;
  onChange: (change: Demands) => void;
}

interface RangeProps {
  name: string;
  range?: Range;
  step?: 'any';
  onChange: (range?: Range) => void;
}

function RangeFields({ name, range = [null, null], step, onChange }: RangeProps) {
  const set = (next: Range) => onChange(next.some((end) => end !== null) ? next : undefined);
  return (
    <div class="pair">
      {['from', 'to'].map((word, end) => (
        <OptionalNumber
          label={`${name} ${word}`}
          blank="any"
          min={0}
          step={step}
          value={range[end] ?? undefined}
          onChange={(next) => set(range.with(end, next ?? null) as Range)}
        />
      ))}
    </div>
  );
}

export function DemandFields({ demands, onChange }: Props) {
  return (
    <>
      <RangeFields name="Par" range={demands.moves} onChange={(moves) => onChange({ moves })} />
      <RangeFields
        name="Difficulty"
        step="any"
        range={demands.difficulty}
        onChange={(difficulty) => onChange({ difficulty })}
      />
      <div class="pair">
        <Toggle
          label="No traps"
          value={demands.no_traps}
          onChange={(no_traps) => onChange({ no_traps })}
        />
        <Toggle
          label="One best route"
          value={demands.unique}
          onChange={(unique) => onChange({ unique })}
        />
        <Toggle
          label="No deaths"
          value={demands.no_deaths}
          onChange={(no_deaths) => onChange({ no_deaths })}
        />
      </div>
    </>
  );
}
