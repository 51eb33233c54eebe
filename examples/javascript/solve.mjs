// Solves a level of each kind, then plays one by its hints.
//
//   npm install path/to/carom-0.1.0.tgz && node solve.mjs
import { load } from 'carom';

const carom = await load();
const ice = { grid: ['S..#', '..G.', '#.#.'] };
const maze = { rules: 'dig', grid: ['S##', '##.', '.#G'] };

console.log(`fewest moves: ${carom.solve(ice).route}`);
console.log(`fewest walls: ${carom.solve(maze).breaks}`);

const game = carom.game(ice);
while (game.state.status !== 'won') {
  const { move } = game.hint();
  console.log(`${move}: ${game.move(move).status}`);
}
