// SVG path data, in units of one cell.
import { offsets } from '../level/level';
import type { Cell, Direction, ThinWall, Tile } from '../level/types';

/** One shape on each cell. It is drawn by relative commands from the cell's centre. */
export const stamped = (cells: Cell[], shape: string) =>
  cells.map(([row, col]) => `M${col + 0.5} ${row + 0.5}${shape}`).join('');

export const circle = (r: number) =>
  `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
export const cross = (r: number) => `m${-r} ${-r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`;
export const plus = (r: number) => `m${-r} 0h${2 * r}m${-r} ${-r}v${2 * r}`;
export const minus = (r: number) => `m${-r} 0h${2 * r}`;
export const square = 'm-.5-.5h1v1h-1z';
export const block =
  'm-.3-.45h.6q.15 0 .15.15v.6q0 .15-.15.15h-.6q-.15 0-.15-.15v-.6q0-.15.15-.15z';
/** In the top left corner, or the top right. */
export const badge = (side: -1 | 1) => `m${0.29 * side}-.29${circle(0.17)}`;
export const octagon = 'm-.18-.44h.36l.26.26v.36l-.26.26h-.36l-.26-.26v-.36z';
export const crack = 'm-.06-.3l.16.2-.2.18.14.22';
export const star =
  'm0-.27l.079.164.18.025-.131.126.032.179-.16-.086-.16.086.032-.179-.131-.126.18-.025z';

// These are whole paths, about the origin.
export const chevrons = 'M-.26-.22L-.04 0l-.22.22M.04-.22L.26 0 .04.22';
export const gem = 'M-.15-.22h.3l.14.17L0 .27-.29-.05zM-.29-.05h.58M-.1-.05L0 .27l.1-.32';
export const cracks =
  'M-.42-.3l.28.16.1.18.22-.06.24.3M-.14-.14L.04-.42M-.04.04l-.16.36M.18-.02l.22-.2';
export const corners = 'M-.4-.16V-.4h.24M.16-.4H.4v.24M.4.16V.4H.16M-.16.4H-.4V.16';

/** Corners from a cell's centre, for a piece that heads in: across its way, and along it. */
type Outline = [across: number, along: number][];

// prettier-ignore
export const band: Outline = [[-0.5, -0.5], [0.5, -0.5], [0.36, -0.26], [-0.36, -0.26]];
// prettier-ignore
export const teeth: Outline = [
  [-0.48, -0.2], [-0.32, -0.5], [-0.16, -0.2], [0, -0.5], [0.16, -0.2], [0.32, -0.5], [0.48, -0.2],
];

// prettier-ignore
export const pointer: Outline = [[-0.13, 0.44], [0, 0.6], [0.13, 0.44]];

/** The outline as a shape, on the side by which a piece with this heading would come in. */
export function facing(heading: Direction, outline: Outline): string {
  const [dy, dx] = offsets[heading];
  const moves = outline.map(([across, along], index) => {
    const [fromAcross, fromAlong] = outline[index - 1] ?? [0, 0];
    const [side, ahead] = [across - fromAcross, along - fromAlong];
    return `${(ahead * dx - side * dy).toFixed(2)} ${(ahead * dy + side * dx).toFixed(2)}`;
  });
  return `m${moves.join(' ')}z`;
}

/** For rows that begin at row `first`. */
export function cellsByTile(lines: string[], first: number): Map<Tile, Cell[]> {
  const found = new Map<Tile, Cell[]>();
  lines.forEach((line, row) => {
    let col = 0;
    for (const tile of line) {
      if (!found.has(tile)) found.set(tile, []);
      found.get(tile)?.push([first + row, col++]);
    }
  });
  return found;
}

/** A rectangle for each run of neighbours in a row, which keeps large boards cheap. */
export function covering(cells: Cell[]): string {
  let path = '';
  let length = 0;
  cells.forEach(([row, col], index) => {
    const next = cells[index + 1];
    length++;
    if (next?.[0] === row && next[1] === col + 1) return;
    path += `M${col + 1} ${row}v1h${-length}v-1z`;
    length = 0;
  });
  return path;
}

export function gridLines(rows: number, cols: number): string {
  const across = Array.from({ length: rows - 1 }, (_, row) => `M0 ${row + 1}h${cols}`);
  const down = Array.from({ length: cols - 1 }, (_, col) => `M${col + 1} 0v${rows}`);
  return [...across, ...down].join('');
}

export function wallLine([row, col, side]: ThinWall): string {
  const along = side === 'U' || side === 'D' ? 'h1' : 'v1';
  return `M${col + Number(side === 'R')} ${row + Number(side === 'D')}${along}`;
}

export const centred = ([row, col]: Cell) => `translate(${col + 0.5}px, ${row + 0.5}px)`;
