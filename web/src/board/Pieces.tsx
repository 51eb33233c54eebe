// What moves: pieces and blocks, and the tiles that they change.
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Step } from '../core/protocol';
import { sameCell, typeAt } from '../level/level';
import { blocksAfter, changesOf, eventsOf, piecesAfter } from '../level/steps';
import type { Level } from '../level/types';
import { lookOf } from './cast';
import { Label } from './Label';
import { blockRuns, isStill, slide, tickAt, tickLength } from './motion';
import { centred } from './shapes';
import { OneTile } from './TileLook';

/** Slides the pieces and blocks of a step that has just been played, or taken back. */
function useSlides(level: Level, steps: Step[]) {
  const group = useRef<SVGGElement>(null);
  const shown = useRef(steps);
  useLayoutEffect(() => {
    const change = steps.length - shown.current.length;
    const played = change > 0 ? steps : shown.current;
    const step = played.at(-1);
    shown.current = steps;
    if (Math.abs(change) !== 1 || !step || isStill()) return;
    const find = (selector: string) => group.current?.querySelector(selector);
    for (const { piece, cells } of step.paths) {
      slide(find(`[data-piece="${CSS.escape(piece)}"]`), step, { cells, start: 0 }, change < 0);
    }
    const blocks = blocksAfter(level, played.slice(0, -1));
    for (const run of blockRuns(step)) {
      const index = blocks.findIndex(
        ({ at, isGone }) => !isGone && sameCell(at, run.cells[0] ?? at),
      );
      slide(find(`[data-block="${index}"]`), step, run, change < 0);
    }
  }, [steps]);
  return group;
}

/** Each tile that a step has changed, shown as it was `before` until the piece gets there. */
export function Fading({ before, step }: { before: Level; step: Step }) {
  const tick = tickLength(step);
  const filledAt = Math.max(
    0,
    ...blockRuns(step).map(({ cells, start }) => start + cells.length - 1),
  );
  const fills = eventsOf([step], 'filled');
  return changesOf(step).map((change) => {
    const { at } = change;
    const type = typeAt(before, at);
    const delay = tick * (fills.some((fill) => fill === change) ? filledAt : tickAt(step, at));
    return (
      <g class="fading" style={{ animationDelay: `${delay}ms` }}>
        {type && <OneTile level={before} type={type} at={at} />}
      </g>
    );
  });
}

interface Props {
  level: Level;
  /** The pieces and blocks stand where these leave them. */
  steps?: Step[];
  selected?: string;
}

export function Pieces({ level, steps = [], selected }: Props) {
  const dropped = eventsOf(steps, 'dropped').map(({ piece }) => piece);
  const targets = new Set(level.targets?.map(String));
  return (
    <g ref={useSlides(level, steps)}>
      {blocksAfter(level, steps).map(({ at, isGone }, index) => (
        <g
          data-block={index}
          class={`block ${isGone ? 'sunk' : ''} ${targets.has(String(at)) ? 'home' : ''}`}
          style={{ transform: centred(at) }}
        >
          <rect x="-.35" y="-.35" width=".7" height=".7" rx=".08" />
          <path d={targets.has(String(at)) ? 'M-.18 0l.13.14.24-.28' : 'M-.2-.2l.4.4m0-.4l-.4.4'} />
        </g>
      ))}
      {piecesAfter(level, steps).map(({ name, at }) => (
        <g
          key={name}
          data-piece={name}
          class={`piece ${lookOf(level, name).hue} ${dropped.includes(name) ? 'dropped' : ''}`}
          style={{ transform: centred(at) }}
        >
          {name === selected && <circle class="selection" r=".46" />}
          <circle class="shadow" r=".37" cy=".05" />
          <circle class="body" r=".35" />
          <Label text={lookOf(level, name).letter} size={0.38} />
        </g>
      ))}
    </g>
  );
}
