import { useSignal } from '@preact/signals';
import { neighbour, sizeOf } from '../level/level';
import type { Cell, Direction, Level } from '../level/types';
import { block, stamped } from './shapes';

export const arrowKeys: Partial<Record<string, Direction>> = {
  ArrowUp: 'U',
  ArrowDown: 'D',
  ArrowLeft: 'L',
  ArrowRight: 'R',
};

export const isActionKey = ({ key }: KeyboardEvent) => key === ' ' || key === 'Enter';

/** The cell that the keyboard is on. */
export function useCursor(level: Level) {
  const place = useSignal<Cell>([0, 0]);
  const typed = useSignal<Cell>();
  const [rows, cols] = sizeOf(level);
  const onBoard = ([row, col]: Cell): Cell => [
    Math.min(Math.max(row, 0), rows - 1),
    Math.min(Math.max(col, 0), cols - 1),
  ];
  return {
    get cell() {
      return onBoard(place.value);
    },
    /** Where the keys last put it. */
    typed: typed.value,
    put(cell: Cell) {
      place.value = cell;
    },
    step(direction: Direction) {
      typed.value = place.value = onBoard(neighbour(this.cell, direction));
    },
  };
}

/** It shows only while the keyboard is in use on the board. */
export function Cursor({ cell }: { cell: Cell }) {
  return <path class="cursor" d={stamped([cell], block)} />;
}
