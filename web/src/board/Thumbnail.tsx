import { useMemo } from 'preact/hooks';
import { sizeOf } from '../level/level';
import type { Level } from '../level/types';
import { Pieces } from './Pieces';
import { Terrain } from './Terrain';

export function Thumbnail({ level }: { level: Level }) {
  const [rows, cols] = sizeOf(level);
  return useMemo(
    () => (
      <svg class="thumbnail" viewBox={`0 0 ${cols} ${rows}`} aria-hidden="true">
        <Terrain level={level} />
        <Pieces level={level} />
      </svg>
    ),
    [level],
  );
}
