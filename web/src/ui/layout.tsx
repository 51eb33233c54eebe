import { X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton } from './Button';
import { Notice } from './Notice';

interface Titled {
  title: string;
  children: ComponentChildren;
}

interface WorkspaceProps {
  /** Above the stage. */
  tools?: ComponentChildren;
  stage: ComponentChildren;
  /** The result. Its room is fixed, so that no control moves when it changes. */
  status: ComponentChildren;
  /** The result is about something that has just changed. */
  isStale?: boolean;
  /** On a phone, whether the stage and the result stay in view while the panel scrolls. */
  pinned?: boolean;
  children: ComponentChildren;
}

/** The parts of every mode. */
export function Workspace({
  tools,
  stage,
  status,
  isStale = false,
  pinned,
  children,
}: WorkspaceProps) {
  return (
    <main class={`workspace ${pinned ? 'pinned' : ''}`} tabIndex={-1}>
      {tools}
      <div class="scene">
        <div class="stage">{stage}</div>
        <div class="outcome" role="status" aria-busy={isStale} tabIndex={0}>
          {status}
        </div>
      </div>
      <div class="panel">{children}</div>
    </main>
  );
}

export function Section({ title, children }: Titled) {
  const id = useId();
  return (
    <section class="section" aria-labelledby={id}>
      <h2 id={id}>{title}</h2>
      {children}
    </section>
  );
}

interface DialogProps extends Titled {
  /** Beside the title. */
  action?: ComponentChildren;
  onClose: () => void;
}

export function Dialog({ title, action, onClose, children }: DialogProps) {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => {
      if (opener instanceof HTMLElement) setTimeout(() => opener.focus());
    };
  }, []);
  const closeOnBackdrop = ({ target }: Event) => {
    if (target === dialog.current) onClose();
  };
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose} onPointerDown={closeOnBackdrop}>
      <div class="dialog-body">
        <div class="row">
          <h2 id={id} class="grow">
            {title}
          </h2>
          {action}
          <IconButton icon={X} label="Close" onClick={onClose} />
        </div>
        {children}
      </div>
      <Notice />
    </dialog>
  );
}
