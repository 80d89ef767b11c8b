/** The one dialog that may be open over the page. */
import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./button.js";
import "./dialog.css";

interface Shown {
  readonly title: string;
  readonly body: VNode;
  onClosed(): void;
}

const shown = signal<Shown>();

/** Resolves when it is closed. */
export function openDialog(title: string, body: VNode): Promise<void> {
  closeDialog();
  return new Promise((onClosed) => {
    shown.value = { title, body, onClosed };
  });
}

export function closeDialog(): void {
  shown.value?.onClosed();
  shown.value = undefined;
}

function Modal({ title, body }: Shown): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    return () => void queueMicrotask(() => opener?.focus());
  }, []);
  return (
    <dialog ref={dialog} class="dialog" aria-label={title} onClose={closeDialog}>
      <h2>{title}</h2>
      {body}
      <IconButton icon={X} label="Close" data-corner onClick={closeDialog} />
    </dialog>
  );
}

export function Dialog(): VNode | null {
  return shown.value ? <Modal key={shown.value.title} {...shown.value} /> : null;
}
