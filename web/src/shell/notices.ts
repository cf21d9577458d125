import { signal } from "@preact/signals";
import { explain } from "../i18n/errors";

const TOAST_MS = 5000;
const SPOKEN_KEPT = 5;

export const toast = signal("");
export const spoken = signal<{ id: number; text: string }[]>([]);

let hiding = 0;
let count = 0;

/** Shows a short message to everyone. */
export function notify(text: string): void {
  toast.value = text;
  clearTimeout(hiding);
  hiding = setTimeout(() => (toast.value = ""), TOAST_MS);
}

export function complain(refusal: unknown): void {
  notify(explain(refusal));
}

/** Says something to a screen reader only. */
export function announce(text: string): void {
  spoken.value = [...spoken.peek(), { id: count++, text }].slice(-SPOKEN_KEPT);
}
