import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Step } from '../core/protocol';
import { piecesAfter } from '../level/steps';
import type { Cell, Level } from '../level/types';
import { hueOf, initialOf } from './cast';
import { Label } from './Label';
import { centred } from './shapes';

function slide(element: Element | null | undefined, cells: Cell[]) {
  if (matchMedia('(prefers-reduced-motion: reduce)').matches) return;
  element?.animate(
    cells.map((cell) => ({ transform: centred(cell) })),
    { duration: Math.min(70 + 38 * cells.length, 520), easing: 'cubic-bezier(.4, 0, .7, 1)' },
  );
}

/** Slides the pieces of a step that has just been played, or taken back. */
function useSlides(steps: Step[]) {
  const group = useRef<SVGGElement>(null);
  const shown = useRef(steps);
  useLayoutEffect(() => {
    const change = steps.length - shown.current.length;
    const step = (change > 0 ? steps : shown.current).at(-1);
    shown.current = steps;
    if (Math.abs(change) !== 1) return;
    for (const { piece, cells } of step?.paths ?? []) {
      const element = group.current?.querySelector(`[data-piece="${CSS.escape(piece)}"]`);
      slide(element, change > 0 ? cells : cells.toReversed());
    }
  }, [steps]);
  return group;
}

interface Props {
  level: Level;
  /** The pieces stand where these leave them. */
  steps?: Step[];
  selected?: string;
}

export function Pieces({ level, steps = [], selected }: Props) {
  return (
    <g ref={useSlides(steps)}>
      {piecesAfter(level, steps).map(({ name, at }) => (
        <g
          key={name}
          data-piece={name}
          class={`piece ${hueOf(level, name)}`}
          style={{ transform: centred(at) }}
        >
          {name === selected && <circle class="selection" r=".46" />}
          <circle class="shadow" r=".37" cy=".05" />
          <circle class="body" r=".35" />
          <Label text={initialOf(level, name)} size={0.38} />
        </g>
      ))}
    </g>
  );
}
