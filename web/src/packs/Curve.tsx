import { figure } from '../level/words';
import type { Measures } from './measures';

const maxDotted = 80;

/** A line through the levels in order. It breaks at one that has no figure. */
function Series({ name, values }: { name: string; values: (number | undefined)[] }) {
  const most = Math.max(1, ...values.map((value) => value ?? 0));
  const points = values.map((value, index) =>
    value === undefined
      ? undefined
      : `${(100 * (index + 0.5)) / values.length} ${94 - (88 * value) / most}`,
  );
  const line = points.map((point, index) => (point ? (points[index - 1] ? 'L' : 'M') + point : ''));
  const dots = points.map((point) => (point ? `M${point}h.001` : ''));
  return (
    <g class={name}>
      <path d={line.join('')} />
      {values.length <= maxDotted && <path class="dots" d={dots.join('')} />}
    </g>
  );
}

function rangeOf(values: (number | undefined)[]): string {
  const known = values.filter((value) => value !== undefined);
  const ends = [Math.min(...known), Math.max(...known)].map((end) =>
    figure(Number(end.toFixed(1))),
  );
  return known.length > 0 ? ends.join(' to ') : '–';
}

/** Each of the two lines is drawn from 0 up to its own greatest figure. */
export function Curve({ measures }: { measures: (Measures | undefined)[] }) {
  const difficulties = measures.map((each) => each?.difficulty);
  const pars = measures.map((each) => each?.par);
  return (
    <figure class="curve">
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <Series name="par" values={pars} />
        <Series name="difficulty" values={difficulties} />
      </svg>
      <figcaption class="legend">
        <span class="difficulty">Difficulty {rangeOf(difficulties)}</span>
        <span class="par">Par {rangeOf(pars)}</span>
      </figcaption>
    </figure>
  );
}
