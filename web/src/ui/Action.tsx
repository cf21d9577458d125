import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { complain } from "../shell/notices";
import { Dialog } from "./Dialog";
import { Form } from "./Form";
import { t } from "./text";

interface Props {
  run: () => unknown;
  /** Asks this first. */
  confirm?: string;
  class?: string;
  disabled?: boolean;
  children: ComponentChildren;
}

/** A button that does something on the server, once at a time, and says if it was refused. */
export function Action({ run, confirm, children, ...rest }: Props) {
  const [busy, setBusy] = useState(false);
  const [asking, setAsking] = useState(false);
  const close = () => setAsking(false);
  async function act() {
    if (busy) return;
    setBusy(true);
    try {
      await run();
    } catch (refusal) {
      complain(refusal);
    }
    setBusy(false);
  }
  return (
    <>
      <button
        type="button"
        aria-busy={busy}
        onClick={confirm ? () => setAsking(true) : act}
        {...rest}
      >
        {children}
      </button>
      {asking && (
        <Dialog title={children} onClose={close}>
          <Form submit={async () => Promise.resolve(run()).then(close)}>
            <p>{confirm}</p>
            <div class="row">
              <button type="submit" class="primary">
                {children}
              </button>
              <button type="button" onClick={close}>
                {t.cancel}
              </button>
            </div>
          </Form>
        </Dialog>
      )}
    </>
  );
}
