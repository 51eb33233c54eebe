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
  /** In place of `end`, when a second finger comes down or the browser takes the pointer. */
  cancel?(): void;
}

export type Press = (spot: Spot, event: PointerEvent) => Gesture | undefined;

export function directionOf(dx: number, dy: number): Direction {
  if (Math.abs(dx) > Math.abs(dy)) return dx < 0 ? 'L' : 'R';
  return dy < 0 ? 'U' : 'D';
}

const clamp = (value: number, size: number) => Math.min(Math.max(Math.floor(value), 0), size - 1);

/** Handlers for the board's SVG. A quick drag is filled in, so that it misses no cell. */
export function usePointer([rows, cols]: Cell, press?: Press, tap?: (cell: Cell) => void) {
  const active = useRef<{ id: number; gesture: Gesture; last: Spot } | undefined>(undefined);
  const wasGesture = useRef(false);
  const spotAt = (x: number, y: number): Spot => ({ x, y, cell: [clamp(y, rows), clamp(x, cols)] });
  const spotOf = ({ currentTarget, clientX, clientY }: MouseEvent) => {
    const toBoard = (currentTarget as SVGSVGElement).getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
    return spotAt(x, y);
  };
  const isNear = ({ x, y }: Spot) => Math.min(x, y, cols - x, rows - y) > -0.3;
  const finish = (how: 'end' | 'cancel') => {
    active.current?.gesture[how]?.();
    active.current = undefined;
  };
  const handlers = {
    onPointerDown(event: PointerEvent) {
      if (!event.isPrimary) finish('cancel');
      if (!event.isPrimary || active.current) return;
      // A finger that is kept from scrolling does not move the focus.
      if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
      const spot = spotOf(event);
      const gesture = isNear(spot) ? press?.(spot, event) : undefined;
      wasGesture.current = gesture !== undefined;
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
    onPointerUp({ pointerId }: PointerEvent) {
      if (active.current?.id === pointerId) finish('end');
    },
    onPointerCancel: () => finish('cancel'),
    onClick(event: MouseEvent) {
      const spot = spotOf(event);
      if (!wasGesture.current && isNear(spot)) tap?.(spot.cell);
    },
  };
  return { handlers, isHeld: () => active.current !== undefined };
}

/** Whether a finger made this press on a board that is zoomed in, and so may want to scroll it. */
export function mayPan({ pointerType, currentTarget }: PointerEvent): boolean {
  const zoom = (currentTarget as Element).parentElement?.style.getPropertyValue('--zoom');
  return pointerType === 'touch' && Number(zoom) > 1;
}
