import { ArrowDown, ArrowLeft, ArrowRight, ArrowUp } from 'lucide-preact';
import { hueOf, initialOf } from '../board/cast';
import type { Move } from '../core/protocol';
import { describeMove, namesPieces } from '../level/steps';
import type { Direction, Level } from '../level/types';
import { figure } from '../level/words';
import { memo } from './memo';

export const arrows = { U: ArrowUp, D: ArrowDown, L: ArrowLeft, R: ArrowRight };

const maxListed = 72;

interface ChipProps {
  direction: Direction;
  words: string;
  isCurrent: boolean;
  /** These two mark the piece, where a move has to say which. */
  hue?: string;
  initial?: string;
}

const Chip = memo(({ direction, words, isCurrent, hue, initial }: ChipProps) => {
  const Arrow = arrows[direction];
  return (
    <li class={hue && `named ${hue}`} aria-current={isCurrent ? 'step' : undefined}>
      {initial && <span aria-hidden="true">{initial}</span>}
      <Arrow aria-hidden="true" />
      <span class="unseen">{words}</span>
    </li>
  );
});

interface Props {
  label: string;
  level: Level;
  moves: Move[];
  /** How many have been played. */
  played?: number;
}

export function MoveList({ label, level, moves, played }: Props) {
  if (moves.length === 0) return null;
  const markOf = ({ piece }: Move) =>
    namesPieces(level) && { hue: hueOf(level, piece), initial: initialOf(level, piece) };
  return (
    <ol class="moves" aria-label={label}>
      {moves.slice(0, maxListed).map((move, index) => (
        <Chip
          direction={move.direction}
          words={describeMove(level, move)}
          isCurrent={index + 1 === played}
          {...markOf(move)}
        />
      ))}
      {moves.length > maxListed && <li>and {figure(moves.length - maxListed)} more</li>}
    </ol>
  );
}
