import { hasDiagonals, namesPieces } from '../level/steps';
import type { Heading } from '../level/types';
import { headingNames } from '../level/words';
import { Button } from '../ui/Button';
import { arrows } from '../ui/MoveList';
import { PieceChoice } from '../ui/PieceChoice';
import type { Session } from './session';

export function Steering({ session }: { session: Session }) {
  const { level, selected } = session;
  const headings = Array.from(hasDiagonals(level) ? 'LUDR7913' : 'LUDR') as Heading[];
  return (
    <>
      <div class="pad steering">
        {headings.map((heading) => (
          <Button
            icon={arrows[heading]}
            label={`Move ${headingNames[heading]}`}
            onClick={() => session.move(heading)}
          />
        ))}
      </div>
      {namesPieces(level) && (
        <PieceChoice
          label="Piece to move"
          level={level}
          names={level.pieces.map(({ name }) => name)}
          value={selected.value}
          onChange={(name) => (selected.value = name)}
        />
      )}
    </>
  );
}
