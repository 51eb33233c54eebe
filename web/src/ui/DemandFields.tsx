import type { Demands } from '../core/protocol';
import { OptionalNumber, Toggle } from './fields';

interface Props {
  demands: Demands;
  onChange: (change: Demands) => void;
}

export function DemandFields({ demands, onChange }: Props) {
  return (
    <>
      <div class="pair">
        <OptionalNumber
          label="Par from"
          blank="any"
          min={0}
          value={demands.min_par}
          onChange={(min_par) => onChange({ min_par })}
        />
        <OptionalNumber
          label="Par to"
          blank="any"
          min={0}
          value={demands.max_par}
          onChange={(max_par) => onChange({ max_par })}
        />
      </div>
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
      </div>
    </>
  );
}
