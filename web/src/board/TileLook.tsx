// The look of a tile, made from its properties.
import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import { blankLevel } from '../level/level';
import { commonBrush, directions, entryOf, rowOf, typesOf, type TileType } from '../level/tiles';
import type { Cell, Direction, Level } from '../level/types';
import { tagOf } from './cast';
import { Label } from './Label';
import * as shapes from './shapes';

/** More cells than this are drawn as one pattern, which is far quicker but less sharp. */
const maxStamped = 300;
const angles: Partial<Record<string, number>> = { R: 0, D: 90, L: 180, U: 270 };

export interface LookProps {
  level: Level;
  type: TileType;
  cells: Cell[];
  /** Whether cells are large enough for detail to show. */
  detailed: boolean;
  /** Those that are on. */
  flags: string[];
}

/** The same drawing on each cell, about its centre. */
function Stamped({ cells, children }: { cells: Cell[]; children: () => ComponentChildren }) {
  const id = useId();
  const on = ([row, col]: Cell) => (
    <g transform={`translate(${col + 0.5} ${row + 0.5})`}>{children()}</g>
  );
  if (cells.length <= maxStamped) return <>{cells.map(on)}</>;
  return (
    <>
      <pattern id={id} width="1" height="1" patternUnits="userSpaceOnUse">
        {on([0, 0])}
      </pattern>
      <path fill={`url(#${id})`} d={shapes.covering(cells)} />
    </>
  );
}

/** From 0 for the cheapest ground to nearly 1 for the dearest. */
export const shadeOf = (cost: number, least = 1, most = 9) =>
  most > least ? (0.85 * Math.log(cost / least)) / Math.log(most / least) : 0;

/** What lies flat, under the lines of the grid. */
export function Ground({ type, cells }: LookProps) {
  const area = () => shapes.covering(cells);
  return (
    <>
      {!entryOf(type) && <path class="sided" d={area()} />}
      {type.cost && <path class="costly" opacity={Math.max(shadeOf(type.cost), 0.1)} d={area()} />}
      {type.stop && <path class="rough" d={area()} />}
      {type.stop && <path fill="url(#grit)" d={area()} />}
    </>
  );
}

/** A band along each side that keeps a piece out, with teeth if it is a pit. */
function Sides({ type, cells }: LookProps) {
  const side = (heading: Direction) => {
    const entry = type.enter[heading];
    if (entry === 'open') return null;
    const shape = shapes.facing(heading, entry === 'pit' ? shapes.teeth : shapes.band);
    return <path class={entry === 'pit' ? 'spikes' : 'band'} d={shapes.stamped(cells, shape)} />;
  };
  return <>{directions.map(side)}</>;
}

function Body(props: LookProps) {
  const { type, cells, detailed } = props;
  const entry = entryOf(type);
  if (!entry) return <Sides {...props} />;
  if (entry === 'open') return null;
  if (entry === 'pit') return <path class="pit" d={shapes.stamped(cells, shapes.circle(0.36))} />;
  const isBlock = type.breakable && detailed;
  const area = isBlock ? shapes.stamped(cells, shapes.block) : shapes.covering(cells);
  return (
    <>
      {isBlock && <path class="wall-side" transform="translate(0 .05)" d={area} />}
      <path class={type.breakable ? 'wall' : 'bedrock'} d={area} />
      {!type.breakable && detailed && <path fill="url(#hatch)" d={area} />}
    </>
  );
}

function Tagged(props: { level: Level; kind: string; name: string; children: ComponentChildren }) {
  const { level, kind, name, children } = props;
  const { hue, letter } = tagOf(level, name, kind === 'portal');
  return (
    <g class={`${kind} ${hue}`}>
      {children}
      <g transform={kind === 'key' ? 'translate(-.15 0)' : undefined}>
        <Label text={letter} size={0.28} />
      </g>
    </g>
  );
}

/** The signs that cover the cell, and those that share its middle. */
function signsOf({ level, type, flags }: LookProps) {
  const { after, turn, door, key, portal, gem, cost } = type;
  const next = typesOf(level).get(after ?? '');
  const ways = directions.filter((way) => type.enter[way] === 'open');
  const flag = door?.replace('!', '');
  const isOpen = flag !== undefined && flags.includes(flag) === (flag === door);
  const wide = [
    type.blocks === 'solid' && <path class="no-blocks" d={`M0 0${shapes.block}`} />,
    next && entryOf(next) === 'solid' && <path class="gate" d={shapes.corners} />,
    next && entryOf(next) !== 'solid' && <path class="cracks" d={shapes.cracks} />,
    flag && (
      <Tagged level={level} kind={isOpen ? 'door open' : 'door'} name={flag}>
        <path d="M-.4.43v-.5a.4.36 0 0 1 .8 0v.5z" />
      </Tagged>
    ),
  ];
  const arrow = (way: string, kind: string) => (
    <path
      class={kind}
      transform={`rotate(${angles[way] ?? 0})`}
      d={kind === 'arrow' ? shapes.chevrons : 'M-.16-.14L0 0l-.16.14'}
    />
  );
  const middle = [
    !turn && ways.length === 1 && arrow(ways.join(), 'one-way'),
    turn && turn in angles && arrow(turn, 'arrow'),
    turn && !(turn in angles) && (
      <path class="mirror" d={turn === '/' ? 'M-.33.33L.33-.33' : 'M-.33-.33L.33.33'} />
    ),
    portal && (
      <Tagged level={level} kind="portal" name={portal}>
        <circle r=".38" />
        <circle class="inner" r=".25" />
      </Tagged>
    ),
    key && (
      <Tagged level={level} kind="key" name={key}>
        <path d="M0 0h.36v.16M.21 0v.13" />
        <circle cx="-.15" r=".21" />
      </Tagged>
    ),
    type.switch && (
      <Tagged
        level={level}
        kind={flags.includes(type.switch) ? 'switch on' : 'switch'}
        name={type.switch}
      >
        <rect x="-.36" y="-.22" width=".72" height=".44" rx=".22" />
      </Tagged>
    ),
    gem && <path class="gem" d={shapes.gem} />,
    cost && (
      <g class="cost">
        <Label text={cost} size={0.34} />
      </g>
    ),
  ];
  return { wide: wide.filter(Boolean), middle: middle.filter(Boolean) };
}

/** A tile of the level's own that its signs may not tell from another shows its character. */
function needsCharacter({ level, type }: LookProps) {
  if (!level.tiles?.[type.symbol] || commonBrush(type)) return false;
  const [only = '', ...rest] = Object.keys(rowOf(type));
  return rest.length > 0 || !['key', 'switch', 'door', 'portal', 'cost'].includes(only);
}

function Signs(props: LookProps) {
  const { wide, middle } = signsOf(props);
  if (wide.length + middle.length === 0 && !needsCharacter(props)) return null;
  const draw = () => {
    const { wide, middle } = signsOf(props);
    const place = (index: number) =>
      `translate(${index % 2 ? 0.22 : -0.22} ${middle.length < 3 ? 0 : index < 2 ? -0.2 : 0.22}) scale(.55)`;
    return (
      <>
        {wide}
        {middle.map((sign, index) =>
          middle.length > 1 ? <g transform={place(index)}>{sign}</g> : sign,
        )}
        {needsCharacter(props) && (
          <g class="character" transform="translate(-.3 -.3)">
            <circle r=".17" />
            <Label text={props.type.symbol} size={0.24} />
          </g>
        )}
      </>
    );
  };
  return <Stamped cells={props.cells}>{draw}</Stamped>;
}

/** What stands on the ground. */
export function Relief(props: LookProps) {
  return (
    <g data-tile={props.type.name}>
      <Body {...props} />
      <Signs {...props} />
    </g>
  );
}

/** One cell of a tile, on its floor. */
export function OneTile({ at, ...rest }: Pick<LookProps, 'level' | 'type'> & { at: Cell }) {
  const props = { ...rest, cells: [at], detailed: true, flags: [] };
  return (
    <>
      <rect class="floor" x={at[1] + 0.02} y={at[0] + 0.02} width=".96" height=".96" />
      <Ground {...props} />
      <Relief {...props} />
    </>
  );
}

const bare = blankLevel(1, 1);

/** A tile by itself, for its tool. */
export function TileSwatch({ level = bare, type }: { level?: Level; type: TileType }) {
  return (
    <svg class="tile-swatch" viewBox="0 0 1 1" aria-hidden="true">
      <OneTile level={level} type={type} at={[0, 0]} />
    </svg>
  );
}
