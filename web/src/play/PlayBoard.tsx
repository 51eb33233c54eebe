import type { ComponentChildren } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { Board } from '../board/Board';
import { arrowKeys } from '../board/cursor';
import { Marks } from '../board/Marks';
import { Fading, Pieces } from '../board/Pieces';
import { directionOf, mayPan, type Press } from '../board/pointer';
import { Route } from '../board/Route';
import type { Step } from '../core/protocol';
import { standsAt } from '../level/level';
import {
  brokenBy,
  flagsAfter,
  groundAfter,
  hasDiagonals,
  namesPieces,
  piecesAfter,
} from '../level/steps';
import type { Heading, Level } from '../level/types';
import { cellName } from '../level/words';
import type { Session } from './session';

const moveKeys: Partial<Record<string, Heading>> = { ...arrowKeys, w: 'U', s: 'D', a: 'L', d: 'R' };
const diagonalKeys: typeof moveKeys = {
  q: '7',
  e: '9',
  z: '1',
  c: '3',
  7: '7',
  9: '9',
  1: '1',
  3: '3',
};
const swipePixels = 18;

function headingOf(level: Level, dx: number, dy: number): Heading {
  const slope = Math.abs(dy / dx);
  if (!hasDiagonals(level) || slope < 0.45 || slope > 2.2) return directionOf(dx, dy);
  return dy < 0 ? (dx < 0 ? '7' : '9') : dx < 0 ? '1' : '3';
}

interface Props {
  session: Session;
  optimal?: Step[];
  onHint?: () => unknown;
  /** Goes on after a win. */
  onNext: () => void;
  /** In place of the level's goals. */
  children?: ComponentChildren;
}

export function PlayBoard({
  session,
  optimal = [],
  onHint = session.askForHint,
  onNext,
  children,
}: Props) {
  const { level, attempt, selected, watching, watched } = session;
  const { opening } = attempt.value;
  const steps = useMemo(
    () => (watching.value ? optimal.slice(0, watched.value) : attempt.value.steps),
    [attempt.value, watching.value && optimal, watched.value],
  );
  const last = steps.at(-1);
  const pieces = piecesAfter(level, steps);
  const hint = session.hint.state.value.value?.steps.slice(0, 1) ?? [];
  const seen = useRef(0);
  const { before, ground, isOnward } = useMemo(() => {
    const isOnward = steps.length === seen.current + 1;
    seen.current = steps.length;
    const before = groundAfter(level, [opening, ...steps.slice(0, -1)]);
    return { before, ground: groundAfter(before, steps.slice(-1)), isOnward };
  }, [steps, opening]);

  const swipe: Press = (start, event) => {
    const touched = pieces.find(standsAt(start.cell));
    if (!touched && mayPan(event)) return undefined;
    selected.value = touched?.name ?? selected.value;
    const pixelsPerCell = (event.currentTarget as SVGSVGElement).getScreenCTM()?.a ?? 1;
    let isSpent = false;
    return {
      move({ x, y }) {
        const [dx, dy] = [x - start.x, y - start.y];
        if (isSpent || Math.hypot(dx, dy) * pixelsPerCell < swipePixels) return;
        isSpent = true;
        session.move(headingOf(level, dx, dy));
      },
    };
  };

  const playKey = (event: KeyboardEvent) => {
    const key = event.key.length > 1 ? event.key : event.key.toLowerCase();
    const direction = moveKeys[key] ?? (hasDiagonals(level) ? diagonalKeys[key] : undefined);
    const numbered = pieces[Number(key) - 1];
    const place = pieces.findIndex(({ name }) => name === selected.value);
    if (direction) session.move(direction);
    else if (numbered) selected.value = numbered.name;
    else if (key === 'n' && attempt.value.won) onNext();
    else if (key === 'n') selected.value = pieces[(place + 1) % pieces.length]?.name ?? '';
    else if (key === 'u' || key === 'Backspace') session.undo();
    else if (key === 'r') session.restart();
    else if (key === 'h') onHint();
    else return false;
    return true;
  };

  const watchKey = ({ key }: KeyboardEvent) => {
    const change = Number(key === 'ArrowRight') - Number(key === 'ArrowLeft');
    watched.value = Math.min(Math.max(watched.value + change, 0), optimal.length);
    return change !== 0;
  };

  const followed = watching.value ? (last?.piece ?? selected.value) : selected.value;
  return (
    <Board
      level={children ? { ...ground, goals: [] } : ground}
      flags={flagsAfter([opening, ...steps])}
      label="Game. Arrows move, digits or N choose a piece, U undoes, R restarts, H gives a hint, and N goes on after a win."
      announcement={pieces.map(({ name, at }) => `${name} at ${cellName(at)}`).join(', ')}
      onPress={watching.value ? undefined : swipe}
      onKey={watching.value ? watchKey : playKey}
      hearsPage
      follow={pieces.find(({ name }) => name === followed)?.at}
      footer={
        watching.value
          ? 'Left and right step through the solution.'
          : 'Swipe a piece, or use the arrow keys.'
      }
    >
      {children}
      <Marks kind="gone" cells={brokenBy(steps)} />
      {last && isOnward && <Fading key={steps.length} before={before} step={last} />}
      <Route
        level={level}
        steps={watching.value ? steps : hint}
        first={watching.value ? 1 : steps.length + 1}
      />
      <Pieces
        level={level}
        steps={steps}
        selected={namesPieces(level) && !watching.value ? selected.value : undefined}
      />
    </Board>
  );
}
