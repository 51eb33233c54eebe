import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren } from 'preact';

interface Props {
  icon?: LucideIcon;
  look?: 'primary' | 'quiet';
  /** For a screen reader, where the text alone is not enough. */
  label?: string;
  disabled?: boolean;
  /** Without it, the button submits its form. */
  onClick?: () => unknown;
  children?: ComponentChildren;
}

export function Button({ icon: Icon, look, label, disabled, onClick, children }: Props) {
  return (
    <button
      type={onClick ? 'button' : 'submit'}
      class={`button ${look ?? ''} ${children ? '' : 'icon-only'}`}
      aria-label={label}
      title={label}
      disabled={disabled}
      onClick={() => onClick?.()}
    >
      {Icon && <Icon aria-hidden="true" />}
      {children && <span>{children}</span>}
    </button>
  );
}

export function IconButton(props: Props & { icon: LucideIcon; label: string }) {
  return <Button look="quiet" {...props} />;
}
