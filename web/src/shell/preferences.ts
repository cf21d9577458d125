import { effect, type Signal, signal } from "@preact/signals";

/** A signal that this browser remembers once it is changed. Storage may be switched off. */
export function remembered<T extends string>(key: string, usual: T): Signal<T> {
  let kept = usual;
  try {
    kept = (localStorage.getItem(key) as T | null) ?? usual;
  } catch {}
  const value = signal(kept);
  effect(() => {
    if (value.value === kept) return;
    kept = value.value;
    try {
      localStorage.setItem(key, kept);
    } catch {}
  });
  return value;
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
export const theme = remembered<"light" | "dark">("theme", prefersDark ? "dark" : "light");
export const sound = remembered<"on" | "off">("sound", "on");
export const notifications = remembered<"on" | "off">("notifications", "on");
export const gameChat = remembered<"on" | "off">("gameChat", "on");
export const confirmsMoves = remembered<"on" | "off">("confirmMoves", "off");
export const premovePromotion = remembered<"queen" | "knight" | "ask">("promotion", "queen");
export const boardColors = remembered<"wood" | "green" | "blue" | "grey">("board", "wood");
export const pieceSet = remembered<"classic" | "flat" | "tokens" | "letters">("pieces", "classic");

effect(() => {
  document.documentElement.dataset.theme = theme.value;
  document.documentElement.dataset.board = boardColors.value;
});

/** Whether the keyboard was used last. Focusing a field for anyone else covers a phone's board. */
export let usesKeyboard = false;
addEventListener("keydown", () => (usesKeyboard = true), true);
addEventListener("pointerdown", () => (usesKeyboard = false), true);
