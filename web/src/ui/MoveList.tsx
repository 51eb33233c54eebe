import { ArrowDown, ArrowLeft, ArrowRight, ArrowUp } from 'lucide-preact';
import { hueOf, initialOf } from '../board/cast';
import type { Move } from '../core/protocol';
import { describeMove, namesPieces } from '../level/steps';
import type { Level } from '../level/types';
import { figure } from '../level/words';

export const arrows = { U: ArrowUp, D: ArrowDown, L: ArrowLeft, R: ArrowRight };

const maxListed = 72;

interface Props {
  label: string;
  level: Level;
  moves: Move[];
  /** How many have been played. */
  played?: number;
}

export function MoveList({ label, level, moves, played }: Props) {
  if (moves.length === 0) return null;
  return (
    <ol class="moves" aria-label={label}>
      {moves.slice(0, maxListed).map((move, index) => {
        const Arrow = arrows[move.direction];
        const isNamed = namesPieces(level);
        return (
          <li
            class={isNamed ? `named ${hueOf(level, move.piece)}` : ''}
            aria-current={index + 1 === played ? 'step' : undefined}
          >
            {isNamed && <span aria-hidden="true">{initialOf(level, move.piece)}</span>}
            <Arrow aria-hidden="true" />
            <span class="unseen">{describeMove(level, move)}</span>
          </li>
        );
      })}
      {moves.length > maxListed && <li>and {figure(moves.length - maxListed)} more</li>}
    </ol>
  );
}
