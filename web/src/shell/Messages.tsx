/** Where notices appear. A modal dialog dims and silences the page, so the top one has its own. */
import { signal } from "@preact/signals";
import { useLayoutEffect, useState } from "preact/hooks";
import { isLost } from "../net/socket";
import { spoken, toast } from "./notices";
import { t } from "./text";

const dialogs = signal<symbol[]>([]);

export function PageMessages() {
  return (
    <>
      <Toasts isShown={dialogs.value.length === 0} />
      <Spoken id="spoken" />
    </>
  );
}

export function DialogMessages() {
  const [{ self, after }] = useState(() => ({ self: Symbol(), after: spoken.peek().at(-1)?.id }));
  useLayoutEffect(() => {
    dialogs.value = [...dialogs.peek(), self];
    return () => {
      dialogs.value = dialogs.peek().filter((other) => other !== self);
    };
  }, []);
  return (
    <>
      <Toasts isShown={dialogs.value.at(-1) === self} />
      <Spoken after={after} />
    </>
  );
}

function Toasts({ isShown }: { isShown: boolean }) {
  return (
    <div class="toasts" role="alert">
      {isShown && isLost.value && <p class="lost">{t.lost}</p>}
      {isShown && toast.value && <p>{toast.value}</p>}
    </div>
  );
}

function Spoken({ id, after = -1 }: { id?: string; after?: number }) {
  return (
    <div id={id} class="sr-only" aria-live="polite">
      {spoken.value.map((said) => said.id > after && <p key={said.id}>{said.text}</p>)}
    </div>
  );
}
