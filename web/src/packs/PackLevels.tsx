import { ChevronLeft, ChevronRight, X } from 'lucide-preact';
import { useRef } from 'preact/hooks';
import { openSaved } from '../files/opening';
import { titleOf } from '../level/words';
import { tell } from '../state/notices';
import { changePack, hasWon, levelsOf, moveLevel, type Pack } from '../state/packs';
import { IconButton } from '../ui/Button';
import { LevelCard } from '../ui/LevelCard';
import type { Measures } from './measures';

function noteOf(found?: Measures): string {
  if (!found) return 'Solving…';
  const { status, par, difficulty } = found;
  if (status !== 'solved')
    return { unsolvable: 'No route', limit: 'Par not found', error: 'Not playable' }[status];
  return `Par ${par ?? ''}${difficulty === undefined ? '' : ` · difficulty ${difficulty.toFixed(1)}`}`;
}

export function PackLevels({ pack, measures }: { pack: Pack; measures: (Measures | undefined)[] }) {
  const levels = levelsOf(pack);
  const dragged = useRef<string>(undefined);
  const takeOut = (id: string, title: string) => {
    changePack(pack, (now) => ({ levels: now.levels.filter((other) => other !== id) }));
    tell(`${title} is now among your levels, under Open.`);
  };
  return (
    <ol class="gallery pack" aria-label="Levels of the pack">
      {levels.map((saved, index) => {
        const { id, level } = saved;
        const title = titleOf(level);
        const mover = (icon: typeof X, way: string, other?: { id: string }) => (
          <IconButton
            icon={icon}
            label={`Move ${title} ${way}`}
            disabled={!other}
            onClick={() => other && moveLevel(pack, id, other.id)}
          />
        );
        const drop = (event: DragEvent) => {
          if (!dragged.current) return;
          event.preventDefault();
          event.stopPropagation();
          moveLevel(pack, dragged.current, id);
        };
        return (
          <li
            key={id}
            draggable
            onDragStart={(event) => {
              event.stopPropagation();
              dragged.current = id;
            }}
            onDragEnd={() => (dragged.current = undefined)}
            onDrop={drop}
          >
            <LevelCard
              level={level}
              title={`${index + 1}. ${title}${hasWon(pack, level) ? ' ✓' : ''}`}
              note={noteOf(measures[index])}
              onPick={() => openSaved(saved)}
            />
            <div class="row spread">
              {mover(ChevronLeft, 'earlier', levels[index - 1])}
              <IconButton icon={X} label={`Take ${title} out`} onClick={() => takeOut(id, title)} />
              {mover(ChevronRight, 'later', levels[index + 1])}
            </div>
          </li>
        );
      })}
    </ol>
  );
}
