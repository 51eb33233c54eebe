import { X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton } from './Button';
import { Notice } from './Notice';

interface Titled {
  title: string;
  children: ComponentChildren;
}

/** The two halves of every mode. */
export function Workspace({
  stage,
  children,
}: {
  stage: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <main class="workspace" tabIndex={-1}>
      <div class="stage">{stage}</div>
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

export function Dialog({ title, onClose, children }: Titled & { onClose: () => void }) {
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
        <div class="row spread">
          <h2 id={id}>{title}</h2>
          <IconButton icon={X} label="Close" onClick={onClose} />
        </div>
        {children}
      </div>
      <Notice />
    </dialog>
  );
}
