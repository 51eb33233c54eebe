/** Centred text. It is set large and scaled down, since browsers enforce a least font size. */
export function Label({ text, size }: { text: string | number; size: number }) {
  return (
    <text class="label" transform={`scale(${size / 100})`} y="35">
      {text}
    </text>
  );
}
