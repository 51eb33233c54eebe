import { ZoomIn, ZoomOut } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { sizeOf } from '../level/level';
import type { Cell, Level } from '../level/types';
import { IconButton } from '../ui/Button';
import { isTyping } from '../ui/fields';
import { usePointer, type Press } from './pointer';
import { Terrain } from './Terrain';
import { useView } from './view';

/** Room round the board for the thin walls on its rim. */
const margin = 0.15;
/** Zooming in ends when about this many cells fill the view. */
const fewestCellsInView = 8;

interface Props {
  level: Level;
  /** Those that are on. */
  flags?: string[];
  /** For a screen reader: what the board is for, and its keys. */
  label: string;
  /** For a screen reader: what has just changed. */
  announcement?: string;
  /** A press that it gives no gesture for scrolls, or is a tap. */
  onPress?: Press;
  onTap?: (cell: Cell) => void;
  /** Says whether it used the key. */
  onKey?: (event: KeyboardEvent) => boolean;
  /** Whether keys reach it even while a button, or nothing, has the focus. */
  hearsPage?: boolean;
  /** A zoomed view scrolls to this cell when it changes. */
  follow?: Cell;
  /** Shown under the board. */
  footer?: ComponentChildren;
  /** Drawn over the terrain. */
  children: ComponentChildren;
}

function usePageKeys(handle?: (event: KeyboardEvent) => void) {
  useLayoutEffect(() => {
    if (!handle) return;
    const listener = (event: KeyboardEvent) => {
      const isTheirs = (event.target as Element).closest('select, dialog, .board-view');
      if (!isTheirs && !isTyping(event)) handle(event);
    };
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  });
}

export function Board(props: Props) {
  const { level, flags, label, announcement, onKey, hearsPage, follow, footer, children } = props;
  const [rows, cols] = sizeOf(level);
  const mostZoom =
    2 ** Math.max(1, Math.floor(Math.log2(Math.max(rows, cols) / fewestCellsInView)));
  const { isHeld, handlers } = usePointer([rows, cols], props.onPress, props.onTap);
  const { view, zoom, scale, show } = useView(mostZoom, isHeld, follow);

  const handleKey = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !onKey?.(event)) return;
    event.preventDefault();
    view.current?.setAttribute('data-keyboard', '');
  };
  const zoomBy = (factor: number) => {
    scale(factor);
    if (follow) show(follow);
  };
  usePageKeys(hearsPage ? handleKey : undefined);
  return (
    <div class="board">
      <div
        ref={view}
        class="board-view"
        style={{ '--shape': cols / rows, '--zoom': zoom, '--cols': cols }}
        role="application"
        aria-roledescription="board"
        aria-label={label}
        tabIndex={0}
        onKeyDown={handleKey}
        onPointerDown={() => view.current?.removeAttribute('data-keyboard')}
      >
        <svg
          class={(props.onPress ?? props.onTap) ? 'pressable' : undefined}
          viewBox={`${-margin} ${-margin} ${cols + 2 * margin} ${rows + 2 * margin}`}
          aria-hidden="true"
          onContextMenu={(event) => event.preventDefault()}
          {...handlers}
        >
          <rect
            class="rim"
            x={-margin}
            y={-margin}
            width={cols + 2 * margin}
            height={rows + 2 * margin}
            rx=".22"
          />
          <Terrain level={level} flags={flags} />
          {children}
        </svg>
      </div>
      <p class="unseen" aria-live="polite">
        {announcement}
      </p>
      <div class="board-footer">
        <div class="legend">{footer}</div>
        <div class="row zoom">
          <IconButton
            icon={ZoomOut}
            label="Zoom out"
            disabled={zoom === 1}
            onClick={() => zoomBy(0.5)}
          />
          <IconButton
            icon={ZoomIn}
            label="Zoom in"
            disabled={zoom === mostZoom}
            onClick={() => zoomBy(2)}
          />
        </div>
      </div>
    </div>
  );
}
