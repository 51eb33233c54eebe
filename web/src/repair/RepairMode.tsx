import { useSignalEffect } from '@preact/signals';
import { Square, WandSparkles } from 'lucide-preact';
import type { Repairs } from '../core/protocol';
import { counted, sentence } from '../level/words';
import { Button } from '../ui/Button';
import { DemandFields } from '../ui/DemandFields';
import { Select } from '../ui/fields';
import { Section, Workspace } from '../ui/layout';
import { Callout, Searching } from '../ui/status';
import { RepairBoard } from './RepairBoard';
import { RepairList } from './RepairList';
import {
  demands,
  editKinds,
  ensureRepairs,
  findRepairs,
  found,
  repairJob,
  repairs,
  sizeOfRepair,
  stopRepairs,
} from './state';

const editOptions = [
  ['both', 'Add and remove walls'],
  ['add', 'Only add walls'],
  ['remove', 'Only remove walls'],
] as const;

function Outcome({ found }: { found: Repairs }) {
  if (found.status === 'unsolvable') {
    return (
      <Callout tone="bad" title="No repair">
        {sentence(found.reason)}
      </Callout>
    );
  }
  const [best] = found.repairs;
  const edits = best && sizeOfRepair(best);
  if (found.status === 'limit') {
    return (
      <Callout
        tone="limit"
        title={edits ? `Best so far: ${counted(edits, 'edit')}` : 'Search stopped'}
      >
        {sentence(found.reason)}{' '}
        {found.lower_bound > 0 && `It takes at least ${counted(found.lower_bound, 'edit')}.`}
      </Callout>
    );
  }
  return edits ? (
    <Callout tone="good" title={`${counted(edits, 'edit')} will do`}>
      Proved to be the fewest.
    </Callout>
  ) : (
    <Callout tone="good" title="Nothing to repair">
      The level meets these demands. Ask for more.
    </Callout>
  );
}

function Status() {
  const { running, progress, error } = repairJob.state.value;
  const [best] = repairs.value;
  if (error) {
    return (
      <Callout tone="plain" title="Cannot repair yet">
        {sentence(error)}
      </Callout>
    );
  }
  if (found.value && !running) return <Outcome found={found.value} />;
  const known = { lower_bound: 0, states: 0, ...progress, best: best && sizeOfRepair(best) };
  return <Searching progress={known} noun="edit" />;
}

function Results() {
  return (
    <Section title="Repairs">
      {repairJob.state.value.running ? (
        <Button icon={Square} onClick={stopRepairs}>
          Stop
        </Button>
      ) : (
        <Button
          icon={WandSparkles}
          disabled={found.value?.status !== 'limit'}
          onClick={findRepairs}
        >
          Search again
        </Button>
      )}
      {repairs.value.length > 0 && <RepairList repairs={repairs.value} />}
    </Section>
  );
}

export function RepairMode() {
  useSignalEffect(ensureRepairs);
  return (
    <Workspace pinned stage={<RepairBoard />} status={<Status />}>
      <Section title="Demands">
        <DemandFields
          demands={demands.value}
          onChange={(change) => (demands.value = { ...demands.value, ...change })}
        />
        <Select
          label="Edits"
          options={editOptions}
          value={editKinds.value}
          onChange={(kinds) => (editKinds.value = kinds)}
        />
      </Section>
      <Results />
    </Workspace>
  );
}
