import { useSignal } from '@preact/signals';
import { ZoomIn, ZoomOut } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { sizeOf } from '../level/level';
import type { Level } from '../level/types';
import { IconButton } from '../ui/Button';
import { usePointer, type Press } from './pointer';
import { Terrain } from './Terrain';

/** Room round the board for the thin walls on its rim. */
const margin = 0.15;
/** Zooming in ends when about this many cells fill the view. */
const fewestCellsInView = 8;

interface Props {
  level: Level;
  /** For a screen reader: what the board is for, and its keys. */
  label: string;
  /** For a screen reader: what has just changed. */
  announcement?: string;
  /** Without it, a drag scrolls. */
  onPress?: Press;
  /** Says whether it used the key. */
  onKey?: (event: KeyboardEvent) => boolean;
  /** Whether keys reach it even while a button, or nothing, has the focus. */
  hearsPage?: boolean;
  /** Shown under the board. */
  footer?: ComponentChildren;
  /** Drawn over the terrain. */
  children: ComponentChildren;
}

/** Keeps the middle of the view in place as the zoom changes. */
function useZoom(most: number) {
  const wanted = useSignal(1);
  const zoom = Math.min(wanted.value, most);
  const view = useRef<HTMLDivElement>(null);
  const shown = useRef(zoom);
  useLayoutEffect(() => {
    const growth = zoom / shown.current;
    shown.current = zoom;
    if (!view.current || growth === 1) return;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = view.current;
    view.current.scrollTo(
      (scrollLeft + clientWidth / 2) * growth - clientWidth / 2,
      (scrollTop + clientHeight / 2) * growth - clientHeight / 2,
    );
  }, [zoom]);
  return { zoom, view, scale: (factor: number) => (wanted.value = zoom * factor) };
}

function usePageKeys(handle?: (event: KeyboardEvent) => void) {
  useLayoutEffect(() => {
    if (!handle) return;
    const listener = (event: KeyboardEvent) => {
      if (!(event.target as Element).closest('input, dialog, .board-view')) handle(event);
    };
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  });
}

export function Board(props: Props) {
  const { level, label, announcement, onPress, onKey, hearsPage, footer, children } = props;
  const [rows, cols] = sizeOf(level);
  const mostZoom =
    2 ** Math.max(0, Math.floor(Math.log2(Math.max(rows, cols) / fewestCellsInView)));
  const { zoom, view, scale } = useZoom(mostZoom);

  const handleKey = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !onKey?.(event)) return;
    event.preventDefault();
    view.current?.setAttribute('data-keyboard', '');
    requestAnimationFrame(() =>
      view.current
        ?.querySelector('.cursor')
        ?.scrollIntoView({ block: 'nearest', inline: 'nearest' }),
    );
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
          class={onPress ? 'takes-touch' : undefined}
          viewBox={`${-margin} ${-margin} ${cols + 2 * margin} ${rows + 2 * margin}`}
          aria-hidden="true"
          onContextMenu={(event) => event.preventDefault()}
          {...usePointer([rows, cols], onPress)}
        >
          <rect
            class="rim"
            x={-margin}
            y={-margin}
            width={cols + 2 * margin}
            height={rows + 2 * margin}
            rx=".22"
          />
          <Terrain level={level} />
          {children}
        </svg>
      </div>
      <p class="unseen" aria-live="polite">
        {announcement}
      </p>
      <div class="board-footer">
        <div class="legend">{footer}</div>
        {mostZoom > 1 && (
          <div class="row zoom">
            <IconButton
              icon={ZoomOut}
              label="Zoom out"
              disabled={zoom === 1}
              onClick={() => scale(0.5)}
            />
            <IconButton
              icon={ZoomIn}
              label="Zoom in"
              disabled={zoom === mostZoom}
              onClick={() => scale(2)}
            />
          </div>
        )}
      </div>
    </div>
  );
}
