// Which parts of the analysis are drawn on the board.
import { signal } from '@preact/signals';
import { Swatch } from '../board/Marks';
import type { Analysis } from '../core/protocol';
import { brokenBy } from '../level/steps';
import { Toggle } from '../ui/fields';

const layers = { route: signal(true), traps: signal(true), idle: signal(true) };

export function marksOf(analysis?: Analysis) {
  return {
    steps: (layers.route.value && analysis?.solution.steps) || [],
    traps: (layers.traps.value && analysis?.trap_cells) || [],
    idle: (layers.idle.value && analysis?.idle_walls) || [],
  };
}

function Layer({ name, label }: { name: keyof typeof layers; label: string }) {
  return (
    <Toggle label={label} value={layers[name].value} onChange={(on) => (layers[name].value = on)} />
  );
}

export function Legend({ analysis }: { analysis?: Analysis }) {
  return (
    <>
      <Layer name="route" label="Route" />
      <span>
        <Layer name="traps" label="Traps" />
        <Swatch kind="trap" />
      </span>
      <span>
        <Layer name="idle" label="Idle walls" />
        <Swatch kind="idle" />
      </span>
      {brokenBy(marksOf(analysis).steps).length > 0 && (
        <span>
          Walls to break <Swatch kind="broken" />
        </span>
      )}
    </>
  );
}
