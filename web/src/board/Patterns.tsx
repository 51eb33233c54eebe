/** The textures that every board on the page refers to. */
export function Patterns() {
  return (
    <svg class="patterns" aria-hidden="true">
      <pattern
        id="hatch"
        width=".25"
        height=".25"
        patternUnits="userSpaceOnUse"
        patternTransform="rotate(45)"
      >
        <path class="hatch" d="M0 0h.06v.25H0z" />
      </pattern>
      <pattern id="grit" width=".5" height=".5" patternUnits="userSpaceOnUse">
        <circle class="grit" cx=".14" cy=".16" r=".04" />
        <circle class="grit" cx=".37" cy=".38" r=".03" />
      </pattern>
    </svg>
  );
}
