/** Lichess's published measures of how well a game was played. */
import type { Color } from "../net/contract";

/** From White's side. A mate has the moves to it, and `cp` then only says whose it is. */
export interface Score {
  cp: number;
  mate?: number;
}

export type Fault = "inaccuracy" | "mistake" | "blunder";

const clamp = (value: number, least: number, most: number) =>
  Math.min(most, Math.max(least, value));
const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
const sign = (color: Color) => (color === "white" ? 1 : -1);

/** White's chances, from 0 to 100. */
export function winPercent({ cp, mate }: Score): number {
  const capped = mate === undefined ? clamp(cp, -1000, 1000) : Math.sign(cp) * 1000;
  return 100 / (1 + Math.exp(-0.00368208 * capped));
}

const dropOf = (before: Score, after: Score, mover: Color) =>
  sign(mover) * (winPercent(before) - winPercent(after));

export function moveAccuracy(drop: number): number {
  return drop <= 0 ? 100 : clamp(103.1668 * Math.exp(-0.04354415 * drop) - 3.166925 + 1, 0, 100);
}

/** `scores` has the start's, then one after each move. Undefined for a side that did not move. */
export function gameAccuracy(scores: Score[], first: Color, color: Color): number | undefined {
  const chances = scores.map(winPercent);
  const size = clamp(Math.floor((scores.length - 1) / 10), 2, 8);
  const moves = [];
  for (let at = Number(color !== first); at + 1 < scores.length; at += 2) {
    // A move weighs more where the game swings.
    const from = Math.max(0, at + 2 - size);
    const window = chances.slice(from, from + size);
    const mean = sum(window) / window.length;
    const deviation = Math.sqrt(sum(window.map((each) => (each - mean) ** 2)) / window.length);
    const drop = dropOf(scores[at] as Score, scores[at + 1] as Score, color);
    moves.push({ accuracy: moveAccuracy(drop), weight: clamp(deviation, 0.5, 12) });
  }
  if (moves.length === 0) return undefined;
  const weighted = sum(moves.map((m) => m.accuracy * m.weight)) / sum(moves.map((m) => m.weight));
  const harmonic = moves.length / sum(moves.map((m) => 1 / Math.max(1, m.accuracy)));
  return (weighted + harmonic) / 2;
}

export function faultOf(before: Score, after: Score, mover: Color): Fault | undefined {
  const [was, is] = [sign(mover) * before.cp, sign(mover) * after.cp];
  const byMargin = (cp: number) => (cp > 999 ? "inaccuracy" : cp > 700 ? "mistake" : "blunder");
  if (before.mate === undefined && after.mate === undefined) {
    const drop = dropOf(before, after, mover);
    return drop >= 15 ? "blunder" : drop >= 10 ? "mistake" : drop >= 5 ? "inaccuracy" : undefined;
  }
  // A forced mate was allowed, or one was let slip.
  if (before.mate === undefined) return is < 0 ? byMargin(-was) : undefined;
  if (was < 0) return undefined;
  return after.mate === undefined ? byMargin(is) : is < 0 ? "blunder" : undefined;
}
