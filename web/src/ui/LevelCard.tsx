import { Thumbnail } from '../board/Thumbnail';
import type { Level } from '../level/types';

interface Props {
  level: Level;
  title: string;
  note: string;
  onPick: () => void;
}

export function LevelCard({ level, title, note, onPick }: Props) {
  return (
    <button type="button" class="card" onClick={onPick}>
      <Thumbnail level={level} />
      <strong>{title}</strong>
      <span class="note">{note}</span>
    </button>
  );
}
