import {
  ArrowDown,
  ArrowDownLeft,
  ArrowDownRight,
  ArrowLeft,
  ArrowRight,
  ArrowUp,
  ArrowUpLeft,
  ArrowUpRight,
} from 'lucide-preact';
import { lookOf } from '../board/cast';
import type { Move } from '../core/protocol';
import { describeMove, namesPieces } from '../level/steps';
import type { Heading, Level } from '../level/types';
import { figure } from '../level/words';
import { memo } from './memo';

export const arrows = {
  U: ArrowUp,
  D: ArrowDown,
  L: ArrowLeft,
  R: ArrowRight,
  7: ArrowUpLeft,
  9: ArrowUpRight,
  1: ArrowDownLeft,
  3: ArrowDownRight,
};

const maxListed = 72;

interface ChipProps {
  direction: Heading;
  words: string;
  isCurrent: boolean;
  /** These two mark the piece, where a move has to say which. */
  hue?: string;
  letter?: string;
}

const Chip = memo(({ direction, words, isCurrent, hue, letter }: ChipProps) => {
  const Arrow = arrows[direction];
  return (
    <li class={hue && `named ${hue}`} aria-current={isCurrent ? 'step' : undefined}>
      {letter && <span aria-hidden="true">{letter}</span>}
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
  const markOf = ({ piece }: Move) => namesPieces(level) && lookOf(level, piece);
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
