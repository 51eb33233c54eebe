import broken from '../../../examples/broken.txt?raw';
import cabin from '../../../examples/cabin.txt?raw';
import dungeon from '../../../examples/dungeon.txt?raw';
import mazeMaking from '../../../examples/maze-making.txt?raw';
import ricochetRobot from '../../../examples/ricochet-robot.txt?raw';
import { readLevels } from './reading';

const mechanics = import.meta.glob<string>('../../../examples/mechanics/*', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const mechanic = (file: string) => mechanics[`../../../examples/mechanics/${file}`] ?? '';

const teamwork = JSON.stringify({
  name: 'Teamwork',
  grid: ['...#...', '.......', '.......', '#......', '.......', '......#', '..#....'],
  thin_walls: [
    [1, 1, 'R'],
    [1, 1, 'D'],
    [4, 4, 'D'],
    [5, 1, 'R'],
  ],
  deflectors: [{ at: [2, 5], shape: '/', colour: 'green' }],
  pieces: { red: [0, 0], green: [6, 6], blue: [0, 6] },
  goals: [{ at: [3, 3], piece: 'red' }],
});

const curling = `name: Curling sheet
rules: curling

..#..#..
.......#
#.S...#.
........
.#...#.G
..#...#.
`;

const marbles = JSON.stringify({
  name: 'Two marbles',
  rules: 'tilt',
  grid: ['...#...', '.#...#.', '.#.#...', '...#.#.', '.#.....', '...#.#.'],
  pieces: { red: [0, 0], blue: [0, 1] },
  goals: [{ at: [4, 4], piece: 'red' }],
});

/** The first is what a new visitor sees. */
const examples = [
  [broken, 'Broken: repair it'],
  [ricochetRobot, 'The fewest slides'],
  [mazeMaking, 'The fewest walls to break'],
  [cabin, 'Pits and rough floor'],
  [teamwork, 'Pieces block each other'],
  [curling, 'Each hit clears a wall'],
  [marbles, 'Tilt the whole board'],
  [mechanic('gems.txt'), 'Take every gem'],
  [mechanic('paint.txt'), 'Cross every cell'],
  [mechanic('cracked.txt'), 'Ice that breaks behind you'],
  [mechanic('arrows.txt'), 'Arrows turn a slide'],
  [mechanic('portals.txt'), 'Portals'],
  [mechanic('keys.txt'), 'Keys and doors'],
  [mechanic('switches.txt'), 'A switch swaps two doors'],
  [mechanic('blocks.txt'), 'A block fills a pit'],
  [mechanic('sokoban.xsb'), 'Push blocks on to targets'],
  [mechanic('kick.txt'), 'Kicked blocks slide'],
  [mechanic('wrap.txt'), 'The edges join'],
  [mechanic('all.txt'), 'Every goal at once'],
  [mechanic('shape.txt'), 'Make a shape anywhere'],
  [dungeon, 'Costs and diagonal steps'],
] as const;

export async function readExamples(count: number = examples.length) {
  const read = examples
    .slice(0, count)
    .map(async ([text, note]) => (await readLevels(text)).levels.map((level) => ({ level, note })));
  return (await Promise.all(read)).flat();
}
