// The window on a board: its zoom by buttons, wheel or two fingers, and what it keeps in sight.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Cell } from '../level/types';

interface Point {
  x: number;
  y: number;
}

function gripOf({ touches }: TouchEvent) {
  const [a, b] = [touches.item(0), touches.item(1)];
  if (!a || !b) return undefined;
  const spread = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  return { x: (a.clientX + b.clientX) / 2, y: (a.clientY + b.clientY) / 2, spread };
}

/** `isHeld` says whether a gesture has the finger that is down, which must then not scroll. */
export function useView(mostZoom: number, isHeld: () => boolean, follow?: Cell) {
  const view = useRef<HTMLDivElement>(null);
  const [wanted, setWanted] = useState(1);
  const zoom = Math.min(wanted, mostZoom);
  const drawing = () => view.current?.querySelector('svg');

  /** Keeps the spot under `from` at `to`, both on the screen. It does not wait for a drawing. */
  const scale = (factor: number, from?: Point, to?: Point) => {
    const [frame, before] = [view.current, drawing()?.getBoundingClientRect()];
    if (!frame || !before) return;
    const box = frame.getBoundingClientRect();
    from ??= { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    to ??= from;
    const next = Math.min(
      Math.max(Number(frame.style.getPropertyValue('--zoom')) * factor, 1),
      mostZoom,
    );
    frame.style.setProperty('--zoom', String(next));
    const after = drawing()?.getBoundingClientRect() ?? before;
    const growth = after.width / before.width;
    frame.scrollBy(
      after.x + (from.x - before.x) * growth - to.x,
      after.y + (from.y - before.y) * growth - to.y,
    );
    setWanted(next);
  };

  useLayoutEffect(() => {
    let grip: ReturnType<typeof gripOf>;
    const touch = (event: TouchEvent) => {
      const [last, now] = [grip, (grip = gripOf(event))];
      if ((now ?? isHeld()) && event.cancelable) event.preventDefault();
      if (now && last && event.type === 'touchmove') scale(now.spread / last.spread, last, now);
    };
    // A touchpad's pinch comes as the wheel with Ctrl.
    const wheel = (event: WheelEvent) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      scale(2 ** (-event.deltaY / 200), { x: event.clientX, y: event.clientY });
    };
    const listening = new AbortController();
    const options = { passive: false, signal: listening.signal };
    view.current?.addEventListener('touchstart', touch, options);
    view.current?.addEventListener('touchmove', touch, options);
    view.current?.addEventListener('wheel', wheel, options);
    return () => listening.abort();
  }, [mostZoom]);

  /** Scrolls the board, but not the page, until a cell is well in sight. */
  const show = ([row, col]: Cell) => {
    const box = view.current?.getBoundingClientRect();
    const toScreen = drawing()?.getScreenCTM();
    if (!box || !toScreen) return;
    const { x, y } = new DOMPoint(col + 0.5, row + 0.5).matrixTransform(toScreen);
    const beyond = (at: number, start: number, size: number) => {
      const margin = Math.min(2 * toScreen.a, size / 2);
      return at - Math.min(Math.max(at, start + margin), start + size - margin);
    };
    view.current?.scrollBy(beyond(x, box.x, box.width), beyond(y, box.y, box.height));
  };
  useLayoutEffect(() => {
    if (follow && zoom > 1) show(follow);
  }, [String(follow)]);

  return { view, zoom, scale, show };
}
