import type { Clock } from "../net/contract";
import { language, texts } from "./texts";

export const speeds = texts({
  ultraBullet: ["UltraBullet", "UltraBullet"],
  bullet: ["Bullet", "Bullet"],
  blitz: ["Blitz", "Blitz"],
  rapid: ["Rapid", "Rapide"],
  classical: ["Classical", "Classique"],
  chess960: ["Chess960", "Chess960"],
});

const units = texts({ days: ["{n} {n:day|days}", "{n} {n:jour|jours}"] });

const FRACTIONS: Record<number, string> = { 15: "¼", 30: "½", 45: "¾" };

function minutes(seconds: number): string {
  return FRACTIONS[seconds] ?? number(Math.round((seconds / 60) * 100) / 100);
}

export function number(value: number): string {
  return value.toLocaleString(language.value);
}

export function signed(value: number): string {
  return value < 0 ? `−${-value}` : `+${value}`;
}

/** `3+2`, or `5/4` for Armageddon. At time odds, White's and then Black's. */
export function timeControl({ initial, increment, blackInitial, black }: Clock): string {
  if (black) return `${timeControl({ initial, increment })} / ${timeControl(black)}`;
  if (blackInitial !== undefined) return `${minutes(initial)}/${minutes(blackInitial)}`;
  return `${minutes(initial)}+${number(increment)}`;
}

/** `1:02:03` or `2:03`, and days when there are two or more. */
export function duration(totalSeconds: number): string {
  if (totalSeconds >= 2 * 86400) return units.days({ n: Math.floor(totalSeconds / 86400) });
  const two = (n: number) => String(n % 60).padStart(2, "0");
  const [hours, wholeMinutes] = [Math.floor(totalSeconds / 3600), Math.floor(totalSeconds / 60)];
  return `${hours ? `${hours}:${two(wholeMinutes)}` : wholeMinutes}:${two(totalSeconds)}`;
}

/** The reader's own regional habits, if they have any for the chosen language. */
function locale(): string {
  return navigator.languages.find((tag) => tag.startsWith(language.value)) ?? language.value;
}

export function dateTime(ms: number): string {
  return new Date(ms).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });
}

export function day(ms: number): string {
  return new Date(ms).toLocaleDateString(locale(), { dateStyle: "medium" });
}

export function timeOfDay(ms: number): string {
  return new Date(ms).toLocaleTimeString(locale(), { timeStyle: "short" });
}
