import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';

/**
 * A component with no hooks that draws again only when a prop changes its value as JSON.
 * The memo of preact/compat would also change what `onChange` means on every input.
 */
export function memo<Props>(draw: (props: Props) => ComponentChildren) {
  return (props: Props) => useMemo(() => draw(props), [JSON.stringify(props)]);
}
