import { Shuffle, Sparkles, Square } from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import { openLevel } from '../files/opening';
import { counted, ruleOptions, sentence, summaryOf } from '../level/words';
import { Button } from '../ui/Button';
import { DemandFields } from '../ui/DemandFields';
import { NumberField, Select } from '../ui/fields';
import { Section, Workspace } from '../ui/layout';
import { LevelCard } from '../ui/LevelCard';
import { Callout } from '../ui/status';
import { amend, gallery, generate, generateJob, order } from './state';

const maxGeneratedSide = 64;
// Levels are generated to a number of moves, which dig does not minimise.
const movements = ruleOptions.filter(([rules]) => rules !== 'dig');

function Gallery() {
  return (
    <ul class="gallery large" aria-label="Generated levels">
      {gallery.value.map(({ level, moves }) => (
        <li>
          <LevelCard
            level={level}
            title={`Par ${moves}`}
            note={summaryOf(level)}
            onPick={() => openLevel(level)}
          />
        </li>
      ))}
    </ul>
  );
}

function Status() {
  const { running, value, error } = generateJob.state.value;
  const made = counted(gallery.value.length, 'level');
  if (running) return <Callout tone="busy" title="Generating…" />;
  if (error)
    return (
      <Callout tone="bad" title="Cannot generate">
        {sentence(error)}
      </Callout>
    );
  if (value?.status === 'limit') {
    return (
      <Callout tone="limit" title={`Made ${made}`}>
        {sentence(value.reason)} Ask for less, or for a larger board.
      </Callout>
    );
  }
  return (
    <Callout tone="good" title={`Made ${made}`}>
      The solver has checked each. Pick one to edit or play it.{' '}
      {value?.reason && sentence(value.reason)}
    </Callout>
  );
}

function OrderForm() {
  const { rows, cols, pieces, count, seed, settings } = order.value;
  const submit = (event: Event) => {
    event.preventDefault();
    generate();
  };
  const more = () => {
    amend({ seed: seed + 1 });
    generate();
  };
  return (
    <form class="stack" onSubmit={submit}>
      <div class="pair">
        <NumberField
          label="Rows"
          min={1}
          max={maxGeneratedSide}
          value={rows}
          onChange={(rows) => amend({ rows })}
        />
        <NumberField
          label="Columns"
          min={1}
          max={maxGeneratedSide}
          value={cols}
          onChange={(cols) => amend({ cols })}
        />
      </div>
      <DemandFields demands={order.value} onChange={amend} />
      <Select
        label="Movement"
        options={movements}
        value={settings?.rules ?? 'slide'}
        onChange={(rules) => amend({ settings: rules === 'slide' ? {} : { rules } })}
      />
      <div class="triple">
        <NumberField
          label="Pieces"
          min={1}
          max={8}
          value={pieces}
          onChange={(pieces) => amend({ pieces })}
        />
        <NumberField
          label="Levels"
          min={1}
          max={48}
          value={count}
          onChange={(count) => amend({ count })}
        />
        <NumberField label="Seed" min={0} value={seed} onChange={(seed) => amend({ seed })} />
      </div>
      <div class="pair">
        <Button look="primary" icon={Sparkles}>
          Generate
        </Button>
        {generateJob.state.value.running ? (
          <Button icon={Square} onClick={generateJob.stop}>
            Stop
          </Button>
        ) : (
          <Button icon={Shuffle} onClick={more}>
            Next seed
          </Button>
        )}
      </div>
    </form>
  );
}

export function GenerateMode() {
  useEffect(() => {
    if (gallery.value.length === 0) generate();
    return generateJob.stop;
  }, []);
  return (
    <Workspace stage={<Gallery />}>
      <Section title="New levels">
        <OrderForm />
        <div role="status">
          <Status />
        </div>
      </Section>
    </Workspace>
  );
}
