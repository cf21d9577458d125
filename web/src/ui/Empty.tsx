import type { ComponentChildren } from "preact";
import { explain } from "../i18n/errors";
import { useTitle } from "../shell/navigation";
import { t } from "./text";
import torch from "./torch.svg";

/** A whole page with little to say. */
export function Empty({ title, children }: { title: string; children?: ComponentChildren }) {
  useTitle(title);
  return (
    <div class="empty stack">
      <img src={torch} alt="" width="72" height="72" />
      <h1>{title}</h1>
      {children}
    </div>
  );
}

/** Stands in for what is not loaded yet, or could not be. */
export function Pending({ error }: { error?: unknown }) {
  return <p class={error ? "problem" : "loading"}>{error ? explain(error) : t.loading}</p>;
}
