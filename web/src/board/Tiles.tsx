import { useMemo } from 'preact/hooks';
import { sizeOf } from '../level/level';
import { floor, typesOf } from '../level/tiles';
import type { Cell, Level } from '../level/types';
import * as shapes from './shapes';
import { Ground, Relief, shadeOf } from './TileLook';

/** Past this side, cells are too small for detail to show. */
const maxDetailedSide = 80;
/** A larger board is drawn in strips of this many rows, so that a stroke redraws only one. */
const stripRows = 8;
const shades = 8;

interface Props {
  level: Level;
  /** Those that are on. */
  flags?: string[];
}

function Strip({ level, flags = [], first, count }: Props & { first: number; count: number }) {
  const lines = level.grid.slice(first, first + count);
  const types = typesOf(level);
  return useMemo(() => {
    const detailed = count !== stripRows;
    const used = [...shapes.cellsByTile(lines, first)].flatMap(([tile, cells]) => {
      const type = tile === floor ? undefined : types.get(tile);
      return type ? [{ level, type, cells, detailed, flags }] : [];
    });
    return (
      <g class={detailed ? undefined : 'crisp'}>
        {used.map((props) => (
          <Ground {...props} />
        ))}
        {detailed && <path class="grid" d={shapes.gridLines(...sizeOf(level))} />}
        {used.map((props) => (
          <Relief key={props.type.symbol} {...props} />
        ))}
      </g>
    );
  }, [types, count, flags.join(), lines.length, ...lines]);
}

/** The dearer the ground, the darker. */
function Costs({ costs }: { costs: number[][] }) {
  return useMemo(() => {
    const values = costs.flat();
    const least = values.reduce((a, b) => Math.min(a, b));
    const most = values.reduce((a, b) => Math.max(a, b));
    const cells = Array.from({ length: shades + 1 }, (): Cell[] => []);
    costs.forEach((line, row) =>
      line.forEach((cost, col) =>
        cells[Math.ceil(shades * shadeOf(cost, least, most))]?.push([row, col]),
      ),
    );
    return cells.map((some, shade) => (
      <path class="costly crisp" opacity={shade / shades} d={shade ? shapes.covering(some) : ''} />
    ));
  }, [costs]);
}

export function Tiles({ level, flags }: Props) {
  const [rows, cols] = sizeOf(level);
  const count = Math.max(rows, cols) <= maxDetailedSide ? maxDetailedSide : stripRows;
  return (
    <>
      <rect class="floor" width={cols} height={rows} rx=".08" />
      {level.costs && <Costs costs={level.costs} />}
      {Array.from({ length: Math.ceil(rows / count) }, (_, strip) => (
        <Strip level={level} flags={flags} first={strip * count} count={count} />
      ))}
    </>
  );
}
