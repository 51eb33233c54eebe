// Which parts of the analysis are drawn on the board.
import { computed, signal } from '@preact/signals';
import { Swatch, type MarkKind } from '../board/Marks';
import { bookOf } from '../state/rules';
import { verdict } from '../state/verdict';
import { level } from '../state/work';
import { Toggle } from '../ui/fields';

const layers = {
  route: signal(true),
  decisions: signal(true),
  traps: signal(true),
  deaths: signal(true),
  idle: signal(true),
};
const analysis = computed(() => verdict.value.analysis);

export const marks = computed(() => ({
  steps: (layers.route.value && analysis.value?.solution.steps) || [],
  decisions: (layers.decisions.value && analysis.value?.decisions) || [],
  turns: (layers.decisions.value && analysis.value?.wrong_turns) || [],
  deaths: (layers.deaths.value && analysis.value?.death_cells) || [],
  idleThings: (layers.idle.value && analysis.value?.idle_things) || [],
  traps: (layers.traps.value && analysis.value?.trap_cells) || [],
  idle: (layers.idle.value && analysis.value?.idle_walls) || [],
}));

function Layer({
  name,
  label,
  kind,
}: {
  name: keyof typeof layers;
  label: string;
  kind?: MarkKind;
}) {
  return (
    <span>
      <Toggle
        label={label}
        value={layers[name].value}
        onChange={(on) => (layers[name].value = on)}
      />
      {kind && <Swatch kind={kind} />}
    </span>
  );
}

const canBreak = computed(() => {
  const { settings } = level.value;
  const book = bookOf(level.value);
  return book?.allowed.max_breaks && (settings.max_breaks ?? book.defaults.max_breaks) !== 0;
});

export function Legend() {
  return (
    <>
      <Layer name="route" label="Route" />
      <Layer name="decisions" label="Decisions" kind="decision" />
      <Layer name="traps" label="Traps" kind="trap" />
      <Layer name="deaths" label="Deaths" kind="death" />
      <Layer name="idle" label="Idle" kind="idle" />
      {canBreak.value && (
        <span>
          To break <Swatch kind="broken" />
        </span>
      )}
    </>
  );
}
