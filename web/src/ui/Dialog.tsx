import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { DialogMessages } from "../shell/Messages";
import { IconButton } from "./Icon";
import { t } from "./text";

interface Props {
  title: ComponentChildren;
  onClose: () => void;
  children: ComponentChildren;
}

/** Modal for as long as it is rendered. */
export function Dialog({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>("input:not([readonly])")?.focus();
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      aria-labelledby={heading}
      onClose={onClose}
      // The second half of the double click that opened it does not close it.
      onMouseDown={(event) => event.target === dialog.current && event.detail < 2 && onClose()}
    >
      <div class="stack">
        <div class="spread">
          <h2 id={heading}>{title}</h2>
          <IconButton name="close" label={t.close} onClick={onClose} />
        </div>
        {children}
        <DialogMessages />
      </div>
    </dialog>
  );
}
