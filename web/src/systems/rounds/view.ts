/** What the reader has open. The page is kept in the address, so that it can be linked to. */
import { signal } from "@preact/signals";

/** Undefined follows the tournament. */
export const view = signal<string>();
/** The player whose card is open. */
export const opened = signal<string>();

export function show(name: string | undefined): void {
  view.value = name;
  const url = new URL(location.href);
  if (name) url.searchParams.set("view", name);
  else url.searchParams.delete("view");
  history.replaceState(null, "", url);
}

export function followAddress(): void {
  view.value = new URLSearchParams(location.search).get("view") ?? undefined;
  opened.value = undefined;
}
