// The first click of a double click may put something else under the pointer: a board where a card
// was, or Stop where Solve was. The second click was not meant for that, and is kept from it.

const maxMilliseconds = 500;
const maxPixels = { mouse: 6, other: 24 };

/** What a press there would work, and what that says it does. */
function controlOf({ target }: Event) {
  const element = target as Element;
  const control = element.closest('button, label, .board-view') ?? element;
  return { control, words: control.matches('button') ? control.textContent : '' };
}

export function ignoreEchoes() {
  let first: (ReturnType<typeof controlOf> & { x: number; y: number; time: number }) | undefined;
  let isEcho = false;
  let isMouse = true;

  const press = (event: PointerEvent) => {
    const now = { ...controlOf(event), x: event.clientX, y: event.clientY, time: event.timeStamp };
    isMouse = event.pointerType === 'mouse';
    isEcho =
      first !== undefined &&
      now.time - first.time < maxMilliseconds &&
      Math.hypot(now.x - first.x, now.y - first.y) <= maxPixels[isMouse ? 'mouse' : 'other'] &&
      (now.control !== first.control || now.words !== first.words);
    if (isEcho) event.stopImmediatePropagation();
    else first = now;
  };
  // A mouse counts its clicks, but says so only after the press. A key's click has no count.
  const click = (event: MouseEvent) => {
    if (!isEcho || event.detail < (isMouse ? 2 : 1)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener('pointerdown', press, true);
  addEventListener('mousedown', click, true);
  addEventListener('click', click, true);
}
