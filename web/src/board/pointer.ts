import { useRef } from 'preact/hooks';
import type { Cell, Direction } from '../level/types';

/** A place on the board, in cells from its top left corner. */
export interface Spot {
  x: number;
  y: number;
  /** The nearest cell. */
  cell: Cell;
}

/** What follows a press, until the pointer lifts. */
export interface Gesture {
  move?(spot: Spot): void;
  end?(): void;
}

export type Press = (spot: Spot, event: PointerEvent) => Gesture | undefined;

export function directionOf(dx: number, dy: number): Direction {
  if (Math.abs(dx) > Math.abs(dy)) return dx < 0 ? 'L' : 'R';
  return dy < 0 ? 'U' : 'D';
}

const clamp = (value: number, size: number) => Math.min(Math.max(Math.floor(value), 0), size - 1);

/** Handlers for the board's SVG. A quick drag is filled in, so that it misses no cell. */
export function usePointer([rows, cols]: Cell, press?: Press) {
  const active = useRef<{ id: number; gesture: Gesture; last: Spot } | undefined>(undefined);
  const spotAt = (x: number, y: number): Spot => ({ x, y, cell: [clamp(y, rows), clamp(x, cols)] });
  const spotOf = ({ currentTarget, clientX, clientY }: PointerEvent) => {
    const toBoard = (currentTarget as SVGSVGElement).getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
    return spotAt(x, y);
  };
  const end = (event: PointerEvent) => {
    if (active.current?.id !== event.pointerId) return;
    active.current.gesture.end?.();
    active.current = undefined;
  };
  return {
    onPointerDown(event: PointerEvent) {
      const spot = spotOf(event);
      const isNear = Math.min(spot.x, spot.y, cols - spot.x, rows - spot.y) > -0.3;
      const gesture = isNear && !active.current ? press?.(spot, event) : undefined;
      if (!gesture) return;
      active.current = { id: event.pointerId, gesture, last: spot };
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
    },
    onPointerMove(event: PointerEvent) {
      if (active.current?.id !== event.pointerId) return;
      const { gesture, last } = active.current;
      const spot = (active.current.last = spotOf(event));
      const [dx, dy] = [spot.x - last.x, spot.y - last.y];
      const parts = Math.ceil(2 * Math.hypot(dx, dy));
      for (let part = 1; part <= parts; part++) {
        gesture.move?.(spotAt(last.x + (dx * part) / parts, last.y + (dy * part) / parts));
      }
    },
    onPointerUp: end,
    onPointerCancel: end,
  };
}
